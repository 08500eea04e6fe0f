# Bit operations. The core keeps each set of letters or squares as a bit mask.
from libc.stdint cimport uint32_t, uint64_t


cdef extern from "bits.h" nogil:
    int popcount "wg_popcount"(uint64_t bits)
    # These two return the index of the lowest or highest set bit. `bits` must not be 0.
    int lowest_bit "wg_lowest"(uint64_t bits)
    int highest_bit "wg_highest"(uint64_t bits)
    void prefetch "wg_prefetch"(const void* address)
    # These two are relaxed atomic accesses, for a value that threads share without a lock.
    uint64_t atomic_load "wg_load"(const uint64_t* address)
    void atomic_store "wg_store"(uint64_t* address, uint64_t value)


ctypedef fused BitMask:
    uint32_t
    uint64_t


cdef inline int pop_lowest_bit(BitMask* bits) noexcept nogil:
    """Clear the lowest set bit of a mask, which must not be 0, and return its index."""
    cdef int index = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline uint64_t bits_below(int index) noexcept nogil:
    """Return the mask of bits 0 to `index - 1`."""
    return bit(index) - 1


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    """Return a hash of a number, by the finaliser of SplitMix64."""
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)
