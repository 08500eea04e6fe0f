# The docstring of learning.pyx describes what a learner adds up.
from libc.stdint cimport uint64_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.subracks cimport Subracks
from wordgames._core.play.leaves cimport LeaveTable
from wordgames._core.play.match cimport CorePosition
from wordgames._core.play.player cimport Player


cdef class LeaveLearner:
    cdef Player player  # This player finds the best equity of each sampled rack.
    cdef LeaveTable groups  # This lists the groups of tiles to be valued. Its values are not used.
    # Both arrays are indexed by `LeaveEntry.number`. Index 0 collects the groups that are unlisted.
    cdef double[::1] sums, weights

    cdef int sample(
        self, Generator generator, const CorePosition* actual, uint64_t seed
    ) except -1 nogil
    cdef void credit_groups(self, const Subracks* subracks, double advantage) noexcept nogil
