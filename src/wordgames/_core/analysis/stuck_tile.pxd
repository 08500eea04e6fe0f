# The docstring of stuck_tile.pyx describes this search.
from libc.stdint cimport int32_t

from wordgames._core.analysis.node cimport SearchNode
from wordgames._core.analysis.search cimport Searcher, Variation


cdef int32_t beam_search(
    Variation* best, Searcher searcher, const SearchNode* root, int width
) except? -1 nogil
