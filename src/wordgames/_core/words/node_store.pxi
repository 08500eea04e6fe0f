"""The cells of a trie that is being built, in which equal nodes are stored once."""


@cython.final
@cython.internal
cdef class NodeStore:
    """Takes nodes, each after its children. Call `clear` before the first."""

    cdef uint32_t* cells
    cdef size_t cell_count, cells_capacity
    # This is a hash set of the nodes so far. Each entry is half of the hash, and then the node.
    cdef uint64_t* node_set
    cdef size_t node_count, slot_count

    def __dealloc__(self):
        free(self.cells)
        free(self.node_set)

    cdef int clear(self) except -1 nogil:
        """Leave only node 0, which stands for no node."""
        if not self.slot_count:
            self.grow_node_set()
        self.cells = <uint32_t*>with_capacity(self.cells, &self.cells_capacity, 2, 4)
        self.cells[0] = self.cells[1] = 0
        self.cell_count = 2
        memset(self.node_set, 0, 8 * self.slot_count)
        self.node_count = 0
        return 0

    cdef bytes packed(self):
        return (<char*>self.cells)[:4 * self.cell_count]

    cdef inline uint32_t store(
        self, uint64_t head, const uint32_t* body, size_t size
    ) except 0 nogil:
        """Return the node with these cells, which is stored unless its equal already is."""
        cdef uint64_t digest = head * 0x9E3779B97F4A7C15ULL
        cdef size_t i
        cdef uint32_t node
        for i in range(size):
            digest = ((digest >> 29) ^ digest ^ body[i]) * 0x9E3779B97F4A7C15ULL
        digest >>= 32
        cdef size_t slot = digest * self.slot_count >> 32
        while self.node_set[slot]:
            node = <uint32_t>self.node_set[slot]
            if self.node_set[slot] >> 32 == digest:
                if same_node(self.cells + node, head, body, size):
                    break
            slot = (slot + 1) & (self.slot_count - 1)
        else:
            if self.cell_count + 2 + size > UINT32_MAX:
                raise Overflow("words")
            node = self.cell_count
            self.cell_count += 2 + size
            self.cells = <uint32_t*>with_capacity(
                self.cells, &self.cells_capacity, self.cell_count, sizeof(uint32_t)
            )
            memcpy(self.cells + node, &head, 8)
            memcpy(self.cells + node + 2, body, 4 * size)
            self.node_set[slot] = digest << 32 | node
            self.node_count += 1
            if 2 * self.node_count > self.slot_count:
                self.grow_node_set()
        return node

    cdef int grow_node_set(self) except -1 nogil:
        cdef size_t capacity = max(2 * self.slot_count, <size_t>256), i, slot
        cdef uint64_t* wider = <uint64_t*>allocate_zeroed(capacity, 8)
        for i in range(self.slot_count):
            if self.node_set[i]:
                slot = (self.node_set[i] >> 32) * capacity >> 32
                while wider[slot]:
                    slot = (slot + 1) & (capacity - 1)
                wider[slot] = self.node_set[i]
        free(self.node_set)
        self.node_set = wider
        self.slot_count = capacity
        return 0


cdef inline bint same_node(
    const uint32_t* stored, uint64_t head, const uint32_t* body, size_t size
) noexcept nogil:
    cdef size_t i
    if stored[0] != <uint32_t>head or stored[1] != head >> 32:
        return False
    for i in range(size):
        if stored[2 + i] != body[i]:
            return False
    return True
