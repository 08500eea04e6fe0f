# The layout of the trie, which the Ghost and Scrabble extensions read too.
#
# A trie is one read-only array of 32-bit cells, and a node is the index of its first cell. A trie
# whose alphabet has at most MAX_LETTERS letters is narrow, and any other is wide:
#
#     narrow:  [mask, low half] [mask, high half] [child] [child] ...
#     wide:    [child count]    [flags]           [child] [child] ... [letter] [letter] ...
#
# Children are in letter order. In a narrow node, bit i of the mask is set when letter i has a
# child, so a popcount finds it. In a wide node, a binary search of the letters does. In both, the
# top bit of the second cell is set when a word ends there.
#
# Equal subtrees are stored once. Every child comes before its parent, which rules out cycles, and
# the root is last. Node 0 is two cells of zeros and stands for "no such prefix": a walk may step on
# from it without a check.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from wordgames._core.support.bits cimport bit, lowest_bit, popcount
from wordgames._core.support.limits cimport MAX_LENGTH, MAX_LETTERS


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    str PyUnicode_New(Py_ssize_t size, Py_UCS4 highest)


cpdef enum:
    END_OF_ENTRY = 0xFF  # In a flat list, this follows the tile numbers of each word or leave.

cdef enum:
    WORD_BIT = 63  # This bit of a node's mask is set when a word ends there.

ctypedef uint32_t Letter  # This is a letter's code: its index in the alphabet.


# A trie's cells and their layout. The functions that take this serve both layouts.
cdef struct Nodes:
    const uint32_t* cells
    bint is_wide


cdef inline bint is_word(const uint32_t* cells, uint32_t node) noexcept nogil:
    """Return whether a word ends at a node of either layout."""
    return cells[node + 1] >> 31


cdef inline const uint32_t* children_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    """Return the children of a node of either layout."""
    return cells + node + 2


cdef inline uint64_t mask_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    """Return a node's first two cells, which in a narrow trie are its mask."""
    cdef uint64_t mask
    memcpy(&mask, cells + node, 8)
    return mask


cdef inline uint64_t letters_of(const uint32_t* cells, uint32_t node) noexcept nogil:
    """Return the set of letters for which a narrow node has a child."""
    return mask_of(cells, node) & ~bit(WORD_BIT)


cdef inline uint32_t narrow_child(
    const uint32_t* cells, uint32_t node, Letter letter
) noexcept nogil:
    """Do as `child` does, in a narrow trie."""
    cdef uint64_t letters = letters_of(cells, node)
    if not letters & bit(letter):
        return 0
    return children_of(cells, node)[popcount(letters & (bit(letter) - 1))]


cdef inline int last_at_most(const uint32_t* values, uint32_t count, uint32_t value) noexcept nogil:
    """Return the index of the last item of a sorted array that is not above a value, or else 0."""
    cdef uint32_t first = 0, half
    # The comparison is unpredictable, so it is written to become a conditional move.
    while count > 1:
        half = count // 2
        first += half if values[first + half] <= value else 0
        count -= half
    return first


cdef inline int sorted_index(const uint32_t* values, uint32_t count, uint32_t value) noexcept nogil:
    """Return the index of a value in a sorted array, or -1."""
    cdef int index = last_at_most(values, count, value)
    return index if count and values[index] == value else -1


cdef inline int child_count(Nodes nodes, uint32_t node) noexcept nogil:
    if nodes.is_wide:
        return nodes.cells[node]
    return popcount(letters_of(nodes.cells, node))


cdef inline size_t node_after(Nodes nodes, size_t node) noexcept nogil:
    """Return the node that is stored next, or the number of cells if this one is the last."""
    return node + 2 + (<size_t>child_count(nodes, node) << nodes.is_wide)


cdef inline int child_index(Nodes nodes, uint32_t node, Letter letter) noexcept nogil:
    """Return which of a node's children a letter leads to, or -1."""
    cdef uint32_t count
    cdef uint64_t letters
    if nodes.is_wide:
        count = nodes.cells[node]
        return sorted_index(children_of(nodes.cells, node) + count, count, letter)
    letters = letters_of(nodes.cells, node)
    return popcount(letters & (bit(letter) - 1)) if letters & bit(letter) else -1


cdef inline uint32_t child(Nodes nodes, uint32_t node, Letter letter) noexcept nogil:
    """Return the node that a letter leads to, or 0 if there is none."""
    if not nodes.is_wide:
        return narrow_child(nodes.cells, node, letter)
    cdef int index = child_index(nodes, node, letter)
    return 0 if index < 0 else children_of(nodes.cells, node)[index]


