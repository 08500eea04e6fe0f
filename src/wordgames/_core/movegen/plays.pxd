from wordgames._core.movegen.grid cimport Play
from wordgames._core.movegen.generator cimport Plays


cdef class PlayList:
    cdef Plays plays


# A play for Python: (points, ((row, column, letter, is-blank), ...)).
cdef tuple unpacked(const Play* play)
