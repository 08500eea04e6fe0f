"""Solve endgames: search deeper and deeper, until the value is proven or the budget is spent."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from wordgames._core.analysis.stuck_tile cimport beam_search
from wordgames._core.analysis.search cimport INFINITE, MAX_PLIES, SearchNode, Searcher, SearchValue, Variation
from wordgames._core.analysis.search cimport has_ended, node_after, node_of
from wordgames._core.analysis.transposition_table cimport TranspositionTable
from wordgames._core.analysis.worlds cimport World
from wordgames._core.movegen.grid cimport Play, Rulebook, BoardState, zobrist_key_of_play
from wordgames._core.movegen.plays cimport laid_tiles
from wordgames._core.play.win_model cimport first_mover_bonus
from wordgames._core.play.ending cimport passes_to_end
from wordgames._core.play.match cimport CoreGame
from wordgames._core.support.runtime cimport search_limits

from wordgames._core.support.records import EndgameOutcome, SolvedEndgame


cpdef enum:
    MAX_LINES = 100

cdef enum:
    ASPIRATION = 2  # points on each side of the last depth's value
    FINISHING_NODES = 200  # for each turn of a line that was cut short
    FIRST_BEAM_WIDTH = 4
    MAX_BEAM_STATES = 1 << 18

cdef double FINISHING_SHARE = 0.02  # of the time, for each of those turns
cdef double SHORTEST_SEARCH = 0.001  # seconds


cdef struct SearchResult:
    Variation line
    SearchValue value
    int depth  # that was searched to its end


@cython.final
cdef class Solver:
    """One thread's solver. Its table and its plays serve every position under one rulebook."""

    cdef Searcher searcher
    cdef uint64_t excluded[MAX_LINES]

    def __cinit__(
        self, Rulebook rulebook not None, TranspositionTable table not None, *, bint shares_table
    ):
        self.searcher = Searcher(rulebook, table, shares_table)
        self.searcher.excluded = self.excluded

    def solve(self, World world not None, *, excluded, int64_t nodes, double seconds):
        """Return the best line that begins with none of the *barred* keys, or None if all do."""
        cdef SearchNode root = self.start(world, nodes, seconds)
        cdef SearchResult result
        for key in excluded[:MAX_LINES]:
            self.excluded[self.searcher.excluded_count] = key
            self.searcher.excluded_count += 1
        if excluded and passes_to_end(world.game.countdown) > root.passes_left:
            root.passes_left += 1  # two passes would offer the barred turns again
        with nogil:
            self.deepen_iteratively(&result, &root, -INFINITE, INFINITE)
        nodes = self.searcher.limits.spent
        self.searcher.excluded_count = 0
        if not result.line.length:
            return None
        if not result.value.is_proven:
            with nogil:
                self.complete_pv(&result, &root, FINISHING_SHARE * seconds)
        return to_solved_endgame(&result, nodes)

    def solve_against_stuck_tile(self, World world not None, *, int64_t nodes, double seconds):
        """Return the best line found in which the opponent can only pass, or None."""
        cdef SearchNode root = self.start(world, nodes, seconds)
        cdef SearchResult result
        cdef Variation line
        cdef int32_t spread
        cdef int width = FIRST_BEAM_WIDTH
        cdef int64_t spent = 0, last_cost = -1
        result.value, result.depth = SearchValue(-INFINITE, False), 0
        with nogil:
            while width << root.mover.rack.size <= MAX_BEAM_STATES:
                spread = beam_search(&line, self.searcher, &root, width)
                if spread > result.value.spread:
                    result.line, result.value.spread = line, spread
                if self.searcher.limits.spent - spent <= last_cost:  # no wider, or out of time
                    break
                last_cost, spent = self.searcher.limits.spent - spent, self.searcher.limits.spent
                width *= 3
        return to_solved_endgame(&result, spent) if result.value.spread > -INFINITE else None

    def solve_outcome(self, World world not None, *, bint wants_spread, int64_t nodes, double seconds):
        """Find who wins, which takes far less search than by how much, unless that is wanted."""
        cdef int64_t lead = world.game.scores[0] - world.game.scores[1]
        if world.game.is_over:
            return EndgameOutcome(lead, True, True, 0)
        cdef SearchNode root = self.start(world, nodes, seconds)
        cdef int sign = -1 if world.game.seat else 1
        cdef int32_t tie = max(-INFINITE // 2, min(-sign * lead, INFINITE // 2))
        cdef int32_t estimate
        cdef SearchResult result, rough
        with nogil:
            if wants_spread:
                self.deepen_iteratively(&result, &root, -INFINITE, INFINITE)
            else:
                self.deepen_iteratively(&result, &root, tie - 1, tie + 1)
            nodes, estimate = self.searcher.limits.spent, result.value.spread
            # The search's own estimates only order turns well. A line to the end is a fair one.
            if not (result.value.is_proven and (wants_spread or estimate == tie)):
                rough = result
                self.complete_pv(&rough, &root, 0)
                rough.value.spread += first_mover_bonus(&root.other.rack)
                if not result.value.is_proven:
                    estimate = rough.value.spread
                elif estimate > tie:
                    estimate = max(estimate, rough.value.spread)
                else:
                    estimate = min(estimate, rough.value.spread)
        return EndgameOutcome(
            lead + sign * estimate,
            is_outcome_proven=result.value.is_proven,
            is_lead_proven=result.value.is_proven and (wants_spread or estimate == tie),
            nodes=nodes + 1,
        )

    cdef SearchNode start(self, World world, int64_t nodes, double seconds) except *:
        cdef const CoreGame* game = &world.game
        if world.rulebook is not self.searcher.rulebook or game.is_over or world.bag_size:
            raise ValueError
        self.searcher.limits = search_limits(nodes, seconds)
        self.searcher.excluded_count = self.searcher.move_count = self.searcher.nodes = 0
        self.searcher.may_stop = self.searcher.is_stopped = False
        return node_of(
            &game.squares, &game.racks[game.seat], &game.racks[1 - game.seat],
            passes_to_end(game.countdown), self.searcher.rules
        )

    cdef int deepen_iteratively(
        self, SearchResult* result, const SearchNode* root, int32_t alpha, int32_t beta
    ) except -1 nogil:
        """The first depth is always finished. A better turn that a cut one has found is kept."""
        cdef const Variation* found = &self.searcher.stack.pv[0]
        cdef int32_t low = alpha, high = beta, margin
        cdef SearchValue value
        cdef int depth
        result.line.length = result.depth = 0
        result.value = SearchValue(0, False)
        self.searcher.may_stop = self.searcher.is_stopped = False
        for depth in range(1, MAX_PLIES):
            margin = ASPIRATION
            while True:
                self.searcher.negamax(&value, root, 0, depth, low, high)
                if found.length and (value.spread < high or not starts_alike(found, &result.line)):
                    result.line = found[0]
                if self.searcher.is_stopped:
                    return 0
                margin = min(3 * margin, <int32_t>INFINITE // 4)
                if alpha < low >= value.spread:
                    low = max(alpha, value.spread - margin)
                elif beta > high <= value.spread:
                    high = min(beta, value.spread + margin)
                else:
                    break
            result.value, result.depth = value, depth
            if value.is_proven:
                break
            self.searcher.may_stop = True
            if beta - 2 > alpha:
                low, high = value.spread - ASPIRATION, value.spread + ASPIRATION
        return 0

    cdef int complete_pv(self, SearchResult* result, const SearchNode* root, double seconds) except -1 nogil:
        """Take a line on to the end of the game by short searches, and give it its own spread."""
        cdef BoardState board
        cdef SearchNode node = root[0]
        cdef Play* turn
        cdef int32_t gain, spread = 0
        cdef int ply
        for ply in range(MAX_PLIES):
            turn = &result.line.turns[ply]
            if ply >= result.line.length:
                self.choose(turn, &node, seconds)
            node, gain = node_after(&node, turn, &board, self.searcher.rules), turn.points
            if has_ended(&node, self.searcher.rules, &gain):
                result.line.length = ply + 1
                result.value.spread = spread + (-gain if ply % 2 else gain)
                break
            spread += -gain if ply % 2 else gain
        return 0

    cdef int choose(self, Play* turn, const SearchNode* node, double seconds) except -1 nogil:
        """With next to no time, it is the turn with the best estimate."""
        cdef SearchResult result
        self.searcher.limits = search_limits(FINISHING_NODES, seconds)
        if seconds >= SHORTEST_SEARCH:
            self.deepen_iteratively(&result, node, -INFINITE, INFINITE)
            turn[0] = result.line.turns[0]
        else:
            self.searcher.may_stop = self.searcher.is_stopped = False
            self.searcher.negamax(&result.value, node, 0, 1, -INFINITE, INFINITE)
            turn[0] = self.searcher.stack.pv[0].turns[0]
        return 0


cdef inline bint starts_alike(const Variation* one, const Variation* other) noexcept nogil:
    return other.length and zobrist_key_of_play(&one.turns[0]) == zobrist_key_of_play(&other.turns[0])


cdef object to_solved_endgame(const SearchResult* result, int64_t nodes):
    cdef int i
    return SolvedEndgame(
        spread=result.value.spread,
        turns=[laid_tiles(&result.line.turns[i]) for i in range(result.line.length)],
        is_exact=result.value.is_proven,
        nodes=nodes,
        depth=result.depth,
        first_turn_key=zobrist_key_of_play(&result.line.turns[0]),
    )
