from libc.stdint cimport int32_t

from wordgames._core.analysis.search cimport Node, Searcher, Variation


# Look for the best line in which the opponent can only pass. Return its spread, or -INFINITE.
cdef int32_t best_forced_line(
    Variation* line, Searcher searcher, const Node* root, int width
) except? -1 nogil
