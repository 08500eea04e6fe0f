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
    cdef uint32_t node = trie.root, cell
    cdef uint8_t word[MAX_LENGTH]
    cdef uint64_t letters
    cdef int length = 0
    # `index` is kept relative to the first word at or below the current node.
    while index or not is_word(trie.cells, node):
        letters = letters_of(trie.cells, node)
        cell = node + 2
        # Move on while there is a next child, and its words begin at or before the index.
        while letters & (letters - 1) and counts[cell + 1] <= index:
            letters &= letters - 1
            cell += 1
        word[length] = lowest_bit(letters)
        length += 1
        index -= counts[cell]
        node = trie.cells[cell]
    return trie.spell(word, length)


def index_of(Trie trie not None, word):
    """Return the index of a word, or -1."""
    if not isinstance(word, str):
        return -1
    cdef str text = <str>word if PyUnicode_IS_ASCII(word) else trie.as_stored(<str>word)
    cdef const uint32_t* counts = trie.word_counts()
    cdef uint32_t node = trie.root, cell
    cdef Py_ssize_t before = 0
    cdef Py_UCS4 character
    cdef uint64_t letters, letter
    for character in text:
        letters, letter = letters_of(trie.cells, node), bit(trie.code(character))
        if not letters & letter:
            return -1
        cell = node + 2 + popcount(letters & (letter - 1))
        before += counts[cell]
        node = trie.cells[cell]
    return before if is_word(trie.cells, node) else -1


def count_below(Trie trie not None, str prefix not None):
    """Return how many words begin with a prefix."""
    return trie.word_counts()[trie.find(prefix)]