# An iterator over a node's children, in letter order:
#
#     edges = edges_of(nodes, node)
#     while next_edge(&edges):
#         visit(edges.letter, edges.child)
cdef struct Edges:
    Letter letter  # This letter leads to the current child.
    uint32_t child
    # This is the set of letters still to come, or in a wide node their number. 0 ends the loop.
    uint64_t remaining
    const uint32_t* next_child
    uint32_t letter_offset  # A wide node has each letter this far after its child. Otherwise 0.


cdef inline Edges edges_of(Nodes nodes, uint32_t node) noexcept nogil:
    cdef Edges edges
    edges.letter = edges.child = 0
    # A wide node has no flag but the word bit, so this leaves its child count.
    edges.remaining = letters_of(nodes.cells, node)
    edges.next_child = children_of(nodes.cells, node)
    edges.letter_offset = <uint32_t>edges.remaining if nodes.is_wide else 0
    return edges


cdef inline bint next_edge(Edges* edges) noexcept nogil:
    """Move on to the next child, and return whether there is one."""
    if not edges.remaining:
        return False
    if edges.letter_offset:
        edges.letter = edges.next_child[edges.letter_offset]
        edges.remaining -= 1
    else:
        edges.letter = lowest_bit(edges.remaining)
        edges.remaining &= edges.remaining - 1
    edges.child = edges.next_child[0]
    edges.next_child += 1
    return True


# A depth-first walk over the words below a node, in order, that can pause after each.
cdef struct Walk:
    Nodes nodes
    int start_depth, depth  # The walk began at `start_depth`, and is now at `depth`.
    bint starts_at_word  # This is cleared once `next_word` has reported that word.
    Letter word[MAX_LENGTH + 1]  # These letters lead to the current node.
    Edges untried[MAX_LENGTH + 1]  # The walk has yet to follow these from the node at each depth.


cdef void start_walk(Walk* walk, Nodes nodes, uint32_t node, int depth) noexcept nogil
cdef int next_word(Walk* walk) noexcept nogil


cdef class Trie:
    cdef str letters  # This is the alphabet, in code point order.
    cdef bytes buffer  # This owns the memory of the cells.
    cdef const uint32_t* cells  # This points into `buffer`.
    cdef Nodes nodes  # This has `cells` again, with their layout.
    cdef size_t cell_count  # The buffer has this many cells.
    cdef uint32_t root  # This node stands for the empty fragment. In an empty trie it is 0.
    cdef Py_ssize_t word_count  # The trie has this many words.
    cdef int letter_count  # The alphabet has this many letters.
    cdef Py_UCS4* alphabet  # This repeats `letters` as a C array.
    # A character outside the alphabet has this code, which no child has. No code is higher, so a
    # table by letter has `absent + 1` entries.
    cdef Letter absent
    # Each ASCII character, in either case, has its code here. These codes are the lowest, so they
    # fit in a byte. Where `absent` does not, ABSENT_ASCII stands for it.
    cdef uint8_t ascii_codes[128]
    # The first release stored ligatures, and the dot of a capital İ. This is set if the alphabet
    # has such a character.
    cdef bint has_old_spellings
    cdef bint has_sigma  # The alphabet has σ, which is written ς at the end of a word.
    # A large narrow trie has this table, from the first three letters of a word to their node. It
    # covers the first 26 letters of the alphabet. In any other trie it is NULL.
    cdef uint32_t* shortcuts
    # `word_counts` makes this array, which is indexed like `cells`. A node's first cell has the
    # number of words at or below the node. A child's cell has how many of those come before the
    # words below that child. Read the pointer only in a critical section on the trie.
    cdef uint32_t* counts

    cdef int make_shortcuts(self) except -1 nogil
    cdef const uint32_t* word_counts(self) except NULL
    cdef int check(self) except -1 nogil
    cdef bint has_valid_letters(self, size_t node) noexcept nogil
    cdef Letter code(self, Py_UCS4 character) noexcept
    cdef str as_stored(self, str text)
    cdef uint32_t find(self, str text) except? 0
    cdef uint32_t follow(self, str text) except? 0
    cdef uint32_t follow_from(self, uint32_t node, str text) except? 0
    cdef uint32_t find_ascii(self, const uint8_t* text, size_t length) noexcept nogil
    cdef str spell(self, const Letter* word, int length)
    cdef str spell_letters(self, const Letter* word, int length)
