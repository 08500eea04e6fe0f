from libc.stdint cimport int64_t, uint64_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.leaves cimport Values
from wordgames._core.play.match cimport Choice, Situation
from wordgames._core.support.runtime cimport Budget


cdef struct Trial:
    Choice choice
    int64_t count
    double mean, squares  # Welford's running sums of the outcomes
    bint is_dropped


cdef struct Simulation:
    const Situation* now
    const Values* values
    Rack known  # of the opponent's tiles; they are among the unseen
    int plies
    uint64_t seed
    Budget budget  # of rollouts


# Try the `most` best turns, and return how many there were. The best mean comes first.
cdef int simulate(
    Trial* trials, int most, Generator generator, Simulation* simulation
) except -1 nogil
