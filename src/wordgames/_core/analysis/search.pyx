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

from wordgames._core.analysis.play_cache cimport NO_TURN, PASS_TURN, PLAYS_NUMBERED, key_of_rack
from wordgames._core.analysis.play_cache cimport best_by_subrack, turn_number
from wordgames._core.analysis.transposition_table cimport AT_LEAST, AT_MOST, BUSY_SLOTS, PROVEN, Memory, recall
from wordgames._core.analysis.transposition_table cimport remember
from wordgames._core.analysis.threats cimport find_threats, threat_after
from wordgames._core.movegen.grid cimport place
from wordgames._core.movegen.subracks cimport subrack_left, subrack_number
from wordgames._core.play.ending cimport out_spread, stalled_spread
from wordgames._core.play.match cimport rack_points
from wordgames._core.support.bits cimport highest_bit, atomic_load, atomic_store
from wordgames._core.support.runtime cimport with_capacity, count_steps, allocate_zeroed


cdef enum:
    FINAL_PASSES = 2
    NODES_A_CHECK = 16
    SHARED_DEPTH = 2  # from here up, a turn is worth leaving to another thread

    # In points of an estimate. They were tuned for the fewest nodes, more than for the truth.
    WAY_OUT_BONUS = 35  # for keeping tiles that could go out now
    KEPT_TILE_COST = 5
    KILLER_BONUS = 20
    LET_DOWN = 15  # for a turn that fell short when it was scouted

    # How many turns are taken in the order of their estimates.
    ORDERED_IN_A_WINDOW = 200
    ORDERED = 32

    SCOUTED = 30  # turns, at most
    SCOUTED_IN_VAIN = 3  # before the node is taken to have no turn that is good enough
    SCOUTING_COST = 3  # of each, in replies left open


cdef Side side_of(const Rack* rack, const CoreRules* rules) noexcept nogil:
    return Side(rack[0], key_of_rack(rack), rack_points(rack, rules))


cdef Node node_of(
    const BoardState* squares, const Rack* mover, const Rack* other, int passes_left,
    const CoreRules* rules
) noexcept nogil:
    passes_left = max(1, min(passes_left, <int>FINAL_PASSES))
    return Node(squares, side_of(mover, rules), side_of(other, rules), passes_left)


cdef Node node_after(
    const Node* node, const Play* turn, BoardState* board, const CoreRules* rules
) noexcept nogil:
    if not turn.count:
        return Node(node.squares, node.other, node.mover, node.passes_left - 1)
    cdef Rack left = subrack_left(&node.mover.rack, turn.subrack)
    if left.size:
        board[0] = node.squares[0]
        place(board, rules, turn)
    return Node(board, node.other, side_of(&left, rules), min(rules.pass_limit, <int>FINAL_PASSES))


cdef bint has_ended(const Node* node, const CoreRules* rules, int32_t* spread) noexcept nogil:
    if not node.other.rack.size:
        spread[0] += out_spread(rules, node.mover.points)
    elif not node.passes_left:
        spread[0] += stalled_spread(rules, node.other.points, node.mover.points)
    return not node.other.rack.size or not node.passes_left


cdef inline uint64_t key_of_node(const Node* node) noexcept nogil:
    return node.squares.key + node.mover.key + 3 * node.other.key + node.passes_left


cdef inline void size_up(
    Turn* turn, const Node* node, const Outlook* outlook, const CoreRules* rules
) noexcept nogil:
    """Give a play its ceiling, and an estimate of its worth."""
    cdef const Play* play = &turn.listed.play
    cdef int32_t left = node.mover.points - turn.listed.tile_points
    cdef int32_t threat = threat_after(&outlook.threats, play)
    cdef int32_t way_out = outlook.best_with[outlook.whole - play.subrack]
    turn.ceiling = INFINITE
    if threat >= 0 and play.subrack != outlook.whole:
        turn.ceiling = play.points - threat - out_spread(rules, left)
    turn.estimate = play.points - outlook.reply
    if way_out:
        turn.estimate += way_out + out_spread(rules, node.other.points) + WAY_OUT_BONUS
    else:
        turn.estimate += stalled_spread(rules, left, node.other.points)
        turn.estimate -= KEPT_TILE_COST * (node.mover.rack.size - play.count)
    turn.estimate = min(turn.estimate, turn.ceiling)


cdef inline bint is_ruled_out(Frame* frame, const Turn* turn) noexcept nogil:
    if turn.ceiling <= frame.alpha:
        frame.best.spread = max(frame.best.spread, turn.ceiling)
    return turn.ceiling <= frame.alpha


