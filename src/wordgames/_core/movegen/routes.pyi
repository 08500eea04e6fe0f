# Only other Cython modules call this one, through routes.pxd.
