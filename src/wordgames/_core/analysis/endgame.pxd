# The docstrings of endgame.pyx describe this class.
from libc.stdint cimport int32_t, int64_t, uint64_t

from wordgames._core.analysis.node cimport SearchNode
from wordgames._core.analysis.search cimport Searcher, SearchValue, Variation
from wordgames._core.analysis.worlds cimport World
from wordgames._core.movegen.grid cimport Play
from wordgames._core.play.match cimport CoreGame


cpdef enum:
    MAX_VARIATIONS = 100  # A caller may ask for this many, each with its own first move.


cdef struct SearchResult:
    Variation pv  # This is the principal variation, which may stop short of the end of the game.
    SearchValue value  # This is the root's value.
    int depth  # This is the last depth that was searched in full.


# This is the core's form of an `EndgameOutcome`.
cdef struct Outcome:
    int64_t lead  # Seat 0 leads by this much at the end of the game.
    bint is_outcome_proven, is_lead_proven
    int64_t nodes


cdef class Solver:
    cdef Searcher searcher
    cdef uint64_t excluded[MAX_VARIATIONS]

    cdef SearchNode start(self, World world, int64_t nodes, double seconds) except *
    cdef SearchNode root_of(self, const CoreGame* game, int64_t nodes, double seconds) noexcept nogil
    cdef int find_outcome(
        self, Outcome* outcome, const CoreGame* game, bint wants_spread, int64_t nodes,
        double seconds
    ) except -1 nogil
    cdef int deepen_iteratively(
        self, SearchResult* result, const SearchNode* root, int32_t alpha, int32_t beta
    ) except -1 nogil
    cdef int complete_pv(
        self, SearchResult* result, const SearchNode* root, double seconds
    ) except -1 nogil
    cdef int choose_quickly(
        self, Play* move, const SearchNode* node, double seconds
    ) except -1 nogil
