"""List the spans of a line for a rack, each with a bound on what a play there is worth."""

from wordgames._core.movegen.rack_bounds cimport best_tile_points
from wordgames._core.movegen.line_cache cimport WordStart, EmptySquare, reachable_ends
from wordgames._core.support.bits cimport lowest_bit


cdef Span* list_spans(
    Span* span, CachedLine* cached, const Line* line, int direction, int number, const RackBounds* bounds
) noexcept nogil:
    cdef uint32_t blocked = bound_empty_squares(cached, line, bounds), ahead, ends
    cdef const WordStart* start
    cdef Py_ssize_t i
    for i in range(cached.start_count - 1, -1, -1):
        start = &cached.starts[i]
        ahead = blocked & ~bits_below(start.square)
        ends = start.ends & (ahead ^ (ahead - 1))  # up to the first wall, if there is one
        if bounds.is_short:
            ends &= reachable_ends(cached, start, bounds.size)
        if ends:
            span = list_spans_from(span, cached, start, ends, direction, number, bounds)
    return span


cdef inline uint32_t bound_empty_squares(CachedLine* cached, const Line* line, const RackBounds* bounds) noexcept nogil:
    """Set what each step could add, and return the squares that no tile of the rack fits."""
    cdef uint32_t blocked = 0, rest = line.crossed
    cdef int32_t top = bounds.top_points[0]
    cdef EmptySquare* empty
    cdef size_t at, i
    for i in range(1, <size_t>cached.empty_count):
        empty = &cached.empties[i]
        empty.main_bound = empty.run_points + (empty.letter_factor - 1) * top
    while rest:
        at = lowest_bit(rest)
        rest &= rest - 1
        empty = &cached.empties[cached.empty_at[at]]
        top = best_tile_points(bounds, line.cross_checks[at])
        empty.main_bound = empty.run_points + (empty.letter_factor - 1) * top
        empty.cross_bound = empty.cross_points + empty.word_factor * empty.letter_factor * top
        blocked |= <uint32_t>(line.cross_checks[at] & bounds.playable == 0) << at
    return blocked


cdef inline Span* list_spans_from(
    Span* span, const CachedLine* cached, const WordStart* start, uint32_t ends, int direction, int number,
    const RackBounds* bounds
) noexcept nogil:
    """List the spans from one start to each of its ends."""
    cdef const EmptySquare* empty = &cached.empties[start.empty]
    cdef uint64_t key = empty[-1].key
    cdef int32_t main_bound = empty[-1].run_points + start.left_extra_factor * bounds.top_points[0], cross_bound = 0
    cdef int32_t factor = start.left_word_factor
    cdef size_t new_tiles = start.left_length, square = start.square
    cdef uint32_t rest
    while True:
        new_tiles += 1
        key += empty.key
        main_bound += empty.main_bound
        cross_bound += empty.cross_bound
        factor *= empty.word_factor
        rest = ends >> empty.end
        # Every step writes a span, and only an end keeps it: a branch would follow no pattern.
        span.key = key
        span.base = factor * main_bound + cross_bound
        span.word_factor = factor
        span.bound = span_bound(span, &bounds.by_size[new_tiles][key != 0])  # ALONE or THROUGH
        span.direction, span.line, span.start = direction, number, square
        span.end = empty.end
        span.new_tiles = new_tiles
        span += rest & 1
        if rest <= 1:
            return span
        empty += 1
