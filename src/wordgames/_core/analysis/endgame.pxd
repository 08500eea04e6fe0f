from libc.stdint cimport int32_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.play.match cimport Choice, Situation
from wordgames._core.support.limits cimport MAX_RACK
from wordgames._core.support.runtime cimport Budget


cdef enum:
    MAX_PLIES = 4 * MAX_RACK + 2  # every tile is played alone, with a pass before each


cdef struct Variation:
    int length
    Choice turns[MAX_PLIES]


cdef struct Result:
    Variation variation
    int32_t spread
    bint is_exact


# The unseen tiles are the opponent's rack. The budget counts positions.
cdef int solve(
    Result* result, Generator generator, const Situation* now, size_t table_bytes, Budget* budget
) except -1 nogil
