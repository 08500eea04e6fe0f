# The data of the endgame search. The docstring of search.pyx describes the algorithm.
from libc.stdint cimport int32_t, int64_t, uint64_t

from wordgames._core.analysis.node cimport SearchNode
from wordgames._core.analysis.play_cache cimport PlayCache, RackPlays
from wordgames._core.analysis.static_eval cimport EvalContext, SearchMove
from wordgames._core.analysis.transposition_table cimport TranspositionTable, TTData
from wordgames._core.movegen.grid cimport BoardState, CoreRules, Play, Rulebook
from wordgames._core.support.limits cimport MAX_RACK
from wordgames._core.support.runtime cimport SearchLimits


cdef enum:
    # In the longest endgame, every tile is played alone and there is a pass before each.
    MAX_PLIES = 4 * MAX_RACK + 2


cdef struct Variation:
    int length  # This is the number of moves.
    Play moves[MAX_PLIES]  # The sides alternate. A move with no tiles is a pass.


cdef struct SearchValue:
    int32_t spread  # The side to move gains this much from here to the end of the game.
    bint is_proven  # The spread depends on no estimate, so a deeper search cannot overturn it.


# This is the state of the search at one node.
cdef struct SearchFrame:
    const SearchNode* node  # This is the node being searched.
    int ply, depth  # The node is `ply` moves from the root, and a `depth` of 1 is the horizon.
    int32_t alpha, beta  # This is the window. Alpha rises as better moves are found.
    SearchValue best  # This is the best value so far, which may lie outside the window.
    int best_move  # This is the id of the last move that raised alpha, or NO_MOVE.
    int searched_moves  # This counts the moves searched so far, apart from the best out play.
    int horizon_moves  # This counts the moves that were only estimated, at the horizon.


# This is a searcher's working memory, which is on the heap so that a deep search needs little of
# the thread's stack. The arrays are indexed by ply.
cdef struct SearchStack:
    BoardState boards[MAX_PLIES + 1]  # Each is the board after the move being tried at its ply.
    Variation pv[MAX_PLIES + 1]  # Each is the principal variation from its ply onward.
    RackPlays movers_plays[MAX_PLIES + 1]
    # One of each of these is enough, because a node evaluates all its moves before recursing.
    RackPlays opponents_plays
    EvalContext context
    # The killer moves are the last two that caused a beta cutoff. These are their Zobrist keys.
    uint64_t killers[MAX_PLIES][2]


cdef class Searcher:
    cdef Rulebook rulebook  # This keeps `rules` alive.
    cdef TranspositionTable table_owner  # This keeps `table` alive.
    cdef PlayCache cache
    cdef const CoreRules* rules
    cdef TTData* table
    cdef bint shares_table  # Other threads are searching the same tree, so ABDADA is in use.
    cdef SearchStack* stack
    cdef SearchMove* moves  # The move lists of the nodes on the current path lie here end to end.
    cdef size_t move_count, move_capacity
    cdef const uint64_t* excluded  # The root may not make the moves with these keys. A pass has 0.
    cdef int excluded_count
    cdef SearchLimits limits
    cdef int64_t nodes  # This counts the nodes that the table did not answer.
    # This is the work behind the value that `negamax` gave last: the nodes that it searched, plus
    # the moves that its own node left unsearched at the horizon. It predicts the cost of a proof.
    cdef int64_t last_work
    cdef bint may_stop  # The limits are ignored until this is set.
    cdef bint is_stopped  # The search is unwinding, and the values that it gives are meaningless.

    cdef int negamax(
        self, SearchValue* value, const SearchNode* node, int ply, int depth, int32_t alpha,
        int32_t beta
    ) except -1 nogil
    cdef int search_node(self, SearchFrame* frame, int table_move) except -1 nogil
    cdef bint find_move(self, SearchMove* move, const RackPlays* ours, int id) noexcept nogil
    cdef int list_moves(self, SearchFrame* frame, const RackPlays* ours, int skip) except -1 nogil
    cdef inline void list_move(self, SearchFrame* frame, SearchMove* move, bint ends) noexcept nogil
    cdef int reserve_moves(self, size_t count) except -1 nogil
    cdef inline SearchMove pick_move(self, size_t at, bint picks_best) noexcept nogil
    cdef int order_by_shallow_search(self, SearchFrame* frame, size_t first) except -1 nogil
    cdef int search_listed_moves(self, SearchFrame* frame, size_t first) except -1 nogil
    cdef int search_move(self, SearchFrame* frame, SearchMove* move, int depth) except -1 nogil
    cdef void update(self, SearchFrame* frame, SearchMove* move, SearchValue value) noexcept nogil
    cdef bint is_excluded(self, const SearchFrame* frame, uint64_t key) noexcept nogil
