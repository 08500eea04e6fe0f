# Sifting finds the subracks without a blank that may make a word with a span's tiles. Spans that
# hold the same tiles and take as many get the same answer, so answers are kept for the rack.
from libc.stdint cimport uint16_t, uint64_t

from wordgames._core.movegen.spans cimport Span, anagram_key, length_of
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, Subracks, groups_of
from wordgames._core.movegen.wordmap cimport WordMapData, LengthTable, may_be_word


cdef enum:
    FILTER_SLOTS = 512


cdef struct FilterResult:
    uint64_t key
    uint16_t start, count  # of its subracks in `kept`


cdef struct FilterCache:
    uint64_t salt  # of the keys; a new one empties every slot
    size_t count
    FilterResult slots[FILTER_SLOTS]
    uint16_t kept[2 * MAX_SUBRACKS]


cdef inline size_t filter_subracks(
    uint16_t* kept, const Span* span, const Subracks* subracks, const WordMapData* index
) noexcept nogil:
    """Write the numbers of the subracks, and return how many."""
    # No branch, as the answers follow no pattern; and copies, which can stay in registers.
    cdef LengthTable table = index.tables[length_of(span)]
    cdef const uint64_t* keys = &subracks.keys[0]
    cdef const int* starts = groups_of(subracks, span.new_tiles)
    cdef uint64_t key = span.key
    cdef size_t count = 0, i
    for i in range(<size_t>starts[0], <size_t>starts[1]):
        kept[count] = subracks.numbers[i]
        count += may_be_word(&table, key + keys[i])
    return count


cdef inline void clear_filter_cache(FilterCache* filter_cache) noexcept nogil:
    filter_cache.salt += 0x9E3779B97F4A7C15ULL
    filter_cache.count = 0


cdef inline const FilterResult* cached_filter(
    FilterCache* filter_cache, const Span* span, const Subracks* subracks, const WordMapData* index
) noexcept nogil:
    cdef uint64_t key = anagram_key(span)
    cdef FilterResult* filtered = &filter_cache.slots[key % FILTER_SLOTS]
    if filtered.key != key + filter_cache.salt:
        if filter_cache.count > MAX_SUBRACKS:
            clear_filter_cache(filter_cache)
        filtered.key = key + filter_cache.salt
        filtered.start = filter_cache.count
        filtered.count = filter_subracks(filter_cache.kept + filter_cache.count, span, subracks, index)
        filter_cache.count += filtered.count
    return filtered
