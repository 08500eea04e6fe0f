"""The memory of a transposition table."""

cimport cython
from libc.stdlib cimport free

from wordgames._core.support.runtime cimport allocate_zeroed


cdef enum:
    BUCKET_BYTES = 16 * BUCKET_SLOTS


@cython.final
cdef class TranspositionTable:
    """It serves any positions under one rulebook."""

    def __cinit__(self, size_t size):
        self.table.buckets = max(<size_t>1, min(size // BUCKET_BYTES, <size_t>1 << 31))
        self.block = allocate_zeroed(self.table.buckets + 1, BUCKET_BYTES)
        self.table.words = <uint64_t*>((<size_t>self.block // BUCKET_BYTES + 1) * BUCKET_BYTES)

    def __dealloc__(self):
        free(self.block)

    def set_done(self, bint is_done):
        """While it is set, every search that uses the table stops."""
        atomic_store(&self.table.is_done, is_done)
