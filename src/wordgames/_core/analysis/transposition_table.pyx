"""Own the memory of a transposition table. Its layout, probe and store are in the .pxd file."""

cimport cython
from libc.stdlib cimport free

from wordgames._core.support.runtime cimport allocate_zeroed


cdef enum:
    BUCKET_BYTES = 16 * BUCKET_SLOTS


@cython.final
cdef class TranspositionTable:
    """A table of about *size* bytes. It can serve any positions that have the same rulebook."""

    def __cinit__(self, size_t size):
        self.data.bucket_count = max(<size_t>1, min(size // BUCKET_BYTES, <size_t>1 << 31))
        # One spare bucket leaves room to align the buckets with the processor's cache lines.
        self.block = allocate_zeroed(self.data.bucket_count + 1, BUCKET_BYTES)
        self.data.words = <uint64_t*>((<size_t>self.block // BUCKET_BYTES + 1) * BUCKET_BYTES)

    def __dealloc__(self):
        free(self.block)

    def set_done(self, bint is_done):
        """Set or clear the flag that stops every search that uses this table."""
        atomic_store(&self.data.is_done, is_done)
