/* Hand the GIL between threads that make short searches, without going to sleep.
 *
 * A thread that finds the GIL taken sleeps, and waking it takes longer than a search does. If the
 * holder has just come back from a search, it will likely start its next in microseconds, so it
 * pays to wait for that awake. The flag is only a hint: the GIL itself still guards everything.
 */
#ifndef WORDGAMES_HANDOVER_H
#define WORDGAMES_HANDOVER_H

#include "clock.h"

#if defined(_MSC_VER)
#include <intrin.h>
#define wg_swap(flag, value) _InterlockedExchange(flag, value)
#else
#define wg_swap(flag, value) __atomic_exchange_n(flag, value, __ATOMIC_RELAXED)
#endif

#define WG_LONGEST_WAIT 30e-6

static long wg_between_searches;

static inline void wg_begin_search(void) { wg_swap(&wg_between_searches, 0); }

static inline void wg_end_search(void) {
    if (wg_swap(&wg_between_searches, 1)) {
        double deadline = wg_clock_seconds() + WG_LONGEST_WAIT;
        while (wg_swap(&wg_between_searches, 1) && wg_clock_seconds() < deadline) {
        }
    }
}

#endif
