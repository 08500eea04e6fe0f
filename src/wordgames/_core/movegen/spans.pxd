# A span is a stretch of one line that a main word could fill exactly: it has an empty square or
# the edge at each end, touches the tiles in play, and has no more empty squares than the rack has
# tiles. Every play fills exactly one span.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from wordgames._core.movegen.grid cimport Setup, Squares
from wordgames._core.movegen.subracks cimport Subracks
from wordgames._core.support.limits cimport MAX_RACK, MAX_SIDE


cdef enum:
    MAX_SPANS = 2 * MAX_SIDE * MAX_SIDE * (MAX_RACK + 1)


# A play in a span scores: fixed + word_factor * (the points of its new tiles) + an extra for the
# tiles on letter premiums and in cross-words, each of which adds its points times a weight.
cdef struct Span:
    uint64_t key  # of the tiles already in it
    int64_t bound  # no play here has more equity
    int32_t fixed
    int32_t word_factor
    int32_t weight  # of all its squares
    int32_t extra  # at most, for this rack
    uint16_t next  # in its bucket of bounds
    uint8_t way, line, start, length
    uint8_t empty  # how many new tiles it takes


cdef int list_spans(
    Span* spans, const Squares* squares, const Setup* setup, const Subracks* subs
) noexcept nogil

# Likewise for one row or column alone.
cdef int list_spans_of_line(
    Span* spans, const Squares* squares, const Setup* setup, const Subracks* subs, int way,
    int number
) noexcept nogil
