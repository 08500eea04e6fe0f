# A Generator is the scratch space of one thread. To use it: `set_rack`, write any leave values
# into `subracks.leaves`, then call one of the searches.
from libc.stdint cimport int64_t, uint16_t, uint64_t

from wordgames._core.movegen.placement cimport Plays, MoveRecorder
from wordgames._core.movegen.grid cimport CoreRules, BoardState
from wordgames._core.movegen.rack_bounds cimport Hand
from wordgames._core.movegen.lookup cimport Anagrams, Found
from wordgames._core.movegen.line_cache cimport Route
from wordgames._core.movegen.subrack_filter cimport Siftings
from wordgames._core.movegen.spans cimport MAX_SPANS, Span
from wordgames._core.movegen.subracks cimport Rack, Subracks
from wordgames._core.support.limits cimport MAX_SIDE


cdef enum:
    MEMO_SLOTS = 4096
    ASKED = 4  # spans at a time, so that their waits for memory overlap


# Spans that hold the same tiles and take as many share one list of anagrams.
cdef struct Memo:
    uint64_t key
    uint64_t search  # the slot is empty unless this is the number of the search under way
    int span  # the first of them


cdef struct Scratch:
    Subracks subracks
    Route routes[2][MAX_SIDE]
    Siftings siftings
    Span spans[MAX_SPANS]
    Found found[MAX_SPANS]
    uint16_t alike[MAX_SPANS]  # the span whose anagrams each one uses
    Memo memos[MEMO_SLOTS]


cdef class Generator:
    cdef Scratch* scratch
    cdef Subracks* subracks
    cdef const CoreRules* rules
    cdef Hand hand
    cdef const Span* asked[ASKED]  # the spans that wait to be fitted
    cdef int asked_count
    cdef Anagrams anagrams
    cdef uint64_t search
    cdef MoveRecorder recorder

    cdef void set_rack(self, const CoreRules* rules, const Rack* rack) noexcept nogil
    cdef int all_plays(self, const BoardState* squares, Plays* plays) except -1 nogil
    cdef bint best_play(self, const BoardState* squares, int64_t floor) except -1 nogil
    cdef bint any_play(
        self, const BoardState* squares, const CoreRules* rules, const Rack* rack
    ) except -1 nogil
    cdef int line_plays(
        self, const BoardState* squares, int direction, int number, Plays* plays
    ) except -1 nogil

    cdef inline void begin(self, Plays* plays, int64_t floor) noexcept nogil
    cdef int list_board(self, const BoardState* squares) noexcept nogil
    cdef inline Span* list_line(
        self, Span* span, const BoardState* squares, int direction, int number
    ) noexcept nogil
    cdef inline int try_span(self, const BoardState* squares, const Span* span) except -1 nogil
    cdef int fit_asked(self, const BoardState* squares) except -1 nogil
    cdef inline int fit_span(
        self, const BoardState* squares, const Span* span, Found found
    ) except -1 nogil


cdef Generator borrow_generator()
cdef return_generator(Generator generator)
