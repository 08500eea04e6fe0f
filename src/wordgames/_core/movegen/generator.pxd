# A Generator is the scratch space of one thread. To use it: `set_rack`, write any leave values
# into `subs.leaves`, then call one of the searches.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from wordgames._core.movegen.grid cimport Line, Play, Setup, Squares
from wordgames._core.movegen.lookup cimport Anagram, Anagrams, Found
from wordgames._core.movegen.spans cimport MAX_SPANS, Hand, Span
from wordgames._core.movegen.subracks cimport Rack, Subracks
from wordgames._core.support.limits cimport MAX_RACK


cdef enum:
    MEMO_SLOTS = 4096


cdef struct Plays:
    Play* items
    size_t count, room


# Spans that hold the same tiles and take as many share one list of anagrams.
cdef struct Memo:
    uint64_t key
    uint64_t search  # the slot is empty unless this is the number of the search under way
    int span  # the first of them


# One span, made ready for scoring.
cdef struct Scoring:
    Play play
    int32_t fixed
    uint8_t offsets[MAX_RACK]  # where each new tile comes in the word
    int32_t weights[MAX_RACK]  # how many times its points count


cdef struct Scratch:
    Subracks subs
    Span spans[MAX_SPANS]
    Found found[MAX_SPANS]
    uint16_t alike[MAX_SPANS]  # the span whose anagrams each one uses
    Memo memos[MEMO_SLOTS]


cdef class Generator:
    cdef Scratch* scratch
    cdef Subracks* subs
    cdef const Setup* setup
    cdef Hand hand
    cdef Anagrams anagrams
    cdef uint64_t search
    cdef Plays* plays  # where plays go, or NULL to keep only the best
    cdef Play best
    cdef int64_t best_equity

    cdef void set_rack(self, const Setup* setup, const Rack* rack) noexcept nogil
    cdef int all_plays(self, const Squares* squares, Plays* plays) except -1 nogil
    cdef bint best_play(self, const Squares* squares, int64_t floor) except -1 nogil
    cdef bint any_play(self, const Squares* squares) except -1 nogil
    cdef void prepare_for_lines(self) noexcept nogil
    cdef int line_plays(
        self, const Squares* squares, int way, int number, Plays* plays
    ) except -1 nogil

    cdef int try_span(self, const Squares* squares, const Span* span) except -1 nogil
    cdef int fit(self, const Span* span, const Line* line, Found found) except -1 nogil
    cdef inline int score(self, Scoring* scoring, const Anagram* anagram) except -1 nogil
    cdef int place_blanks(
        self, Scoring* scoring, const Anagram* anagram, int blank, int first
    ) except -1 nogil
    cdef inline int record(self, const Play* play) except -1 nogil


cdef Generator borrow_generator()
cdef give_back(Generator generator)
