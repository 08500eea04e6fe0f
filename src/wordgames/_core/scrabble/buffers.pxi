"""Use the memory of a Python array, such as an `array.array`, as a C array.

Cython's typed memoryviews do the same, but each extension that has one must compile a large class.
"""


@cython.final
@cython.internal
cdef class HeldArray:
    """Keeps a contiguous array from being moved or freed, for as long as this object lives."""

    cdef Py_buffer view  # `view.buf` points to the first item.
    cdef size_t count  # The array has this many items.

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef HeldArray hold_array(source, const char* item_format, bint is_writable):
    """Hold an array, whose items must have this format, as the `struct` module writes it."""
    cdef HeldArray held = HeldArray.__new__(HeldArray)
    cdef int flags = PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | (PyBUF_WRITABLE if is_writable else 0)
    PyObject_GetBuffer(source, &held.view, flags)
    if strcmp(held.view.format, item_format) != 0:
        raise ValueError
    held.count = held.view.len // held.view.itemsize
    return held
