# A Generator holds the working memory for searches, and only one thread may use it at a time.
# Call `set_rack`, write any leave values into `subracks.leaves`, and then call one of the searches.
from libc.stdint cimport int64_t, uint16_t, uint64_t

from wordgames._core.movegen.forecast cimport ForecastCache
from wordgames._core.movegen.grid cimport BoardState, CoreRules
from wordgames._core.movegen.line_cache cimport CachedLine
from wordgames._core.movegen.lookup cimport AnagramRange, Anagrams
from wordgames._core.movegen.placement cimport Leaders, MoveRecorder, Plays
from wordgames._core.movegen.rack_bounds cimport RackBounds
from wordgames._core.movegen.spans cimport MAX_SPANS, Span
from wordgames._core.movegen.subrack_filter cimport FilterCache
from wordgames._core.movegen.subracks cimport Rack, Subracks
from wordgames._core.support.limits cimport MAX_SIDE


# Both of these sizes are guesses.
cdef enum:
    SHARED_SLOTS = 4096  # The hash table of shared lookups has this many slots.
    MAX_PENDING = 4  # This many spans are looked up together, so that their cache misses overlap.


# Spans with the same `anagram_key` have the same anagrams, so `all_plays` looks them up only once.
cdef struct SharedLookup:
    uint64_t key  # This is the anagram key of the spans.
    uint64_t search_number  # The slot counts as empty unless this is the current search's number.
    int span  # The anagrams were looked up for the span with this index.


cdef struct GeneratorMemory:
    Subracks subracks  # These belong to the current rack.
    CachedLine lines[2][MAX_SIDE]  # These are indexed as the board's are, and outlast a search.
    FilterCache filter_cache  # This is cleared for each rack.
    Span spans[MAX_SPANS]  # These belong to the current search.
    # These say where each span's anagrams are. `all_plays` indexes them like `spans`, and the other
    # searches index them like `pending`.
    AnagramRange found[MAX_SPANS]
    uint16_t same_as[MAX_SPANS]  # In `all_plays`, span i uses the anagrams of span same_as[i].
    SharedLookup shared[SHARED_SLOTS]  # A new key overwrites whatever is in its slot.
    ForecastCache forecasts  # The searches do not use this. It is here for the win model.


cdef class Generator:
    cdef GeneratorMemory* memory  # The large arrays are in this one allocation.
    cdef Subracks* subracks  # This points to `memory.subracks`.
    cdef const CoreRules* rules  # `set_rack` sets these.
    cdef RackBounds bounds  # These belong to the current rack.
    cdef const Span* pending[MAX_PENDING]  # These spans are queued, but their words are not placed.
    cdef int pending_count  # This many entries of `pending` are in use.
    cdef Anagrams anagrams  # This holds the queued lookups and the words that they found.
    cdef uint64_t search_number  # This counts the calls of `all_plays`.
    cdef MoveRecorder recorder  # This receives the plays, and has the result of `best_play`.

    cdef void set_rack(self, const CoreRules* rules, const Rack* rack) noexcept nogil

    # These are the searches.
    cdef int all_plays(self, const BoardState* board, Plays* plays) except -1 nogil
    cdef bint best_play(self, const BoardState* board, int64_t floor) except -1 nogil
    cdef int top_plays(
        self, const BoardState* board, int64_t floor, Leaders* leaders
    ) except -1 nogil
    cdef bint any_play(
        self, const BoardState* board, const CoreRules* rules, const Rack* rack
    ) except -1 nogil
    cdef int line_plays(
        self, const BoardState* board, int direction, int number, Plays* plays
    ) except -1 nogil

    # These are the steps that the searches share.
    cdef inline void begin_search(self, Plays* plays, int64_t floor) noexcept nogil
    cdef inline int branch_and_bound(self, const BoardState* board) except -1 nogil
    cdef int list_board(self, const BoardState* board) noexcept nogil
    cdef inline Span* list_line(
        self, Span* out, const BoardState* board, int direction, int number
    ) noexcept nogil
    cdef inline int queue_span(self, const BoardState* board, const Span* span) except -1 nogil
    cdef int place_pending(self, const BoardState* board) except -1 nogil
    cdef inline int place_span(
        self, const BoardState* board, const Span* span, AnagramRange found
    ) except -1 nogil


cdef Generator borrow_generator()
cdef return_generator(Generator generator)
