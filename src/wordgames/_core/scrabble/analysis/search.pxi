"""Search an endgame to a given depth, by fail-soft negamax with alpha-beta pruning.

The search is a principal variation search (PVS): after a node's first move, it tests each move with
a null window, and searches it again with the full window only if it proves better. It uses a
transposition table and killer moves. The iterative deepening around it is in endgame.pxi.

A node's value is the spread that the side to move gains from there to the end of the game. So a
move's value is its points less the value of its child, and the child's window is shifted by those
points as well as negated. At depth 1, the horizon, a move's estimate stands in for its value. A
value is *proven* if it depends on no such estimate.

Several threads can search the same tree, by a simplified ABDADA (Weill's parallel alpha-beta). A
thread defers a move that another thread is searching to the end of its own list. By the time that
it comes back to the move, the shared table usually has the answer.
"""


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
    # An empty slot holds 0, which is also the key of the pass, so the pass starts as a killer.
    uint64_t killers[MAX_PLIES][2]


cdef enum:
    # These were tuned for the fewest nodes. The first two are in points of an estimate.
    KILLER_BONUS = 20  # The newer killer move gains this, and the older one gains half.
    SHALLOW_FAIL_PENALTY = 15  # A move loses this if a shallow search finds that it falls short.
    # Against fewer tiles than this, a shallow search costs about as much as the proof itself.
    MIN_TILES_FOR_SHALLOW_SEARCH = 5

    # A search for who wins has a window of this width, as does a first aspiration window. Both
    # count as null windows.
    NARROW_WINDOW = 2

    # The rest are guesses.
    # A proof's work grows with the tiles kept: by a shallow search's work for each so many.
    PROOF_TILES = 3
    NODES_PER_CHECK = 16  # The limits are checked once in this many nodes.
    MIN_DEFER_DEPTH = 2  # ABDADA defers moves only at this depth or more.
    # A node takes this many moves in order of their estimates, and the rest as they come.
    SORTED_IN_OPEN_WINDOW = 200
    SORTED_IN_NULL_WINDOW = 32
    # These limit `order_by_shallow_search`.
    MAX_SHALLOW_SEARCHES = 30
    MAX_SHALLOW_FAILS = 3  # It gives up if none of this many first moves reaches beta.
    SHALLOW_SEARCH_COST = 3  # One shallow search counts as this much work.


cdef inline bint prune_by_bound(SearchFrame* frame, const SearchMove* move) noexcept nogil:
    """Return whether a move's upper bound shows that it cannot raise alpha.

    If so, the bound counts as the move's value, because the search is fail-soft.
    """
    if move.upper_bound <= frame.alpha:
        frame.best.spread = max(frame.best.spread, move.upper_bound)
    return move.upper_bound <= frame.alpha


