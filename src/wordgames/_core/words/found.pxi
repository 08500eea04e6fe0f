"""A search runs without the GIL, so it gathers its words as codes and makes strings of them later.
"""


# Words end to end, each as its length and then the codes of its letters. A struct of zeros is an
# empty list. Its owner frees `data`.
cdef struct FoundWords:
    Letter* data  # This array grows as words are added.
    size_t size, capacity  # These are its used and its allocated length.


cdef inline int add_word(FoundWords* found, const Letter* word, int length) except -1 nogil:
    """Append a word, which is given as letter codes."""
    cdef size_t size = found.size + 1 + length
    found.data = <Letter*>with_capacity(found.data, &found.capacity, size, sizeof(Letter))
    found.data[found.size] = length
    memcpy(found.data + found.size + 1, word, length * sizeof(Letter))
    found.size = size
    return 0


cdef inline list spelled_words(const FoundWords* found, Trie trie):
    """Return the words as a list of strings."""
    cdef size_t at = 0
    words = []
    while at < found.size:
        words.append(trie.spell(found.data + at + 1, found.data[at]))
        at += 1 + found.data[at]
    return words
