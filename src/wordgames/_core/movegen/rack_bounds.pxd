# A hand is a rack, sized up: the most that it could bring to a play, before any span is tried.
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from wordgames._core.movegen.grid cimport CoreRules, bonus_for
from wordgames._core.movegen.subracks cimport BLANK_GROUPS, EQUITY_PER_POINT, Subracks, equity, groups_of
from wordgames._core.movegen.subracks cimport leave_after, letter_of, playable_from, whole_rack
from wordgames._core.movegen.wordmap cimport LengthTable, may_be_word, may_complete
from wordgames._core.support.limits cimport MAX_RACK


cdef enum:
    HOPELESS = -1_000_000_000  # points: the bound where there is no subrack
    RANKS = 3


# The kinds of subrack that have a bound of their own.
cdef enum:
    ALONE = 0  # those that may be a word by themselves
    THROUGH = 1  # all, as any may be played through tiles
    BLANKED = 2  # those with a blank
    KINDS = 4  # a power of two is quicker to index


# The most that some subracks of one size can bring, in whole points.
cdef struct Best:
    int32_t points  # on their tiles
    int32_t rest  # of their equity, with the bonus


# The same, while it is being found.
cdef struct Most:
    int64_t equity
    int32_t points


cdef struct Hand:
    int size
    bint is_short  # of a full rack
    bint has_blank
    uint64_t playable  # the letters that it can put down
    int32_t ranks[RANKS]  # the most points on one of its tiles, the next most, and so on
    uint64_t ranked[RANKS]  # the letters that have them
    Best best[MAX_RACK + 1][KINDS]


cdef inline void pick_up(Hand* hand, const Subracks* subracks, const CoreRules* rules) noexcept nogil:
    """Set all that it takes to list spans, but not to bound them."""
    memset(hand, 0, sizeof(Hand))
    hand.size = subracks.rack.size
    hand.is_short = subracks.rack.size < rules.rack_size
    hand.has_blank = whole_rack(subracks).blanks
    hand.playable = playable_from(&subracks.rack, rules)


cdef inline void size_up(Hand* hand, const Subracks* subracks, const CoreRules* rules) noexcept nogil:
    """Set the rest, once the leaves have their values."""
    cdef int size
    rank_tiles(hand, subracks, rules)
    for size in range(1, subracks.rack.size + 1):
        weigh_size(hand.best[size], size, subracks, rules)


cdef inline void rank_tiles(Hand* hand, const Subracks* subracks, const CoreRules* rules) noexcept nogil:
    cdef int ceiling = -HOPELESS, points, rank, i
    for rank in range(RANKS):
        for i in range(subracks.rack.size):
            points = rules.points[subracks.rack.tiles[i]]
            hand.ranks[rank] = max(hand.ranks[rank], points * (points < ceiling))
        ceiling = hand.ranks[rank]
        for i in range(subracks.rack.size):
            points = rules.points[subracks.rack.tiles[i]]
            hand.ranked[rank] |= letter_of(subracks.rack.tiles[i]) * (points == ceiling)


cdef inline int32_t best_fit(const Hand* hand, uint64_t cross_checks) noexcept nogil:
    """Return no less than the most points on a tile of the rack that fits a square."""
    cdef bint lacks_first = not cross_checks & hand.ranked[0]
    cdef bint lacks_both = not cross_checks & (hand.ranked[0] | hand.ranked[1])
    return hand.ranks[lacks_first + lacks_both]


cdef inline void weigh_size(
    Best* best, int size, const Subracks* subracks, const CoreRules* rules
) noexcept nogil:
    cdef LengthTable table = rules.index.tables[size]
    cdef const int* starts = groups_of(subracks, size)
    cdef Most alone = Most(equity(HOPELESS, 0), 0), blanked = alone, through
    cdef int32_t bonus = bonus_for(rules, size)
    cdef bint is_word
    cdef Py_ssize_t i
    for i in range(starts[1], starts[BLANK_GROUPS]):
        is_word = i >= starts[2] or may_complete(&table, subracks.keys[i]) != 0
        weigh(&alone, subracks, subracks.numbers[i], is_word)
        weigh(&blanked, subracks, subracks.numbers[i], True)
    through = blanked
    for i in range(starts[0], starts[1]):
        weigh(&alone, subracks, subracks.numbers[i], may_be_word(&table, subracks.keys[i]))
        weigh(&through, subracks, subracks.numbers[i], True)
    best[ALONE] = rounded_up(alone, bonus)
    best[THROUGH] = rounded_up(through, bonus)
    best[BLANKED] = rounded_up(blanked, bonus)


cdef inline void weigh(Most* most, const Subracks* subracks, size_t number, bint counts) noexcept nogil:
    """Take a subrack into account if it counts, with no branch."""
    cdef int32_t points = subracks.by_number[number].points
    cdef int64_t worth = equity(points + HOPELESS * (not counts), leave_after(subracks, number))
    most.equity = max(most.equity, worth)
    most.points = max(most.points, points * counts)


cdef inline Best rounded_up(Most most, int32_t bonus) noexcept nogil:
    return Best(most.points, most.equity // EQUITY_PER_POINT + 1 + bonus - most.points)
