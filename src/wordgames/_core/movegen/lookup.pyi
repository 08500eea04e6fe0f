# Only other Cython modules call this one, through lookup.pxd.
