"""List the spans of a line for a rack, each with an upper bound on the equity of its plays.

A span is a stretch of one line that a main word could fill exactly. It has an empty square or
the edge beyond each end, covers an anchor, and has no more empty squares than the rack has tiles.
Every play fills exactly one span.
"""


cdef enum:
    # A span is fixed by its direction, its first square and its number of new tiles.
    MAX_SPANS = 2 * MAX_SIDE * MAX_SIDE * MAX_RACK


cdef struct Span:
    uint64_t key  # This is the key of the tiles that are already in the span.
    # Apart from the bonus, a play here scores at most base + word_factor * (the face value of its
    # new tiles). The base assumes that each letter premium and each cross-word gets the rack's best
    # tile that fits there.
    int32_t base, word_factor
    # No play here has more equity than this many points. It is valid only after `compute_bounds`.
    int32_t bound
    uint8_t direction, line  # The span is on the line with this direction and number.
    uint16_t start  # This is its first square.
    uint16_t next  # `branch_and_bound` links the spans of a bucket through this index.
    uint8_t end  # This is the square after its last.
    uint16_t new_tiles  # The span has this many empty squares.


cdef inline uint32_t squares_of(const Span* span) noexcept nogil:
    """Return the span's squares as a mask."""
    return bits_below(span.end) - bits_below(span.start)


cdef inline int length_of(const Span* span) noexcept nogil:
    return span.end - span.start


cdef inline uint64_t anagram_key(const Span* span) noexcept nogil:
    """Return a hash of the span's tiles and its number of new tiles, which decide its anagrams."""
    return span.key + span.new_tiles


cdef inline int32_t span_bound(const Span* span, const SubrackBound* subracks) noexcept nogil:
    """Return an upper bound, in points, on the equity of playing any of some subracks in a span."""
    return span.base + span.word_factor * subracks.points + subracks.extra


cdef Span* list_spans(
    Span* out, CachedLine* cached, const Line* line, int direction, int number,
    const RackBounds* bounds
) noexcept nogil:
    """Write the spans of a line from `out` on, and return the address after the last."""
    cdef uint32_t blocked = bound_empty_squares(cached, line, bounds), blocked_ahead, ends
    cdef const WordStart* start
    cdef Py_ssize_t i
    for i in range(cached.start_count - 1, -1, -1):
        start = &cached.starts[i]
        blocked_ahead = blocked & ~bits_below(start.square)
        # This keeps the ends up to the first blocked square, or all of them if there is none.
        ends = start.ends & (blocked_ahead ^ (blocked_ahead - 1))
        if bounds.is_short:
            ends &= reachable_ends(cached, start, bounds.size)
        if ends:
            out = list_spans_from(out, cached, start, ends, direction, number, bounds)
    return out


cdef inline uint32_t bound_empty_squares(
    CachedLine* cached, const Line* line, const RackBounds* bounds
) noexcept nogil:
    """Set the bounds of each empty square, and return the squares that no tile of the rack fits."""
    cdef uint32_t blocked = 0, crossed = line.crossed
    cdef int32_t best_tile = bounds.top_points[0]
    cdef EmptySquare* empty
    cdef size_t at, i
    for i in range(1, <size_t>cached.empty_count):
        empty = &cached.empties[i]
        empty.main_bound = empty.run_points + (empty.letter_factor - 1) * best_tile
    # On a crossed square, only the tiles that pass the cross-check count.
    while crossed:
        at = pop_lowest_bit(&crossed)
        empty = &cached.empties[cached.empty_at[at]]
        best_tile = best_tile_points(bounds, line.cross_checks[at])
        empty.main_bound = empty.run_points + (empty.letter_factor - 1) * best_tile
        empty.cross_bound = empty.cross_points + empty.word_factor * empty.letter_factor * best_tile
        blocked |= <uint32_t>((line.cross_checks[at] & bounds.playable) == 0) << at
    return blocked


cdef inline Span* list_spans_from(
    Span* span, const CachedLine* cached, const WordStart* start, uint32_t ends, int direction,
    int number, const RackBounds* bounds
) noexcept nogil:
    """Write the spans from one start to each of `ends`, and return the address after the last."""
    cdef const EmptySquare* empty = &cached.empties[start.anchor]
    # The previous entry holds the run that lies just before the anchor, if there is one.
    cdef const EmptySquare* previous = empty - 1
    cdef uint64_t key = previous.key
    cdef int32_t main_bound = previous.run_points + start.left_extra_factor * bounds.top_points[0]
    cdef int32_t cross_bound = 0, word_factor = start.left_word_factor
    cdef size_t new_tiles = start.left_length, first_square = start.square
    cdef uint32_t ends_ahead
    while True:
        new_tiles += 1
        key += empty.key
        main_bound += empty.main_bound
        cross_bound += empty.cross_bound
        word_factor *= empty.word_factor
        ends_ahead = ends >> empty.end
        span.key = key
        span.base = word_factor * main_bound + cross_bound
        span.word_factor = word_factor
        span.bound = span_bound(span, &bounds.by_size[new_tiles][THROUGH if key else ALONE])
        span.direction, span.line, span.start = direction, number, first_square
        span.end = empty.end
        span.new_tiles = new_tiles
        # The span is kept if a word can end here. Otherwise the next one overwrites it.
        span += ends_ahead & 1
        if ends_ahead <= 1:
            return span
        empty += 1
