"""Upper bounds on what a rack's tiles can add to a play. They are worked out once for each search,
and spans.pxi combines them with the premiums to bound the equity of each span.
"""


cdef enum:
    IMPOSSIBLE = -1_000_000_000  # This is the bound, in points, if no subrack qualifies.
    TOP_VALUES = 3  # `best_tile_points` tells this many of the rack's tile values apart.

    # The subracks of each size have three bounds.
    ALONE = 0  # This covers those that may be a word by themselves, for a span that has no tiles.
    THROUGH = 1  # This covers them all, for a span that has tiles.
    WITH_BLANK = 2  # This covers those that have a blank.
    KINDS = 4  # The 3 is rounded up, because a power of two is quicker to index.


# A bound on some subracks of one size, in whole points. With a word factor of f, none of them
# adds more than f * points + extra to the equity of a play.
cdef struct SubrackBound:
    int32_t points  # This is the highest face value of any of them.
    int32_t extra  # This is their highest equity, plus the bonus, minus `points`.


# The running maxima from which a SubrackBound is made. They may come from different subracks.
cdef struct Maxima:
    int64_t equity  # This is the highest sum of a face value and the value of the leave.
    int32_t points  # This is the highest face value.


cdef struct RackBounds:
    int size  # The rack has this many tiles.
    bint is_short  # This is set if the rack is not full.
    bint has_blank  # This is set if the rack has at least one blank.
    uint64_t playable  # The rack can put down these letters. With a blank, that is all of them.
    int32_t top_points[TOP_VALUES]  # These are its highest distinct tile values, highest first.
    uint64_t top_letters[TOP_VALUES]  # These letters of the rack have each of those values.
    SubrackBound by_size[MAX_RACK + 1][KINDS]  # The second index is ALONE, THROUGH or WITH_BLANK.


cdef inline void reset_bounds(
    RackBounds* bounds, const Subracks* subracks, const CoreRules* rules
) noexcept nogil:
    """Set the fields that are needed to list a rack's spans, and clear those that bound them."""
    memset(bounds, 0, sizeof(RackBounds))
    bounds.size = subracks.rack.size
    bounds.is_short = subracks.rack.size < rules.rack_size
    bounds.has_blank = has_blank(subracks)
    bounds.playable = playable_from(&subracks.rack, rules)


cdef inline void compute_bounds(
    RackBounds* bounds, const Subracks* subracks, const CoreRules* rules
) noexcept nogil:
    """Set the fields that bound the spans. The leaves must have their values by then."""
    cdef int ceiling = -IMPOSSIBLE, points, rank, size, i
    # Each top value is the highest tile value below the one before it, or 0 if there is none.
    for rank in range(TOP_VALUES):
        for i in range(subracks.rack.size):
            points = rules.points[subracks.rack.tiles[i]]
            bounds.top_points[rank] = max(bounds.top_points[rank], points * (points < ceiling))
        ceiling = bounds.top_points[rank]
        for i in range(subracks.rack.size):
            points = rules.points[subracks.rack.tiles[i]]
            bounds.top_letters[rank] |= letter_bit(subracks.rack.tiles[i]) * (points == ceiling)
    for size in range(1, subracks.rack.size + 1):
        bound_size(bounds.by_size[size], size, subracks, rules)


cdef inline int32_t best_tile_points(const RackBounds* bounds, uint64_t allowed) noexcept nogil:
    """Return an upper bound on the points of a tile of the rack that has an allowed letter."""
    cdef bint lacks_first = not allowed & bounds.top_letters[0]
    cdef bint lacks_both = not allowed & (bounds.top_letters[0] | bounds.top_letters[1])
    # The sum counts how many of the highest values are ruled out: 0, 1 or 2.
    return bounds.top_points[lacks_first + lacks_both]


cdef inline void bound_size(
    SubrackBound* by_kind, int size, const Subracks* subracks, const CoreRules* rules
) noexcept nogil:
    """Work out the three bounds for the subracks of one size."""
    cdef LengthTable table = rules.index.tables[size]
    cdef const int* starts = groups_of(subracks, size)
    cdef Maxima alone = Maxima(equity(IMPOSSIBLE, 0), 0), with_blank = alone, through
    cdef int32_t bonus = bonus_for(rules, size)
    cdef bint is_word
    cdef Py_ssize_t i
    # These subracks have a blank. One that has two or more is assumed to make a word.
    for i in range(starts[1], starts[BLANK_GROUPS]):
        is_word = i >= starts[2] or may_complete(&table, subracks.keys[i]) != 0
        raise_maxima(&alone, subracks, subracks.numbers[i], is_word)
        raise_maxima(&with_blank, subracks, subracks.numbers[i], True)
    through = with_blank
    # These subracks have no blank.
    for i in range(starts[0], starts[1]):
        raise_maxima(&alone, subracks, subracks.numbers[i], may_be_word(&table, subracks.keys[i]))
        raise_maxima(&through, subracks, subracks.numbers[i], True)
    by_kind[ALONE] = as_bound(alone, bonus)
    by_kind[THROUGH] = as_bound(through, bonus)
    by_kind[WITH_BLANK] = as_bound(with_blank, bonus)


cdef inline void raise_maxima(
    Maxima* maxima, const Subracks* subracks, size_t number, bint counts
) noexcept nogil:
    """Add a subrack to the maxima if `counts` is set. Multiplying by it avoids a branch."""
    cdef int32_t points = subracks.by_number[number].points
    cdef int64_t worth = equity(points + IMPOSSIBLE * (not counts), leave_after(subracks, number))
    maxima.equity = max(maxima.equity, worth)
    maxima.points = max(maxima.points, points * counts)


cdef inline SubrackBound as_bound(Maxima maxima, int32_t bonus) noexcept nogil:
    """Return the bound that some maxima give, with the equity rounded up to whole points."""
    cdef int32_t rounded_up = maxima.equity // EQUITY_PER_POINT + 1
    return SubrackBound(points=maxima.points, extra=rounded_up + bonus - maxima.points)
