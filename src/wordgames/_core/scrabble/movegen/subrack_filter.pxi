"""Finds the subracks without a blank that may make a word with a span's tiles, by the word map's
Bloom filter. Spans with the same `anagram_key` get the same result, so results are cached until
the rack changes. lookup.pxi deals with the subracks that have a blank.
"""


cdef enum:
    FILTER_SLOTS = 512  # The size of the cache is a guess.


cdef struct FilterResult:
    uint64_t key  # This is the span's anagram key plus the cache's salt.
    uint16_t start, count  # The subracks that passed are this range of `FilterCache.kept`.


cdef struct FilterCache:
    uint64_t salt  # This is added to every key, so changing it invalidates all the slots at once.
    size_t count  # This many entries of `kept` are in use.
    FilterResult slots[FILTER_SLOTS]  # A new key overwrites whatever is in its slot.
    uint16_t kept[2 * MAX_SUBRACKS]  # The subrack numbers of all the results lie here end to end.


cdef inline size_t filter_subracks(
    uint16_t* kept, const Span* span, const Subracks* subracks, const WordMapData* index
) noexcept nogil:
    """Write the numbers of the subracks that pass to `kept`, and return how many there are."""
    # The loop reads local copies, which the compiler can keep in registers.
    cdef LengthTable table = index.tables[length_of(span)]
    cdef const uint64_t* keys = &subracks.keys[0]
    cdef const int* starts = groups_of(subracks, span.new_tiles)
    cdef uint64_t key = span.key
    cdef size_t count = 0, i
    for i in range(<size_t>starts[0], <size_t>starts[1]):
        kept[count] = subracks.numbers[i]
        count += may_be_word(&table, key + keys[i])
    return count


cdef inline void clear_filter_cache(FilterCache* cache) noexcept nogil:
    cache.salt += 0x9E3779B97F4A7C15ULL
    cache.count = 0


cdef inline const FilterResult* cached_filter(
    FilterCache* cache, const Span* span, const Subracks* subracks, const WordMapData* index
) noexcept nogil:
    """Return the result of `filter_subracks` for a span. It is valid until the next call."""
    cdef uint64_t key = anagram_key(span)
    cdef FilterResult* result = &cache.slots[key % FILTER_SLOTS]
    if result.key != key + cache.salt:
        if cache.count > MAX_SUBRACKS:  # Another result might not fit in `kept`.
            clear_filter_cache(cache)
        result.key = key + cache.salt
        result.start = cache.count
        result.count = filter_subracks(cache.kept + cache.count, span, subracks, index)
        cache.count += result.count
    return result
