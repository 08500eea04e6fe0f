"""List the spans of a line for a rack, each with an upper bound on the equity of its plays."""

from wordgames._core.movegen.line_cache cimport EmptySquare, WordStart, reachable_ends
from wordgames._core.movegen.rack_bounds cimport ALONE, THROUGH, best_tile_points
from wordgames._core.support.bits cimport pop_lowest_bit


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
