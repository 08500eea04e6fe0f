"""Find the word at an index in sorted order, and the index of a word, from the trie's counts."""


cdef class OrderedTrie(Trie):
    """A trie whose words can be taken by index, in sorted order."""

    def __getitem__(self, index):
        """Return the word at an index.

        Only an int within range is handled here. Slices and errors are left to the `_picked`
        method, which the subclass must define.
        """
        cdef int overflow
        cdef long long number
        if type(index) is int:
            number = PyLong_AsLongLongAndOverflow(index, &overflow)
            if not overflow and -self.word_count <= number < self.word_count:
                return word_at(self, number + self.word_count if number < 0 else number)
        return self._picked(index)


cdef str word_at(Trie trie, uint32_t index):
    """Return the word at an index, which must be within range."""
    cdef Letter word[MAX_LENGTH]
    return word_below(trie, trie.word_counts(), trie.root, index, word, 0)


cdef str word_below(
    Trie trie, const uint32_t* counts, uint32_t node, uint32_t index, Letter* word, int length
):
    """Return a word by its index below a node. `word` has the `length` letters that lead there."""
    cdef const uint32_t* before
    cdef Nodes nodes = trie.nodes
    cdef uint64_t letters
    cdef int chosen, count
    # `index` is kept relative to the first word at or below the current node.
    while index or not is_word(nodes.cells, node):
        # The word is below the last child whose words begin at or before the index.
        before, chosen = children_of(counts, node), 0
        if nodes.is_wide:
            count = child_count(nodes, node)
            chosen = last_at_most(before, count, index)
            word[length] = children_of(nodes.cells, node)[count + chosen]
        else:
            letters = letters_of(nodes.cells, node)
            while letters & (letters - 1) and before[chosen + 1] <= index:
                letters &= letters - 1
                chosen += 1
            word[length] = lowest_bit(letters)
        length += 1
        index -= before[chosen]
        node = children_of(nodes.cells, node)[chosen]
    return trie.spell(word, length)


# Where a walk from the root has got to.
cdef struct Place:
    uint32_t node
    uint32_t index  # This many words come before those at and below the node.


cdef inline bint descend(
    Nodes nodes, const uint32_t* counts, Place* place, Letter letter
) noexcept nogil:
    """Follow a letter, and return whether that was possible. Without `counts`, no index is kept."""
    cdef int chosen = child_index(nodes, place.node, letter)
    if chosen < 0:
        return False
    if counts != NULL:
        place.index += children_of(counts, place.node)[chosen]
    place.node = children_of(nodes.cells, place.node)[chosen]
    return True


cdef inline str comparable(Trie trie, str text):
    """Return text as `Trie.code` must be given it. ASCII may stay in either case."""
    return text if PyUnicode_IS_ASCII(text) else trie.as_stored(text)


def index_of(Trie trie not None, word):
    """Return the index of a word, or -1."""
    if not isinstance(word, str):
        return -1
    cdef const uint32_t* counts = trie.word_counts()
    cdef Place place = Place(trie.root, 0)
    cdef Py_UCS4 character
    for character in comparable(trie, <str>word):
        if not descend(trie.nodes, counts, &place, trie.code(character)):
            return -1
    return <Py_ssize_t>place.index if is_word(trie.cells, place.node) else -1


def count_below(Trie trie not None, str prefix not None):
    """Return how many words begin with a prefix."""
    return trie.word_counts()[trie.find(prefix)]
