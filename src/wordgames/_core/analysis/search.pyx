"""Search an endgame to a depth: negamax with null windows and a transposition table.

At the horizon a turn is only estimated. A value is proven when no estimate bears on it.

Two passes running are searched as the end of the game. Further passes would only offer both
players the same choices again.

Threads search the same tree. Each puts off a turn that another is busy with, and by the time that
it comes back the table has the answer.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wordgames._core.analysis.play_cache cimport NO_MOVE, PASS_MOVE, IDS_PER_LINE, zobrist_key_of_rack
from wordgames._core.analysis.play_cache cimport best_by_subrack, move_id
from wordgames._core.analysis.transposition_table cimport LOWER_BOUND, UPPER_BOUND, BUSY_SLOTS, PROVEN_DEPTH, TTEntry, tt_probe
from wordgames._core.analysis.transposition_table cimport tt_store
from wordgames._core.analysis.threats cimport find_threats, threat_after
from wordgames._core.movegen.grid cimport place
from wordgames._core.movegen.subracks cimport subrack_left, subrack_number
from wordgames._core.play.ending cimport out_spread, stalled_spread
from wordgames._core.play.match cimport rack_points
from wordgames._core.support.bits cimport highest_bit, atomic_load, atomic_store
from wordgames._core.support.runtime cimport with_capacity, count_steps, allocate_zeroed


cdef enum:
    FINAL_PASSES = 2
    NODES_PER_CHECK = 16
    MIN_DEFER_DEPTH = 2  # from here up, a turn is worth leaving to another thread

    # In points of an estimate. They were tuned for the fewest nodes, more than for the truth.
    OUT_IN_TWO_BONUS = 35  # for keeping tiles that could go out now
    KEPT_TILE_COST = 5
    KILLER_BONUS = 20
    SHALLOW_FAIL_PENALTY = 15  # for a turn that fell short when it was scouted

    # How many turns are taken in the order of their estimates.
    SORTED_IN_OPEN_WINDOW = 200
    SORTED_IN_NULL_WINDOW = 32

    MAX_SHALLOW_SEARCHES = 30  # turns, at most
    MAX_SHALLOW_FAILS = 3  # before the node is taken to have no turn that is good enough
    SHALLOW_SEARCH_COST = 3  # of each, in replies left open


cdef Side side_of(const Rack* rack, const CoreRules* rules) noexcept nogil:
    return Side(rack[0], zobrist_key_of_rack(rack), rack_points(rack, rules))


cdef SearchNode node_of(
    const BoardState* squares, const Rack* mover, const Rack* other, int passes_left,
    const CoreRules* rules
) noexcept nogil:
    passes_left = max(1, min(passes_left, <int>FINAL_PASSES))
    return SearchNode(squares, side_of(mover, rules), side_of(other, rules), passes_left)


cdef SearchNode node_after(
    const SearchNode* node, const Play* turn, BoardState* board, const CoreRules* rules
) noexcept nogil:
    if not turn.count:
        return SearchNode(node.squares, node.other, node.mover, node.passes_left - 1)
    cdef Rack left = subrack_left(&node.mover.rack, turn.subrack)
    if left.size:
        board[0] = node.squares[0]
        place(board, rules, turn)
    return SearchNode(board, node.other, side_of(&left, rules), min(rules.pass_limit, <int>FINAL_PASSES))


cdef bint has_ended(const SearchNode* node, const CoreRules* rules, int32_t* spread) noexcept nogil:
    if not node.other.rack.size:
        spread[0] += out_spread(rules, node.mover.points)
    elif not node.passes_left:
        spread[0] += stalled_spread(rules, node.other.points, node.mover.points)
    return not node.other.rack.size or not node.passes_left


cdef inline uint64_t zobrist_key_of_node(const SearchNode* node) noexcept nogil:
    return node.squares.key + node.mover.key + 3 * node.other.key + node.passes_left


cdef inline void evaluate_play(
    SearchMove* turn, const SearchNode* node, const EvalContext* context, const CoreRules* rules
) noexcept nogil:
    """Give a play its ceiling, and an estimate of its worth."""
    cdef const Play* play = &turn.listed.play
    cdef int32_t left = node.mover.points - turn.listed.tile_points
    cdef int32_t threat = threat_after(&context.threats, play)
    cdef int32_t way_out = context.best_with[context.whole - play.subrack]
    turn.upper_bound = INFINITE
    if threat >= 0 and play.subrack != context.whole:
        turn.upper_bound = play.points - threat - out_spread(rules, left)
    turn.estimate = play.points - context.reply
    if way_out:
        turn.estimate += way_out + out_spread(rules, node.other.points) + OUT_IN_TWO_BONUS
    else:
        turn.estimate += stalled_spread(rules, left, node.other.points)
        turn.estimate -= KEPT_TILE_COST * (node.mover.rack.size - play.count)
    turn.estimate = min(turn.estimate, turn.upper_bound)


cdef inline bint prune_by_bound(SearchFrame* frame, const SearchMove* turn) noexcept nogil:
    if turn.upper_bound <= frame.alpha:
        frame.best.spread = max(frame.best.spread, turn.upper_bound)
    return turn.upper_bound <= frame.alpha


@cython.final
cdef class Searcher:
    """The search of one thread."""

    def __cinit__(self, Rulebook rulebook not None, TranspositionTable shared not None, bint shares_table):
        self.rulebook, self.rules = rulebook, &rulebook.rules
        self.shared, self.table = shared, &shared.table
        self.shares_table = shares_table
        self.lines = LineCache(rulebook)
        self.stack = <SearchStack*>allocate_zeroed(1, sizeof(SearchStack))

    def __dealloc__(self):
        free(self.stack)
        free(self.turns)

    cdef int negamax(
        self, SearchValue* value, const SearchNode* node, int ply, int depth, int32_t alpha, int32_t beta
    ) except -1 nogil:
        """Find a node's value as far as the window needs, and its line if that is within it."""
        cdef uint64_t key = zobrist_key_of_node(node)
        cdef int64_t nodes_before = self.nodes
        cdef TTEntry entry
        cdef int known
        self.stack.pv[ply].length = 0
        entry.turn = NO_MOVE
        if tt_probe(self.table, key, &entry) and ply:
            known = entry.depth_and_bounds
            if known & PROVEN_DEPTH >= depth and known & (
                LOWER_BOUND if entry.value >= beta else UPPER_BOUND if entry.value <= alpha else 0
            ):
                value[0] = SearchValue(entry.value, known & PROVEN_DEPTH == PROVEN_DEPTH)
                self.last_work = 1LL << entry.work >> 1
                return 0
            if known & PROVEN_DEPTH == 1:  # a mere estimate chose it
                entry.turn = NO_MOVE
        self.nodes += 1
        if self.nodes % NODES_PER_CHECK == 0:
            if not count_steps(&self.limits, NODES_PER_CHECK) or atomic_load(&self.table.is_done):
                self.is_stopped = self.may_stop
        if self.is_stopped:
            return 0
        cdef SearchValue worst = SearchValue(-INFINITE, True)
        cdef SearchFrame frame = SearchFrame(node, ply, depth, alpha, beta, worst, NO_MOVE, 0, 0)
        self.search_node(&frame, entry.turn)
        value[0] = frame.best
        self.last_work = self.nodes - nodes_before + frame.horizon_moves
        if not self.is_stopped and (ply or not self.excluded_count):
            known = PROVEN_DEPTH if value.is_proven else depth
            if value.spread < beta:
                known |= UPPER_BOUND
            if value.spread > alpha:
                known |= LOWER_BOUND
                entry.turn = frame.best_move
            entry = TTEntry(value.spread, entry.turn, known, 1 + highest_bit(self.last_work))
            tt_store(self.table, key, entry)
        return 0

    cdef int search_node(self, SearchFrame* frame, int table_move) except -1 nogil:
        """Try going out, then the turn that was best before, and only then rank the others."""
        cdef const SearchNode* node = frame.node
        cdef size_t first = self.move_count
        cdef RackPlays ours
        cdef SearchMove turn
        self.lines.clear_if_full()
        self.lines.find_plays(&ours, node.squares, &node.mover.rack, node.mover.key)
        if ours.best_out >= 0 and (frame.ply or not self.excluded_count):
            self.find_move(&turn, &ours, move_id(&ours, ours.best_out, 0))
            self.search_move(frame, &turn, 0)
            frame.tried = 0
            if frame.alpha >= frame.beta:
                return 0
        if frame.depth > 1 and self.find_move(&turn, &ours, table_move):
            if not self.is_excluded(frame, turn.listed.key):
                self.search_move(frame, &turn, frame.depth - 1 if ours.plays else frame.depth)
            if frame.alpha >= frame.beta or self.is_stopped:
                return 0
            # That search may have emptied the cache.
            self.lines.find_plays(&ours, node.squares, &node.mover.rack, node.mover.key)
        else:
            table_move = NO_MOVE
        if not ours.plays and table_move == NO_MOVE:  # a forced pass costs no depth
            self.find_move(&turn, &ours, PASS_MOVE)
            if not self.is_excluded(frame, 0):
                self.search_move(frame, &turn, frame.depth)
            return 0
        self.list_moves(frame, &ours, table_move)
        if frame.alpha < frame.beta <= frame.alpha + 2 and not frame.tried:
            self.order_by_shallow_search(frame, first)
        self.search_listed_moves(frame, first)
        self.move_count = first
        return 0

    cdef bint find_move(self, SearchMove* turn, const RackPlays* ours, int number) noexcept nogil:
        """Set `turn` to the one of this number, and return whether there is one."""
        cdef unsigned int index = number % IDS_PER_LINE
        cdef int i
        memset(turn, 0, sizeof(SearchMove))
        turn.number = number
        for i in range(ours.count):
            if ours.numbers[i] == number // IDS_PER_LINE and index < ours.lines[i].count:
                turn.listed = self.lines.listed[ours.lines[i].first + index]
                return True
        return number == PASS_MOVE

    cdef int list_moves(self, SearchFrame* frame, const RackPlays* ours, int table_move) except -1 nogil:
        """Stack the turns that no threat rules out, each with an estimate."""
        cdef const SearchNode* node = frame.node
        cdef bint takes_every_out = not frame.ply and self.excluded_count, stays_in
        cdef RackPlays theirs
        cdef EvalContext context
        cdef SearchMove turn
        cdef size_t j
        cdef int i
        self.lines.find_plays(&theirs, node.squares, &node.other.rack, node.other.key)
        find_threats(&context.threats, &theirs, self.lines.listed, node.squares)
        context.reply = theirs.best_worth // 2
        context.whole = subrack_number(&node.mover.rack, &node.mover.rack)
        context.best_with = self.stack.best_with
        best_by_subrack(self.stack.best_with, context.whole + 1, ours, self.lines.listed)
        self.turns = <SearchMove*>with_capacity(
            self.turns, &self.move_capacity, self.move_count + ours.plays + 1, sizeof(SearchMove)
        )
        turn.is_deferred = False
        for i in range(ours.count):
            for j in range(0 if takes_every_out else ours.lines[i].out_count, ours.lines[i].count):
                turn.listed = self.lines.listed[ours.lines[i].first + j]
                turn.number = move_id(ours, i, j)
                evaluate_play(&turn, node, &context, self.rules)
                stays_in = j >= ours.lines[i].out_count
                if turn.number != table_move or table_move == NO_MOVE:
                    self.list_move(frame, &turn, frame.depth <= 1 and stays_in)
        if table_move != PASS_MOVE:
            self.list_pass(frame, &context)
        return 0

    cdef void list_pass(self, SearchFrame* frame, const EvalContext* context) noexcept nogil:
        cdef const SearchNode* node = frame.node
        cdef bint goes_on = node.passes_left > 1
        cdef SearchMove turn
        memset(&turn, 0, sizeof(SearchMove))
        turn.number, turn.upper_bound = PASS_MOVE, INFINITE
        if context.threats.count and goes_on:
            turn.upper_bound = -context.threats.points[0] - out_spread(self.rules, node.mover.points)
        turn.estimate = stalled_spread(self.rules, node.mover.points, node.other.points)
        turn.estimate -= 2 * context.reply + KEPT_TILE_COST * node.mover.rack.size
        turn.estimate = min(turn.estimate, turn.upper_bound)
        self.list_move(frame, &turn, frame.depth <= 1 and goes_on)

    cdef inline void list_move(self, SearchFrame* frame, const SearchMove* turn, bint is_last_ply) noexcept nogil:
        cdef const uint64_t* killers = self.stack.killers[frame.ply]
        if prune_by_bound(frame, turn) or self.is_excluded(frame, turn.listed.key):
            return
        if is_last_ply:
            frame.best.is_proven = False
            frame.horizon_moves += 1
            if turn.estimate > frame.best.spread:
                self.stack.pv[frame.ply + 1].length = 0
                self.update_best(frame, turn, SearchValue(turn.estimate, False))
            return
        self.turns[self.move_count] = turn[0]
        if turn.listed.key == killers[0]:
            self.turns[self.move_count].estimate += KILLER_BONUS
        elif turn.listed.key == killers[1]:
            self.turns[self.move_count].estimate += KILLER_BONUS // 2
        self.move_count += 1

    cdef inline SearchMove pick_move(self, size_t at, bint is_ordered) noexcept nogil:
        """Most nodes need only their first turn or all of them, so nothing is sorted ahead."""
        cdef size_t best = at, i
        for i in range(at + 1, self.move_count if is_ordered else 0):
            if self.turns[i].estimate > self.turns[best].estimate:
                best = i
        self.turns[at], self.turns[best] = self.turns[best], self.turns[at]
        return self.turns[at]

    cdef int order_by_shallow_search(self, SearchFrame* frame, size_t first) except -1 nogil:
        """Of the turns that seem good enough, put first one that leaves few replies open.

        Each look costs a node, so it looks for as long as that is cheap beside what it may save.
        """
        cdef BoardState* board = &self.stack.boards[frame.ply]
        cdef int64_t least_work = INFINITE, work
        cdef int32_t points
        cdef int most = min(self.move_count - first, <size_t>MAX_SHALLOW_SEARCHES), looks
        cdef SearchValue outcome
        cdef SearchNode child
        cdef SearchMove turn
        for looks in range(most):
            if looks * SHALLOW_SEARCH_COST >= least_work:
                break
            if looks >= MAX_SHALLOW_FAILS and least_work == INFINITE:
                break
            turn = self.pick_move(first + looks, True)
            child, points = node_after(frame.node, &turn.listed.play, board, self.rules), 0
            if has_ended(&child, self.rules, &points):
                continue
            points = turn.listed.play.points
            self.negamax(
                &outcome, &child, frame.ply + 1, 1, points - frame.beta, points - frame.alpha
            )
            if self.is_stopped:
                break
            outcome.spread = points - outcome.spread
            if outcome.spread >= frame.beta and outcome.is_proven:
                self.update_best(frame, &turn, outcome)
                break
            if outcome.spread >= frame.beta:  # each tile that it keeps makes the proof longer
                work = min(self.last_work * (2 + child.other.rack.size) // 3, INFINITE // 2)
                least_work = min(least_work, work)
                turn.estimate = INFINITE - work
            elif outcome.spread <= frame.alpha and outcome.is_proven:
                turn.upper_bound, turn.estimate = outcome.spread, -INFINITE // 2
            else:
                turn.estimate -= SHALLOW_FAIL_PENALTY
            self.turns[first + looks] = turn
        return 0

    cdef int search_listed_moves(self, SearchFrame* frame, size_t first) except -1 nogil:
        cdef size_t ordered = SORTED_IN_OPEN_WINDOW if frame.beta > frame.alpha + 1 else SORTED_IN_NULL_WINDOW
        cdef bint is_shared = self.shares_table and frame.depth >= MIN_DEFER_DEPTH
        cdef size_t at = first
        cdef uint64_t* busy
        cdef uint64_t key
        cdef SearchMove turn
        while at < self.move_count and frame.alpha < frame.beta and not self.is_stopped:
            turn = self.pick_move(at, at - first < ordered)
            at += 1
            if prune_by_bound(frame, &turn):
                continue
            if not is_shared or not frame.tried or turn.is_deferred:
                self.search_move(frame, &turn, max(frame.depth - 1, 1))
                continue
            key = zobrist_key_of_node(frame.node) + turn.listed.key
            busy = &self.table.busy[key % BUSY_SLOTS]
            if atomic_load(busy) == key:
                turn.is_deferred, turn.estimate = True, -INFINITE
                self.turns = <SearchMove*>with_capacity(
                    self.turns, &self.move_capacity, self.move_count + 1, sizeof(SearchMove)
                )
                self.turns[self.move_count] = turn
                self.move_count += 1
            else:
                atomic_store(busy, key)
                self.search_move(frame, &turn, frame.depth - 1)
                atomic_store(busy, 0)
        return 0

    cdef int search_move(self, SearchFrame* frame, const SearchMove* turn, int depth) except -1 nogil:
        cdef int ply = frame.ply
        cdef SearchNode child = node_after(
            frame.node, &turn.listed.play, &self.stack.boards[ply], self.rules
        )
        cdef int32_t points = turn.listed.play.points, alpha = frame.alpha, beta = frame.beta
        cdef SearchValue outcome = SearchValue(points, True)
        cdef bint needs_window = True
        self.stack.pv[ply + 1].length = 0
        if not has_ended(&child, self.rules, &outcome.spread):
            if frame.tried and beta > alpha + 1:
                self.negamax(&outcome, &child, ply + 1, depth, points - alpha - 1, points - alpha)
                needs_window = alpha < points - outcome.spread < beta
            if needs_window:
                self.negamax(&outcome, &child, ply + 1, depth, points - beta, points - alpha)
            outcome.spread = points - outcome.spread
        frame.tried += 1
        if not self.is_stopped:
            self.update_best(frame, turn, outcome)
        return 0

    cdef void update_best(self, SearchFrame* frame, const SearchMove* turn, SearchValue outcome) noexcept nogil:
        cdef Variation* line = &self.stack.pv[frame.ply]
        cdef uint64_t* killers = self.stack.killers[frame.ply]
        frame.best.is_proven &= outcome.is_proven
        frame.best.spread = max(frame.best.spread, outcome.spread)
        if outcome.spread <= frame.alpha:
            return
        frame.alpha, frame.best_move = outcome.spread, turn.number
        line.turns[0], line.length = turn.listed.play, 1
        if outcome.spread < frame.beta:
            memcpy(line.turns + 1, line[1].turns, line[1].length * sizeof(Play))
            line.length += line[1].length
            return
        frame.best.is_proven = outcome.is_proven  # one refutation is proof enough
        if killers[0] != turn.listed.key:
            killers[0], killers[1] = turn.listed.key, killers[0]

    cdef bint is_excluded(self, const SearchFrame* frame, uint64_t key) noexcept nogil:
        cdef int i
        for i in range(0 if frame.ply else self.excluded_count):
            if self.excluded[i] == key:
                return True
        return False
