"""Solve a game of two players: the turns that win, and the fewest words that the winner needs.

Finding only who wins takes a byte for each node, and can stop at the first winning reply. So it
works on lists for which the evaluator's figures would not fit in memory.
"""


# These are the verdicts on the player who makes a fragment.
cdef enum:
    UNSOLVED = 0
    MAKER_WINS = 1
    MAKER_LOSES = 2
    NO_WORD_COUNTS = 3


cdef int verdict_on(
    Nodes nodes, uint32_t node, int missing_letters, uint8_t* verdicts, size_t* steps
) except -1 nogil:
    """Return the verdict on a node. `verdicts` keeps those that do not depend on the depth."""
    cdef int verdict = NO_WORD_COUNTS, reply, i
    if missing_letters <= 0:
        if is_word(nodes.cells, node):
            return MAKER_LOSES
        if verdicts[node // 2] != UNSOLVED:
            return verdicts[node // 2]
    steps[0] += 1
    check_signals_rarely(steps[0])
    for i in range(child_count(nodes, node)):
        reply = verdict_on(
            nodes, children_of(nodes.cells, node)[i], missing_letters - 1, verdicts, steps
        )
        if reply == MAKER_WINS:
            verdict = MAKER_LOSES
            break
        if reply == MAKER_LOSES:
            verdict = MAKER_WINS
    if missing_letters <= 0:
        verdicts[node // 2] = verdict
    return verdict


def winning_fragments(FragmentGraph graph not None, str fragment not None):
    """Return the fragments with which the player to move wins."""
    cdef Place place = graph.place_of(fragment)
    cdef Edges edges = edges_of(graph.nodes, place.node)
    cdef uint8_t* verdicts = <uint8_t*>allocate_zeroed(graph.cell_count // 2, 1)
    cdef int missing_letters = place.missing_letters - 1, verdict
    cdef size_t steps = 0
    found = []
    try:
        while next_edge(&edges):
            with nogil:
                verdict = verdict_on(graph.nodes, edges.child, missing_letters, verdicts, &steps)
            if verdict == MAKER_WINS:
                found.append(graph.after_turn(fragment, edges.letter | place.reversal))
    finally:
        free(verdicts)
    return found


cdef enum:
    DEAD = 0  # No word that begins with the fragment is long enough.
    LOST = 1 << 30  # We have no winning strategy. This is more than any count.


cdef int strategy_size(
    Nodes nodes, uint32_t node, int missing_letters, bint is_ours, size_t* steps
) except -1 nogil:
    """Count the endings of our smallest winning strategy, at a node that we made or did not."""
    cdef int total = DEAD, count, i
    if missing_letters <= 0 and is_word(nodes.cells, node):
        return LOST if is_ours else 1
    steps[0] += 1
    check_signals_rarely(steps[0])
    for i in range(child_count(nodes, node)):
        count = strategy_size(
            nodes, children_of(nodes.cells, node)[i], missing_letters - 1, not is_ours, steps
        )
        if is_ours:  # After our turn, we must know an answer to every reply.
            if count == LOST:
                return LOST
            total += count
        elif count != DEAD and (total == DEAD or count < total):
            total = count
    return total


cdef list sized_options(FragmentGraph graph, str fragment, bint our_turn):
    """Return (endings, longer fragment, whether it is a word) for each option."""
    cdef Place place = graph.place_of(fragment)
    cdef Edges edges = edges_of(graph.nodes, place.node)
    cdef int missing_letters = place.missing_letters - 1, count
    cdef size_t steps = 0
    found = []
    while next_edge(&edges):
        with nogil:
            count = strategy_size(graph.nodes, edges.child, missing_letters, our_turn, &steps)
        if count != DEAD:
            ends_round = missing_letters <= 0 and is_word(graph.nodes.cells, edges.child)
            found.append((count, graph.after_turn(fragment, edges.letter), ends_round))
    return found


cdef collect_endings(FragmentGraph graph, str fragment, bint our_turn, list words):
    options = sized_options(graph, fragment, our_turn)
    if our_turn and options:  # We need only the turn with the fewest endings.
        options = [min(options)]
    for _, longer, ends_round in options:
        if ends_round:
            words.append(longer)
        else:
            collect_endings(graph, longer, not our_turn, words)


def strategy_words(FragmentGraph graph not None, str fragment not None, *, bint mover_wins):
    """Return the ending words of the winner's smallest strategy in plain Ghost, sorted."""
    if graph.both_ends:
        raise ValueError
    words = []
    collect_endings(graph, fragment, mover_wins, words)
    return words
