"""Solve endgames by iterative deepening with aspiration windows.

The search of search.pxi runs to one depth after another, until the value is proven or the budget of
nodes and seconds is spent. A spread here counts only the points that are still to come.
"""


cpdef enum:
    MAX_VARIATIONS = 100  # A caller may ask for this many, each with its own first move.

cdef enum:
    # A variation that is played out quickly underrates the mover by about this many points. It was
    # chosen from the errors against solved endgames from self-play.
    PLAYED_OUT_BONUS = 2

# These are for a proof with a stuck tile. They were tuned on endgames from self-play.
cdef enum:
    BRIEF_TRY_NODES = 150_000  # The optimistic estimate gets this many nodes.
    LAST_LIMITED_DEPTH = 5  # The search that follows this depth goes to the end of the game.

# The constants below are guesses.
cdef enum:
    ASPIRATION = 1  # A depth's first window reaches this far to each side of the last value.
    ASPIRATION_GROWTH = 3  # After a failure, it reaches this many times as far.
    COMPLETION_NODES = 200  # `complete_pv` may search this many nodes for each move that it adds.
    FIRST_BEAM_WIDTH = 4  # The beam against a stuck tile starts this wide.
    BEAM_GROWTH = 3  # Each later beam is this many times as wide.
    MAX_BEAM_STATES = 1 << 18  # The beam stops widening before it could hold more states than this.

# `solve` allows `complete_pv` this share of its seconds for each move that it adds.
cdef double COMPLETION_SHARE = 0.02
# With fewer seconds than this for a move, `complete_pv` searches only to depth 1.
cdef double MIN_DEEPENING_SECONDS = 0.001


cdef struct SearchResult:
    Variation pv  # This is the principal variation, which may stop short of the end of the game.
    SearchValue value  # This is the root's value.
    int depth  # This is the last depth that was searched in full.


