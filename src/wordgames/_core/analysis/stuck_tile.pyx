"""Against a stuck tile, the best line plays a tile or two at a time, far past any horizon.

But while the opponent can only pass, the game is one player's. So a beam search finds good lines,
and what each scores is certain. It keeps the boards of most points for each set of tiles left.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.analysis.play_cache cimport RackPlays, CachedPlay
from wordgames._core.analysis.search cimport INFINITE, node_after
from wordgames._core.movegen.grid cimport Play
from wordgames._core.movegen.subracks cimport Rack, subrack_left, subrack_number
from wordgames._core.play.ending cimport out_spread, stalled_spread
from wordgames._core.support.runtime cimport count_steps, allocate_zeroed


cdef enum:
    MAX_PLAYS_TO_BLOCK = 60  # of the opponent's plays; one turn will hardly block more


cdef struct BeamState:
    const BeamState* before  # NULL at the root
    Play play
    int32_t points
    uint64_t key


cdef struct BeamBucket:
    BeamState* states
    int count, worst


cdef struct Beam:
    const SearchNode* root
    BeamBucket* buckets  # by the subrack that is left
    int width
    Variation* line
    int32_t spread


cdef int32_t beam_search(
    Variation* line, Searcher searcher, const SearchNode* root, int width
) except? -1 nogil:
    cdef int whole = subrack_number(&root.mover.rack, &root.mover.rack), left, i
    cdef Beam beam = Beam(root, NULL, width, line, -INFINITE)
    cdef BeamState* states = NULL
    cdef RackPlays theirs
    searcher.lines.find_plays(&theirs, root.squares, &root.other.rack, root.other.key)
    if searcher.rules.pass_limit < 2 or theirs.plays > MAX_PLAYS_TO_BLOCK:
        return -INFINITE
    try:
        beam.buckets = <BeamBucket*>allocate_zeroed(whole + 1, sizeof(BeamBucket))
        states = <BeamState*>allocate_zeroed((whole + 1) * width, sizeof(BeamState))
        for left in range(whole + 1):
            beam.buckets[left].states = states + left * width
        beam.buckets[whole].count = 1
        for left in range(whole, 0, -1):
            for i in range(beam.buckets[left].count):
                if not count_steps(&searcher.limits, 1):
                    return beam.spread
                expand(&beam, searcher, &beam.buckets[left].states[i])
        return beam.spread
    finally:
        free(beam.buckets)
        free(states)


cdef SearchNode node_at(const Beam* beam, Searcher searcher, const BeamState* state) noexcept nogil:
    """Make a state's plays again, each followed by the opponent's pass."""
    if state.before == NULL:
        return beam.root[0]
    cdef SearchNode node = node_at(beam, searcher, state.before)
    node = node_after(&node, &state.play, &searcher.stack.boards[0], searcher.rules)
    return SearchNode(node.squares, node.other, node.mover, 1)


cdef int expand(Beam* beam, Searcher searcher, const BeamState* state) except -1 nogil:
    cdef SearchNode node = node_at(beam, searcher, state), after
    cdef int32_t stalled = stalled_spread(searcher.rules, node.mover.points, node.other.points)
    cdef RackPlays ours, theirs
    cdef CachedPlay listed
    cdef BeamState later
    cdef Rack left
    cdef BeamBucket* bucket
    cdef size_t j
    cdef int i
    if state.before != NULL:
        keep_if_best(beam, state, stalled, 2)
    searcher.lines.clear_if_full()
    searcher.lines.find_plays(&ours, node.squares, &node.mover.rack, node.mover.key)
    for i in range(ours.count):
        for j in range(ours.lines[i].count):
            listed = searcher.lines.listed[ours.lines[i].first + j]
            later = BeamState(
                state, listed.play, state.points + listed.play.points, state.key + listed.key
            )
            if j < ours.lines[i].out_count:
                keep_if_best(beam, &later, out_spread(searcher.rules, node.other.points), 0)
                continue
            left = subrack_left(&node.mover.rack, listed.play.subrack)
            bucket = &beam.buckets[subrack_number(&beam.root.mover.rack, &left)]
            if bucket.count == beam.width and later.points <= bucket.states[bucket.worst].points:
                continue
            if not count_steps(&searcher.limits, 0):
                return 0
            after = node_after(&node, &listed.play, &searcher.stack.boards[1], searcher.rules)
            searcher.lines.find_plays(&theirs, after.squares, &after.mover.rack, after.mover.key)
            if not theirs.plays:
                add_to_bucket(bucket, &later, beam.width)
    return 0


cdef void add_to_bucket(BeamBucket* bucket, const BeamState* state, int width) noexcept nogil:
    cdef int at = bucket.worst if bucket.count == width else bucket.count, i
    for i in range(bucket.count):
        if bucket.states[i].key == state.key:
            if bucket.states[i].points >= state.points:
                return
            at = i
    bucket.states[at] = state[0]
    bucket.count = max(bucket.count, at + 1)
    for i in range(bucket.count if bucket.count == width else 0):
        if bucket.states[i].points < bucket.states[bucket.worst].points:
            bucket.worst = i


cdef void keep_if_best(Beam* beam, const BeamState* state, int32_t by_racks, int passes) noexcept nogil:
    """Keep the line to a state, with the passes that end it, if it is the best so far."""
    cdef const BeamState* step = state
    cdef int at = -1
    if state.points + by_racks <= beam.spread:
        return
    beam.spread = state.points + by_racks
    memset(beam.line, 0, sizeof(Variation))
    while step.before != NULL:
        step, at = step.before, at + 2
    beam.line.length = at + passes
    while state.before != NULL:
        beam.line.turns[at - 1] = state.play
        state, at = state.before, at - 2
