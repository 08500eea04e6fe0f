# Sets of letters and of squares are bit masks.
from libc.stdint cimport uint64_t


cdef extern from "bits.h" nogil:
    int popcount "wg_popcount"(uint64_t bits)
    int lowest_bit "wg_lowest"(uint64_t bits)  # index of the lowest set bit; there must be one
    int highest_bit "wg_highest"(uint64_t bits)  # likewise
    void prefetch "wg_prefetch"(const void* address)
    # For a word that threads share with no lock.
    uint64_t atomic_load "wg_load"(const uint64_t* address)
    void atomic_store "wg_store"(uint64_t* address, uint64_t value)


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline uint64_t bits_below(int index) noexcept nogil:
    return bit(index) - 1


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    """Scramble a number: the finaliser of SplitMix64."""
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)
