# Where a run of tiles can lie in a word. Its margins are a set of pairs: how many letters may come
# before it, and how many then come after. They rule out about half of the spans through a run.
#
# A set is a row of 8 bits for each number before, with a bit for each number after. The last row
# and the last bit stand for any greater number too. The table has the sets of all the short pieces
# of words, hashed with no key: pieces that meet in a slot only make it allow more.
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t

from wordgames._core.support.bits cimport bit


cdef enum:
    LONGEST_PIECE = 4  # on ENABLE, whole runs would leave only 4% fewer spans
    WIDE = 7  # the last row, and the last bit


cdef struct Margins:
    const uint64_t* sets
    uint64_t count


cdef inline uint32_t with_letter(uint32_t piece, int letter) noexcept nogil:
    """A piece is a byte for each of its letters. Adding a fifth drops the first."""
    return (piece << 8) + letter + 1


cdef inline size_t slot_of(const Margins* margins, uint32_t piece) noexcept nogil:
    """Saved indexes depend on these numbers."""
    return (piece * 0x9E3779B97F4A7C15ULL >> 32) * margins.count >> 32


cdef inline uint64_t margins_of(const Margins* margins, uint32_t piece) noexcept nogil:
    return margins.sets[slot_of(margins, piece)]


cdef inline uint32_t allowed_after(uint64_t pairs, int before) noexcept nogil:
    """Return a bit for each number of letters that may follow, given how many come before."""
    return <int8_t>(pairs >> 8 * min(before, <int>WIDE))  # the sign repeats the last bit


cdef inline void add_margins(Margins* margins, const uint8_t* word, int length) noexcept nogil:
    """Add those of a word's pieces of two letters or more."""
    cdef uint64_t* sets = <uint64_t*>margins.sets
    cdef uint32_t piece
    cdef int first, last, row
    for first in range(length - 1):
        piece = with_letter(0, word[first])
        row = 8 * min(first, <int>WIDE)
        for last in range(first + 1, min(first + LONGEST_PIECE, length)):
            piece = with_letter(piece, word[last])
            sets[slot_of(margins, piece)] |= bit(row + min(length - 1 - last, <int>WIDE))
