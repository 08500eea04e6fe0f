# The word map is a hash table from a multiset of letters to the words that have exactly those
# letters. A letter here is a kind of tile, which may be written with several characters.
#
# A multiset's key is the sum of a fixed random number for each letter. Keys have 64 bits, and equal
# keys are trusted to mean equal letters. The words of each length have a table of their own, so
# that the tables of short words stay in the processor's cache.
#
# One flat buffer holds the number of words of each length, and then the four arrays of each table.
# A second buffer holds the affix table (see affix_lengths.pxd), which saved lexicons call
# "margins". Neither has pointers in it, so a saved word map is used straight from a memory map.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordgames._core.movegen.affix_lengths cimport AffixTable
from wordgames._core.movegen.letter_statistics cimport LetterStatistics
from wordgames._core.support.bits cimport mix
from wordgames._core.support.limits cimport MAX_SIDE


cpdef enum:
    BLANK = 63  # This is the number of a blank on a rack. Letters are numbered from 0.


cdef struct LengthTable:
    # This Bloom filter of the words' keys rejects most multisets that make no word.
    const uint64_t* word_filter
    # For a key that is one letter short, this Bloom filter gives the letters that may complete it.
    const uint64_t* letter_filter
    # Bucket i has the records from number buckets[i] up to buckets[i + 1].
    const uint32_t* buckets
    # A record is a word's key and then its letters, padded to a multiple of 8 bytes.
    const uint64_t* records
    # These count the slots of the two filters, the buckets and the records.
    uint64_t word_filter_size, letter_filter_size, bucket_count, word_count
    size_t stride  # A record takes this many entries of `records`.


cdef struct WordMapData:
    LengthTable tables[MAX_SIDE + 1]  # The words of length n are in tables[n].
    AffixTable affixes  # This covers the words of all lengths.
    uint64_t keys[64]  # Each letter has its `letter_key` here, and the blank has 0.
    uint64_t alphabet  # This set has a bit for every letter.
    # These hold the cross-checks for words of two and three letters. They are indexed by the
    # position of the missing letter, and then by the other letters in order.
    uint64_t two_letter_checks[2][64]
    uint64_t three_letter_checks[3][64][64]
    LetterStatistics statistics  # These are worked out whenever the word map is loaded.


cdef inline uint64_t letter_key(int letter) noexcept nogil:
    """Return a letter's random number. Saved lexicons depend on it, so it must not change."""
    return mix((letter + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t word_key(const uint64_t* keys, const uint8_t* word, int length) noexcept nogil:
    """Return the key of a word, given the key of each letter."""
    cdef uint64_t key = 0
    cdef int i
    for i in range(length):
        key += keys[word[i]]
    return key


cdef inline size_t slot_for(uint64_t key, uint64_t size) noexcept nogil:
    """Return an index below `size`, by scaling the high half of a key."""
    return (key >> 32) * size >> 32


cdef inline uint64_t rotate_right(uint64_t bits, uint64_t by) noexcept nogil:
    return bits >> (by & 63) | bits << (-by & 63)


cdef inline size_t may_be_word(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return 1 if some word may have this key, and 0 if none has.

    A word sets two bits in its slot of the filter. The two lowest groups of 6 bits of its key say
    which.
    """
    cdef uint64_t bits = table.word_filter[slot_for(key, table.word_filter_size)]
    return (bits >> (key & 63)) & (bits >> (key >> 6 & 63)) & 1


cdef inline const uint64_t* letter_slot(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return the address of a key's slot in the letter filter."""
    return &table.letter_filter[slot_for(key, table.letter_filter_size)]


cdef inline uint64_t may_complete(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return a set with every letter that completes a key to a word, and perhaps some others.

    Such a letter sets three bits in the key's slot: its own bit, rotated left by each of the three
    lowest groups of 6 bits of the key. Rotating the slot back tests all the letters at once.
    """
    cdef uint64_t bits = letter_slot(table, key)[0]
    return rotate_right(bits, key) & rotate_right(bits, key >> 6) & rotate_right(bits, key >> 12)


cdef inline const uint64_t* first_record(const LengthTable* table, size_t bucket) noexcept nogil:
    """Return the address of a bucket's first record, which is also the end of the bucket before."""
    return table.records + table.buckets[bucket] * table.stride


cdef inline bint has_key(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return whether some word has this key."""
    cdef size_t bucket = slot_for(key, table.bucket_count)
    cdef const uint64_t* record = first_record(table, bucket)
    while record < first_record(table, bucket + 1):
        if record[0] == key:
            return True
        record += table.stride
    return False


cdef inline const uint8_t* tiles_of(const uint64_t* record) noexcept nogil:
    return <const uint8_t*>(record + 1)


cdef class WordMap:
    cdef WordMapData index  # Its pointers lead into the two buffers.
    cdef readonly int letter_count  # There are this many letters, not counting the blank.
    cdef readonly object buffer, margins  # These hold the length tables and the affix table.
    cdef Py_buffer view, affix_view  # These keep the two buffers from being moved or closed.

    cdef int load(self) except -1 nogil
    cdef object build_affix_table(self)
