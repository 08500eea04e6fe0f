# The docstrings of last_positions.pyx describe this class.
from libc.stdint cimport int8_t, int16_t, int32_t

from wordgames._core.movegen.grid cimport CoreRules
from wordgames._core.play.match cimport CoreGame


cdef class LastPositions:
    cdef readonly size_t count  # There is a row for each of this many rollouts.
    cdef readonly dict buffers  # These own the memory of the arrays below, by name.
    cdef int8_t* board
    cdef int8_t* rack
    cdef int16_t* unseen
    cdef int32_t* scores
    cdef int32_t* bag_size
    cdef int8_t* seat
    cdef size_t squares, kinds  # These are the lengths of a row of `board` and of `rack`.
    cdef int32_t opponents_score

    cdef void write(self, size_t row, const CoreGame* game, const CoreRules* rules) noexcept nogil
