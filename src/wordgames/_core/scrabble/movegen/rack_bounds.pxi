"""Upper bounds on what a rack's tiles can add to a play. They are worked out once for each search,
and `bound_spans` combines them with the premiums to bound the equity of each span.
"""


cdef enum:
    # If more subracks than this have one size, finding those that are words costs more than it
    # saves. A rack of seven tiles never has more.
    MOST_LOOKED_UP = 35


# The running maxima from which a SubrackBound is made. They may come from different subracks.
cdef struct Maxima:
    int32_t equity  # This is the highest sum of a face value and a leave, in coarse units.
    int32_t points  # This is the highest face value.


cdef inline void compute_bounds(
    RackBounds* bounds, Subracks* subracks, const CoreRules* rules
) noexcept nogil:
    """Fill in `bounds`, and the coarse leaves. The leaves must have their values by then."""
    cdef int ceiling = -IMPOSSIBLE, points, tile, rank, size, i
    memset(bounds, 0, sizeof(RackBounds))
    bounds.size, bounds.bonus = subracks.rack.size, bonus_for(rules, subracks.rack.size)
    bounds.playable = folded(playable_from(&subracks.rack, rules))
    # Each top value is the highest tile value below the one before it, or 0 if there is none.
    for rank in range(TOP_VALUES):
        for i in range(subracks.rack.size):
            points = rules.points[subracks.rack.tiles[i]]
            bounds.top_points[rank] = max(bounds.top_points[rank], points * (points < ceiling))
        ceiling = bounds.top_points[rank]
        for i in range(subracks.rack.size):
            tile = subracks.rack.tiles[i]
            bounds.top_letters[rank] |= folded(letter_bit(tile)) * (rules.points[tile] == ceiling)
    for size in range(1, subracks.rack.size + 1):
        bound_size(bounds, size, subracks, rules)


cdef inline void bound_size(
    RackBounds* bounds, int size, Subracks* subracks, const CoreRules* rules
) noexcept nogil:
    """Work out the three bounds and the coarse leaves for the subracks of one size."""
    cdef LengthTable table = rules.index.tables[size]
    cdef WordFilter word_filter = rules.index.word_filters[size]
    cdef const int* limits = &subracks.fields.limits[size][0]
    cdef Maxima alone = Maxima(IMPOSSIBLE, 0), with_blank = alone, through
    cdef int32_t leave
    cdef bint is_word
    cdef Py_ssize_t i
    for i in range(limits[BLANK_GROUPS], limits[0]):
        leave = leave_after(subracks, subracks.numbers[i])
        subracks.fields.coarse_leaves[i] = (leave + (1 << FINE_BITS) - 1) >> FINE_BITS
    # These subracks have a blank. One that has two or more is assumed to make a word.
    for i in range(limits[BLANK_GROUPS], limits[1]):
        is_word = i < limits[2] or may_complete(&table, subracks.fields.keys[i]) != 0
        raise_maxima(&alone, subracks, i, is_word)
        raise_maxima(&with_blank, subracks, i, True)
    through = with_blank
    # These subracks have no blank.
    if limits[0] - limits[1] > MOST_LOOKED_UP:
        for i in range(limits[1], limits[0]):
            raise_maxima(&through, subracks, i, True)
        alone = through
    else:
        for i in range(limits[1], limits[0]):
            raise_maxima(&through, subracks, i, True)
            raise_maxima(&alone, subracks, i, may_be_word(word_filter, subracks.fields.keys[i]))
    bounds.alone[size] = as_bound(alone)
    bounds.through[size] = as_bound(through)
    bounds.with_blank[size] = as_bound(with_blank)


cdef inline void raise_maxima(
    Maxima* maxima, const Subracks* subracks, size_t i, bint counts
) noexcept nogil:
    """Add a subrack to the maxima if `counts` is 1. A mask avoids a branch."""
    cdef int32_t points = subracks.fields.points[i]
    cdef int32_t worth = subracks.fields.coarse_leaves[i] + (points << COARSE_BITS)
    maxima.equity = max(maxima.equity, (worth & -counts) | (IMPOSSIBLE & ~-counts))
    maxima.points = max(maxima.points, points & -counts)


cdef inline SubrackBound as_bound(Maxima maxima) noexcept nogil:
    """Return the bound that some maxima give, with the equity rounded up to whole points."""
    if maxima.equity == IMPOSSIBLE:
        return SubrackBound(points=0, extra=IMPOSSIBLE)
    cdef int32_t rounded_up = (maxima.equity + (1 << COARSE_BITS) - 1) >> COARSE_BITS
    return SubrackBound(points=maxima.points, extra=rounded_up - maxima.points)
