/* A steady clock that can be read without the GIL. */
#ifndef WORDGAMES_CLOCK_H
#define WORDGAMES_CLOCK_H

#include <time.h>

static inline double wg_clock_seconds(void) {
#if defined(_WIN32)
    return (double)clock() / CLOCKS_PER_SEC; /* On Windows, clock() gives wall time. */
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}

#endif
