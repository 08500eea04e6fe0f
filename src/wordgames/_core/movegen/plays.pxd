# The parts of plays.pyx that other Cython modules use.
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport BoardState, CoreRules, Grid, Play
from wordgames._core.movegen.placement cimport Plays
from wordgames._core.movegen.subracks cimport Rack


cdef class PlayList:
    cdef Plays plays  # These are in the order in which the generator found them.
    cdef Grid grid  # The plays are for this board.
    cdef Rack rack  # The subrack number of each play refers to this rack.


cdef tuple laid_tiles(const Play* play)
cdef bint find_play(
    Play* play, Generator generator, const BoardState* board, const CoreRules* rules,
    const Rack* rack, tuple tiles
) except -1
