# The layout of the trie, which the Ghost and Scrabble extensions read too.
#
# A trie is one read-only array of 32-bit cells, and a node is the index of its first cell:
#
#     [mask, low half] [mask, high half] [child] [child] ...
#
# Bit i of the mask is set when letter i has a child, and bit 63 when a word ends here. Children
# are in letter order, so a popcount finds one. Equal subtrees are stored once. Every child comes
# before its parent, which rules out cycles, and the root is last. Node 0 has an empty mask and
# stands for "no such prefix": a walk may step on from it without a check.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from wordgames._core.support.bits cimport bit, popcount
from wordgames._core.support.limits cimport MAX_LENGTH, MAX_LETTERS


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    str PyUnicode_New(Py_ssize_t size, Py_UCS4 highest)


cpdef enum:
    END_OF_ENTRY = 0xFF  # In a flat list, this follows the tile numbers of each word or leave.

cdef enum:
    WORD_BIT = 63  # This bit of a node's mask is set when a word ends there.
    ABSENT = 63  # A character outside the alphabet has this code, which no child has.


cdef inline uint64_t mask_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    cdef uint64_t mask
    memcpy(&mask, cells + node, 8)
    return mask


cdef inline uint64_t letters_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    """Return the set of letters for which a node has a child."""
    return mask_of(cells, node) & ~bit(WORD_BIT)


cdef inline bint is_word(const uint32_t* cells, uint32_t node) noexcept nogil:
    return cells[node + 1] >> 31


cdef inline const uint32_t* children_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    return cells + node + 2


cdef inline uint32_t child(const uint32_t* cells, uint32_t node, int letter) noexcept nogil:
    """Return the node that a letter leads to, or 0 if there is none."""
    cdef uint64_t letters = letters_of(cells, node)
    if not letters & bit(letter):
        return 0
    return children_of(cells, node)[popcount(letters & (bit(letter) - 1))]


# A depth-first walk over the words below a node, in order, that can pause after each.
cdef struct Walk:
    const uint32_t* cells  # These are the trie's cells.
    int start_depth, depth  # The walk began at `start_depth`, and is now at `depth`.
    bint is_unreported  # This is set until `next_word` has looked at the first node.
    uint8_t word[MAX_LENGTH + 1]  # These letters lead to the current node.
    uint32_t nodes[MAX_LENGTH + 1]  # The path has this node at each depth.
    uint64_t untried[MAX_LENGTH + 1]  # The walk has yet to follow these letters from each node.


cdef void start_walk(Walk* walk, const uint32_t* cells, uint32_t node, int depth) noexcept nogil
cdef int next_word(Walk* walk) noexcept nogil


cdef class Trie:
    cdef str letters  # This is the alphabet, in code point order.
    cdef bytes buffer  # This owns the memory of the cells.
    cdef const uint32_t* cells  # This points into `buffer`.
    cdef size_t cell_count  # The buffer has this many cells.
    cdef uint32_t root  # This node stands for the empty fragment. In an empty trie it is 0.
    cdef Py_ssize_t word_count  # The trie has this many words.
    cdef int letter_count  # The alphabet has this many letters.
    cdef Py_UCS4 alphabet[MAX_LETTERS]  # This repeats `letters` as a C array.
    cdef uint8_t ascii_codes[128]  # Each ASCII character, in either case, has its code here.
    # The first release stored ligatures, and the dot of a capital İ. This is set if the alphabet
    # has such a character.
    cdef bint has_old_spellings
    cdef bint has_sigma  # The alphabet has σ, which is written ς at the end of a word.
    # A large trie has this table, from the first three letters of a word to their node. It covers
    # the first 26 letters of the alphabet. In a small trie it is NULL.
    cdef uint32_t* shortcuts
    # `word_counts` makes this array, which is indexed like `cells`. A node's first cell has the
    # number of words at or below the node. A child's cell has how many of those come before the
    # words below that child. Read the pointer only in a critical section on the trie.
    cdef uint32_t* counts

    cdef int make_shortcuts(self) except -1 nogil
    cdef const uint32_t* word_counts(self) except NULL
    cdef int check(self) except -1 nogil
    cdef int code(self, Py_UCS4 character) noexcept
    cdef str as_stored(self, str text)
    cdef uint32_t find(self, str text) except? 0
    cdef uint32_t follow(self, str text) except? 0
    cdef uint32_t find_ascii(self, const uint8_t* text, size_t length) noexcept nogil
    cdef str spell_set(self, uint64_t letters)
    cdef str spell(self, const uint8_t* word, int length)
    cdef str spell_letters(self, const uint8_t* word, int length)
