# The move generator's index: from a multiset of tiles to the words that use exactly those tiles.
#
# A multiset's key is the sum of a fixed random number for each tile, so keys are put together by
# adding. The words of each length have a shelf of their own, which keeps the short ones in cache:
#
#     sieve    a Bloom filter of the keys, which turns away most multisets that are no word
#     wanted   a Bloom filter that gives, for a key one tile short, the letters that may complete it
#     buckets  where the records of each range of keys begin
#     records  a key, then the word's tiles, padded to a multiple of 8 bytes
#
# The shelves are one flat buffer and the margins (see affix_lengths.pxd) are another, so a saved index is
# used straight from a memory map.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordgames._core.movegen.affix_lengths cimport AffixTable
from wordgames._core.support.bits cimport bit, mix
from wordgames._core.support.limits cimport MAX_SIDE


cpdef enum:
    BLANK = 63  # the number of the blank on a rack; letters count from 0


cdef struct LengthTable:
    const uint64_t* word_filter
    const uint64_t* letter_filter
    const uint32_t* buckets
    const uint64_t* records
    uint64_t word_filter_size, letter_filter_size, bucket_count, word_count
    size_t stride  # of a record, in units of 8 bytes


cdef struct WordMapData:
    LengthTable tables[MAX_SIDE + 1]  # by length
    AffixTable affixes
    uint64_t keys[64]
    uint64_t alphabet  # a bit for each letter
    # For each place in a word of two or three letters, and its other letters: those that fit.
    uint64_t two_letter_checks[2][64]
    uint64_t three_letter_checks[3][64][64]


cdef inline uint64_t letter_key(int letter) noexcept nogil:
    """Saved indexes depend on these numbers."""
    return mix((letter + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline size_t slot_for(uint64_t key, uint64_t size) noexcept nogil:
    return (key >> 32) * size >> 32


cdef inline uint64_t rotate_right(uint64_t bits, uint64_t by) noexcept nogil:
    return bits >> (by & 63) | bits << (-by & 63)


cdef inline uint64_t sieve_bits(uint64_t key) noexcept nogil:
    return bit(key & 63) | bit(key >> 6 & 63)


cdef inline size_t may_be_word(const LengthTable* table, uint64_t key) noexcept nogil:
    cdef uint64_t bits = table.word_filter[slot_for(key, table.word_filter_size)]
    return bits >> (key & 63) & bits >> (key >> 6 & 63) & 1


cdef inline const uint64_t* letter_filter_slot(const LengthTable* table, uint64_t key) noexcept nogil:
    return &table.letter_filter[slot_for(key, table.letter_filter_size)]


cdef inline uint64_t may_complete(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return all the letters that complete a multiset to a word, and now and then one more."""
    cdef uint64_t bits = letter_filter_slot(table, key)[0]
    return rotate_right(bits, key) & rotate_right(bits, key >> 6) & rotate_right(bits, key >> 12)


cdef inline const uint64_t* first_record(const LengthTable* table, size_t bucket) noexcept nogil:
    return table.records + table.buckets[bucket] * table.stride


cdef inline const uint8_t* tiles_of(const uint64_t* record) noexcept nogil:
    return <const uint8_t*>(record + 1)


cdef class WordMap:
    cdef WordMapData index
    cdef readonly int letter_count
    cdef readonly object buffer, margins
    cdef Py_buffer view, affix_view

    cdef int check(self) except -1 nogil
    cdef object build_affix_table(self)
