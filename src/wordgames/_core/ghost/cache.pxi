"""The cache of the values of nodes. Threads read and fill it at once, and none ever waits.

A record is written in full before its number is stored where others look for it. After that it
never changes or moves, so a reader needs no lock. Two threads may work out the same record, and
one may then displace the other's. That wastes a little work, but every record that is found is
right.
"""


# A record is this header, and then the value. A node of the trie can be reached with different
# numbers of letters missing from the minimum length, and has a record for each.
cdef struct RecordHeader:
    uint32_t next  # This is the number of the node's next record, or 0.
    int missing_letters


# The records lie in blocks that double in size. Block b holds the numbers from 2**b up to the next
# power of two. The numbers start at FIRST_RECORD, so that there are no tiny blocks.
cdef enum:
    FIRST_RECORD = 64
    BLOCKS = 32


@cython.final
@cython.internal
cdef class NodeCache:
    """Maps a node and its number of missing letters to a value of a fixed size."""

    # The index is node // 2, since a node takes two cells or more.
    cdef uint32_t* first_record
    cdef void* blocks[BLOCKS]
    cdef uint64_t record_count
    cdef size_t slot_count, value_size, record_size

    def __cinit__(self, size_t cell_count, size_t value_size):
        self.slot_count = cell_count // 2
        self.value_size = value_size
        self.record_size = sizeof(RecordHeader) + value_size
        self.first_record = <uint32_t*>allocate_zeroed(self.slot_count, 4)

    def __dealloc__(self):
        cdef int block
        free(self.first_record)
        for block in range(BLOCKS):
            free(self.blocks[block])

    cdef size_t bytes_used(self) noexcept:
        return 4 * self.slot_count + atomic_load(&self.record_count) * self.record_size

    cdef inline RecordHeader* record_at(self, uint32_t number) noexcept nogil:
        cdef int block = highest_bit(number)
        cdef char* records = <char*>load_pointer(&self.blocks[block])
        return <RecordHeader*>(records + (number - bit(block)) * self.record_size)

    cdef inline const void* find(self, uint32_t node, int missing_letters) noexcept nogil:
        """Return the value of a node, or NULL if it is not in the cache."""
        cdef uint32_t number = load_acquire(&self.first_record[node // 2])
        cdef RecordHeader* record
        while number:
            record = self.record_at(number)
            if record.missing_letters == missing_letters:
                return record + 1
            number = record.next
        return NULL

    cdef inline int store(
        self, uint32_t node, int missing_letters, const void* value
    ) except -1 nogil:
        if self.find(node, missing_letters) != NULL:
            return 0  # Another thread was quicker.
        cdef uint64_t number = FIRST_RECORD - 1 + increment(&self.record_count)
        if number > UINT32_MAX:
            out_of_memory()
        if load_pointer(&self.blocks[highest_bit(number)]) == NULL:
            self.add_block(highest_bit(number))
        cdef RecordHeader* record = self.record_at(number)
        record[0] = RecordHeader(load_acquire(&self.first_record[node // 2]), missing_letters)
        memcpy(record + 1, value, self.value_size)
        store_release(&self.first_record[node // 2], number)
        return 0

    cdef int add_block(self, int block) except -1 nogil:
        cdef void* records = malloc(bit(block) * self.record_size)
        if records == NULL:
            out_of_memory()
        if not set_if_null(&self.blocks[block], records):
            free(records)
        return 0
