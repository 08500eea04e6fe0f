"""Build tables of leave values, and look up every leave of a rack at once."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.plays cimport PlayList
from wordgames._core.movegen.subracks cimport EQUITY_PER_POINT, Rack, groups_of
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, leave_after
from wordgames._core.support.bits cimport prefetch
from wordgames._core.support.limits cimport MAX_LEAVE_POINTS, MAX_RACK
from wordgames._core.support.runtime cimport allocate_zeroed
from wordgames._core.words.kwg cimport END_OF_ENTRY


cdef enum:
    VECTOR_LENGTH = 4  # This many 32-bit values fill a 128-bit vector register.


@cython.final
cdef class LeaveTable:
    """A table of leave values. It never changes, so threads can share it.

    *leaves* holds the tiles of each leave with `END_OF_ENTRY` after them, and *values* holds the
    value of each in points. A leave that is empty or longer than any rack is counted but not kept.
    """

    def __cinit__(self, const uint8_t[::1] leaves not None, const float[::1] values not None, *,
                  bint is_additive, bint is_partial=False):
        cdef size_t count = len(values), slots = 64, i
        cdef uint64_t key = 0
        cdef int length = 0
        cdef LeaveEntry* entry
        while slots < 3 * count:  # The table is at most a third full, which keeps probes short.
            slots *= 2
        self.data.entries = <LeaveEntry*>allocate_zeroed(slots, sizeof(LeaveEntry))
        self.data.mask = slots - 1
        self.data.kind = ADDITIVE if is_additive else PARTIAL if is_partial else WHOLE
        for i in range(<size_t>len(leaves)):
            if leaves[i] != END_OF_ENTRY:
                key += letter_key(leaves[i])
                length += 1
                continue
            # The comparison is negated so that it also refuses NaN.
            if self.count == count or not abs(values[self.count]) <= MAX_LEAVE_POINTS:
                raise ValueError
            if 0 < length <= MAX_RACK:
                entry = <LeaveEntry*>find_leave(&self.data, key)
                entry.key, entry.number = key, self.count + 1
                entry.value = <int32_t>(values[self.count] * EQUITY_PER_POINT)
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
    cdef uint64_t* keys = subracks.leave_keys
    # `subracks.numbers` is in order of size, so those short enough to be in the table come first.
    cdef size_t short_count = groups_of(subracks, table.longest + 1)[0], i
    for i in range(1, short_count):
        keys[i] = leave_key(&subracks.by_number[subracks.numbers[i]])
        prefetch(&table.entries[(keys[i] >> 20) & table.mask])
    for i in range(1, short_count):
        subracks.leaves[subracks.numbers[i]] = find_leave(table, keys[i]).value
    if table.kind == ADDITIVE:
        add_up_groups(subracks.leaves, subracks.count, &subracks.rack)
    elif table.kind == PARTIAL:
        split_unlisted(table, subracks, short_count)


cdef void split_unlisted(
    const LeaveTableData* table, Subracks* subracks, size_t short_count
) noexcept nogil:
    """Give each unlisted subrack the value of its best listed part, plus that of the rest.

    The best part of such a subrack is also the best part of a subrack with one tile fewer. Those
    have lower numbers, and so does the rest, so one pass in order of number finds every value.
    """
    cdef const Rack* rack = &subracks.rack
    cdef uint16_t best_parts[MAX_SUBRACKS]  # A subrack with no listed part has 0, the empty one.
    cdef size_t number, best, stride, i
    cdef int at, copies
    memset(best_parts, 0, subracks.count * sizeof(uint16_t))
    for i in range(1, short_count):
        if find_leave(table, subracks.leave_keys[i]).key:
            best_parts[subracks.numbers[i]] = subracks.numbers[i]
    for number in range(1, <size_t>subracks.count):
        if best_parts[number]:
            continue
        best, stride, at = 0, 1, 0
        while at < rack.size:
            copies = copies_from(rack, at)
            if number // stride % (copies + 1):
                best = better_part(subracks, best, best_parts[number - stride])
            stride *= copies + 1
            at += copies
        if best:
            best_parts[number] = <uint16_t>best
            subracks.leaves[number] = subracks.leaves[best] + subracks.leaves[number - best]


cdef inline size_t better_part(const Subracks* subracks, size_t one, size_t other) noexcept nogil:
    """Return the subrack with more tiles, or else the higher value, or else the higher number."""
    if subracks.by_number[one].size != subracks.by_number[other].size:
        return one if subracks.by_number[one].size > subracks.by_number[other].size else other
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
