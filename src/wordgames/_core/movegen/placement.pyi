# Only other Cython modules call this one, through placement.pxd.
