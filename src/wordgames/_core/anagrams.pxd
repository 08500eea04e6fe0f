# The words that a span's own tiles make with some subrack, in whatever order. Whether one fits
# the span, letter by letter, is for the generator to see.
from libc.stdint cimport int64_t, uint8_t, uint16_t

from wordgames._core.grid cimport MAX_RACK, Line
from wordgames._core.spans cimport Span
from wordgames._core.subracks cimport Subracks
from wordgames._core.wordmap cimport Index


cdef struct Anagram:
    const uint8_t* word
    uint16_t subrack
    uint8_t blanks
    uint8_t blank_letters[MAX_RACK]  # what the blanks stand for, sorted


cdef struct Anagrams:
    Anagram* items
    size_t count, room


cdef int all_anagrams(
    Anagrams* found, const Span* span, const Line* line, const Subracks* subs, const Index* index
) except -1 nogil

# Only those whose subrack suits this span's cross-checks, and could be worth at least `floor`.
cdef int promising_anagrams(
    Anagrams* found, const Span* span, const Line* line, const Subracks* subs, const Index* index,
    int64_t floor
) except -1 nogil
