# What the tiles that stay on a rack are worth. A table either lists whole leaves, or is additive:
# it lists small groups of tiles, and a leave is worth the sum over every group that it contains.
from libc.stdint cimport int32_t, uint32_t, uint64_t

from wordgames._core.movegen.subracks cimport Subrack, Subracks
from wordgames._core.movegen.wordmap cimport BLANK, letter_key


cdef struct LeaveEntry:
    uint64_t key  # 0 marks an empty slot, whose value is 0 too
    int32_t value
    uint32_t number  # its place in the list that the table was made from, from 1


cdef struct LeaveTableData:
    LeaveEntry* entries
    size_t mask
    int longest
    bint is_additive


cdef inline const LeaveEntry* find_leave(const LeaveTableData* values, uint64_t key) noexcept nogil:
    cdef size_t slot = key >> 20 & values.mask
    while values.entries[slot].key and values.entries[slot].key != key:
        slot = (slot + 1) & values.mask
    return &values.entries[slot]


cdef inline uint64_t leave_key(const Subrack* subrack) noexcept nogil:
    return subrack.key + subrack.blanks * letter_key(BLANK)


cdef void set_leave_values(const LeaveTableData* values, Subracks* subracks) noexcept nogil


cdef class LeaveTable:
    cdef LeaveTableData values
    cdef readonly size_t count
