# Ordered atomic accesses. A thread that loads a value also sees everything that the thread which
# stored it had written before.
from libc.stdint cimport uint32_t, uint64_t


cdef extern from "atomics.h" nogil:
    uint32_t load_acquire "wg_load_acquire"(const uint32_t* address)
    void store_release "wg_store_release"(uint32_t* address, uint32_t value)
    void* load_pointer "wg_load_pointer"(void** address)
    # This stores a pointer unless one is there already, and returns whether it did.
    bint set_if_null "wg_set_if_null"(void** address, void* pointer)
    # This adds 1 and returns the sum. It orders no other access.
    uint64_t increment "wg_increment"(uint64_t* address)
