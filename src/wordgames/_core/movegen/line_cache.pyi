# Only other Cython modules call this one, through line_cache.pxd.
