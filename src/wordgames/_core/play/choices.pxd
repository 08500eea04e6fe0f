# The docstrings of choices.pyx describe these functions. In each, `leaves` may be NULL.
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.play.leaves cimport LeaveTableData
from wordgames._core.play.match cimport Choice, CorePosition


cdef enum:
    ANY_MARGIN = 1_000_000_000  # With this margin, `top_choices` leaves no turn out for its equity.


cdef void set_rack_and_leaves(
    Generator generator, const CorePosition* position, const LeaveTableData* leaves
) noexcept nogil

cdef int best_choice(
    Choice* choice, Generator generator, const CorePosition* position, const LeaveTableData* leaves
) except -1 nogil

cdef int top_choices(
    Choice* choices, int most, int margin, Generator generator, const CorePosition* position,
    const LeaveTableData* leaves
) except -1 nogil

cdef int every_choice(
    Choice** choices, Generator generator, const CorePosition* position,
    const LeaveTableData* leaves, bint with_plays
) except -1 nogil

cdef Choice choice_keeping(
    const CorePosition* position, const LeaveTableData* leaves, bytes kept, bint is_play, int points
) except *
