# A route is one line of the board, read as far as it can be without a rack: its empty squares as
# steps, and where words could start and end. A play leaves most lines as they were, so a
# generator keeps each line's route until the line changes.
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from wordgames._core.movegen.grid cimport CoreRules, BoardState
from wordgames._core.support.bits cimport bits_below
from wordgames._core.support.limits cimport MAX_SIDE


# An empty square, and the run of tiles that follows it.
cdef struct EmptySquare:
    uint64_t key  # of the run
    int32_t run_points  # the points of the run
    int32_t cross_points  # those of the tiles in the cross-word, times the word factor
    int32_t word_factor
    int32_t main_bound, cross_bound  # set for each rack: the most that it adds to the main and cross-word
    uint8_t letter_factor
    uint8_t end  # the square after the run


# A square that words could start on. Its lead is the empty squares before the first step that
# touches a tile. No word ends there, so the lead is added up once.
cdef struct WordStart:
    uint32_t ends  # the squares that a word from here could stop before
    int32_t left_word_factor  # the lead's word factors, multiplied
    uint8_t left_extra_factor  # its letter factors, less 1 each, added
    uint8_t left_length  # its length
    uint8_t square
    uint8_t empty  # the first after the lead


cdef struct CachedLine:
    uint64_t key  # of all that it was read from
    int start_count, empty_count
    WordStart starts[MAX_SIDE]  # the last square first
    EmptySquare empties[MAX_SIDE + 1]  # the first has only the run at the edge, if there is one
    uint8_t empty_at[MAX_SIDE]  # for each empty square


cdef void analyze_line(
    CachedLine* cached, const BoardState* squares, const CoreRules* rules, int direction, int number
) noexcept nogil


cdef inline void refresh_line(
    CachedLine* cached, const BoardState* squares, const CoreRules* rules, int direction, int number
) noexcept nogil:
    cdef uint64_t key = squares.lines[direction][number].key + rules.key
    if not squares.tile_count:  # self-play moves a setup's home square from game to game
        key += 1 + rules.home[0] * MAX_SIDE + rules.home[1]
    if cached.key != key:
        cached.key = key
        analyze_line(cached, squares, rules, direction, number)


cdef inline uint32_t reachable_ends(const CachedLine* cached, const WordStart* start, int tiles) noexcept nogil:
    """Return the squares that a word could stop before, with so many new tiles at most."""
    return bits_below(cached.empties[min(start.empty - start.left_length + tiles, cached.empty_count) - 1].end + 1)
