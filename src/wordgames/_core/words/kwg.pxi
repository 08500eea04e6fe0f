"""List the entries of a KWG graph, the word graph of wolges and MAGPIE, after checking it.

A node has a tile in bits 31-24, "accepts" in bit 23, "last sibling" in bit 22, and below them the
index of its first child. The child of node 0 begins the forward graph, and that of node 1 may begin
a GADDAG. Nodes that neither leads to mean nothing, and some writers leave them empty.
"""


cdef enum:
    ACCEPTS = 0x800000
    LAST = 0x400000
    ARC = 0x3FFFFF


# What lies below a list of siblings.
cdef struct Totals:
    uint64_t entries, size
    int height  # 0 until it is known, and -1 while it is being measured


@cython.final
@cython.internal
cdef class Graph:
    cdef const uint32_t* nodes
    cdef uint8_t* reached
    cdef uint32_t* unchecked  # This is a stack, on which no node is put twice.
    cdef size_t unchecked_count
    cdef Totals* totals
    cdef uint64_t limit, written
    cdef uint8_t path[MAX_LENGTH]
    cdef uint8_t* out

    def __dealloc__(self):
        free(self.reached)
        free(self.unchecked)
        free(self.totals)

    cdef inline void reach(self, uint32_t i) noexcept nogil:
        if not self.reached[i]:
            self.reached[i] = True
            self.unchecked[self.unchecked_count] = i
            self.unchecked_count += 1

    cdef int check(self, uint32_t count) except -1 nogil:
        """Check each node that is reached. The GADDAG is not read, but shows a file cut short."""
        cdef uint32_t i, node
        self.reached = <uint8_t*>allocate_zeroed(count, 1)
        self.unchecked = <uint32_t*>allocate_zeroed(count, 4)
        if count > 1 and self.nodes[1] & ~<uint32_t>ARC == LAST:
            self.reach(1)
        self.reach(0)
        while self.unchecked_count:
            self.unchecked_count -= 1
            i = self.unchecked[self.unchecked_count]
            node = self.nodes[i]
            if node & ARC >= count:
                raise Damaged("arc", i)
            if node >> 24 > 63:
                raise Damaged("tile", i)
            if not node & LAST:
                if i + 1 == count or self.nodes[i + 1] >> 24 <= node >> 24:
                    raise Damaged("siblings", i)
                self.reach(i + 1)
            self.reach(node & ARC)
        return 0

    cdef int measure(self, uint32_t first, int depth) except -1 nogil:
        cdef Totals* known = &self.totals[first]
        cdef Totals total = Totals(0, 0, 1), child_totals
        cdef uint32_t i = first, node
        if known.height < 0:
            raise Damaged("cycle", first)
        if depth + max(known.height, 1) > MAX_LENGTH:
            raise Damaged("depth", first)
        if known.height:
            return 0
        known.height = -1
        while True:
            node = self.nodes[i]
            if node & ACCEPTS:
                total.entries += 1
                total.size += 2
            if node & ARC:
                self.measure(node & ARC, depth + 1)
                child_totals = self.totals[node & ARC]
                total.entries += child_totals.entries
                total.size += child_totals.size + child_totals.entries
                total.height = max(total.height, child_totals.height + 1)
            elif not node & ACCEPTS:
                raise Damaged("dead end", i)
            if total.size > self.limit:
                raise Overflow("paths")
            if node & LAST:
                known[0] = total
                return 0
            i += 1

    cdef int write(self, uint32_t i, int depth) except -1 nogil:
        while True:
            self.path[depth] = self.nodes[i] >> 24
            if self.nodes[i] & ACCEPTS:
                memcpy(self.out, self.path, depth + 1)
                self.out[depth + 1] = END_OF_ENTRY
                self.out += depth + 2
                self.written += 1
                check_signals_rarely(self.written)
            if self.nodes[i] & ARC:
                self.write(self.nodes[i] & ARC, depth + 1)
            if self.nodes[i] & LAST:
                return 0
            i += 1


def kwg_entries(bytes nodes not None, size_t limit):
    """Return the tile numbers of each entry, in order, with `END_OF_ENTRY` after each."""
    cdef Graph graph = Graph()
    cdef size_t count = len(nodes) // 4
    if not 0 < count <= ARC + 64 or len(nodes) % 4:
        raise Damaged("size", count)
    graph.nodes = <const uint32_t*><const char*>nodes
    graph.limit = limit
    graph.totals = <Totals*>allocate_zeroed(count, sizeof(Totals))
    cdef uint32_t root = graph.nodes[0] & ARC
    with nogil:
        graph.check(count)
        if root:
            graph.measure(root, 0)
    out = bytearray(graph.totals[root].size)
    graph.out = <uint8_t*><char*>out
    if root:
        with nogil:
            graph.write(root, 0)
    return out
