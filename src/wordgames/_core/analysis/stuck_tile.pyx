"""Against a stuck tile, the best line plays a tile or two at a time, far past any horizon.

But while the opponent can only pass, the game is one player's. So a beam search finds good lines,
and what each scores is certain. It keeps the boards of most points for each set of tiles left.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.analysis.play_cache cimport Gathered, Listed
from wordgames._core.analysis.search cimport INFINITE, node_after
from wordgames._core.movegen.grid cimport Play
from wordgames._core.movegen.subracks cimport Rack, subrack_left, subrack_number
from wordgames._core.play.ending cimport out_spread, stalled_spread
from wordgames._core.support.runtime cimport count_steps, allocate_zeroed


cdef enum:
    MOST_BLOCKED = 60  # of the opponent's plays; one turn will hardly block more


cdef struct State:
    const State* before  # NULL at the root
    Play play
    int32_t points
    uint64_t key


cdef struct Shelf:
    State* states
    int count, worst


cdef struct Beam:
    const Node* root
    Shelf* shelves  # by the subrack that is left
    int width
    Variation* line
    int32_t spread


cdef int32_t best_forced_line(
    Variation* line, Searcher searcher, const Node* root, int width
) except? -1 nogil:
    cdef int whole = subrack_number(&root.mover.rack, &root.mover.rack), left, i
    cdef Beam beam = Beam(root, NULL, width, line, -INFINITE)
    cdef State* states = NULL
    cdef Gathered theirs
    searcher.lines.gather(&theirs, root.squares, &root.other.rack, root.other.key)
    if searcher.rules.pass_limit < 2 or theirs.plays > MOST_BLOCKED:
        return -INFINITE
    try:
        beam.shelves = <Shelf*>allocate_zeroed(whole + 1, sizeof(Shelf))
        states = <State*>allocate_zeroed((whole + 1) * width, sizeof(State))
        for left in range(whole + 1):
            beam.shelves[left].states = states + left * width
        beam.shelves[whole].count = 1
        for left in range(whole, 0, -1):
            for i in range(beam.shelves[left].count):
                if not count_steps(&searcher.limits, 1):
                    return beam.spread
                extend(&beam, searcher, &beam.shelves[left].states[i])
        return beam.spread
    finally:
        free(beam.shelves)
        free(states)


cdef Node node_at(const Beam* beam, Searcher searcher, const State* state) noexcept nogil:
    """Make a state's plays again, each followed by the opponent's pass."""
    if state.before == NULL:
        return beam.root[0]
    cdef Node node = node_at(beam, searcher, state.before)
    node = node_after(&node, &state.play, &searcher.scratch.boards[0], searcher.rules)
    return Node(node.squares, node.other, node.mover, 1)


cdef int extend(Beam* beam, Searcher searcher, const State* state) except -1 nogil:
    cdef Node node = node_at(beam, searcher, state), after
    cdef int32_t stalled = stalled_spread(searcher.rules, node.mover.points, node.other.points)
    cdef Gathered ours, theirs
    cdef Listed listed
    cdef State later
    cdef Rack left
    cdef Shelf* shelf
    cdef size_t j
    cdef int i
    if state.before != NULL:
        consider(beam, state, stalled, 2)
    searcher.lines.trim()
    searcher.lines.gather(&ours, node.squares, &node.mover.rack, node.mover.key)
    for i in range(ours.count):
        for j in range(ours.lines[i].count):
            listed = searcher.lines.listed[ours.lines[i].first + j]
            later = State(
                state, listed.play, state.points + listed.play.points, state.key + listed.key
            )
            if j < ours.lines[i].outs:
                consider(beam, &later, out_spread(searcher.rules, node.other.points), 0)
                continue
            left = subrack_left(&node.mover.rack, listed.play.subrack)
            shelf = &beam.shelves[subrack_number(&beam.root.mover.rack, &left)]
            if shelf.count == beam.width and later.points <= shelf.states[shelf.worst].points:
                continue
            if not count_steps(&searcher.limits, 0):
                return 0
            after = node_after(&node, &listed.play, &searcher.scratch.boards[1], searcher.rules)
            searcher.lines.gather(&theirs, after.squares, &after.mover.rack, after.mover.key)
            if not theirs.plays:
                shelve(shelf, &later, beam.width)
    return 0


cdef void shelve(Shelf* shelf, const State* state, int width) noexcept nogil:
    cdef int at = shelf.worst if shelf.count == width else shelf.count, i
    for i in range(shelf.count):
        if shelf.states[i].key == state.key:
            if shelf.states[i].points >= state.points:
                return
            at = i
    shelf.states[at] = state[0]
    shelf.count = max(shelf.count, at + 1)
    for i in range(shelf.count if shelf.count == width else 0):
        if shelf.states[i].points < shelf.states[shelf.worst].points:
            shelf.worst = i


cdef void consider(Beam* beam, const State* state, int32_t by_racks, int passes) noexcept nogil:
    """Keep the line to a state, with the passes that end it, if it is the best so far."""
    cdef const State* step = state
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
