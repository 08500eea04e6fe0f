# A hand is a rack, sized up: the most that it could bring to a play, before any span is tried.
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from wordgames._core.movegen.grid cimport CoreRules, bonus_for
from wordgames._core.movegen.subracks cimport BLANK_GROUPS, EQUITY_PER_POINT, Subracks, equity, groups_of
from wordgames._core.movegen.subracks cimport leave_after, letter_of, playable_from, whole_rack
from wordgames._core.movegen.wordmap cimport LengthTable, may_be_word, may_complete
from wordgames._core.support.limits cimport MAX_RACK


cdef enum:
    IMPOSSIBLE = -1_000_000_000  # points: the bound where there is no subrack
    TOP_VALUES = 3


# The kinds of subrack that have a bound of their own.
cdef enum:
    ALONE = 0  # those that may be a word by themselves
    THROUGH = 1  # all, as any may be played through tiles
    WITH_BLANK = 2  # those with a blank
    KINDS = 4  # a power of two is quicker to index


# The most that some subracks of one size can bring, in whole points.
cdef struct SubrackBound:
    int32_t points  # on their tiles
    int32_t extra  # of their equity, with the bonus


# The same, while it is being found.
cdef struct Maxima:
    int64_t equity
    int32_t points


cdef struct RackBounds:
    int size
    bint is_short  # of a full rack
    bint has_blank
    uint64_t playable  # the letters that it can put down
    int32_t top_points[TOP_VALUES]  # the most points on one of its tiles, the next most, and so on
    uint64_t top_letters[TOP_VALUES]  # the letters that have them
    SubrackBound by_size[MAX_RACK + 1][KINDS]


cdef inline void reset_bounds(RackBounds* bounds, const Subracks* subracks, const CoreRules* rules) noexcept nogil:
    """Set all that it takes to list spans, but not to bound them."""
    memset(bounds, 0, sizeof(RackBounds))
    bounds.size = subracks.rack.size
    bounds.is_short = subracks.rack.size < rules.rack_size
    bounds.has_blank = whole_rack(subracks).blanks
    bounds.playable = playable_from(&subracks.rack, rules)


cdef inline void compute_bounds(RackBounds* bounds, const Subracks* subracks, const CoreRules* rules) noexcept nogil:
    """Set the rest, once the leaves have their values."""
    cdef int size
    find_top_values(bounds, subracks, rules)
    for size in range(1, subracks.rack.size + 1):
        bound_size(bounds.by_size[size], size, subracks, rules)


cdef inline void find_top_values(RackBounds* bounds, const Subracks* subracks, const CoreRules* rules) noexcept nogil:
    cdef int ceiling = -IMPOSSIBLE, points, rank, i
    for rank in range(TOP_VALUES):
        for i in range(subracks.rack.size):
            points = rules.points[subracks.rack.tiles[i]]
            bounds.top_points[rank] = max(bounds.top_points[rank], points * (points < ceiling))
        ceiling = bounds.top_points[rank]
        for i in range(subracks.rack.size):
            points = rules.points[subracks.rack.tiles[i]]
            bounds.top_letters[rank] |= letter_of(subracks.rack.tiles[i]) * (points == ceiling)


cdef inline int32_t best_tile_points(const RackBounds* bounds, uint64_t cross_checks) noexcept nogil:
    """Return no less than the most points on a tile of the rack that fits a square."""
    cdef bint lacks_first = not cross_checks & bounds.top_letters[0]
    cdef bint lacks_both = not cross_checks & (bounds.top_letters[0] | bounds.top_letters[1])
    return bounds.top_points[lacks_first + lacks_both]


cdef inline void bound_size(
    SubrackBound* by_size, int size, const Subracks* subracks, const CoreRules* rules
) noexcept nogil:
    cdef LengthTable table = rules.index.tables[size]
    cdef const int* starts = groups_of(subracks, size)
    cdef Maxima alone = Maxima(equity(IMPOSSIBLE, 0), 0), blanked = alone, through
    cdef int32_t bonus = bonus_for(rules, size)
    cdef bint is_word
    cdef Py_ssize_t i
    for i in range(starts[1], starts[BLANK_GROUPS]):
        is_word = i >= starts[2] or may_complete(&table, subracks.keys[i]) != 0
        raise_maxima(&alone, subracks, subracks.numbers[i], is_word)
        raise_maxima(&blanked, subracks, subracks.numbers[i], True)
    through = blanked
    for i in range(starts[0], starts[1]):
        raise_maxima(&alone, subracks, subracks.numbers[i], may_be_word(&table, subracks.keys[i]))
        raise_maxima(&through, subracks, subracks.numbers[i], True)
    by_size[ALONE] = rounded_up(alone, bonus)
    by_size[THROUGH] = rounded_up(through, bonus)
    by_size[WITH_BLANK] = rounded_up(blanked, bonus)


cdef inline void raise_maxima(Maxima* most, const Subracks* subracks, size_t number, bint counts) noexcept nogil:
    """Take a subrack into account if it counts, with no branch."""
    cdef int32_t points = subracks.by_number[number].points
    cdef int64_t worth = equity(points + IMPOSSIBLE * (not counts), leave_after(subracks, number))
    most.equity = max(most.equity, worth)
    most.points = max(most.points, points * counts)


cdef inline SubrackBound rounded_up(Maxima most, int32_t bonus) noexcept nogil:
    return SubrackBound(most.points, most.equity // EQUITY_PER_POINT + 1 + bonus - most.points)
