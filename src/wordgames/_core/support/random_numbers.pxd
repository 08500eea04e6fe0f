# The SplitMix64 random number generator. Games in Python and in the core both draw from it, so a
# seed gives the same game in both.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordgames._core.support.bits cimport mix


cdef inline uint64_t derive_seed(uint64_t seed, uint64_t number) noexcept nogil:
    """Return the seed with this number, out of a series of independent seeds made from `seed`."""
    return mix(mix(seed) + (number + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint32_t random_below(uint64_t* state, uint32_t limit) noexcept nogil:
    """Advance the generator's state, and return a random number from 0 to `limit - 1`."""
    state[0] += 0x9E3779B97F4A7C15ULL
    return (mix(state[0]) >> 32) * limit >> 32


cdef inline void shuffle(uint8_t* items, int count, uint64_t state) noexcept nogil:
    """Shuffle items in place by the Fisher-Yates method. `state` is the seed."""
    cdef int i, j
    for i in range(count - 1, 0, -1):
        j = random_below(&state, i + 1)
        items[i], items[j] = items[j], items[i]
