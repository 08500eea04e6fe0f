/* Bit operations, prefetching and atomic accesses, which C has no portable way to write. */
#ifndef WORDGAMES_BITS_H
#define WORDGAMES_BITS_H

#include <stdint.h>

#if SIZE_MAX < UINT64_MAX
#error "wordgames hashes and indexes with 64-bit sizes, so it needs a 64-bit build of Python"
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "wordgames reads its saved files in place, so it needs a little-endian processor"
#endif

static inline int wg_popcount_plain(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
}

#if defined(_MSC_VER)

#include <intrin.h>
#define wg_popcount wg_popcount_plain
#define wg_prefetch(address) ((void)(address))
#define wg_load(address) (*(const volatile uint64_t*)(address))
#define wg_store(address, value) (*(volatile uint64_t*)(address) = (value))
static inline int wg_lowest(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static inline int wg_highest(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}

#else

#define wg_prefetch __builtin_prefetch
#define wg_load(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define wg_store(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define wg_lowest __builtin_ctzll
#define wg_highest(bits) (63 - __builtin_clzll(bits))
#if defined(__x86_64__) && !defined(__POPCNT__) && defined(__linux__)
/* Baseline x86-64 lacks POPCNT, and the compiler's fallback is a slow function call. */
static inline int wg_popcount(uint64_t bits) {
    if (__builtin_expect(!__builtin_cpu_supports("popcnt"), 0)) return wg_popcount_plain(bits);
    __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
    return (int)bits;
}
#else
#define wg_popcount __builtin_popcountll
#endif

#endif
#endif
