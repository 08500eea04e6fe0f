# The rules, the board and a play, as the move generator sees them.
#
# Every square is stored twice: in its row (direction 0) and in its column (direction 1). One
# routine can therefore find plays both across and down. Square `at` of line `number` in one
# direction is square `number` of line `at` in the other.
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp

from wordgames._core.movegen.wordmap cimport WordMap, WordMapData
from wordgames._core.support.bits cimport bits_below, highest_bit, lowest_bit, mix, pop_lowest_bit
from wordgames._core.support.limits cimport MAX_RACK, MAX_SIDE


cpdef enum:
    BLANK_FLAG = 64  # A played blank is stored as its letter plus this number.


cdef struct Play:
    uint8_t row, column  # The first new tile is on this square.
    uint8_t direction  # This is 0 for across and 1 for down. A single tile counts as across.
    uint8_t count  # The play has this many new tiles.
    uint8_t tiles[MAX_RACK]  # The new tiles are in board order, and the unused entries are 0.
    uint32_t squares  # Bit i is set if a new tile is on square i of the line.
    int32_t points  # The score includes the cross-words and the bonus.
    uint16_t subrack  # The play uses the subrack with this number (see subracks.pxd).


cdef inline int compare_for_tie_break(const Play* one, const Play* other) noexcept nogil:
    """Compare two plays as `memcmp` does, by the fields that come before `squares`."""
    return memcmp(one, other, <const char*>&one.squares - <const char*>one)


# These are the ways to count the tiles that are left on the racks. play/ending.pxd applies them.
cdef enum RackScoringCode:
    TOURNAMENT_SCORING
    BOX_RULES_SCORING  # Each player loses their rack's points, and whoever went out gains them.
    NO_SCORING


cdef struct CoreRules:
    uint64_t key  # Each Rulebook has a different key, so that caches can tell them apart.
    int lines[2]  # The board has this many rows, and this many columns.
    int home[2]  # The first play must cover the square at this row and column.
    int rack_size, bonus  # A play of `rack_size` tiles earns `bonus` more points.
    int exchange_minimum  # An exchange needs at least this many tiles in the bag.
    int exchange_limit  # A player may exchange this many times in a game. It is -1 for no limit.
    bint exchanges_restart_count  # An exchange then restarts the count of scoreless turns.
    # A game of two players ends after this many scoreless turns, or passes, in a row.
    int scoreless_limit, pass_limit
    bint ends_when_blocked  # If this is set, the game also ends when no player can play.
    RackScoringCode rack_scoring  # This says how the racks count at the end of the game.
    int32_t points[64]  # Each kind of tile scores this many points.
    uint16_t counts[64]  # The set has this many tiles of each kind.
    # The premiums are indexed by direction, line and square. A plain square has factors of 1.
    uint8_t letter_factor[2][MAX_SIDE][MAX_SIDE]
    uint8_t word_factor[2][MAX_SIDE][MAX_SIDE]
    const WordMapData* index  # This word map holds the valid words.


cdef struct Line:
    uint64_t key  # This hashes the other fields, which decide the plays along the line.
    uint32_t occupied  # These squares have a tile.
    uint32_t crossed  # On these empty squares, a new tile would also form a cross-word.
    # Each square allows this set of letters. An occupied square allows only its own letter.
    uint64_t cross_checks[MAX_SIDE]
    # An occupied square has its tile's points. A crossed square has the sum of the points of the
    # tiles that are already in its cross-word.
    int16_t points[MAX_SIDE]
    uint8_t letters[MAX_SIDE]  # An occupied square has its letter here, without BLANK_FLAG.


cdef struct BoardState:
    Line lines[2][MAX_SIDE]  # The rows come first, and then the columns.
    uint64_t key  # This is the sum of the Zobrist keys of the tiles.
    int tile_count  # The board has this many tiles on it.


cdef inline int32_t bonus_for(const CoreRules* rules, int tiles) noexcept nogil:
    """Return the bonus for a play of this many tiles."""
    return rules.bonus if tiles == rules.rack_size else 0


cdef inline int8_t public_tile_code(int tile) noexcept nogil:
    """Return a played tile as the public arrays hold it: from 1, and negated for a blank."""
    return -1 - (tile - BLANK_FLAG) if tile >= BLANK_FLAG else 1 + tile


cdef inline int square_of(const Play* play, int at) noexcept nogil:
    """Return row * MAX_SIDE + column for a square of a play's line."""
    return at * MAX_SIDE + play.column if play.direction else play.row * MAX_SIDE + at


cdef inline void write_public_codes(int8_t* squares, int width, const Play* play) noexcept nogil:
    """Put a play on a board of `public_tile_code`s, whose rows of `width` lie end to end."""
    cdef uint32_t remaining = play.squares
    cdef int square, i
    for i in range(play.count):
        square = square_of(play, pop_lowest_bit(&remaining))
        squares[square // MAX_SIDE * width + square % MAX_SIDE] = public_tile_code(play.tiles[i])


cdef inline int gap_before(const Line* line, int at) noexcept nogil:
    """Return the nearest empty square before `at`, or -1 if tiles reach the edge."""
    # The mask is shifted by one, so that bit 0 can stand for square -1.
    return highest_bit((~<uint64_t>line.occupied << 1 | 1) & bits_below(at + 1)) - 1


cdef inline int gap_after(const Line* line, int at) noexcept nogil:
    """Return the nearest empty square after `at`, or the line's length if tiles reach the edge."""
    return at + 1 + lowest_bit(~<uint64_t>line.occupied >> (at + 1))


cdef inline uint64_t zobrist_key_of_tile(int square, int tile) noexcept nogil:
    return mix((square + 1) * 2 * BLANK_FLAG + tile)


cdef inline uint64_t zobrist_key_of_play(const Play* play) noexcept nogil:
    """Return what a play adds to the key of the board."""
    cdef uint32_t squares = play.squares
    cdef uint64_t key = 0
    cdef int i
    for i in range(play.count):
        key += zobrist_key_of_tile(square_of(play, pop_lowest_bit(&squares)), play.tiles[i])
    return key


cdef void place(BoardState* board, const CoreRules* rules, const Play* play) noexcept nogil
cdef bint has_hook(const BoardState* board, const CoreRules* rules, uint64_t letters) noexcept nogil


cdef class Rulebook:
    cdef CoreRules rules  # Code that runs without the GIL takes a pointer to this struct.
    cdef WordMap words  # This reference keeps `rules.index` alive.


cdef class Grid:
    cdef readonly Rulebook rulebook  # The cross-checks were worked out with these rules.
    cdef BoardState squares  # Code that runs without the GIL takes a pointer to this struct.


cdef Grid snapshot(Rulebook rulebook, const BoardState* board)
