"""Build tables of leave values, and look up every leave of a rack at once.

A leave value says what the tiles that stay on a rack are worth. The table is a hash table with
linear probing, whose key is the sum of `letter_key` over the tiles.
"""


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


cdef inline size_t first_slot(const LeaveTableData* table, uint64_t key) noexcept nogil:
    """Return the slot at which the search for a key starts."""
    return (key >> 20) & table.mask


cdef inline const LeaveEntry* find_leave(const LeaveTableData* table, uint64_t key) noexcept nogil:
    """Return the entry with this key, or else the empty slot where it would go."""
    cdef size_t slot = first_slot(table, key)
    while table.entries[slot].key and table.entries[slot].key != key:
        slot = (slot + 1) & table.mask
    return &table.entries[slot]


cdef inline uint64_t leave_key(const Subracks* subracks, size_t index) noexcept nogil:
    """Return a subrack's key in a leave table. Unlike its own key, this one counts its blanks."""
    return subracks.fields.keys[index] + subracks.blanks[index] * letter_key(BLANK)


cdef enum:
    VECTOR_LENGTH = 4  # This many 32-bit values fill a 128-bit vector register.


@cython.final
cdef class LeaveTable:
    """A table of leave values. It never changes, so threads can share it.

    *leaves* holds the tiles of each leave with `END_OF_ENTRY` after them, and *values* holds the
    value of each in points. A leave that is empty or longer than any rack is counted but not kept.
    """

    cdef LeaveTableData data
    cdef readonly size_t count  # The table was made from this many leaves.

    def __cinit__(self, leaves, values, *, bint is_additive, bint is_partial=False):
        cdef HeldArray held_leaves = hold_array(leaves, "B", is_writable=False)
        cdef HeldArray held_values = hold_array(values, "f", is_writable=False)
        cdef const uint8_t* tiles = <uint8_t*>held_leaves.view.buf
        cdef const float* points = <float*>held_values.view.buf
        cdef size_t count = held_values.count, slots = 64, i
        cdef uint64_t key = 0
        cdef int length = 0
        cdef LeaveEntry* entry
        while slots < 3 * count:  # The table is at most a third full, which keeps probes short.
            slots *= 2
        self.data.entries = <LeaveEntry*>allocate_zeroed(slots, sizeof(LeaveEntry))
        self.data.mask = slots - 1
        self.data.kind = ADDITIVE if is_additive else PARTIAL if is_partial else WHOLE
        for i in range(held_leaves.count):
            if tiles[i] != END_OF_ENTRY:
                key += letter_key(tiles[i])
                length += 1
                continue
            # The comparison is negated so that it also refuses NaN.
            if self.count == count or not abs(points[self.count]) <= MAX_LEAVE_POINTS:
                raise ValueError
            if 0 < length <= MAX_RACK:
                entry = <LeaveEntry*>find_leave(&self.data, key)
                entry.key, entry.number = key, self.count + 1
                entry.value = <int32_t>(points[self.count] * EQUITY_PER_POINT)
                self.data.longest = max(self.data.longest, length)
            self.count += 1
            key = length = 0

    def __dealloc__(self):
        free(self.data.entries)

    def get(self, bytes tiles not None):
        """Return the value that is listed for exactly these tiles, in points, or else 0."""
        return find_leave(&self.data, key_of(tiles)).value / <double>EQUITY_PER_POINT

    def __contains__(self, bytes tiles not None):
        return find_leave(&self.data, key_of(tiles)).key != 0

    def values_of(self, PlayList moves not None):
        """Return the value of each play's leave, in points, as a bytearray of doubles."""
        cdef size_t count = moves.plays.count, i
        buffer = bytearray(count * sizeof(double))
        cdef double* values = <double*><char*>buffer
        cdef Generator generator = borrow_generator()
        generator.set_rack(&moves.grid.rulebook.rules, &moves.rack)
        set_leave_values(&self.data, generator.subracks)
        for i in range(count):
            values[i] = leave_after(generator.subracks, moves.plays.items[i].subrack)
            values[i] /= <double>EQUITY_PER_POINT
        return_generator(generator)
        return buffer


cdef uint64_t key_of(bytes tiles):
    cdef uint64_t key = 0
    for tile in tiles:
        key += letter_key(tile)
    return key


