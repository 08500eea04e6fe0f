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


# The most that a subrack of one size can bring.
cdef struct Best:
    int64_t equity  # its points and its leave together
    int32_t points  # -1 if there is no such subrack


cdef enum:
    ALONE = 0  # subracks that may be a word by themselves
    THROUGH = 1  # any subrack, as may be played through tiles


# A rack, sized up.
cdef struct Hand:
    Best best[2][MAX_RACK + 1]
    const Subracks* subs
    const Setup* setup


cdef int list_spans(
    Span* spans, const Squares* squares, const Setup* setup, const Subracks* subs
) noexcept nogil

# Or size the rack up once, and list a line at a time. That returns the end of the list.
cdef void size_up(Hand* hand, const Setup* setup, const Subracks* subs) noexcept nogil
cdef Span* list_line(
    Span* span, const Squares* squares, int way, int number, const Hand* hand
) noexcept nogil
