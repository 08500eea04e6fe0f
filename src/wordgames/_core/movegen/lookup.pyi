# Only other Cython modules call this one, through anagrams.pxd.
