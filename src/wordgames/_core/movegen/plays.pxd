from wordgames._core.movegen.placement cimport Plays
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport Grid, Play, CoreRules, BoardState
from wordgames._core.movegen.subracks cimport Rack


cdef class PlayList:
    cdef Plays plays
    cdef Grid grid
    cdef Rack rack


cdef class CandidateFactory:
    cdef list placements
    cdef object placement_of, move_class, set_placements, candidate_class

    cdef object candidate(self, const Play* play)


cdef tuple laid_tiles(const Play* play)

# Set `play` to the legal play that lays these `LaidTile`s from a rack. Return whether there is one.
cdef bint find_play(
    Play* play, Generator generator, const BoardState* squares, const CoreRules* rules, const Rack* rack,
    tuple tiles
) except -1
