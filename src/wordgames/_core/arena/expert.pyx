"""The strongest player: simulation while there is a bag, and then the endgame solver."""

cimport cython
from libc.math cimport INFINITY

from wordgames._core.analysis.endgame cimport Result, solve
from wordgames._core.analysis.simulation cimport Simulation, Trial, simulate
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.play.match cimport Choice, Situation
from wordgames._core.play.player cimport Player
from wordgames._core.support.runtime cimport Budget, budget_of, check_signals


# Its budgets count work, not time, so that it plays the same on every machine.
cdef enum:
    CANDIDATES = 8
    PLIES = 2
    ROLLOUTS = 1200
    POSITIONS = 30_000
    TABLE_BYTES = 2 << 20


@cython.final
cdef class Expert(Player):
    cdef int choose(
        self, Choice* choice, Generator generator, const Situation* now
    ) except -1 nogil:
        cdef Budget budget = budget_of(POSITIONS, INFINITY)
        cdef Result result
        cdef Simulation simulation
        cdef Trial trials[CANDIDATES]
        check_signals()
        if not now.bag_size:
            solve(&result, generator, now, TABLE_BYTES, &budget)
            choice[0] = result.variation.turns[0]
            return 0
        simulation.now = now
        simulation.values = self.values
        simulation.known.size = 0
        simulation.plies = PLIES
        simulation.seed = now.squares.tile_count
        simulation.budget = budget_of(ROLLOUTS, INFINITY)
        simulate(trials, CANDIDATES, generator, &simulation)
        choice[0] = trials[0].choice
        return 0
