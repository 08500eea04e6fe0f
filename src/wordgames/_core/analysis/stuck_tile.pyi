"""Only Cython uses this module."""
