# The docstrings of player.pyx describe these functions. In each, `leaves` may be NULL.
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.play.leaves cimport LeaveTable, LeaveTableData
from wordgames._core.play.match cimport Choice, CorePosition


cdef int best_choice(
    Choice* choice, Generator generator, const CorePosition* position, const LeaveTableData* leaves
) except -1 nogil

cdef int top_choices(
    Choice* choices, int most, Generator generator, const CorePosition* position,
    const LeaveTableData* leaves
) except -1 nogil

cdef int every_choice(
    Choice** choices, Generator generator, const CorePosition* position,
    const LeaveTableData* leaves, bint with_plays
) except -1 nogil

cdef Choice choice_keeping(
    const CorePosition* position, const LeaveTableData* leaves, bytes kept, bint is_play, int points
) except *


cdef class Player:
    cdef LeaveTable table  # This keeps `leaves` alive.
    cdef const LeaveTableData* leaves  # This is NULL for a greedy player.
