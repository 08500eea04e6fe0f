from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t

from wordgames._core.analysis.play_cache cimport RackPlays, LineCache, CachedPlay
from wordgames._core.analysis.transposition_table cimport TranspositionTable, TTData
from wordgames._core.analysis.threats cimport Threats
from wordgames._core.movegen.grid cimport Play, Rulebook, CoreRules, BoardState
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, Rack
from wordgames._core.support.limits cimport MAX_RACK
from wordgames._core.support.runtime cimport SearchLimits


cdef enum:
    MAX_PLIES = 4 * MAX_RACK + 2  # every tile is played alone, with a pass before each
    INFINITE = 1 << 30
    KILLERS = 2


cdef struct Variation:
    int length
    Play turns[MAX_PLIES]  # one of no tiles is a pass


cdef struct Side:
    Rack rack
    uint64_t key
    int32_t points


cdef struct SearchNode:
    const BoardState* squares
    Side mover, other
    int passes_left


cdef struct SearchValue:
    int32_t spread
    bint is_proven  # no horizon bears on it


cdef struct SearchMove:
    CachedPlay listed
    int32_t estimate
    int32_t upper_bound  # that a threat proves, or INFINITE
    uint16_t number
    bint is_deferred


# One node's search, as it goes.
cdef struct SearchFrame:
    const SearchNode* node
    int ply, depth
    int32_t alpha, beta
    SearchValue best
    int best_move
    int tried
    int horizon_moves  # that were left unsearched at the horizon


# What ranking knows of the turns after this one.
cdef struct EvalContext:
    Threats threats
    int32_t reply  # what the opponent's best play that stays in is taken to cost
    int whole  # the number of the mover's whole rack
    const int32_t* best_with  # one more than the points of each subrack's best play, or 0


cdef struct SearchStack:
    BoardState boards[MAX_PLIES + 1]
    Variation pv[MAX_PLIES + 1]
    int32_t best_with[MAX_SUBRACKS]
    uint64_t killers[MAX_PLIES][KILLERS]  # the plays that last cut a search short at each ply


cdef Side side_of(const Rack* rack, const CoreRules* rules) noexcept nogil
cdef SearchNode node_of(
    const BoardState* squares, const Rack* mover, const Rack* other, int passes_left,
    const CoreRules* rules
) noexcept nogil

# Return the node that a turn leads to. A play is made on `board`.
cdef SearchNode node_after(
    const SearchNode* node, const Play* turn, BoardState* board, const CoreRules* rules
) noexcept nogil

# Return whether the game has ended on reaching a node. If so, add the racks' part of its spread
# for the player who has just moved.
cdef bint has_ended(const SearchNode* node, const CoreRules* rules, int32_t* spread) noexcept nogil


cdef class Searcher:
    cdef Rulebook rulebook
    cdef TranspositionTable shared
    cdef LineCache lines
    cdef const CoreRules* rules
    cdef TTData* table
    cdef bint shares_table  # of other threads
    cdef SearchStack* stack
    cdef SearchMove* turns  # a stack: those of each node on the path
    cdef size_t move_count, move_capacity
    cdef const uint64_t* excluded  # the keys of turns that the root must not take; 0 is the pass
    cdef int excluded_count
    cdef SearchLimits limits
    cdef int64_t nodes
    cdef int64_t last_work  # that the last value would take, or took, to prove
    cdef bint may_stop, is_stopped

    cdef int negamax(
        self, SearchValue* value, const SearchNode* node, int ply, int depth, int32_t alpha, int32_t beta
    ) except -1 nogil
    cdef int search_node(self, SearchFrame* frame, int table_move) except -1 nogil
    cdef bint find_move(self, SearchMove* turn, const RackPlays* ours, int number) noexcept nogil
    cdef int list_moves(self, SearchFrame* frame, const RackPlays* ours, int table_move) except -1 nogil
    cdef void list_pass(self, SearchFrame* frame, const EvalContext* context) noexcept nogil
    cdef inline void list_move(self, SearchFrame* frame, const SearchMove* turn, bint is_last_ply) noexcept nogil
    cdef inline SearchMove pick_move(self, size_t at, bint is_ordered) noexcept nogil
    cdef int order_by_shallow_search(self, SearchFrame* frame, size_t first) except -1 nogil
    cdef int search_listed_moves(self, SearchFrame* frame, size_t first) except -1 nogil
    cdef int search_move(self, SearchFrame* frame, const SearchMove* turn, int depth) except -1 nogil
    cdef void update_best(self, SearchFrame* frame, const SearchMove* turn, SearchValue outcome) noexcept nogil
    cdef bint is_excluded(self, const SearchFrame* frame, uint64_t key) noexcept nogil
