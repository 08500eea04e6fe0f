# Only other Cython modules call this one, through fitting.pxd.
