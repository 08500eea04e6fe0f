"""Search a board: list its spans, ask the index about them, and fit what it answers."""

cimport cython
from libc.stdint cimport INT64_MIN
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.movegen.placement cimport place_anagrams
from wordgames._core.movegen.grid cimport Line, has_hook
from wordgames._core.movegen.rack_bounds cimport WITH_BLANK, SubrackBound, reset_bounds, compute_bounds
from wordgames._core.movegen.lookup cimport SpanRequest, run_queries, queue_all, queue_promising
from wordgames._core.movegen.line_cache cimport refresh_line
from wordgames._core.movegen.subrack_filter cimport FilterResult, clear_filter_cache, cached_filter
from wordgames._core.movegen.spans cimport span_bound, anagram_key, list_spans
from wordgames._core.movegen.subracks cimport equity, list_subracks, playable_from
from wordgames._core.support.runtime cimport allocate_zeroed


cdef enum:
    BUCKETS = 64  # spans are taken roughly best first, in buckets by their bounds
    WIDTH_BITS = 1  # a bucket is 2 points wide
    NO_SPAN = 0xFFFF


@cython.final
cdef class Generator:
    def __cinit__(self):
        self.memory = <GeneratorMemory*>allocate_zeroed(1, sizeof(GeneratorMemory))
        self.subracks = &self.memory.subracks
        self.recorder.subracks = self.subracks

    def __dealloc__(self):
        free(self.memory)
        free(self.anagrams.items)

    cdef void set_rack(self, const CoreRules* rules, const Rack* rack) noexcept nogil:
        self.rules = self.recorder.rules = rules
        list_subracks(self.subracks, rack, rules)
        reset_bounds(&self.bounds, self.subracks, rules)
        clear_filter_cache(&self.memory.filter_cache)

    cdef int all_plays(self, const BoardState* board, Plays* plays) except -1 nogil:
        """Append every legal play."""
        cdef GeneratorMemory* memory = self.memory
        cdef const Span* span
        cdef SpanRequest request = SpanRequest(NULL, NULL, self.subracks, self.rules, NULL)
        cdef SharedLookup* slot
        cdef uint64_t key
        cdef int i
        self.begin_search(plays, INT64_MIN)
        self.search_number += 1
        cdef int count = self.list_board(board)
        for i in range(count):
            span = &memory.spans[i]
            key = anagram_key(span)
            slot = &memory.shared[key % SHARED_SLOTS]
            if slot.search_number != self.search_number or slot.key != key:
                slot[0] = SharedLookup(key=key, search_number=self.search_number, span=i)
                request.span = span
                request.line = &board.lines[span.direction][span.line]
                request.found = &memory.found[i]
                queue_all(&self.anagrams, &request)
            memory.same_as[i] = slot.span
        run_queries(&self.anagrams)
        for i in range(count):
            self.place_span(board, &memory.spans[i], memory.found[memory.same_as[i]])
        return 0

    cdef bint best_play(self, const BoardState* board, int64_t floor) except -1 nogil:
        """Tally the play of most equity. Return whether one is worth `floor` or more."""
        cdef Span* spans = self.memory.spans
        cdef uint16_t firsts[BUCKETS]
        cdef size_t i
        cdef int bucket
        self.begin_search(NULL, floor)
        compute_bounds(&self.bounds, self.subracks, self.rules)
        memset(firsts, 0xFF, sizeof(firsts))
        for i in range(<size_t>self.list_board(board)):
            bucket = max(0, min(spans[i].bound >> WIDTH_BITS, <int>BUCKETS - 1))
            spans[i].next = firsts[bucket]
            firsts[bucket] = i
        for bucket in range(BUCKETS - 1, -1, -1):
            i = firsts[bucket]
            while i != NO_SPAN:
                self.queue_span(board, &spans[i])
                i = spans[i].next
            if equity((bucket << WIDTH_BITS) - 1, 0) < self.recorder.best_equity:
                break
        self.place_pending(board)
        return self.recorder.best.count != 0

    cdef bint any_play(
        self, const BoardState* board, const CoreRules* rules, const Rack* rack
    ) except -1 nogil:
        """Return whether a rack has a play. This search needs no `set_rack`, and may undo one."""
        cdef int direction, number
        if has_hook(board, rules, playable_from(rack, rules)):
            return True
        self.set_rack(rules, rack)
        for direction in range(2):
            for number in range(rules.lines[direction]):
                self.line_plays(board, direction, number, NULL)
                if self.recorder.best.count:
                    return True
        return False

    cdef int line_plays(
        self, const BoardState* board, int direction, int number, Plays* plays
    ) except -1 nogil:
        """Append the plays along one line."""
        cdef Span* spans = self.memory.spans
        cdef int i
        self.begin_search(plays, INT64_MIN)
        for i in range(self.list_line(spans, board, direction, number) - spans):
            self.queue_span(board, &spans[i])
        return self.place_pending(board)

    cdef inline void begin_search(self, Plays* plays, int64_t floor) noexcept nogil:
        self.recorder.plays = plays
        self.recorder.best.count = 0
        self.recorder.best_equity = floor
        self.pending_count = self.anagrams.count = self.anagrams.query_count = 0

    cdef int list_board(self, const BoardState* board) noexcept nogil:
        """List every span, and return how many there are."""
        cdef Span* end = self.memory.spans
        cdef int direction, number
        for direction in range(2):
            for number in range(self.rules.lines[direction]):
                end = self.list_line(end, board, direction, number)
        return end - self.memory.spans

    cdef inline Span* list_line(
        self, Span* span, const BoardState* board, int direction, int number
    ) noexcept nogil:
        cdef CachedLine* cached = &self.memory.lines[direction][number]
        refresh_line(cached, board, self.rules, direction, number)
        if not cached.start_count:
            return span
        return list_spans(span, cached, &board.lines[direction][number], direction, number, &self.bounds)

    cdef inline int queue_span(self, const BoardState* board, const Span* span) except -1 nogil:
        """Ask for a span's promising anagrams, which `place_pending` goes on with."""
        cdef GeneratorMemory* memory = self.memory
        cdef const FilterResult* filtered = cached_filter(
            &memory.filter_cache, span, self.subracks, self.rules.index
        )
        cdef const SubrackBound* blanked = &self.bounds.by_size[span.new_tiles][WITH_BLANK]
        cdef bint with_blanks = (
            self.bounds.has_blank and equity(span_bound(span, blanked), 0) >= self.recorder.best_equity
        )
        if not filtered.count and not with_blanks:
            return 0
        cdef SpanRequest request = SpanRequest(
            span, &board.lines[span.direction][span.line], self.subracks, self.rules,
            &memory.found[self.pending_count]
        )
        self.pending[self.pending_count] = span
        self.pending_count += queue_promising(
            &self.anagrams, &request, memory.filter_cache.kept + filtered.start, filtered.count,
            self.recorder.best_equity, with_blanks
        )
        if self.pending_count == MAX_PENDING:
            self.place_pending(board)
        return 0

    cdef int place_pending(self, const BoardState* board) except -1 nogil:
        cdef int i
        if self.anagrams.query_count:
            run_queries(&self.anagrams)
        for i in range(self.pending_count):
            self.place_span(board, self.pending[i], self.memory.found[i])
        self.pending_count = self.anagrams.count = 0
        return 0

    cdef inline int place_span(
        self, const BoardState* board, const Span* span, AnagramRange found
    ) except -1 nogil:
        cdef const Line* line = &board.lines[span.direction][span.line]
        if found.start < found.end:
            place_anagrams(&self.recorder, span, line, self.anagrams.items, found)
        return 0


# Scratch space is a megabyte, so it is kept between calls. The GIL guards this list.
cdef list idle = []


cdef Generator borrow_generator():
    return idle.pop() if idle else Generator()


cdef return_generator(Generator generator):
    if generator.anagrams.capacity < 1_000_000:
        idle.append(generator)