@cython.final
cdef class Searcher:
    """The search of one thread."""

    def __cinit__(self, Rulebook rulebook not None, TranspositionTable shared not None, bint shares_table):
        self.rulebook, self.rules = rulebook, &rulebook.rules
        self.shared, self.table = shared, &shared.table
        self.shares_table = shares_table
        self.lines = LineCache(rulebook)
        self.scratch = <Scratch*>allocate_zeroed(1, sizeof(Scratch))

    def __dealloc__(self):
        free(self.scratch)
        free(self.turns)

    cdef int search(
        self, Value* value, const Node* node, int ply, int depth, int32_t alpha, int32_t beta
    ) except -1 nogil:
        """Find a node's value as far as the window needs, and its line if that is within it."""
        cdef uint64_t key = key_of_node(node)
        cdef int64_t nodes_before = self.nodes
        cdef Memory memory
        cdef int known
        self.scratch.variations[ply].length = 0
        memory.turn = NO_TURN
        if recall(self.table, key, &memory) and ply:
            known = memory.depth_and_bounds
            if known & PROVEN >= depth and known & (
                AT_LEAST if memory.value >= beta else AT_MOST if memory.value <= alpha else 0
            ):
                value[0] = Value(memory.value, known & PROVEN == PROVEN)
                self.last_work = 1LL << memory.work >> 1
                return 0
            if known & PROVEN == 1:  # a mere estimate chose it
                memory.turn = NO_TURN
        self.nodes += 1
        if self.nodes % NODES_A_CHECK == 0:
            if not count_steps(&self.limits, NODES_A_CHECK) or atomic_load(&self.table.is_done):
                self.is_stopped = self.may_stop
        if self.is_stopped:
            return 0
        cdef Value worst = Value(-INFINITE, True)
        cdef Frame frame = Frame(node, ply, depth, alpha, beta, worst, NO_TURN, 0, 0)
        self.explore(&frame, memory.turn)
        value[0] = frame.best
        self.last_work = self.nodes - nodes_before + frame.open_turns
        if not self.is_stopped and (ply or not self.barred_count):
            known = PROVEN if value.is_proven else depth
            if value.spread < beta:
                known |= AT_MOST
            if value.spread > alpha:
                known |= AT_LEAST
                memory.turn = frame.best_turn
            memory = Memory(value.spread, memory.turn, known, 1 + highest_bit(self.last_work))
            remember(self.table, key, memory)
        return 0

    cdef int explore(self, Frame* frame, int favourite) except -1 nogil:
        """Try going out, then the turn that was best before, and only then rank the others."""
        cdef const Node* node = frame.node
        cdef size_t first = self.turn_count
        cdef Gathered ours
        cdef Turn turn
        self.lines.trim()
        self.lines.gather(&ours, node.squares, &node.mover.rack, node.mover.key)
        if ours.best_out >= 0 and (frame.ply or not self.barred_count):
            self.find_turn(&turn, &ours, turn_number(&ours, ours.best_out, 0))
            self.try_turn(frame, &turn, 0)
            frame.tried = 0
            if frame.alpha >= frame.beta:
                return 0
        if frame.depth > 1 and self.find_turn(&turn, &ours, favourite):
            if not self.is_barred(frame, turn.listed.key):
                self.try_turn(frame, &turn, frame.depth - 1 if ours.plays else frame.depth)
            if frame.alpha >= frame.beta or self.is_stopped:
                return 0
            # That search may have emptied the cache.
            self.lines.gather(&ours, node.squares, &node.mover.rack, node.mover.key)
        else:
            favourite = NO_TURN
        if not ours.plays and favourite == NO_TURN:  # a forced pass costs no depth
            self.find_turn(&turn, &ours, PASS_TURN)
            if not self.is_barred(frame, 0):
                self.try_turn(frame, &turn, frame.depth)
            return 0
        self.rank(frame, &ours, favourite)
        if frame.alpha < frame.beta <= frame.alpha + 2 and not frame.tried:
            self.scout(frame, first)
        self.try_ranked(frame, first)
        self.turn_count = first
        return 0

    cdef bint find_turn(self, Turn* turn, const Gathered* ours, int number) noexcept nogil:
        """Set `turn` to the one of this number, and return whether there is one."""
        cdef unsigned int index = number % PLAYS_NUMBERED
        cdef int i
        memset(turn, 0, sizeof(Turn))
        turn.number = number
        for i in range(ours.count):
            if ours.numbers[i] == number // PLAYS_NUMBERED and index < ours.lines[i].count:
                turn.listed = self.lines.listed[ours.lines[i].first + index]
                return True
        return number == PASS_TURN

    cdef int rank(self, Frame* frame, const Gathered* ours, int favourite) except -1 nogil:
        """Stack the turns that no threat rules out, each with an estimate."""
        cdef const Node* node = frame.node
        cdef bint takes_every_out = not frame.ply and self.barred_count, stays_in
        cdef Gathered theirs
        cdef Outlook outlook
        cdef Turn turn
        cdef size_t j
        cdef int i
        self.lines.gather(&theirs, node.squares, &node.other.rack, node.other.key)
        find_threats(&outlook.threats, &theirs, self.lines.listed, node.squares)
        outlook.reply = theirs.best_worth // 2
        outlook.whole = subrack_number(&node.mover.rack, &node.mover.rack)
        outlook.best_with = self.scratch.best_with
        best_by_subrack(self.scratch.best_with, outlook.whole + 1, ours, self.lines.listed)
        self.turns = <Turn*>with_capacity(
            self.turns, &self.turn_room, self.turn_count + ours.plays + 1, sizeof(Turn)
        )
        turn.is_put_off = False
        for i in range(ours.count):
            for j in range(0 if takes_every_out else ours.lines[i].outs, ours.lines[i].count):
                turn.listed = self.lines.listed[ours.lines[i].first + j]
                turn.number = turn_number(ours, i, j)
                size_up(&turn, node, &outlook, self.rules)
                stays_in = j >= ours.lines[i].outs
                if turn.number != favourite or favourite == NO_TURN:
                    self.offer(frame, &turn, frame.depth <= 1 and stays_in)
        if favourite != PASS_TURN:
            self.rank_pass(frame, &outlook)
        return 0

    cdef void rank_pass(self, Frame* frame, const Outlook* outlook) noexcept nogil:
        cdef const Node* node = frame.node
        cdef bint goes_on = node.passes_left > 1
        cdef Turn turn
        memset(&turn, 0, sizeof(Turn))
        turn.number, turn.ceiling = PASS_TURN, INFINITE
        if outlook.threats.count and goes_on:
            turn.ceiling = -outlook.threats.points[0] - out_spread(self.rules, node.mover.points)
        turn.estimate = stalled_spread(self.rules, node.mover.points, node.other.points)
        turn.estimate -= 2 * outlook.reply + KEPT_TILE_COST * node.mover.rack.size
        turn.estimate = min(turn.estimate, turn.ceiling)
        self.offer(frame, &turn, frame.depth <= 1 and goes_on)

    cdef inline void offer(self, Frame* frame, const Turn* turn, bint is_last_ply) noexcept nogil:
        cdef const uint64_t* killers = self.scratch.killers[frame.ply]
        if is_ruled_out(frame, turn) or self.is_barred(frame, turn.listed.key):
            return
        if is_last_ply:
            frame.best.is_proven = False
            frame.open_turns += 1
            if turn.estimate > frame.best.spread:
                self.scratch.variations[frame.ply + 1].length = 0
                self.note(frame, turn, Value(turn.estimate, False))
            return
        self.turns[self.turn_count] = turn[0]
        if turn.listed.key == killers[0]:
            self.turns[self.turn_count].estimate += KILLER_BONUS
        elif turn.listed.key == killers[1]:
            self.turns[self.turn_count].estimate += KILLER_BONUS // 2
        self.turn_count += 1

    cdef inline Turn next_turn(self, size_t at, bint is_ordered) noexcept nogil:
        """Most nodes need only their first turn or all of them, so nothing is sorted ahead."""
        cdef size_t best = at, i
        for i in range(at + 1, self.turn_count if is_ordered else 0):
            if self.turns[i].estimate > self.turns[best].estimate:
                best = i
        self.turns[at], self.turns[best] = self.turns[best], self.turns[at]
        return self.turns[at]

    cdef int scout(self, Frame* frame, size_t first) except -1 nogil:
        """Of the turns that seem good enough, put first one that leaves few replies open.

        Each look costs a node, so it looks for as long as that is cheap beside what it may save.
        """
        cdef BoardState* board = &self.scratch.boards[frame.ply]
        cdef int64_t least_work = INFINITE, work
        cdef int32_t points
        cdef int most = min(self.turn_count - first, <size_t>SCOUTED), looks
        cdef Value outcome
        cdef Node child
        cdef Turn turn
        for looks in range(most):
            if looks * SCOUTING_COST >= least_work:
                break
            if looks >= SCOUTED_IN_VAIN and least_work == INFINITE:
                break
            turn = self.next_turn(first + looks, True)
            child, points = node_after(frame.node, &turn.listed.play, board, self.rules), 0
            if has_ended(&child, self.rules, &points):
                continue
            points = turn.listed.play.points
            self.search(
                &outcome, &child, frame.ply + 1, 1, points - frame.beta, points - frame.alpha
            )
            if self.is_stopped:
                break
            outcome.spread = points - outcome.spread
            if outcome.spread >= frame.beta and outcome.is_proven:
                self.note(frame, &turn, outcome)
                break
            if outcome.spread >= frame.beta:  # each tile that it keeps makes the proof longer
                work = min(self.last_work * (2 + child.other.rack.size) // 3, INFINITE // 2)
                least_work = min(least_work, work)
                turn.estimate = INFINITE - work
            elif outcome.spread <= frame.alpha and outcome.is_proven:
                turn.ceiling, turn.estimate = outcome.spread, -INFINITE // 2
            else:
                turn.estimate -= LET_DOWN
            self.turns[first + looks] = turn
        return 0

    cdef int try_ranked(self, Frame* frame, size_t first) except -1 nogil:
        cdef size_t ordered = ORDERED_IN_A_WINDOW if frame.beta > frame.alpha + 1 else ORDERED
        cdef bint is_shared = self.shares_table and frame.depth >= SHARED_DEPTH
        cdef size_t at = first
        cdef uint64_t* busy
        cdef uint64_t key
        cdef Turn turn
        while at < self.turn_count and frame.alpha < frame.beta and not self.is_stopped:
            turn = self.next_turn(at, at - first < ordered)
            at += 1
            if is_ruled_out(frame, &turn):
                continue
            if not is_shared or not frame.tried or turn.is_put_off:
                self.try_turn(frame, &turn, max(frame.depth - 1, 1))
                continue
            key = key_of_node(frame.node) + turn.listed.key
            busy = &self.table.busy[key % BUSY_SLOTS]
            if atomic_load(busy) == key:
                turn.is_put_off, turn.estimate = True, -INFINITE
                self.turns = <Turn*>with_capacity(
                    self.turns, &self.turn_room, self.turn_count + 1, sizeof(Turn)
                )
                self.turns[self.turn_count] = turn
                self.turn_count += 1
            else:
                atomic_store(busy, key)
                self.try_turn(frame, &turn, frame.depth - 1)
                atomic_store(busy, 0)
        return 0

    cdef int try_turn(self, Frame* frame, const Turn* turn, int depth) except -1 nogil:
        cdef int ply = frame.ply
        cdef Node child = node_after(
            frame.node, &turn.listed.play, &self.scratch.boards[ply], self.rules
        )
        cdef int32_t points = turn.listed.play.points, alpha = frame.alpha, beta = frame.beta
        cdef Value outcome = Value(points, True)
        cdef bint needs_window = True
        self.scratch.variations[ply + 1].length = 0
        if not has_ended(&child, self.rules, &outcome.spread):
            if frame.tried and beta > alpha + 1:
                self.search(&outcome, &child, ply + 1, depth, points - alpha - 1, points - alpha)
                needs_window = alpha < points - outcome.spread < beta
            if needs_window:
                self.search(&outcome, &child, ply + 1, depth, points - beta, points - alpha)
            outcome.spread = points - outcome.spread
        frame.tried += 1
        if not self.is_stopped:
            self.note(frame, turn, outcome)
        return 0

    cdef void note(self, Frame* frame, const Turn* turn, Value outcome) noexcept nogil:
        cdef Variation* line = &self.scratch.variations[frame.ply]
        cdef uint64_t* killers = self.scratch.killers[frame.ply]
        frame.best.is_proven &= outcome.is_proven
        frame.best.spread = max(frame.best.spread, outcome.spread)
        if outcome.spread <= frame.alpha:
            return
        frame.alpha, frame.best_turn = outcome.spread, turn.number
        line.turns[0], line.length = turn.listed.play, 1
        if outcome.spread < frame.beta:
            memcpy(line.turns + 1, line[1].turns, line[1].length * sizeof(Play))
            line.length += line[1].length
            return
        frame.best.is_proven = outcome.is_proven  # one refutation is proof enough
        if killers[0] != turn.listed.key:
            killers[0], killers[1] = turn.listed.key, killers[0]

    cdef bint is_barred(self, const Frame* frame, uint64_t key) noexcept nogil:
        cdef int i
        for i in range(0 if frame.ply else self.barred_count):
            if self.excluded[i] == key:
                return True
        return False
