# Only other Cython modules call this one, through spans.pxd.
