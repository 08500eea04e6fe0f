# A span is a stretch of one line that a main word could fill exactly. It has an empty square or
# the edge beyond each end, covers an anchor, and has no more empty squares than the rack has tiles.
# Every play fills exactly one span.
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from wordgames._core.movegen.grid cimport Line
from wordgames._core.movegen.line_cache cimport CachedLine
from wordgames._core.movegen.rack_bounds cimport RackBounds, SubrackBound
from wordgames._core.support.bits cimport bits_below
from wordgames._core.support.limits cimport MAX_RACK, MAX_SIDE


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
) noexcept nogil
