# The docstrings of worlds.pyx describe these classes.
from wordgames._core.movegen.grid cimport Rulebook
from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.match cimport Choice, CoreGame


cdef class CandidateTurn:
    cdef Choice choice
    cdef Rack rack  # The choice's subrack number refers to this rack.


cdef class World:
    cdef readonly Rulebook rulebook
    cdef CoreGame game

    cdef World copy(self)
