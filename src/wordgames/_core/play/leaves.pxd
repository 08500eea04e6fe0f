# A table of leave values, which say what the tiles that stay on a rack are worth.
#
# It is a hash table with linear probing, whose key is the sum of `letter_key` over the tiles.
from libc.stdint cimport int32_t, uint32_t, uint64_t

from wordgames._core.movegen.subracks cimport Subrack, Subracks
from wordgames._core.movegen.wordmap cimport BLANK, letter_key


cdef enum LeaveKind:
    WHOLE  # A leave is worth its own entry, or 0 if it has none.
    ADDITIVE  # A leave is worth the sum of the entries of all the groups of tiles that it contains.
    PARTIAL  # A leave is worth its own entry. If it has none, it is split into parts that do.


cdef struct LeaveEntry:
    uint64_t key  # A key of 0 marks an empty slot, whose other fields are 0 too.
    int32_t value  # This is in units of equity.
    uint32_t number  # This is the entry's place, from 1, in the list that the table was made from.


cdef struct LeaveTableData:
    LeaveEntry* entries  # The number of these slots is a power of two.
    size_t mask  # This is the number of slots less 1.
    int longest  # No entry has more tiles than this.
    LeaveKind kind


cdef inline const LeaveEntry* find_leave(const LeaveTableData* table, uint64_t key) noexcept nogil:
    """Return the entry with this key, or else the empty slot where it would go."""
    cdef size_t slot = (key >> 20) & table.mask
    while table.entries[slot].key and table.entries[slot].key != key:
        slot = (slot + 1) & table.mask
    return &table.entries[slot]


cdef inline uint64_t leave_key(const Subrack* subrack) noexcept nogil:
    """Return a subrack's key in a leave table. Unlike its own key, this one counts its blanks."""
    return subrack.key + subrack.blanks * letter_key(BLANK)


cdef void set_leave_values(const LeaveTableData* table, Subracks* subracks) noexcept nogil


cdef class LeaveTable:
    cdef LeaveTableData data
    cdef readonly size_t count  # The table was made from this many leaves.
