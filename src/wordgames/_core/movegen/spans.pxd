# A span is a stretch of one line that a main word could fill exactly: it has an empty square or
# the edge at each end, touches the tiles in play, and has no more empty squares than the rack has
# tiles. Every play fills exactly one span.
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from wordgames._core.movegen.grid cimport Line
from wordgames._core.movegen.rack_bounds cimport SubrackBound, RackBounds
from wordgames._core.movegen.line_cache cimport CachedLine
from wordgames._core.support.bits cimport bits_below
from wordgames._core.support.limits cimport MAX_RACK, MAX_SIDE


cdef enum:
    MAX_SPANS = 2 * MAX_SIDE * MAX_SIDE * MAX_RACK


# Apart from the bonus, a play in a span scores at most: base + word_factor * (the points of its
# new tiles). The base counts the best tile of the rack that fits on each premium and cross-word.
cdef struct Span:
    uint64_t key  # of the tiles already in it
    int32_t base, word_factor
    int32_t bound  # in whole points: no play here has more equity
    uint8_t direction, line
    uint16_t start
    uint16_t next  # in its bucket of bounds
    uint8_t end  # the square after its last
    uint16_t new_tiles  # how many new tiles it takes


cdef inline uint32_t squares_of(const Span* span) noexcept nogil:
    return bits_below(span.end) - bits_below(span.start)


cdef inline int length_of(const Span* span) noexcept nogil:
    return span.end - span.start


cdef inline uint64_t anagram_key(const Span* span) noexcept nogil:
    """Spans that hold the same tiles and take as many have this key, and the same anagrams."""
    return span.key + span.new_tiles


cdef inline int32_t span_bound(const Span* span, const SubrackBound* best) noexcept nogil:
    return span.base + span.word_factor * best.points + best.extra


# Add the spans along a line to a list, and return its new end.
cdef Span* list_spans(
    Span* span, CachedLine* cached, const Line* line, int direction, int number, const RackBounds* bounds
) noexcept nogil
