# What can be worked out about a line without knowing the rack: what each empty square adds to a
# word, and where words could start and end. A play leaves most lines as they were, so a generator
# keeps this for each line until the line changes.
#
# The end of a word or a run is always the square after its last letter.
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from wordgames._core.movegen.grid cimport BoardState, CoreRules
from wordgames._core.support.bits cimport bits_below, mix
from wordgames._core.support.limits cimport MAX_SIDE


# An empty square, with the run of tiles that directly follows it, if there is one. A word that
# covers the square must also cover that run.
cdef struct EmptySquare:
    uint64_t key  # This is the key of the run's letters.
    int32_t run_points  # The run's tiles have this many points.
    int32_t cross_points  # The tiles already in the cross-word score this, with the word factor.
    int32_t word_factor  # The square multiplies a word's score by this.
    # spans.pyx sets these two for each rack. With a new tile here, the square and its run add at
    # most `main_bound` to the main word, apart from the tile's face value and the word factors.
    # The cross-word scores at most `cross_bound`.
    int32_t main_bound, cross_bound
    uint8_t letter_factor  # The square multiplies a tile's points by this.
    uint8_t end  # This is the end of the run, or the next square if there is no run.


# A square on which words could start. Their left part is the empty squares before their first
# anchor. No word ends inside the left part, so its premiums are combined in advance.
cdef struct WordStart:
    uint32_t ends  # A word from here could have any of these squares as its end.
    int32_t left_word_factor  # This is the product of the left part's word factors.
    uint8_t left_extra_factor  # This is the sum of (letter factor - 1) over the left part.
    uint8_t left_length  # The left part has this many squares.
    uint8_t square  # The word's first letter is on this square, which may have a tile already.
    uint8_t anchor  # The first anchor has this index in `CachedLine.empties`.


cdef struct CachedLine:
    uint64_t key  # This hashes the line and the rules that the other fields were made from.
    int start_count, empty_count  # This many entries of `starts` and `empties` are in use.
    WordStart starts[MAX_SIDE]  # These go from the end of the line to its beginning.
    # These go from the beginning of the line to its end. Entry 0 stands for the edge of the board,
    # and holds the run that starts on square 0, if there is one.
    EmptySquare empties[MAX_SIDE + 1]
    uint8_t empty_at[MAX_SIDE]  # Each empty square has its index in `empties` here.


cdef void analyze_line(
    CachedLine* cached, const BoardState* board, const CoreRules* rules, int direction, int number
) noexcept nogil


cdef inline uint64_t line_key(
    const BoardState* board, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Return a hash of all that decides the plays along one particular line."""
    cdef uint64_t key = board.lines[direction][number].key + rules.key
    # Self-play may move the home square between games, while `rules.key` stays the same.
    if not board.tile_count:
        key += mix(1 + rules.home[0] * MAX_SIDE + rules.home[1])
    return key


cdef inline void refresh_line(
    CachedLine* cached, const BoardState* board, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Analyze a line again, unless neither it nor the rules have changed since the last time."""
    cdef uint64_t key = line_key(board, rules, direction, number)
    if cached.key != key:
        cached.key = key
        analyze_line(cached, board, rules, direction, number)


cdef inline uint32_t reachable_ends(
    const CachedLine* cached, const WordStart* start, int tiles
) noexcept nogil:
    """Return the squares up to the furthest end that this many new tiles reach from a start."""
    cdef int last = min(start.anchor - start.left_length + tiles, cached.empty_count) - 1
    return bits_below(cached.empties[last].end + 1)
