/* A steady clock that can be read without the GIL. */
#ifndef WORDGAMES_CLOCK_H
#define WORDGAMES_CLOCK_H

#if defined(_WIN32)
/* These are declared here because windows.h defines many short names that the core uses too. The
   union that the functions really take holds just one 64-bit count. */
union _LARGE_INTEGER;
__declspec(dllimport) int __stdcall QueryPerformanceCounter(union _LARGE_INTEGER* count);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(union _LARGE_INTEGER* count);
#else
#include <time.h>
#endif

static inline double wg_clock_seconds(void) {
#if defined(_WIN32)
    long long ticks, ticks_per_second;
    QueryPerformanceCounter((union _LARGE_INTEGER*)&ticks);
    QueryPerformanceFrequency((union _LARGE_INTEGER*)&ticks_per_second);
    return (double)ticks / (double)ticks_per_second;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}

#endif
