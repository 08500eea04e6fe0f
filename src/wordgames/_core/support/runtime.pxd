# What a loop that has released the GIL still needs from Python: MemoryError, Ctrl-C and a clock.
from cpython.exc cimport PyErr_CheckSignals, PyErr_NoMemory
from libc.stdint cimport SIZE_MAX, int64_t
from libc.stdlib cimport calloc, realloc


cdef extern from "clock.h" nogil:
    double clock_seconds "wg_clock_seconds"()


cdef inline int out_of_memory() except -1 nogil:
    """Raise MemoryError."""
    with gil:
        PyErr_NoMemory()
    return -1


cdef inline void* allocate_zeroed(size_t count, size_t size) except NULL nogil:
    """Allocate an array of zeros, which the caller frees."""
    cdef void* block = calloc(max(count, <size_t>1), size)  # For a count of 0, it may return NULL.
    if block == NULL:
        out_of_memory()
    return block


cdef inline void* with_capacity(
    void* block, size_t* capacity, size_t count, size_t size
) except NULL nogil:
    """Grow an array, if need be, to hold `count` items of `size` bytes, and return its address.

    This updates `capacity`. If it raises MemoryError, the array is as it was.
    """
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
    """Raise KeyboardInterrupt after Ctrl-C, or Cancelled in a worker that was told to stop."""
    with gil:
        PyErr_CheckSignals()
        from wordgames._core.support.cancellation import check_cancelled
        check_cancelled()
    return 0


cdef inline int check_signals_rarely(size_t step) except -1 nogil:
    """Check for signals once in a million steps. Taking the GIL more often would stall threads."""
    if (step & 0xFFFFF) == 0xFFFFF:
        check_signals()
    return 0


# How long a search may go on, in steps of its own and in seconds.
cdef struct SearchLimits:
    int64_t spent, steps  # The search has taken `spent` steps, and may take `steps` in all.
    double deadline, next_signal_check  # These are times by `clock_seconds`.


cdef inline SearchLimits search_limits(int64_t steps, double seconds) noexcept nogil:
    """Return the limits for a search that starts now."""
    cdef double now = clock_seconds()
    return SearchLimits(0, steps, now + seconds, now + 0.1)


cdef inline bint count_steps(SearchLimits* limits, int steps) except -1 nogil:
    """Count some steps, and return whether the search may go on.

    This reads the clock, so call it only after some microseconds of work. It also checks for
    signals ten times a second.
    """
    cdef double now = clock_seconds()
    limits.spent += steps
    if now > limits.next_signal_check:
        limits.next_signal_check = now + 0.1
        check_signals()
    return limits.spent < limits.steps and now < limits.deadline
