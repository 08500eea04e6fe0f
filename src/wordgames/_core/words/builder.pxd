# A builder gathers words in any order, then sorts them and freezes them into a trie's cells.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordgames._core.support.limits cimport MAX_LENGTH, MAX_LETTERS


cdef enum:
    DIRECT_CODES = 0x800  # Latin, Greek, Cyrillic, Hebrew and Arabic letters get a direct table


# The nodes along the latest word. One is frozen when the sorted words have moved past it.
cdef struct OpenPath:
    uint64_t masks[MAX_LENGTH + 1]
    int widths[MAX_LENGTH + 1]
    uint32_t children[MAX_LENGTH + 1][MAX_LETTERS]


cdef class Builder:
    # Letters are numbered from 1 as they are first seen, and each word ends with a 0.
    cdef list letters
    cdef uint8_t direct_codes[DIRECT_CODES]
    # This gives each letter number's place in the alphabet, which also counts from 1.
    cdef uint8_t ranks[MAX_LETTERS + 1]
    cdef uint8_t* text
    cdef size_t text_size, text_capacity
    cdef uint32_t* starts  # This says where each word begins in `text`.
    cdef size_t word_count, starts_capacity

    cdef OpenPath* path
    cdef uint32_t* cells
    cdef size_t cell_count, cells_capacity
    # This is a hash set of the nodes so far. Each entry is half of the hash, and then the node.
    cdef uint64_t* node_set
    cdef size_t node_count, slot_count

    cdef int reserve_word(self, size_t length) except -1
    cdef inline bint add_known(self, int kind, void* data, size_t start, size_t end) except -1
    cdef int sort(
        self, uint32_t* starts, uint32_t* spare, size_t count, int depth, uint32_t* ends
    ) except -1 nogil
    cdef bint build_cells(self) except -1 nogil
    cdef inline int store_node(self, int depth) except -1 nogil
    cdef int grow_node_set(self) except -1 nogil
