"""Tables of leave values, and the value of every leave of a rack at once."""

cimport cython
from libc.stdint cimport uint8_t
from libc.stdlib cimport free

from wordgames._core.movegen.generator cimport Generator, borrow_generator, give_back
from wordgames._core.movegen.plays cimport PlayList
from wordgames._core.movegen.subracks cimport POINT
from wordgames._core.support.bits cimport prefetch
from wordgames._core.support.limits cimport MAX_LEAVE_POINTS, MAX_RACK
from wordgames._core.support.runtime cimport zeroed
from wordgames._core.words.kwg cimport END_OF_ENTRY


@cython.final
cdef class LeaveTable:
    def __cinit__(self, const uint8_t[::1] leaves not None, const float[::1] values not None, *,
                  bint is_additive):
        """Take the tiles of each leave with `END_OF_ENTRY` after them, and a value for each."""
        cdef size_t size = 64, i
        cdef uint64_t key = 0
        cdef int length = 0
        cdef Entry* entry
        while size < 3 * <size_t>len(values):
            size *= 2
        self.values = Values(<Entry*>zeroed(size, sizeof(Entry)), size - 1, 0, is_additive)
        for i in range(<size_t>len(leaves)):
            if leaves[i] != END_OF_ENTRY:
                key += key_of(leaves[i])
                length += 1
                continue
            if self.count == <size_t>len(values) or not abs(values[self.count]) <= MAX_LEAVE_POINTS:
                raise ValueError
            self.count += 1
            if 0 < length <= MAX_RACK:
                entry = <Entry*>entry_for(&self.values, key)
                entry[0] = Entry(key, <int32_t>(values[self.count - 1] * POINT), self.count)
                self.values.longest = max(self.values.longest, length)
            key = length = 0

    def __dealloc__(self):
        free(self.values.entries)

    def get(self, bytes tiles not None):
        """Return the value that is listed for exactly these tiles, in points."""
        cdef uint64_t key = 0
        for tile in tiles:
            key += key_of(tile)
        return entry_for(&self.values, key).value / <double>POINT

    def values_of(self, PlayList moves not None):
        """Return the memory of a double for each play: the value of its leave, in points."""
        cdef size_t count = moves.plays.count, i
        made = bytearray(count * sizeof(double))
        cdef double* values = <double*><char*>made
        cdef Generator generator = borrow_generator()
        cdef Subracks* subs = generator.subs
        generator.set_rack(&moves.grid.rulebook.setup, &moves.rack)
        value_leaves(&self.values, subs)
        for i in range(count):
            values[i] = subs.leaves[subs.count - 1 - moves.plays.items[i].subrack] / <double>POINT
        give_back(generator)
        return made


cdef void value_leaves(const Values* values, Subracks* subs) noexcept nogil:
    cdef int32_t* leaves = subs.leaves
    cdef int stride = 1, at = 0, held, block, low, i
    for i in range(1, subs.count):
        prefetch(&values.entries[leave_key(&subs.by_number[i]) >> 20 & values.mask])
    for i in range(1, subs.count):
        if subs.by_number[i].size <= values.longest:
            leaves[i] = entry_for(values, leave_key(&subs.by_number[i])).value
    if not values.is_additive:
        return
    # One kind of tile at a time, add each subrack to those that hold more of it. With two Es there
    # are two ways to hold each group with one E, and the repeated passes count just that.
    while at < subs.rack.size:
        held = 1
        while at + held < subs.rack.size and subs.rack.tiles[at + held] == subs.rack.tiles[at]:
            held += 1
        block = 0
        while block < subs.count:
            for low in range(1, held + 1):
                for i in range(block + stride * (held + 1) - 1, block + stride * low - 1, -1):
                    leaves[i] += leaves[i - stride]
            block += stride * (held + 1)
        stride *= held + 1
        at += held
