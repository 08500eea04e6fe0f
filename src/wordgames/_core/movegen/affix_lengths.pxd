# Where a run of tiles can lie in a word. Its margins are a set of pairs: how many letters may come
# before it, and how many then come after. They rule out about half of the spans through a run.
#
# A set is a row of 8 bits for each number before, with a bit for each number after. The last row
# and the last bit stand for any greater number too. The table has the sets of all the short pieces
# of words, hashed with no key: pieces that meet in a slot only make it allow more.
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t

from wordgames._core.support.bits cimport bit


cdef enum:
    MAX_NGRAM = 4  # on ENABLE, whole runs would leave only 4% fewer spans
    MAX_AFFIX = 7  # the last row, and the last bit


cdef struct AffixTable:
    const uint64_t* sets
    uint64_t count


cdef inline uint32_t append_letter(uint32_t ngram, int letter) noexcept nogil:
    """A piece is a byte for each of its letters. Adding a fifth drops the first."""
    return (ngram << 8) + letter + 1


cdef inline size_t affix_slot(const AffixTable* table, uint32_t ngram) noexcept nogil:
    """Saved indexes depend on these numbers."""
    return (ngram * 0x9E3779B97F4A7C15ULL >> 32) * table.count >> 32


cdef inline uint64_t affix_lengths_of(const AffixTable* table, uint32_t ngram) noexcept nogil:
    return table.sets[affix_slot(table, ngram)]


cdef inline uint32_t suffix_lengths(uint64_t pairs, int before) noexcept nogil:
    """Return a bit for each number of letters that may follow, given how many come before."""
    return <int8_t>(pairs >> 8 * min(before, <int>MAX_AFFIX))  # the sign repeats the last bit


cdef inline void add_affix_lengths(AffixTable* table, const uint8_t* word, int length) noexcept nogil:
    """Add those of a word's pieces of two letters or more."""
    cdef uint64_t* sets = <uint64_t*>table.sets
    cdef uint32_t ngram
    cdef int first, last, row
    for first in range(length - 1):
        ngram = append_letter(0, word[first])
        row = 8 * min(first, <int>MAX_AFFIX)
        for last in range(first + 1, min(first + MAX_NGRAM, length)):
            ngram = append_letter(ngram, word[last])
            sets[affix_slot(table, ngram)] |= bit(row + min(length - 1 - last, <int>MAX_AFFIX))
