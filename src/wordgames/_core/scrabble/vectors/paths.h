/* Compile the engine's vector loops once for each code path, and choose a path at import.

   The portable path uses the compiler's own vectors of 128 bits, which become SSE2 or NEON. MSVC
   has none, so there a vector is one number. On x86-64 there is also a path for AVX2. Every path
   does the same operations on each lane in the same order, so all give the same results. */
#ifndef WORDGAMES_PATHS_H
#define WORDGAMES_PATHS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "bits.h"
#include "layouts.h"

#if defined(__GNUC__)
#define WG_UNROLLED _Pragma("GCC unroll 16")
#else
#define WG_UNROLLED
#endif

static const uint32_t WG_LANE_NUMBERS[WG_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

#if (defined(__clang__) || __GNUC__ >= 9) && !defined(WG_NO_VECTORS)
#define LANES 4
#else
#define LANES 1
#endif
#if LANES > 1 && defined(__x86_64__)
#include <immintrin.h>
/* On Windows, gcc does not align the stack for AVX2, and clang may be unable to test for it. */
#ifndef _WIN32
#define WG_HAS_AVX2_PATH
#endif
#elif LANES > 1 && defined(__aarch64__)
#include <arm_neon.h>
#endif

#define PATH(name) wg_##name##_portable
#if LANES > 1
#define FUNCTION __attribute__((flatten)) static inline
#else
#define FUNCTION static inline
#endif
#include "loops.h"

#ifdef WG_HAS_AVX2_PATH

#define LANES 8
#define PATH(name) wg_##name##_avx2
#define FUNCTION __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten)) static inline
/* For each mask of lanes, this lists the lanes that are set. */
static uint8_t wg_lanes_in[256][8];
#include "loops.h"

static int wg_uses_avx2;
#define ON_CHOSEN_PATH(name) (wg_uses_avx2 ? wg_##name##_avx2 : wg_##name##_portable)

/* Use the fastest path that the processor has, unless the portable one is wanted. */
static const char* wg_choose_path(int wants_portable) {
    for (int mask = 0; mask < 256; mask++)
        for (int lane = 0, count = 0; lane < 8; lane++)
            if (mask >> lane & 1) wg_lanes_in[mask][count++] = (uint8_t)lane;
    wg_uses_avx2 = !wants_portable && __builtin_cpu_supports("avx2")
        && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")
        && __builtin_cpu_supports("popcnt");
    return wg_uses_avx2 ? "avx2" : "portable";
}

#else

#define ON_CHOSEN_PATH(name) wg_##name##_portable
static const char* wg_choose_path(int wants_portable) { return "portable"; }

#endif
#endif
