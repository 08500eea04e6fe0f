# An outlook is the value of a fragment for each seat: an array of SeatValue. Seat 0 is the player
# to move, so an outlook does not depend on who started. From the minimum word length down, it
# depends on the node alone.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from wordgames._core.support.limits cimport MAX_GHOST_PLAYERS
from wordgames._core.words.trie cimport Trie


cdef enum:
    NEVER = 0xFFFF


cdef struct SeatValue:
    double expert  # This is the chance of losing when everyone plays their best.
    double casual  # This is the least chance of losing when the others only avoid finishing words.
    uint32_t losses  # This seat finishes this many of the words that can end the round.
    # It can make another seat lose within this many letters, or else this is NEVER.
    uint16_t forces_in


# The cache is an array of records, each a CacheHeader followed by a SeatValue for each player. A
# node that is shared between depths above the minimum length has a record for each depth, and they
# are chained through `next`.
cdef struct CacheHeader:
    uint32_t next  # This is the next record of the same node. Record numbers start at 1.
    uint8_t depth
    uint8_t has_options  # This says whether a word of the minimum length lies below the node.


cdef struct LetterOption:
    int letter
    bint completes_word
    SeatValue seats[MAX_GHOST_PLAYERS]


cdef inline bint is_safe(const LetterOption* option) noexcept nogil:
    """Return whether the player who takes an option can always make another player lose."""
    return option.seats[0].forces_in != NEVER


cdef bint is_certain_loss(const LetterOption* option) noexcept nogil


cdef class Advisor:
    cdef Trie trie
    cdef int players, min_length
    cdef object lock  # It guards the cache, which fills as fragments are asked about.
    # The index is node // 2, since a node takes two cells or more. It is NULL if nothing is cached.
    cdef uint32_t* first_record
    cdef char* records
    cdef size_t record_size, record_count, records_capacity

    cdef list as_records(self, const LetterOption* options, int count)
    cdef int rank(self, str fragment, LetterOption* options) except -1
    cdef int list_options(
        self, uint32_t node, int depth, LetterOption* options, SeatValue* path
    ) except -1 nogil
    cdef inline bint after_letter(
        self, uint32_t node, int depth, SeatValue* seats, size_t* steps
    ) except -1 nogil
    cdef bint evaluate_cached(
        self, uint32_t node, int depth, SeatValue* seats, size_t* steps
    ) except -1 nogil
    cdef bint evaluate(
        self, uint32_t node, int depth, SeatValue* seats, size_t* steps
    ) except -1 nogil
