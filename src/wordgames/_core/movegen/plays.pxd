from wordgames._core.movegen.generator cimport Plays
from wordgames._core.movegen.grid cimport Play


cdef class PlayList:
    cdef Plays plays


cdef tuple laid_tiles(const Play* play)