cdef void set_leave_values(const LeaveTableData* table, Subracks* subracks) noexcept nogil:
    """Fill `subracks.leaves`, which must be all zeros, with the value of keeping each subrack."""
    cdef int longest = min(table.longest, subracks.rack.size), size, index
    for size in range(1, longest + 1):
        for index in range(first_index(subracks, size), end_index(subracks, size)):
            prefetch(&table.entries[first_slot(table, leave_key(subracks, index))])
    for size in range(1, longest + 1):
        for index in range(first_index(subracks, size), end_index(subracks, size)):
            subracks.leaves[subracks.numbers[index]] = find_leave(
                table, leave_key(subracks, index)
            ).value
    if table.kind == ADDITIVE:
        add_up_groups(subracks.leaves, subracks.count, &subracks.rack)
    elif table.kind == PARTIAL:
        split_unlisted(table, subracks)


cdef void split_unlisted(const LeaveTableData* table, Subracks* subracks) noexcept nogil:
    """Give each unlisted subrack the value of its best listed part, plus that of the rest.

    The best part of such a subrack is also the best part of a subrack with one tile fewer. Those
    have lower numbers, and so does the rest, so one pass in order of number finds every value.
    """
    cdef const Rack* rack = &subracks.rack
    cdef uint16_t best_parts[MAX_SUBRACKS]  # A subrack with no listed part has 0, the empty one.
    cdef uint8_t sizes[MAX_SUBRACKS]  # This is indexed by number too.
    cdef size_t number, best, stride
    cdef int at, copies, size, index
    for size in range(rack.size + 1):
        for index in range(first_index(subracks, size), end_index(subracks, size)):
            number = subracks.numbers[index]
            sizes[number], best_parts[number] = size, 0
            if 0 < size <= table.longest and find_leave(table, leave_key(subracks, index)).key:
                best_parts[number] = number
    for number in range(1, <size_t>subracks.count):
        if best_parts[number]:
            continue
        best, stride, at = 0, 1, 0
        while at < rack.size:
            copies = copies_from(rack, at)
            if number // stride % (copies + 1):
                best = better_part(subracks, sizes, best, best_parts[number - stride])
            stride *= copies + 1
            at += copies
        if best:
            best_parts[number] = <uint16_t>best
            subracks.leaves[number] = subracks.leaves[best] + subracks.leaves[number - best]


cdef inline size_t better_part(
    const Subracks* subracks, const uint8_t* sizes, size_t one, size_t other
) noexcept nogil:
    """Return the subrack with more tiles, or else the higher value, or else the higher number."""
    if sizes[one] != sizes[other]:
        return one if sizes[one] > sizes[other] else other
    if subracks.leaves[one] != subracks.leaves[other]:
        return one if subracks.leaves[one] > subracks.leaves[other] else other
    return max(one, other)


cdef inline int copies_from(const Rack* rack, int at) noexcept nogil:
    """Return the length of the run of equal tiles that starts at this place on the rack."""
    cdef int copies = 1
    while at + copies < rack.size and rack.tiles[at + copies] == rack.tiles[at]:
        copies += 1
    return copies


cdef inline void add_up_groups(int32_t* leaves, size_t count, const Rack* rack) noexcept nogil:
    """Replace the value of each subrack with the sum over all the groups that it contains.

    This is a sum over subsets (a zeta transform), done for one kind of tile at a time. A subrack's
    number has a digit for each kind, whose place value is `stride`. A group counts once for each
    way to pick it: a leave with two Es contains the group E twice. The repeated passes build up
    those binomial coefficients, as in Pascal's triangle.
    """
    cdef size_t stride = 1
    cdef int at = 0, copies, lowest, digit
    while at < rack.size:
        copies = copies_from(rack, at)
        for lowest in range(copies):
            for digit in range(copies, lowest, -1):
                # Each subrack with `digit` copies gains the value of the one with a copy fewer.
                add_to_next(leaves + (digit - 1) * stride, count, stride, stride * (copies + 1))
        stride *= copies + 1
        at += copies


cdef inline void add_to_next(
    int32_t* leaves, size_t count, size_t stride, size_t period
) noexcept nogil:
    """In each block of `period` values, add the first `stride` values to the next `stride`."""
    cdef size_t block, i
    # A stride that is too short to vectorize makes a poor inner loop, so the loops are swapped.
    if stride < VECTOR_LENGTH:
        for i in range(stride):
            block = i
            while block < count:
                leaves[block + stride] += leaves[block]
                block += period
        return
    block = 0
    while block < count:
        for i in range(block, block + stride):
            leaves[i + stride] += leaves[i]
        block += period
