from libc.stdint cimport uint64_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.subracks cimport Subracks
from wordgames._core.play.leaves cimport LeaveTable
from wordgames._core.play.match cimport CorePosition
from wordgames._core.play.player cimport Player


cdef class LeaveLearner:
    cdef Player player
    cdef LeaveTable groups  # of tiles whose worth is wanted
    cdef double[::1] sums, weights

    cdef int sample(
        self, Generator generator, const CorePosition* actual, uint64_t seed
    ) except -1 nogil
    cdef void credit_groups(self, const Subracks* subracks, double gain) noexcept nogil
