"""The fewest words that the winner of two-player Ghost has to know."""


cdef enum:
    DEAD = 0  # No word that begins with the fragment is long enough.
    LOST = 1 << 30


cdef int count_endings(
    const uint32_t* cells, uint32_t node, int missing, bint is_ours, size_t* steps
) except -1 nogil:
    """Count the endings of our smallest winning strategy, at a node that we made or did not.

    `missing` is how many letters short of the minimum length the node is.
    """
    cdef int total = DEAD, count, i
    if missing <= 0 and is_word(cells, node):
        return LOST if is_ours else 1
    steps[0] += 1
    check_signals_rarely(steps[0])
    for i in range(popcount(letters_of(cells, node))):
        count = count_endings(cells, children_of(cells, node)[i], missing - 1, not is_ours, steps)
        if is_ours:  # After our turn, we must know an answer to every reply.
            if count == LOST:
                return LOST
            total += count
        elif count != DEAD and (total == DEAD or count < total):
            total = count
    return total


cdef list list_options(Trie trie, str fragment, int min_length, bint our_turn):
    """Return (endings, longer fragment) for each option."""
    cdef uint32_t node = trie.follow(fragment)
    cdef uint64_t letters = letters_of(trie.cells, node)
    cdef const uint32_t* children = children_of(trie.cells, node)
    cdef int missing = min_length - len(fragment) - 1 if node else 0, count, i
    cdef size_t steps = 0
    found = []
    for i in range(popcount(letters)):
        with nogil:
            count = count_endings(trie.cells, children[i], missing, our_turn, &steps)
        if count != DEAD:
            found.append((count, fragment + trie.alphabet[lowest_bit(letters)]))
        letters &= letters - 1
    return found


cdef collect(Trie trie, str fragment, int min_length, bint our_turn, list words):
    options = list_options(trie, fragment, min_length, our_turn)
    for _, longer in sorted(options)[:1] if our_turn else options:
        if len(longer) >= min_length and longer in trie:
            words.append(longer)
        else:
            collect(trie, longer, min_length, not our_turn, words)


def strategy_words(Trie trie not None, str fragment not None, *, int min_length, bint mover_wins):
    """Return the ending words of the winner's smallest strategy, sorted."""
    trie.require_narrow()
    words = []
    collect(trie, fragment, min_length, mover_wins, words)
    return words
