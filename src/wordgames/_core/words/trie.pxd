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


cdef enum:
    WORD_BIT = 63
    ABSENT = 63  # the code of a character outside the alphabet


cdef inline uint64_t mask_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    cdef uint64_t mask
    memcpy(&mask, cells + node, 8)
    return mask


cdef inline uint64_t letters_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    return mask_of(cells, node) & ~bit(WORD_BIT)


cdef inline bint is_word(const uint32_t* cells, uint32_t node) noexcept nogil:
    return cells[node + 1] >> 31


cdef inline const uint32_t* children_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    return cells + node + 2


cdef inline uint32_t child(const uint32_t* cells, uint32_t node, int letter) noexcept nogil:
    cdef uint64_t letters = letters_of(cells, node)
    if not letters & bit(letter):
        return 0
    return children_of(cells, node)[popcount(letters & (bit(letter) - 1))]


# A depth-first walk over the words below a node, in order, that can pause after each.
cdef struct Walk:
    const uint32_t* cells
    int start_depth  # the depth at which the walk began
    int depth
    bint is_unreported  # the node at `depth` has not been reported yet
    uint8_t word[MAX_LENGTH + 1]
    uint32_t nodes[MAX_LENGTH + 1]
    uint64_t untried[MAX_LENGTH + 1]


cpdef str caseless(str text)
cpdef str canonical(str text)
cpdef str as_listed(str word)
cdef void start_walk(Walk* walk, const uint32_t* cells, uint32_t node, int depth) noexcept nogil
cdef int next_word(Walk* walk) noexcept nogil


cdef class Trie:
    cdef str letters  # the alphabet, in code point order
    cdef bytes buffer
    cdef const uint32_t* cells
    cdef size_t cell_count
    cdef uint32_t root
    cdef Py_ssize_t word_count
    cdef int letter_count
    cdef Py_UCS4 alphabet[MAX_LETTERS]
    cdef uint8_t ascii_codes[128]  # both cases
    cdef bint has_old_spellings  # version 0.1.0 kept ligatures, and the dot of a capital İ
    cdef bint has_sigma
    cdef uint32_t* shortcuts  # in a large trie, the node after each three of the first 26 letters
    # Counts of words, cell for cell, made on first use. At a node: all that lie below it. At a
    # child's cell: those of them that come before that child's.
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
