# The words that a span's own tiles make with some subrack, in whatever order. Whether one fits
# the span, letter by letter, is for placement.pyx to see.
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from wordgames._core.movegen.grid cimport Line, CoreRules
from wordgames._core.movegen.spans cimport Span
from wordgames._core.movegen.subracks cimport Subrack, Subracks
from wordgames._core.movegen.wordmap cimport LengthTable
from wordgames._core.support.limits cimport MAX_RACK


cdef struct Anagram:
    const uint8_t* word
    uint16_t subrack
    uint8_t blanks
    uint8_t blank_letters[MAX_RACK]  # what the blanks stand for, sorted


cdef enum:
    BATCH = 64


# Where the anagrams of one span lie in the list. It is empty unless start < end.
cdef struct AnagramRange:
    size_t start, end


# The index is too large for the nearest caches, so keys are looked up a batch at a time, for
# several spans together. Their waits for memory then overlap.
cdef struct Query:
    uint64_t key
    const LengthTable* table
    const Subrack* subrack
    AnagramRange* found
    uint8_t blank_letters[2]


cdef struct Anagrams:
    Anagram* items
    size_t count, capacity
    int query_count
    Query queries[BATCH + 64]  # one subrack can add a query for every letter


# What to ask about: a span, on its line, with a rack.
cdef struct SpanRequest:
    const Span* span
    const Line* line
    const Subracks* subracks
    const CoreRules* rules
    AnagramRange* found  # complete only after `run_queries`


cdef int queue_all(Anagrams* anagrams, const SpanRequest* request) except -1 nogil

# Only for the sifted subracks, and perhaps those with blanks, that suit this span's cross-checks
# and could be worth at least `floor`. Return whether any may have been asked about.
cdef bint queue_promising(
    Anagrams* anagrams, const SpanRequest* request, const uint16_t* numbers, int count, int64_t floor,
    bint with_blanks
) except -1 nogil

cdef int run_queries(Anagrams* anagrams) except -1 nogil
