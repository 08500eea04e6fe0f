# Finds a span's anagrams: the words that its tiles make with some subrack, in any order of the
# letters. placement.pyx then tests whether each word fits the span's squares.
#
# The word map is too large for the processor's nearest caches. Lookups are therefore queued, and
# `run_queries` does a batch of them together so that their cache misses overlap.
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from wordgames._core.movegen.grid cimport CoreRules, Line
from wordgames._core.movegen.spans cimport Span
from wordgames._core.movegen.subracks cimport Subrack, Subracks
from wordgames._core.movegen.wordmap cimport LengthTable
from wordgames._core.support.limits cimport MAX_RACK


cdef enum:
    BATCH = 64  # The queue is run once it has this many queries. The size is a guess.
    # A blank can add a query for each letter before the queue's length is next compared with BATCH.
    MAX_QUERIES = BATCH + 64


cdef struct Anagram:
    const uint8_t* word  # This points to the word's letters in the word map.
    uint16_t subrack  # The word uses the subrack with this number.
    uint8_t blanks  # That subrack has this many blanks.
    uint8_t blank_letters[MAX_RACK]  # The blanks stand for these letters, which are sorted.


cdef struct AnagramRange:
    # A span's anagrams are `Anagrams.items[start:end]`. It has none unless start < end.
    size_t start, end


# One queued lookup in the word map.
cdef struct Query:
    uint64_t key  # This is the key of the span's tiles, the subrack and the blanks' letters.
    const LengthTable* table  # This table has the words of the span's length.
    const Subrack* subrack  # The words will be made with this subrack.
    AnagramRange* found  # This range is extended to cover the words that are found.
    uint8_t blank_letters[2]  # The subrack's blanks, if it has any, stand for these letters.


cdef struct Anagrams:
    Anagram* items  # This growing array has the words found so far, span by span.
    size_t count, capacity  # These are the used and the allocated length of `items`.
    int query_count  # This many queries are waiting.
    Query queries[MAX_QUERIES]  # The queries of one span are next to each other.


# The arguments that all the lookups for one span share.
cdef struct SpanRequest:
    const Span* span  # The anagrams are for this span.
    const Line* line  # The span lies on this line.
    const Subracks* subracks  # These belong to the rack.
    const CoreRules* rules  # These give the word map and the bonus.
    AnagramRange* found  # This receives the result, which is complete only after `run_queries`.


cdef int queue_all(Anagrams* anagrams, const SpanRequest* request) except -1 nogil
cdef bint queue_promising(
    Anagrams* anagrams, const SpanRequest* request, const uint16_t* numbers, int count,
    int64_t floor, bint try_blanks
) except -1 nogil
cdef int run_queries(Anagrams* anagrams) except -1 nogil