@cython.final
cdef class Solver:
    """The endgame solver of one thread.

    Its transposition table and its play cache last from one call to the next, and can serve any
    positions that have the same rulebook. *shares_table* says that other solvers search the same
    position at the same time. Each method stops at about *nodes* nodes or *seconds* seconds.
    """

    cdef Searcher searcher
    cdef uint64_t excluded[MAX_VARIATIONS]

    def __cinit__(
        self, Rulebook rulebook not None, TranspositionTable table not None, *, bint shares_table
    ):
        self.searcher = Searcher(rulebook, table, shares_table)
        self.searcher.excluded = self.excluded

    def solve(
        self, World world not None, *, excluded, int64_t nodes, double seconds,
        bint wants_proof
    ):
        """Return the best variation as a `SolvedEndgame`, or None if every first move is excluded.

        *excluded* holds the `first_turn_key` of each earlier result whose first move is ruled out.
        With *wants_proof*, moves are ordered so that a proof takes fewer nodes. But if that search
        is stopped, its variation is a poor one and is not played to the end.
        """
        cdef SearchNode root = self.start(world, nodes, seconds)
        cdef SearchResult result
        self.searcher.stack.context.is_optimistic = False
        for key in excluded[:MAX_VARIATIONS]:
            self.excluded[self.searcher.excluded_count] = key
            self.searcher.excluded_count += 1
        # Two passes normally end the search, since they bring back the same choices. But moves are
        # excluded only at the root, so after two passes the mover could make an excluded move.
        # Allow a third pass for that, if the rules do.
        if excluded and passes_to_end(world.game.countdown) > root.passes_left:
            root.passes_left += 1
        with nogil:
            if wants_proof:
                self.prove(&result, &root)
            else:
                self.deepen_iteratively(&result, &root, -INFINITE, INFINITE)
        nodes = self.searcher.limits.spent
        self.searcher.excluded_count = 0
        if not result.pv.length:
            return None
        if not result.value.is_proven and not wants_proof:
            with nogil:
                self.complete_pv(&result, &root, COMPLETION_SHARE * seconds)
        return to_solved_endgame(&result, nodes)

    def solve_against_stuck_tile(self, World world not None, *, int64_t nodes, double seconds):
        """Return the best variation found in which the opponent can only pass, or None.

        It repeats the beam search of stuck_tile.pxi, with a beam three times as wide each time.
        """
        cdef SearchNode root = self.start(world, nodes, seconds)
        cdef SearchResult result
        cdef Variation found
        cdef int32_t spread
        cdef int width = FIRST_BEAM_WIDTH
        cdef int64_t spent = 0, last_cost = -1, cost
        result.value, result.depth = SearchValue(-INFINITE, is_proven=False), 0
        with nogil:
            # The beam holds `width` states for each subrack, and n tiles have at most 2**n.
            while (width << root.mover.rack.size) <= MAX_BEAM_STATES:
                spread = beam_search(&found, self.searcher, &root, width)
                if spread > result.value.spread:
                    result.pv, result.value.spread = found, spread
                # If a wider beam did no more work, it has run out of states or out of budget.
                cost = self.searcher.limits.spent - spent
                if cost <= last_cost:
                    break
                last_cost, spent = cost, spent + cost
                width *= BEAM_GROWTH
        return to_solved_endgame(&result, spent) if result.value.spread > -INFINITE else None

    def solve_outcome(
        self, World world not None, *, bint wants_spread, int64_t nodes, double seconds
    ):
        """Return who wins, as an `EndgameOutcome` with the final lead of seat 0.

        Without *wants_spread*, the window is just wide enough to tell a win, a tie and a loss
        apart. That takes far less search, but the size of the lead is then only an estimate.
        """
        cdef int64_t lead = lead_of(&world.game)
        if world.game.is_over:
            return EndgameOutcome(lead, True, True, 0)
        cdef SearchNode root = self.start(world, nodes, seconds)
        # The sign turns the mover's spread into seat 0's. The mover ties by gaining `tie`.
        cdef int sign = -1 if world.game.seat else 1
        cdef int32_t tie = max(-INFINITE // 2, min(-sign * lead, INFINITE // 2))
        cdef int32_t spread, played_out
        cdef bint is_exact
        cdef SearchResult result
        self.searcher.stack.context.is_optimistic = False
        with nogil:
            if wants_spread:
                self.deepen_iteratively(&result, &root, -INFINITE, INFINITE)
            else:
                self.deepen_iteratively(&result, &root, tie - 1, tie + 1)
            nodes, spread = self.searcher.limits.spent, result.value.spread
            is_exact = result.value.is_proven and (wants_spread or spread == tie)
            if not is_exact:
                # A variation that is played to the end is a better estimate than one from the
                # horizon. A proven bound still holds.
                self.complete_pv(&result, &root, 0)
                played_out = result.value.spread + PLAYED_OUT_BONUS
                if not result.value.is_proven:
                    spread = played_out
                elif spread > tie:
                    spread = max(spread, played_out)
                else:
                    spread = min(spread, played_out)
        return EndgameOutcome(lead + sign * spread, result.value.is_proven, is_exact, nodes + 1)

    def forget(self):
        """Empty the table and the killer moves, so that no earlier search affects a result."""
        memset(self.searcher.table.words, 0, self.searcher.table.bucket_count * BUCKET_BYTES)
        memset(self.searcher.stack.killers, 0, sizeof(self.searcher.stack.killers))

    cdef SearchNode start(self, World world, int64_t nodes, double seconds) except *:
        """Reset the searcher with a new budget, and return the root node of a world."""
        cdef const CoreGame* game = &world.game
        if world.rulebook is not self.searcher.rulebook or game.is_over or world.bag_size:
            raise ValueError
        self.searcher.limits = search_limits(nodes, seconds)
        self.searcher.excluded_count = self.searcher.move_count = self.searcher.nodes = 0
        return SearchNode(
            &game.board, game.board.key, side_of(&game.racks[game.seat], self.searcher.rules),
            side_of(&game.racks[1 - game.seat], self.searcher.rules),
            passes_left=max(1, min(passes_to_end(game.countdown), <int>FINAL_PASSES)),
        )

    cdef int deepen_iteratively(
        self, SearchResult* result, const SearchNode* root, int32_t alpha, int32_t beta,
        bint skips_to_the_end=False
    ) except -1 nogil:
        """Search to one depth after another within a window, and fill in `result`.

        Depth 1 is always finished. If a later depth is stopped after it has found a better move,
        the result has that move's variation, with the value of the last finished depth.
        """
        cdef const Variation* pv = &self.searcher.stack.pv[0]
        cdef int32_t low = alpha, high = beta, margin  # `low` and `high` are the aspiration window.
        cdef SearchValue value
        cdef SearchNode node = root[0]
        cdef bint failed_low, failed_high
        cdef int depth = 1
        result.pv.length = result.depth = 0
        result.value = SearchValue(0, is_proven=False)
        self.searcher.may_stop = self.searcher.is_stopped = False
        while depth < MAX_PLIES:
            margin = ASPIRATION
            while True:
                self.searcher.negamax(&value, &node, NULL, 0, depth, low, high)
                failed_low, failed_high = value.spread <= low, value.spread >= high
                # A fail high gives only one move. An older variation with that move says more.
                if pv.length and not (failed_high and starts_alike(pv, &result.pv)):
                    result.pv = pv[0]
                if self.searcher.is_stopped:
                    return 0
                # Widen the side that failed and search again, unless it is the caller's own bound.
                margin = min(ASPIRATION_GROWTH * margin, <int32_t>INFINITE // 4)
                if failed_low and low > alpha:
                    low = max(alpha, value.spread - margin)
                elif failed_high and high < beta:
                    high = min(beta, value.spread + margin)
                else:
                    break
            result.value, result.depth = value, depth
            if value.is_proven:
                break
            self.searcher.may_stop = True
            if beta - NARROW_WINDOW > alpha:
                low, high = value.spread - ASPIRATION, value.spread + ASPIRATION
            depth = self.depth_after(depth, skips_to_the_end)
        return 0

    cdef int depth_after(self, int depth, bint skips_to_the_end) noexcept nogil:
        """Return the next depth to search. A proof takes fewer nodes if some are left out."""
        if skips_to_the_end and LAST_LIMITED_DEPTH <= depth < MAX_PLIES - 1:
            return MAX_PLIES - 1
        if skips_to_the_end or self.searcher.stack.context.is_optimistic:
            return depth + 2
        return depth + 1

    cdef int prove(self, SearchResult* result, const SearchNode* root) except -1 nogil:
        """Search for the root's exact value, in the way that is likely to take the fewest nodes.

        The optimistic estimate is best when the game can be short. Against a stuck tile the best
        variations are long, so after a brief try the fitted estimate takes over.
        """
        cdef SearchLimits* limits = &self.searcher.limits
        cdef int64_t most_nodes = limits.steps
        self.searcher.stack.context.is_optimistic = True
        if most_nodes <= BRIEF_TRY_NODES or not self.has_stuck_tile(root):
            return self.deepen_iteratively(result, root, -INFINITE, INFINITE)
        limits.steps = BRIEF_TRY_NODES
        self.deepen_iteratively(result, root, -INFINITE, INFINITE)
        limits.steps = most_nodes
        if not result.value.is_proven and count_steps(limits, 0):
            self.searcher.stack.context.is_optimistic = False
            self.deepen_iteratively(result, root, -INFINITE, INFINITE, skips_to_the_end=True)
        return 0

    cdef bint has_stuck_tile(self, const SearchNode* node) except -1 nogil:
        """Return whether either rack has a tile that is worth points, and that no play uses."""
        cdef RackPlays* plays = &self.searcher.stack.opponents_plays
        self.searcher.cache.find_plays(plays, node.board, &node.mover)
        if stuck_points(&node.mover.rack, plays, self.searcher.rules):
            return True
        self.searcher.cache.find_plays(plays, node.board, &node.opponent)
        return stuck_points(&node.opponent.rack, plays, self.searcher.rules) > 0

    cdef int complete_pv(
        self, SearchResult* result, const SearchNode* root, double seconds
    ) except -1 nogil:
        """Extend a result's variation to the end of the game, and set its spread to match.

        Each added move comes from a short search of at most `seconds`.
        """
        cdef BoardState board
        cdef SearchNode node = root[0]
        cdef Play* move
        cdef int32_t spread = 0
        cdef int sign = 1, ply
        for ply in range(MAX_PLIES):
            move = &result.pv.moves[ply]
            if ply >= result.pv.length:
                self.choose_quickly(move, &node, seconds)
            node = node_after(&node, move, &board, self.searcher.rules)
            spread += sign * move.points
            if has_ended(&node):
                result.pv.length = ply + 1
                result.value.spread = spread + sign * ending_spread(&node, self.searcher.rules)
                break
            sign = -sign
        return 0

    cdef int choose_quickly(
        self, Play* move, SearchNode* node, double seconds
    ) except -1 nogil:
        """Set `move` to the best move that a short search finds."""
        cdef SearchResult result
        self.searcher.limits = search_limits(COMPLETION_NODES, seconds)
        if seconds >= MIN_DEEPENING_SECONDS:
            self.deepen_iteratively(&result, node, -INFINITE, INFINITE)
            move[0] = result.pv.moves[0]
        else:
            self.searcher.may_stop = self.searcher.is_stopped = False
            self.searcher.negamax(&result.value, node, NULL, 0, 1, -INFINITE, INFINITE)
            move[0] = self.searcher.stack.pv[0].moves[0]
        return 0


cdef inline bint starts_alike(const Variation* new, const Variation* old) noexcept nogil:
    """Return whether two variations have the same first move. The old one may be empty."""
    return old.length and zobrist_key_of_play(&new.moves[0]) == zobrist_key_of_play(&old.moves[0])


cdef object to_solved_endgame(const SearchResult* result, int64_t nodes):
    """Return a result as the record that Python receives."""
    cdef int i
    return SolvedEndgame(
        spread=result.value.spread,
        turns=[laid_tiles(&result.pv.moves[i]) for i in range(result.pv.length)],
        is_exact=result.value.is_proven,
        nodes=nodes,
        depth=result.depth,
        first_turn_key=zobrist_key_of_play(&result.pv.moves[0]),
    )
