# Sifting finds the subracks without a blank that may make a word with a span's tiles. Spans that
# hold the same tiles and take as many get the same answer, so answers are kept for the rack.
from libc.stdint cimport uint16_t, uint64_t

from wordgames._core.movegen.spans cimport Span, key_of_likes, length_of
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, Subracks, groups_of
from wordgames._core.movegen.wordmap cimport WordMapData, LengthTable, may_be_word


cdef enum:
    SIFTING_SLOTS = 512


cdef struct Sifting:
    uint64_t key
    uint16_t start, count  # of its subracks in `kept`


cdef struct Siftings:
    uint64_t salt  # of the keys; a new one empties every slot
    size_t count
    Sifting slots[SIFTING_SLOTS]
    uint16_t kept[2 * MAX_SUBRACKS]


cdef inline size_t sift(
    uint16_t* kept, const Span* span, const Subracks* subracks, const WordMapData* index
) noexcept nogil:
    """Write the numbers of the subracks, and return how many."""
    # No branch, as the answers follow no pattern; and copies, which can stay in registers.
    cdef LengthTable table = index.tables[length_of(span)]
    cdef const uint64_t* keys = &subracks.keys[0]
    cdef const int* starts = groups_of(subracks, span.empty)
    cdef uint64_t key = span.key
    cdef size_t count = 0, i
    for i in range(<size_t>starts[0], <size_t>starts[1]):
        kept[count] = subracks.numbers[i]
        count += may_be_word(&table, key + keys[i])
    return count


cdef inline void forget_siftings(Siftings* siftings) noexcept nogil:
    siftings.salt += 0x9E3779B97F4A7C15ULL
    siftings.count = 0


cdef inline const Sifting* sifting_for(
    Siftings* siftings, const Span* span, const Subracks* subracks, const WordMapData* index
) noexcept nogil:
    cdef uint64_t key = key_of_likes(span)
    cdef Sifting* sifting = &siftings.slots[key % SIFTING_SLOTS]
    if sifting.key != key + siftings.salt:
        if siftings.count > MAX_SUBRACKS:
            forget_siftings(siftings)
        sifting.key = key + siftings.salt
        sifting.start = siftings.count
        sifting.count = sift(siftings.kept + siftings.count, span, subracks, index)
        siftings.count += sifting.count
    return sifting
