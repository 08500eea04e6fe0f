# The board as the move generator sees it. Every square is kept twice, in its row (way 0) and in
# its column (way 1), so that one routine finds plays across and down.
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp

from wordgames._core.movegen.wordmap cimport WordMapData, WordMap
from wordgames._core.support.bits cimport bit, highest_bit, lowest_bit, mix
from wordgames._core.support.limits cimport MAX_RACK, MAX_SIDE


cpdef enum:
    BLANK_FLAG = 64  # added to the letter of a played blank


cdef struct Play:
    uint8_t row, column  # of the first new tile
    uint8_t direction  # a single tile counts as across
    uint8_t count
    uint8_t tiles[MAX_RACK]  # zero after the last
    uint32_t squares  # of the new tiles, a bit for each place along the line
    int32_t points
    uint16_t subrack  # which of the rack's tiles it uses: see subracks.pxd


cdef inline int compare_for_tie_break(const Play* one, const Play* other) noexcept nogil:
    """Give the order that breaks ties between plays: that of their fields up to `squares`."""
    return memcmp(one, other, <const char*>&one.squares - <const char*>one)


cdef enum RackScoringCode:
    TOURNAMENT_SCORING
    HOME_SCORING
    NO_SCORING


cdef struct CoreRules:
    uint64_t key  # no other rulebook has it
    int lines[2]  # the rows, then the columns
    int home[2]  # its row, then its column
    int rack_size, bonus, exchange_minimum
    int scoreless_limit, pass_limit  # of turns running, for two players
    bint ends_when_blocked
    RackScoringCode rack_scoring
    int32_t points[64]  # of each tile
    uint16_t counts[64]
    uint8_t letter_factor[2][MAX_SIDE][MAX_SIDE]
    uint8_t word_factor[2][MAX_SIDE][MAX_SIDE]
    const WordMapData* index


cdef struct Line:
    uint64_t key  # a hash of all the rest, which decides the plays along it
    uint32_t occupied
    uint32_t crossed  # the empty squares where a tile also forms a word the other way
    uint64_t cross_checks[MAX_SIDE]  # the letters that fit; on an occupied square, its own
    int16_t points[MAX_SIDE]  # of the tile, or on a crossed square of the tiles in the cross-word
    uint8_t letters[MAX_SIDE]


cdef struct BoardState:
    Line lines[2][MAX_SIDE]
    uint64_t key  # a hash of the tiles
    int tile_count


cdef inline int32_t bonus_for(const CoreRules* rules, int tiles) noexcept nogil:
    return rules.bonus if tiles == rules.rack_size else 0


cdef inline int8_t tile_number(int tile) noexcept nogil:
    """Number a played tile as arrays do: letters from 1, and negated for a blank."""
    return -1 - (tile - BLANK_FLAG) if tile >= BLANK_FLAG else 1 + tile


cdef inline int square_of(const Play* play, int at) noexcept nogil:
    """Number a place along a play's line, as row * MAX_SIDE + column."""
    return at * MAX_SIDE + play.column if play.direction else play.row * MAX_SIDE + at


cdef inline int gap_before(const Line* line, int at) noexcept nogil:
    """Return the nearest empty square before one, which may be -1."""
    return highest_bit((~<uint64_t>line.occupied << 1 | 1) & (bit(at + 1) - 1)) - 1


cdef inline int gap_after(const Line* line, int at) noexcept nogil:
    return at + 1 + lowest_bit(~<uint64_t>line.occupied >> (at + 1))


cdef inline uint64_t zobrist_key_of_tile(int square, int tile) noexcept nogil:
    return mix((square + 1) * 2 * BLANK_FLAG + tile)


cdef inline uint64_t zobrist_key_of_play(const Play* play) noexcept nogil:
    """Return what a play adds to the key of the board."""
    cdef uint32_t squares = play.squares
    cdef uint64_t key = 0
    cdef int i
    for i in range(play.count):
        key += zobrist_key_of_tile(square_of(play, lowest_bit(squares)), play.tiles[i])
        squares &= squares - 1
    return key


cdef void place(BoardState* squares, const CoreRules* rules, const Play* play) noexcept nogil

# Return whether one of some letters can be played alone, to form just one word.
cdef bint has_hook(const BoardState* squares, const CoreRules* rules, uint64_t letters) noexcept nogil


cdef class Rulebook:
    cdef CoreRules rules
    cdef WordMap words


cdef class Grid:
    cdef readonly Rulebook rulebook
    cdef BoardState squares


cdef Grid snapshot(Rulebook rulebook, const BoardState* squares)
