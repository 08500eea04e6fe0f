from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t

from wordgames._core.analysis.play_cache cimport Gathered, LineCache, Listed
from wordgames._core.analysis.transposition_table cimport TranspositionTable, Table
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


cdef struct Node:
    const BoardState* squares
    Side mover, other
    int passes_left


cdef struct Value:
    int32_t spread
    bint is_proven  # no horizon bears on it


cdef struct Turn:
    Listed listed
    int32_t estimate
    int32_t ceiling  # that a threat proves, or INFINITE
    uint16_t number
    bint is_put_off


# One node's search, as it goes.
cdef struct Frame:
    const Node* node
    int ply, depth
    int32_t alpha, beta
    Value best
    int best_turn
    int tried
    int open_turns  # that were left unsearched at the horizon


# What ranking knows of the turns after this one.
cdef struct Outlook:
    Threats threats
    int32_t reply  # what the opponent's best play that stays in is taken to cost
    int whole  # the number of the mover's whole rack
    const int32_t* best_with  # one more than the points of each subrack's best play, or 0


cdef struct Scratch:
    BoardState boards[MAX_PLIES + 1]
    Variation variations[MAX_PLIES + 1]
    int32_t best_with[MAX_SUBRACKS]
    uint64_t killers[MAX_PLIES][KILLERS]  # the plays that last cut a search short at each ply


cdef Side side_of(const Rack* rack, const CoreRules* rules) noexcept nogil
cdef Node node_of(
    const BoardState* squares, const Rack* mover, const Rack* other, int passes_left,
    const CoreRules* rules
) noexcept nogil

# Return the node that a turn leads to. A play is made on `board`.
cdef Node node_after(
    const Node* node, const Play* turn, BoardState* board, const CoreRules* rules
) noexcept nogil

# Return whether the game has ended on reaching a node. If so, add the racks' part of its spread
# for the player who has just moved.
cdef bint has_ended(const Node* node, const CoreRules* rules, int32_t* spread) noexcept nogil


cdef class Searcher:
    cdef Rulebook rulebook
    cdef TranspositionTable shared
    cdef LineCache lines
    cdef const CoreRules* rules
    cdef Table* table
    cdef bint shares_table  # of other threads
    cdef Scratch* scratch
    cdef Turn* turns  # a stack: those of each node on the path
    cdef size_t turn_count, turn_room
    cdef const uint64_t* excluded  # the keys of turns that the root must not take; 0 is the pass
    cdef int barred_count
    cdef SearchLimits limits
    cdef int64_t nodes
    cdef int64_t last_work  # that the last value would take, or took, to prove
    cdef bint may_stop, is_stopped

    cdef int search(
        self, Value* value, const Node* node, int ply, int depth, int32_t alpha, int32_t beta
    ) except -1 nogil
    cdef int explore(self, Frame* frame, int favourite) except -1 nogil
    cdef bint find_turn(self, Turn* turn, const Gathered* ours, int number) noexcept nogil
    cdef int rank(self, Frame* frame, const Gathered* ours, int favourite) except -1 nogil
    cdef void rank_pass(self, Frame* frame, const Outlook* outlook) noexcept nogil
    cdef inline void offer(self, Frame* frame, const Turn* turn, bint is_last_ply) noexcept nogil
    cdef inline Turn next_turn(self, size_t at, bint is_ordered) noexcept nogil
    cdef int scout(self, Frame* frame, size_t first) except -1 nogil
    cdef int try_ranked(self, Frame* frame, size_t first) except -1 nogil
    cdef int try_turn(self, Frame* frame, const Turn* turn, int depth) except -1 nogil
    cdef void note(self, Frame* frame, const Turn* turn, Value outcome) noexcept nogil
    cdef bint is_barred(self, const Frame* frame, uint64_t key) noexcept nogil
