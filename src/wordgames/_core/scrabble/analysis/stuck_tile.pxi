"""Search by a beam for endgame variations in which the opponent can only pass.

An opponent is *stuck* when none of their tiles can be played. The best answer is often to play one
or two tiles at a time, which takes more moves than alpha-beta can look ahead. But while the
opponent can only pass, the game has just one player, and a beam search can look to its end. The
spread of each variation that it finds is certain, though a better variation may exist.

The beam has a bucket for each subrack that the mover may have left. Each bucket keeps the `width`
states that have scored the most points.
"""


cdef enum:
    # The search is skipped if the opponent has more plays than this, because one play will hardly
    # block them all. It is a guess.
    MAX_PLAYS_TO_BLOCK = 60


# A state is a sequence of the mover's plays, after each of which the opponent has to pass.
cdef struct BeamState:
    const BeamState* parent  # This is the state before the last play, or NULL at the root.
    Play play  # This is the last play.
    int32_t points  # This is the total of all the plays.
    uint64_t key  # This is the sum of their Zobrist keys, so it does not depend on their order.


cdef struct BeamBucket:
    BeamState* states  # There is room here for `width` states.
    int count  # This many states are in use.
    int worst  # Once the bucket is full, this indexes the state with the fewest points.


cdef struct Beam:
    const SearchNode* root  # The search starts from this node.
    BeamBucket* buckets  # These are indexed by the number of the subrack that the mover has left.
    int width  # A bucket holds this many states.
    Variation* best  # This is the best finished variation so far.
    int32_t best_spread  # This is its spread, or -INFINITE if there is none yet.


cdef int32_t beam_search(
    Variation* best, Searcher searcher, const SearchNode* root, int width
) except? -1 nogil:
    """Write the best variation found to `best` and return its spread, or return -INFINITE.

    The searcher lends its rules, its play cache, its boards and its budget.
    """
    cdef int whole_rack = subrack_number(&root.mover.rack, &root.mover.rack), leave, i
    cdef Beam beam = Beam(root, NULL, width, best, -INFINITE)
    cdef BeamState* states = NULL
    cdef RackPlays theirs
    searcher.cache.find_plays(&theirs, root.board, &root.opponent)
    if searcher.rules.pass_limit < FINAL_PASSES or theirs.play_count > MAX_PLAYS_TO_BLOCK:
        return -INFINITE
    try:
        beam.buckets = <BeamBucket*>allocate_zeroed(whole_rack + 1, sizeof(BeamBucket))
        states = <BeamState*>allocate_zeroed((whole_rack + 1) * width, sizeof(BeamState))
        for leave in range(whole_rack + 1):
            beam.buckets[leave].states = states + leave * width
        beam.buckets[whole_rack].count = 1  # A state of all zeros is the root.
        # A play lowers the subrack number, so each bucket is final by the time it is expanded.
        for leave in range(whole_rack, 0, -1):
            for i in range(beam.buckets[leave].count):
                if not count_steps(&searcher.limits, 1):
                    return beam.best_spread
                expand(&beam, searcher, &beam.buckets[leave].states[i])
        return beam.best_spread
    finally:
        free(beam.buckets)
        free(states)


cdef SearchNode node_at(const Beam* beam, Searcher searcher, const BeamState* state) noexcept nogil:
    """Return a state's node, by replaying its plays with the opponent's pass after each."""
    if state.parent == NULL:
        return beam.root[0]
    cdef SearchNode node = node_at(beam, searcher, state.parent)
    node = node_after(&node, &state.play, &searcher.stack.boards[0], searcher.rules)
    return SearchNode(
        node.board, node.board_key, mover=node.opponent, opponent=node.mover, passes_left=1
    )


cdef int expand(Beam* beam, Searcher searcher, const BeamState* state) except -1 nogil:
    """Try each way to end the game from a state, and add the children that leave no reply."""
    cdef SearchNode node = node_at(beam, searcher, state), after
    cdef int32_t stalled = stalled_spread(searcher.rules, node.mover.points, node.opponent.points)
    cdef RackPlays ours, theirs
    cdef CachedPlay cached
    cdef BeamState child
    cdef Rack leave
    cdef BeamBucket* bucket
    cdef size_t j
    cdef int i
    if state.parent != NULL:  # The mover may stop here, so that two passes end the game.
        keep_if_best(beam, state, stalled, passes=2)
    searcher.cache.clear_if_full()
    searcher.cache.find_plays(&ours, node.board, &node.mover)
    for i in range(ours.line_count):
        for j in range(ours.lines[i].count):
            cached = searcher.cache.plays[ours.lines[i].first + j]
            child = BeamState(
                state, cached.play, state.points + cached.play.points, state.key + cached.key
            )
            if j < ours.lines[i].out_count:
                keep_if_best(beam, &child, out_spread(searcher.rules, node.opponent.points), 0)
                continue
            leave = subrack_left(&node.mover.rack, cached.play.subrack)
            bucket = &beam.buckets[subrack_number(&beam.root.mover.rack, &leave)]
            if bucket.count == beam.width and child.points <= bucket.states[bucket.worst].points:
                continue
            if not count_steps(&searcher.limits, 0):  # A count of 0 only checks the limits.
                return 0
            after = node_after(&node, &cached.play, &searcher.stack.boards[1], searcher.rules)
            searcher.cache.find_plays(&theirs, after.board, &after.mover)
            if not theirs.play_count:
                add_to_bucket(bucket, &child, beam.width)
    return 0


cdef void add_to_bucket(BeamBucket* bucket, const BeamState* state, int width) noexcept nogil:
    """Add a state to a bucket. If the bucket is full, the state replaces its worst one.

    If the bucket already has a state with the same board, only the better of the two is kept.
    """
    cdef int at = bucket.worst if bucket.count == width else bucket.count, i
    for i in range(bucket.count):
        if bucket.states[i].key == state.key:
            if bucket.states[i].points >= state.points:
                return
            at = i
    bucket.states[at] = state[0]
    bucket.count = max(bucket.count, at + 1)
    if bucket.count == width:
        for i in range(width):
            if bucket.states[i].points < bucket.states[bucket.worst].points:
                bucket.worst = i


cdef void keep_if_best(
    Beam* beam, const BeamState* state, int32_t rack_spread, int passes
) noexcept nogil:
    """Record the variation that ends after a state, if it is the best so far.

    It ends with `passes` passes, and the tiles left on the racks then add `rack_spread`.
    """
    cdef const BeamState* ancestor = state
    cdef int ply = -2
    if state.points + rack_spread <= beam.best_spread:
        return
    beam.best_spread = state.points + rack_spread
    # The plays go at the even plies. The moves that stay zero are passes.
    memset(beam.best, 0, sizeof(Variation))
    while ancestor.parent != NULL:
        ancestor, ply = ancestor.parent, ply + 2
    beam.best.length = ply + 1 + passes
    while state.parent != NULL:
        beam.best.moves[ply] = state.play
        state, ply = state.parent, ply - 2
