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
    cdef const uint32_t* counts = trie.word_counts()
    cdef const uint32_t* before
    cdef Nodes nodes = trie.nodes
    cdef uint32_t node = trie.root
    cdef Letter word[MAX_LENGTH]
    cdef int length = 0, chosen, count, half
    # `index` is kept relative to the first word at or below the current node.
    while index or not is_word(nodes.cells, node):
        # A binary search finds the last child whose words begin at or before the index.
        before = children_of(counts, node)
        chosen, count = 0, child_count(nodes, node)
        while count > 1:
            half = count // 2
            chosen += half if before[chosen + half] <= index else 0
            count -= half
        word[length] = letter_at(nodes, node, chosen)
        length += 1
        index -= before[chosen]
        node = children_of(nodes.cells, node)[chosen]
    return trie.spell(word, length)


def index_of(Trie trie not None, word):
    """Return the index of a word, or -1."""
    if not isinstance(word, str):
        return -1
    cdef str text = <str>word if PyUnicode_IS_ASCII(word) else trie.as_stored(<str>word)
    cdef const uint32_t* counts = trie.word_counts()
    cdef uint32_t node = trie.root
    cdef Py_ssize_t before = 0
    cdef Py_UCS4 character
    cdef int chosen
    for character in text:
        chosen = child_index(trie.nodes, node, trie.code(character))
        if chosen < 0:
            return -1
        before += children_of(counts, node)[chosen]
        node = children_of(trie.cells, node)[chosen]
    return before if is_word(trie.cells, node) else -1


def count_below(Trie trie not None, str prefix not None):
    """Return how many words begin with a prefix."""
    return trie.word_counts()[trie.find(prefix)]
