"""List the spans of a line for a rack, each with a bound on what a play there is worth."""

from wordgames._core.movegen.rack_bounds cimport best_fit
from wordgames._core.movegen.line_cache cimport Start, Step, within_reach
from wordgames._core.support.bits cimport lowest_bit


cdef Span* list_spans(
    Span* span, Route* route, const Line* line, int direction, int number, const Hand* hand
) noexcept nogil:
    cdef uint32_t walls = weigh_steps(route, line, hand), ahead, ends
    cdef const Start* start
    cdef Py_ssize_t i
    for i in range(route.start_count - 1, -1, -1):
        start = &route.starts[i]
        ahead = walls & ~bits_below(start.square)
        ends = start.ends & (ahead ^ (ahead - 1))  # up to the first wall, if there is one
        if hand.is_short:
            ends &= within_reach(route, start, hand.size)
        if ends:
            span = follow(span, route, start, ends, direction, number, hand)
    return span


cdef inline uint32_t weigh_steps(Route* route, const Line* line, const Hand* hand) noexcept nogil:
    """Set what each step could add, and return the squares that no tile of the rack fits."""
    cdef uint32_t walls = 0, rest = line.crossed
    cdef int32_t top = hand.ranks[0]
    cdef Step* step
    cdef size_t at, i
    for i in range(1, <size_t>route.step_count):
        step = &route.steps[i]
        step.along = step.through + (step.letter_factor - 1) * top
    while rest:
        at = lowest_bit(rest)
        rest &= rest - 1
        step = &route.steps[route.step_at[at]]
        top = best_fit(hand, line.cross_checks[at])
        step.along = step.through + (step.letter_factor - 1) * top
        step.across = step.crossing + step.word_factor * step.letter_factor * top
        walls |= <uint32_t>(line.cross_checks[at] & hand.playable == 0) << at
    return walls


cdef inline Span* follow(
    Span* span, const Route* route, const Start* start, uint32_t ends, int direction, int number,
    const Hand* hand
) noexcept nogil:
    """List the spans from one start to each of its ends."""
    cdef const Step* step = &route.steps[start.step]
    cdef uint64_t key = step[-1].key
    cdef int32_t along = step[-1].through + start.lead_weight * hand.ranks[0], across = 0
    cdef int32_t factor = start.lead_factor
    cdef size_t empty = start.lead, square = start.square
    cdef uint32_t rest
    while True:
        empty += 1
        key += step.key
        along += step.along
        across += step.across
        factor *= step.word_factor
        rest = ends >> step.end
        # Every step writes a span, and only an end keeps it: a branch would follow no pattern.
        span.key = key
        span.base = factor * along + across
        span.word_factor = factor
        span.bound = bound_for(span, &hand.best[empty][key != 0])  # ALONE or THROUGH
        span.direction, span.line, span.start = direction, number, square
        span.end = step.end
        span.empty = empty
        span += rest & 1
        if rest <= 1:
            return span
        step += 1
