"""Tables of leave values, and the value of every leave of a rack at once."""

cimport cython
from libc.stdint cimport uint8_t
from libc.stdlib cimport free

from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.plays cimport PlayList
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, EQUITY_PER_POINT, Rack, groups_of, leave_after
from wordgames._core.support.bits cimport prefetch
from wordgames._core.support.limits cimport MAX_LEAVE_POINTS, MAX_RACK
from wordgames._core.support.runtime cimport allocate_zeroed
from wordgames._core.words.kwg cimport END_OF_ENTRY


cdef enum:
    SHORT_STRIDE = 4  # values; fewer do not fill a vector register


@cython.final
cdef class LeaveTable:
    def __cinit__(self, const uint8_t[::1] leaves not None, const float[::1] values not None, *,
                  bint is_additive):
        """Take the tiles of each leave with `END_OF_ENTRY` after them, and a value for each."""
        cdef size_t size = 64, i
        cdef uint64_t key = 0
        cdef int length = 0
        cdef LeaveEntry* entry
        while size < 3 * <size_t>len(values):
            size *= 2
        self.values = LeaveTableData(<LeaveEntry*>allocate_zeroed(size, sizeof(LeaveEntry)), size - 1, 0, is_additive)
        for i in range(<size_t>len(leaves)):
            if leaves[i] != END_OF_ENTRY:
                key += letter_key(leaves[i])
                length += 1
                continue
            if self.count == <size_t>len(values) or not abs(values[self.count]) <= MAX_LEAVE_POINTS:
                raise ValueError
            self.count += 1
            if 0 < length <= MAX_RACK:
                entry = <LeaveEntry*>find_leave(&self.values, key)
                entry[0] = LeaveEntry(key, <int32_t>(values[self.count - 1] * EQUITY_PER_POINT), self.count)
                self.values.longest = max(self.values.longest, length)
            key = length = 0

    def __dealloc__(self):
        free(self.values.entries)

    def get(self, bytes tiles not None):
        """Return the value that is listed for exactly these tiles, in points."""
        cdef uint64_t key = 0
        for tile in tiles:
            key += letter_key(tile)
        return find_leave(&self.values, key).value / <double>EQUITY_PER_POINT

    def values_of(self, PlayList moves not None):
        """Return the memory of a double for each play: the value of its leave, in points."""
        cdef size_t count = moves.plays.count, i
        made = bytearray(count * sizeof(double))
        cdef double* values = <double*><char*>made
        cdef Generator generator = borrow_generator()
        cdef Subracks* subracks = generator.subracks
        generator.set_rack(&moves.grid.rulebook.rules, &moves.rack)
        set_leave_values(&self.values, subracks)
        for i in range(count):
            values[i] = leave_after(subracks, moves.plays.items[i].subrack) / <double>EQUITY_PER_POINT
        return_generator(generator)
        return made


cdef void set_leave_values(const LeaveTableData* values, Subracks* subracks) noexcept nogil:
    cdef uint64_t keys[MAX_SUBRACKS]
    cdef size_t listed = groups_of(subracks, values.longest + 1)[0], i
    for i in range(1, listed):
        keys[i] = leave_key(&subracks.by_number[subracks.numbers[i]])
        prefetch(&values.entries[keys[i] >> 20 & values.mask])
    for i in range(1, listed):
        subracks.leaves[subracks.numbers[i]] = find_leave(values, keys[i]).value
    if values.is_additive:
        add_up_groups(subracks.leaves, subracks.count, &subracks.rack)


cdef inline void add_up_groups(int32_t* leaves, size_t count, const Rack* rack) noexcept nogil:
    # One kind of tile at a time, add each subrack to those that hold more of it. With two Es there
    # are two ways to hold each group with one E, and the repeated passes count just that.
    cdef size_t stride = 1
    cdef int at = 0, held, low, level
    while at < rack.size:
        held = 1
        while at + held < rack.size and rack.tiles[at + held] == rack.tiles[at]:
            held += 1
        for low in range(held):
            for level in range(held, low, -1):
                add_level(leaves + (level - 1) * stride, count, stride, stride * (held + 1))
        stride *= held + 1
        at += held


cdef inline void add_level(
    int32_t* leaves, size_t count, size_t stride, size_t period
) noexcept nogil:
    """In every period, add the first `stride` values to the next as many."""
    cdef size_t block, i
    if stride < SHORT_STRIDE:  # the longer loop goes inside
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
