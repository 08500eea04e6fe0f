# What a loop that has released the GIL still needs from Python: MemoryError, Ctrl-C and a clock.
from cpython.exc cimport PyErr_CheckSignals, PyErr_NoMemory
from libc.stdint cimport SIZE_MAX, int64_t
from libc.stdlib cimport calloc, realloc


cdef extern from "clock.h" nogil:
    double clock_seconds "wg_clock_seconds"()


cdef inline int out_of_memory() except -1 nogil:
    with gil:
        PyErr_NoMemory()
    return -1


cdef inline void* allocate_zeroed(size_t count, size_t size) except NULL nogil:
    """Allocate an array of zeros, which the caller frees."""
    cdef void* block = calloc(max(count, <size_t>1), size)  # for 0, it may return NULL
    if block == NULL:
        out_of_memory()
    return block


cdef inline void* with_capacity(void* block, size_t* capacity, size_t count, size_t size) except NULL nogil:
    """Return the array, moved if need be to hold `count` items. On failure it is untouched."""
    if count <= capacity[0] and block != NULL:
        return block
    if count > SIZE_MAX // 2 // size - 64:
        out_of_memory()
    count += count // 2 + 64
    block = realloc(block, count * size)
    if block == NULL:
        out_of_memory()
    capacity[0] = count
    return block


cdef inline int check_signals() except -1 nogil:
    with gil:
        PyErr_CheckSignals()
        from wordgames._core.support.cancellation import check_cancelled
        check_cancelled()
    return 0


cdef inline int check_signals_rarely(size_t step) except -1 nogil:
    """Answer Ctrl-C once in a million steps: taking the GIL more often would stall threads."""
    if step & 0xFFFFF == 0xFFFFF:
        check_signals()
    return 0


# How long a search may go on, in steps of its own and in seconds.
cdef struct SearchLimits:
    int64_t spent, steps
    double deadline, next_signal_check


cdef inline SearchLimits search_limits(int64_t steps, double seconds) noexcept nogil:
    cdef double now = clock_seconds()
    return SearchLimits(0, steps, now + seconds, now + 0.1)


cdef inline bint count_steps(SearchLimits* limits, int steps) except -1 nogil:
    """Count some microseconds' steps, and return whether there is room for more."""
    cdef double now = clock_seconds()
    limits.spent += steps
    if now > limits.next_signal_check:
        limits.next_signal_check = now + 0.1
        check_signals()
    return limits.spent < limits.steps and now < limits.deadline
