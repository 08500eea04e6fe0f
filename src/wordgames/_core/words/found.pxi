"""A search runs without the GIL, so it gathers its words as bytes and makes strings of them later.
"""


# Words end to end, each as a byte for its length and then the codes of its letters. A struct of
# zeros is an empty list. Its owner frees `data`.
cdef struct FoundWords:
    uint8_t* data  # This array grows as words are added.
    size_t size, capacity  # These are its used and its allocated length, in bytes.


cdef inline int add_word(FoundWords* found, const uint8_t* word, int length) except -1 nogil:
    """Append a word, which is given as letter codes."""
    found.data = <uint8_t*>with_capacity(found.data, &found.capacity, found.size + 1 + length, 1)
    found.data[found.size] = length
    memcpy(found.data + found.size + 1, word, length)
    found.size += 1 + length
    return 0


cdef inline list spelled_words(const FoundWords* found, Trie trie):
    """Return the words as a list of strings."""
    cdef size_t at = 0
    words = []
    while at < found.size:
        words.append(trie.spell(found.data + at + 1, found.data[at]))
        at += 1 + found.data[at]
    return words
