# The docstrings of player.pyx describe this class.
from libc.stdint cimport int64_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.play.leaves cimport LeaveTable, LeaveTableData
from wordgames._core.play.match cimport Choice, CorePosition
from wordgames._core.play.win_model cimport CoreWinModel, WinModelData


cdef class Player:
    cdef LeaveTable table  # This keeps `leaves` alive.
    cdef const LeaveTableData* leaves  # This is NULL for a greedy player.
    cdef CoreWinModel win_model  # This keeps `model` alive.
    cdef const WinModelData* model  # This is NULL unless the player is positional.

    cdef int choose(
        self, Choice* choice, Generator generator, const CorePosition* position, int64_t lead
    ) except -1 nogil