@cython.final
@cython.internal
cdef class Searcher:
    """The search of one thread."""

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

    def __cinit__(
        self, Rulebook rulebook not None, TranspositionTable shared not None, bint shares_table
    ):
        self.rulebook, self.rules = rulebook, &rulebook.rules
        self.table_owner, self.table = shared, &shared.data
        self.shares_table = shares_table
        self.cache = PlayCache(rulebook)
        self.stack = <SearchStack*>allocate_zeroed(1, sizeof(SearchStack))

    def __dealloc__(self):
        free(self.stack)
        free(self.moves)

    cdef int negamax(
        self, SearchValue* value, SearchNode* node, const Play* last_move, int ply, int depth,
        int32_t alpha, int32_t beta
    ) except -1 nogil:
        """Set `value` to a node's value, or to a bound on it if it lies outside the window.

        If the value lies inside the window, `stack.pv[ply]` becomes its principal variation. This
        method probes the table and stores the result, and `search_node` tries the moves. The
        `last_move`, which is NULL at the root, is put on the board only if the table has no answer.
        """
        cdef uint64_t key = zobrist_key_of_node(node)
        cdef int64_t nodes_before = self.nodes
        cdef TTEntry entry
        cdef int stored_depth, our_flag = OPTIMISTIC if self.stack.context.is_optimistic else 0
        self.stack.pv[ply].length = 0
        entry.move = NO_MOVE
        # The root takes only the table move from its entry, because it has to produce a variation.
        if tt_probe(self.table, key, &entry) and ply > 0:
            stored_depth = entry.depth_and_bounds & DEPTH_MASK
            if stored_depth != PROVEN_DEPTH and (entry.work_and_estimate & OPTIMISTIC) != our_flag:
                stored_depth = 0  # A value from the other estimate cannot be used.
            if stored_depth >= depth and causes_cutoff(&entry, alpha, beta):
                value[0] = SearchValue(entry.value, is_proven=stored_depth == PROVEN_DEPTH)
                self.last_work = (1LL << (entry.work_and_estimate & WORK_MASK)) >> 1
                return 0
            if stored_depth <= 1:  # A move that only an estimate chose is not worth trying first.
                entry.move = NO_MOVE

        self.nodes += 1
        if self.nodes % NODES_PER_CHECK == 0:
            if not count_steps(&self.limits, NODES_PER_CHECK) or atomic_load(&self.table.is_done):
                self.is_stopped = self.may_stop
        if self.is_stopped:
            return 0

        if ply > 0:
            update_board(node, last_move, &self.stack.boards[ply - 1], self.rules)
        cdef SearchValue worst = SearchValue(-INFINITE, is_proven=True)
        cdef SearchFrame frame = SearchFrame(
            node, ply, depth, alpha, beta, best=worst, best_move=NO_MOVE, searched_moves=0,
            horizon_moves=0
        )
        self.search_node(&frame, entry.move)
        value[0] = frame.best
        self.last_work = self.nodes - nodes_before + frame.horizon_moves

        # A root with excluded moves does not have its true value, so it is not stored.
        if not self.is_stopped and (ply > 0 or not self.excluded_count):
            entry.value = value.spread
            entry.work_and_estimate = our_flag | (1 + highest_bit(self.last_work))
            entry.depth_and_bounds = PROVEN_DEPTH if value.is_proven else depth
            if value.spread < beta:
                entry.depth_and_bounds |= UPPER_BOUND
            if value.spread > alpha:  # A node that fails low keeps its old table move.
                entry.depth_and_bounds |= LOWER_BOUND
                entry.move = frame.best_move
            tt_store(self.table, key, entry)
        return 0

    cdef int search_node(self, SearchFrame* frame, int table_move) except -1 nogil:
        """Search a node's moves in stages: the best out play, the table move, and then the rest.

        A cutoff in one of the first two stages saves evaluating the other moves.
        """
        cdef const SearchNode* node = frame.node
        cdef size_t first = self.move_count
        cdef RackPlays* ours = &self.stack.movers_plays[frame.ply]
        cdef SearchMove move
        self.cache.clear_if_full()
        self.cache.find_plays(ours, node.board, &node.mover)

        # The best out play may be excluded at the root, so there `list_moves` lists them all.
        if ours.best_out_line >= 0 and (frame.ply > 0 or not self.excluded_count):
            self.find_move(&move, ours, move_id(ours, ours.best_out_line, 0))
            self.search_move(frame, &move, 0)
            frame.searched_moves = 0  # The next move is still searched with the full window.
            if frame.alpha >= frame.beta:
                return 0

        # Here and below, a pass that is the only move is forced, and so it costs no depth.
        if frame.depth > 1 and self.find_move(&move, ours, table_move):
            if not self.is_excluded(frame, move.cached.key):
                self.search_move(frame, &move, frame.depth - 1 if ours.play_count else frame.depth)
            if frame.alpha >= frame.beta or self.is_stopped:
                return 0
            # That search may have emptied the cache, so the plays have to be found again.
            self.cache.find_plays(ours, node.board, &node.mover)
        else:
            table_move = NO_MOVE
        if not ours.play_count and table_move == NO_MOVE:
            self.find_move(&move, ours, PASS_MOVE)
            if not self.is_excluded(frame, move.cached.key):
                self.search_move(frame, &move, frame.depth)
            return 0

        self.list_moves(frame, ours, table_move)
        if frame.alpha < frame.beta <= frame.alpha + NARROW_WINDOW and not frame.searched_moves:
            if node.opponent.rack.size >= MIN_TILES_FOR_SHALLOW_SEARCH:
                self.order_by_shallow_search(frame, first)
        self.search_listed_moves(frame, first)
        self.move_count = first
        return 0

    cdef bint find_move(self, SearchMove* move, const RackPlays* ours, int id) noexcept nogil:
        """Set `move` to the mover's move with this id, and return whether there is one."""
        cdef unsigned int index = id % IDS_PER_LINE
        cdef int i
        memset(move, 0, sizeof(SearchMove))
        move.id = id
        for i in range(ours.line_count):
            if ours.line_ids[i] == id // IDS_PER_LINE and index < ours.lines[i].count:
                move.cached = self.cache.plays[ours.lines[i].first + index]
                return True
        return id == PASS_MOVE

    cdef int list_moves(self, SearchFrame* frame, const RackPlays* ours, int skip) except -1 nogil:
        """Evaluate a node's remaining moves, and append those that need a search to `moves`.

        `skip` is the id of the table move if that has been searched, and otherwise NO_MOVE. Out
        plays are left out if the best of them has been searched.
        """
        cdef const SearchNode* node = frame.node
        cdef EvalContext* context = &self.stack.context
        cdef bint lists_outs = frame.ply == 0 and self.excluded_count > 0
        cdef RackPlays* theirs = &self.stack.opponents_plays
        cdef const CachedPlay* cached
        cdef SearchMove move
        cdef size_t j
        cdef int i
        self.cache.find_plays(theirs, node.board, &node.opponent)
        prepare_evaluation(context, node, ours, theirs, self.cache.plays, self.rules)
        self.reserve_moves(ours.play_count + 1)
        move.is_deferred = False
        for i in range(ours.line_count):
            for j in range(0 if lists_outs else ours.lines[i].out_count, ours.lines[i].count):
                cached = &self.cache.plays[ours.lines[i].first + j]
                move.upper_bound = upper_bound_of(cached, node, context, self.rules, frame.alpha)
                move.id = move_id(ours, i, j)
                if (move.id == skip and skip != NO_MOVE) or prune_by_bound(frame, &move):
                    continue
                move.cached = cached[0]
                estimate_play(&move, node, context, self.rules)
                self.list_move(frame, &move, ends=j < ours.lines[i].out_count)
        if skip != PASS_MOVE:
            memset(&move, 0, sizeof(SearchMove))
            move.id = PASS_MOVE
            evaluate_pass(&move, node, context, self.rules)
            self.list_move(frame, &move, ends=node.passes_left <= 1)
        return 0

    cdef inline void list_move(
        self, SearchFrame* frame, SearchMove* move, bint ends
    ) noexcept nogil:
        """Append an evaluated move to `moves`, unless it is pruned or lies at the horizon.

        `ends` says that the move ends the game. Such a move is listed even at the horizon, because
        its exact value needs no further search.
        """
        cdef const uint64_t* killers = self.stack.killers[frame.ply]
        if prune_by_bound(frame, move) or self.is_excluded(frame, move.cached.key):
            return
        if frame.depth <= 1 and not ends:
            frame.best.is_proven = False
            frame.horizon_moves += 1
            if move.estimate > frame.best.spread:
                self.stack.pv[frame.ply + 1].length = 0
                self.update(frame, move, SearchValue(move.estimate, is_proven=False))
            return
        move.estimate += ordering_bonus(&self.stack.context, &move.cached.play)
        if move.cached.key == killers[0]:
            move.estimate += KILLER_BONUS
        elif move.cached.key == killers[1]:
            move.estimate += KILLER_BONUS // 2
        self.moves[self.move_count] = move[0]
        self.move_count += 1

    cdef int reserve_moves(self, size_t count) except -1 nogil:
        """Make room in `moves` for this many more. The array may move."""
        self.moves = <SearchMove*>with_capacity(
            self.moves, &self.move_capacity, self.move_count + count, sizeof(SearchMove)
        )
        return 0

    cdef inline SearchMove pick_move(self, size_t at, bint picks_best) noexcept nogil:
        """Return `moves[at]`. With `picks_best`, first swap the best remaining move to there.

        This is one step of a selection sort. The list is not sorted in advance, because most nodes
        need either their first move alone or all of their moves in any order.
        """
        cdef size_t best = at, i
        if picks_best:
            for i in range(at + 1, self.move_count):
                if self.moves[i].estimate > self.moves[best].estimate:
                    best = i
        self.moves[at], self.moves[best] = self.moves[best], self.moves[at]
        return self.moves[at]

    cdef int order_by_shallow_search(self, SearchFrame* frame, size_t first) except -1 nogil:
        """Reorder the moves from `first` on, so that the cheapest likely cutoff comes first.

        Any move that reaches beta will do for a cutoff, but the proof is shortest for the move that
        leaves the opponent the fewest replies. So this searches the likeliest moves to depth 1, for
        as long as those searches have cost less than the cheapest proof that it has seen.
        """
        cdef int64_t least_work = INFINITE, work
        cdef int32_t points
        cdef int count = min(self.move_count - first, <size_t>MAX_SHALLOW_SEARCHES), i
        cdef SearchValue value
        cdef SearchNode child
        cdef SearchMove move
        for i in range(count):
            if i * SHALLOW_SEARCH_COST >= least_work:
                break
            if i >= MAX_SHALLOW_FAILS and least_work == INFINITE:
                break
            move = self.pick_move(first + i, picks_best=True)
            child = child_of(frame.node, &move.cached.play, self.rules)
            if has_ended(&child):
                continue
            points = move.cached.play.points
            self.negamax(
                &value, &child, &move.cached.play, frame.ply + 1, 1, points - frame.beta,
                points - frame.alpha
            )
            if self.is_stopped:
                break
            value.spread = points - value.spread
            if value.spread >= frame.beta and value.is_proven:
                self.update(frame, &move, value)
                break
            if value.spread >= frame.beta:
                # This is a likely cutoff, so it goes before the other moves, in order of its work.
                work = self.last_work * (PROOF_TILES - 1 + child.opponent.rack.size) // PROOF_TILES
                work = min(work, INFINITE // 2)
                least_work = min(least_work, work)
                move.estimate = INFINITE - work
            elif value.spread <= frame.alpha and value.is_proven:
                # The move is refuted, so it goes last, where its bound will prune it.
                move.upper_bound, move.estimate = value.spread, -INFINITE // 2
            else:
                move.estimate -= SHALLOW_FAIL_PENALTY
            self.moves[first + i] = move
        return 0

    cdef int search_listed_moves(self, SearchFrame* frame, size_t first) except -1 nogil:
        """Search the moves from `first` on, until one of them causes a beta cutoff."""
        cdef bint is_open = frame.beta > frame.alpha + 1
        cdef size_t sorted_count = SORTED_IN_OPEN_WINDOW if is_open else SORTED_IN_NULL_WINDOW
        cdef bint may_defer = self.shares_table and frame.depth >= MIN_DEFER_DEPTH
        cdef size_t at = first
        cdef uint64_t* busy
        cdef uint64_t key
        cdef SearchMove move
        while at < self.move_count and frame.alpha < frame.beta and not self.is_stopped:
            move = self.pick_move(at, picks_best=at - first < sorted_count)
            at += 1
            if prune_by_bound(frame, &move):
                continue
            # ABDADA never defers a node's first move, and it defers no move twice.
            if not may_defer or not frame.searched_moves or move.is_deferred:
                self.search_move(frame, &move, max(frame.depth - 1, 1))
                continue
            key = zobrist_key_of_node(frame.node) + move.cached.key
            busy = &self.table.busy[key % BUSY_SLOTS]
            if atomic_load(busy) == key:
                # Another thread is searching this move, so it is deferred to the end of the list.
                move.is_deferred, move.estimate = True, -INFINITE
                self.reserve_moves(1)
                self.moves[self.move_count] = move
                self.move_count += 1
            else:
                atomic_store(busy, key)
                self.search_move(frame, &move, frame.depth - 1)
                atomic_store(busy, 0)
        return 0

    cdef int search_move(self, SearchFrame* frame, SearchMove* move, int depth) except -1 nogil:
        """Make a move, search its child to `depth`, and update the frame with the result."""
        cdef int ply = frame.ply
        cdef const Play* play = &move.cached.play
        cdef SearchNode child = child_of(frame.node, play, self.rules)
        cdef int32_t points = play.points, alpha = frame.alpha, beta = frame.beta
        cdef SearchValue value
        cdef bint needs_full_window = True
        self.stack.pv[ply + 1].length = 0
        if has_ended(&child):
            value = SearchValue(points + ending_spread(&child, self.rules), is_proven=True)
        else:
            # In PVS, a null window first tests whether a later move beats alpha at all.
            value = SearchValue(points, is_proven=True)
            if frame.searched_moves and beta > alpha + 1:
                self.negamax(
                    &value, &child, play, ply + 1, depth, points - alpha - 1, points - alpha
                )
                needs_full_window = alpha < points - value.spread < beta
            if needs_full_window:
                self.negamax(&value, &child, play, ply + 1, depth, points - beta, points - alpha)
            value.spread = points - value.spread
        frame.searched_moves += 1
        if not self.is_stopped:
            self.update(frame, move, value)
        return 0

    cdef void update(self, SearchFrame* frame, SearchMove* move, SearchValue value) noexcept nogil:
        """Update the best value, alpha, the principal variation and the killers with one move."""
        cdef Variation* pv = &self.stack.pv[frame.ply]
        cdef const Variation* child_pv = pv + 1
        cdef uint64_t* killers = self.stack.killers[frame.ply]
        frame.best.is_proven &= value.is_proven
        frame.best.spread = max(frame.best.spread, value.spread)
        if value.spread <= frame.alpha:
            return
        frame.alpha, frame.best_move = value.spread, move.id
        pv.moves[0], pv.length = move.cached.play, 1
        if value.spread < frame.beta:
            memcpy(pv.moves + 1, child_pv.moves, child_pv.length * sizeof(Play))
            pv.length += child_pv.length
            return
        # This is a beta cutoff. One proven move proves it, whatever the other moves were.
        frame.best.is_proven = value.is_proven
        if killers[0] != move.cached.key:
            killers[0], killers[1] = move.cached.key, killers[0]

    cdef bint is_excluded(self, const SearchFrame* frame, uint64_t key) noexcept nogil:
        """Return whether this node is the root, and the move with this key is excluded there."""
        cdef int i
        if frame.ply == 0:
            for i in range(self.excluded_count):
                if self.excluded[i] == key:
                    return True
        return False
