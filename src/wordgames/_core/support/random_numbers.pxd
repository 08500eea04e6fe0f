# SplitMix64. Games in Python and in the core draw from it alike, so one seed is one game in both.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordgames._core.support.bits cimport mix


cdef inline uint64_t derive_seed(uint64_t seed, uint64_t number) noexcept nogil:
    """Return one of the independent seeds that a seed leads to."""
    return mix(mix(seed) + (number + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint32_t random_below(uint64_t* state, uint32_t limit) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return (mix(state[0]) >> 32) * limit >> 32


cdef inline void shuffle(uint8_t* items, int count, uint64_t state) noexcept nogil:
    cdef int i, j
    for i in range(count - 1, 0, -1):
        j = random_below(&state, i + 1)
        items[i], items[j] = items[j], items[i]
