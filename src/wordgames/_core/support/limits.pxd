# Every limit that the core's layouts set. Python reads the same names from this module.
cpdef enum:
    MAX_LETTERS = 63  # in an alphabet or a tile set: a bit for each, and one to spare
    MAX_LENGTH = 255  # of a word
    MAX_WORDS = 100_000_000

    MAX_GHOST_PLAYERS = 9
    MAX_PIECES = 100_000_000  # runs of letters inside the words, for Superghost

    MAX_SIDE = 21  # of a board
    MAX_RACK = 12
    MAX_TILES = 1000  # in a set
    MAX_TILE_LENGTH = 4  # characters
    MAX_TILE_POINTS = 1000  # a whole line of such tiles adds up within 16 bits
    MAX_PLAY_POINTS = 10_000_000  # a whole endgame of such plays adds up within 32 bits
    MAX_LEAVE_POINTS = 500  # the 4,095 groups of a full rack add up within 32 bits
    MAX_PLAYS = 20_000_000  # listed at once
