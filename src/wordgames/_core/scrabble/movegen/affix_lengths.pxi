"""A table of how many letters can come before and after an n-gram, which is a few adjacent letters
of a word. It rules out about half of the spans through a run of tiles, before any lookup.

An n-gram's affix lengths are a set of (before, after) pairs. For example, the word CATS gives AT
the pair (1, 1). The set has 64 bits, and a pair is bit 8 * before + after. A length of 7 also
stands for any greater length.

The table is a hash table that stores no keys. N-grams that collide share the union of their
sets, so a collision can let a useless span through but never loses a play.
"""


cdef enum:
    MAX_NGRAM = 4  # On ENABLE, n-grams of any length would leave only 4% fewer spans.
    MAX_AFFIX = 7  # A longer prefix or suffix is recorded as this length.


cdef struct AffixTable:
    const uint64_t* sets  # Each slot holds a set of (before, after) pairs.
    uint64_t count  # This is the number of slots.


cdef inline uint32_t append_letter(uint32_t ngram, int letter) noexcept nogil:
    """Extend an n-gram, which has a byte for each letter. A fifth letter pushes out the first."""
    return (ngram << 8) + letter + 1


cdef inline size_t affix_slot(const AffixTable* table, uint32_t ngram) noexcept nogil:
    """Hash an n-gram to its slot. Saved lexicons depend on this hash, so it must not change."""
    return (ngram * 0x9E3779B97F4A7C15ULL >> 32) * table.count >> 32


cdef inline uint32_t suffix_lengths(uint64_t pairs, int before) noexcept nogil:
    """Return a bit for each number of letters that may follow, given how many come before."""
    # The signed cast copies bit 7 into all the higher bits, since 7 means "7 or more".
    return <int8_t>(pairs >> 8 * min(before, <int>MAX_AFFIX))


cdef inline void add_affixes(AffixTable* table, const uint8_t* word, int length) noexcept nogil:
    """For each n-gram of 2 to MAX_NGRAM letters in a word, record its affix lengths."""
    cdef uint64_t* sets = <uint64_t*>table.sets
    cdef uint32_t ngram
    cdef int first, last, before, after
    for first in range(length - 1):
        ngram = append_letter(0, word[first])
        before = min(first, <int>MAX_AFFIX)
        for last in range(first + 1, min(first + MAX_NGRAM, length)):
            ngram = append_letter(ngram, word[last])
            after = min(length - 1 - last, <int>MAX_AFFIX)
            sets[affix_slot(table, ngram)] |= bit(8 * before + after)
