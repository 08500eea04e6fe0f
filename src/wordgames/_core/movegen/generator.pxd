# A Generator is the scratch space of one thread. To use it: `set_rack`, write any leave values
# into `subracks.leaves`, then call one of the searches.
from libc.stdint cimport int64_t, uint16_t, uint64_t

from wordgames._core.movegen.placement cimport Plays, MoveRecorder
from wordgames._core.movegen.grid cimport CoreRules, BoardState
from wordgames._core.movegen.rack_bounds cimport RackBounds
from wordgames._core.movegen.lookup cimport Anagrams, AnagramRange
from wordgames._core.movegen.line_cache cimport CachedLine
from wordgames._core.movegen.subrack_filter cimport FilterCache
from wordgames._core.movegen.spans cimport MAX_SPANS, Span
from wordgames._core.movegen.subracks cimport Rack, Subracks
from wordgames._core.support.limits cimport MAX_SIDE


cdef enum:
    SHARED_SLOTS = 4096
    MAX_PENDING = 4  # spans at a time, so that their waits for memory overlap


# Spans that hold the same tiles and take as many share one list of anagrams.
cdef struct SharedLookup:
    uint64_t key
    uint64_t search_number  # the slot is empty unless this is the number of the search under way
    int span  # the first of them


cdef struct GeneratorMemory:
    Subracks subracks
    CachedLine lines[2][MAX_SIDE]
    FilterCache filter_cache
    Span spans[MAX_SPANS]
    AnagramRange found[MAX_SPANS]
    uint16_t same_as[MAX_SPANS]  # the span whose anagrams each one uses
    SharedLookup shared[SHARED_SLOTS]


cdef class Generator:
    cdef GeneratorMemory* memory
    cdef Subracks* subracks
    cdef const CoreRules* rules
    cdef RackBounds bounds
    cdef const Span* pending[MAX_PENDING]  # the spans that wait to be fitted
    cdef int pending_count
    cdef Anagrams anagrams
    cdef uint64_t search_number
    cdef MoveRecorder recorder

    cdef void set_rack(self, const CoreRules* rules, const Rack* rack) noexcept nogil
    cdef int all_plays(self, const BoardState* board, Plays* plays) except -1 nogil
    cdef bint best_play(self, const BoardState* board, int64_t floor) except -1 nogil
    cdef bint any_play(
        self, const BoardState* board, const CoreRules* rules, const Rack* rack
    ) except -1 nogil
    cdef int line_plays(
        self, const BoardState* board, int direction, int number, Plays* plays
    ) except -1 nogil

    cdef inline void begin_search(self, Plays* plays, int64_t floor) noexcept nogil
    cdef int list_board(self, const BoardState* board) noexcept nogil
    cdef inline Span* list_line(
        self, Span* span, const BoardState* board, int direction, int number
    ) noexcept nogil
    cdef inline int queue_span(self, const BoardState* board, const Span* span) except -1 nogil
    cdef int place_pending(self, const BoardState* board) except -1 nogil
    cdef inline int place_span(
        self, const BoardState* board, const Span* span, AnagramRange found
    ) except -1 nogil


cdef Generator borrow_generator()
cdef return_generator(Generator generator)
