# Every limit that the core's layouts set. Python reads the same names from this module.
cpdef enum:
    MAX_LETTERS = 63  # The letters of an alphabet or a tile set fit in 64 bits, with one to spare.
    MAX_LENGTH = 255  # A word's length fits in a byte.
    MAX_WORDS = 100_000_000

    MAX_GHOST_PLAYERS = 9
    MAX_PIECES = 100_000_000  # Superghost stores at most this many substrings of the words.

    # scrabble/vectors/layouts.h repeats the next two, and its arrays must grow with them.
    MAX_SIDE = 21  # A board has at most this many rows, and this many columns.
    MAX_RACK = 12
    MAX_TILES = 1000  # A tile set has at most this many tiles.
    MAX_TILE_LENGTH = 4  # A tile is written with at most this many characters.
    MAX_TILE_POINTS = 1000  # The sum for a whole line of such tiles fits in 16 bits.
    MAX_PLAY_POINTS = 10_000_000  # The sum for a whole endgame of such plays fits in 32 bits.
    MAX_LEAVE_POINTS = 500  # The sum over the 4,095 subracks of a full rack fits in 32 bits.
    MAX_PLAYS = 20_000_000  # At most this many plays are listed for one position.
