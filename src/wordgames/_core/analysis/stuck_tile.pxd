from libc.stdint cimport int32_t

from wordgames._core.analysis.search cimport SearchNode, Searcher, Variation


# Look for the best line in which the opponent can only pass. Return its spread, or -INFINITE.
cdef int32_t beam_search(
    Variation* line, Searcher searcher, const SearchNode* root, int width
) except? -1 nogil
