# A player who looks no further than this turn. Its equity for a turn is the points plus the value
# of the tiles kept; with no leave values it is greedy.
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.play.leaves cimport LeaveTable, LeaveTableData
from wordgames._core.play.match cimport Choice, CorePosition


cdef int best_choice(
    Choice* choice, Generator generator, const CorePosition* position, const LeaveTableData* values
) except -1 nogil

# Write up to `most` turns in order of equity, and return how many. There is at least a pass.
cdef int top_choices(
    Choice* choices, int most, Generator generator, const CorePosition* position, const LeaveTableData* values
) except -1 nogil

# Likewise for any plays, every exchange and the pass, in an array that the caller frees.
cdef int every_choice(
    Choice** choices, Generator generator, const CorePosition* position, const LeaveTableData* values,
    bint has_plays
) except -1 nogil

# Describe a turn that keeps some of the rack's tiles, given in order. It need not be legal.
cdef int choice_keeping(
    Choice* choice, const CorePosition* position, const LeaveTableData* values, bytes kept, bint is_play, int points
) except -1


cdef class Player:
    cdef LeaveTable leaves
    cdef const LeaveTableData* values

    cdef int choose(self, Choice* choice, Generator generator, const CorePosition* position) except -1 nogil
