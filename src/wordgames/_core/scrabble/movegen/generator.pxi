"""Search a board for plays: list its spans, look up their anagrams, and place those that fit.

This folder's README defines the terms. The search for the best play is a branch and bound.

A Generator holds the working memory for searches, and only one thread may use it at a time.
Call `set_rack`, write any leave values into `subracks.leaves`, and then call one of the searches.
"""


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


# `branch_and_bound` sorts the spans roughly, into buckets by their bounds. The sizes are guesses.
cdef enum:
    BUCKETS = 64  # The last bucket also takes all higher bounds, and the first all negative ones.
    WIDTH_BITS = 1  # A bucket is 2 ** WIDTH_BITS points wide.
    NO_SPAN = 0xFFFF  # This ends the linked list of a bucket's spans.


@cython.final
@cython.internal
cdef class Generator:
    """The searches for plays, and their working memory."""

    cdef GeneratorMemory* memory  # The large arrays are in this one allocation.
    cdef Subracks* subracks  # This points to `memory.subracks`.
    cdef const CoreRules* rules  # `set_rack` sets these.
    cdef RackBounds bounds  # These belong to the current rack.
    cdef const Span* pending[MAX_PENDING]  # These spans are queued, but their words are not placed.
    cdef int pending_count  # This many entries of `pending` are in use.
    cdef Anagrams anagrams  # This holds the queued lookups and the words that they found.
    cdef uint64_t search_number  # This counts the calls of `all_plays`.
    cdef MoveRecorder recorder  # This receives the plays, and has the result of `best_play`.

    def __cinit__(self):
        self.memory = <GeneratorMemory*>allocate_zeroed(1, sizeof(GeneratorMemory))
        self.subracks = self.recorder.subracks = &self.memory.subracks

    def __dealloc__(self):
        free(self.memory)
        free(self.anagrams.items)

    cdef void set_rack(self, const CoreRules* rules, const Rack* rack) noexcept nogil:
        """Prepare to search with a rack. Every leave is worth 0 until the caller sets it."""
        self.rules = self.recorder.rules = rules
        list_subracks(self.subracks, rack, rules)
        reset_bounds(&self.bounds, self.subracks, rules)
        clear_filter_cache(&self.memory.filter_cache)

    cdef int all_plays(self, const BoardState* board, Plays* plays) except -1 nogil:
        """Append every legal play to `plays`."""
        cdef GeneratorMemory* memory = self.memory
        cdef const Span* span
        cdef SpanRequest request = SpanRequest(NULL, NULL, self.subracks, self.rules, NULL)
        cdef SharedLookup* slot
        cdef uint64_t key
        self.begin_search(plays, INT64_MIN)
        self.search_number += 1
        cdef int count = self.list_board(board), i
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
        """Put the play of most equity in `recorder.best`.

        Only plays with an equity of at least `floor` count. Return whether there is one.
        """
        self.begin_search(NULL, floor)
        self.branch_and_bound(board)
        return self.recorder.best.count != 0

    cdef int top_plays(
        self, const BoardState* board, int64_t floor, Leaders* leaders
    ) except -1 nogil:
        """Fill `leaders` with the plays of most equity, of those that have at least `floor`.

        A few plays at the end may be further than the margin below the best.
        """
        self.begin_search(NULL, floor)
        self.recorder.leaders = leaders
        return self.branch_and_bound(board)

    cdef inline int branch_and_bound(self, const BoardState* board) except -1 nogil:
        """Search the spans from the highest bound down, until none can give a play that is kept."""
        cdef Span* spans = self.memory.spans
        cdef uint16_t first_in_bucket[BUCKETS]
        cdef size_t i
        cdef int bucket
        compute_bounds(&self.bounds, self.subracks, self.rules)
        memset(first_in_bucket, 0xFF, sizeof(first_in_bucket))  # Each entry becomes NO_SPAN.
        for i in range(<size_t>self.list_board(board)):
            bucket = max(0, min(spans[i].bound >> WIDTH_BITS, <int>BUCKETS - 1))
            spans[i].next = first_in_bucket[bucket]
            first_in_bucket[bucket] = i
        for bucket in range(BUCKETS - 1, -1, -1):
            i = first_in_bucket[bucket]
            while i != NO_SPAN:
                self.queue_span(board, &spans[i])
                i = spans[i].next
            # Stop when the highest bound that a lower bucket can hold is too low to be kept.
            if equity((bucket << WIDTH_BITS) - 1, 0) < self.recorder.best_equity:
                break
        return self.place_pending(board)

    cdef bint any_play(
        self, const BoardState* board, const CoreRules* rules, const Rack* rack
    ) except -1 nogil:
        """Return whether a rack has a play. This may call `set_rack`, and so replace the rack."""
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
        """Append the plays along one line. If `plays` is NULL, only set `recorder.best`."""
        cdef Span* spans = self.memory.spans
        cdef int i
        self.begin_search(plays, INT64_MIN)
        for i in range(self.list_line(spans, board, direction, number) - spans):
            self.queue_span(board, &spans[i])
        return self.place_pending(board)

    cdef inline void begin_search(self, Plays* plays, int64_t floor) noexcept nogil:
        """Discard the results of the last search, and say where the next one records its plays."""
        self.recorder.plays, self.recorder.leaders = plays, NULL
        self.recorder.best.count = 0
        self.recorder.best_equity = floor
        self.pending_count = self.anagrams.count = self.anagrams.query_count = 0

    cdef int list_board(self, const BoardState* board) noexcept nogil:
        """Write every span of the board to `memory.spans`, and return how many there are."""
        cdef Span* end = self.memory.spans
        cdef int direction, number
        for direction in range(2):
            for number in range(self.rules.lines[direction]):
                end = self.list_line(end, board, direction, number)
        return end - self.memory.spans

    cdef inline Span* list_line(
        self, Span* out, const BoardState* board, int direction, int number
    ) noexcept nogil:
        """Write the spans of one line from `out` on, and return the address after the last."""
        cdef CachedLine* cached = &self.memory.lines[direction][number]
        cdef const Line* line = &board.lines[direction][number]
        refresh_line(cached, board, self.rules, direction, number)
        if not cached.start_count:
            return out
        return list_spans(out, cached, line, direction, number, &self.bounds)

    cdef inline int queue_span(self, const BoardState* board, const Span* span) except -1 nogil:
        """Queue the lookups that could give a span a play at least as good as the best so far.

        The caller must call `place_pending` after the last span.
        """
        cdef GeneratorMemory* memory = self.memory
        cdef const FilterResult* filtered = cached_filter(
            &memory.filter_cache, span, self.subracks, self.rules.index
        )
        cdef bint try_blanks = False
        cdef int blank_bound
        if self.bounds.has_blank:
            blank_bound = span_bound(span, &self.bounds.by_size[span.new_tiles][WITH_BLANK])
            try_blanks = equity(blank_bound, 0) >= self.recorder.best_equity
        if not filtered.count and not try_blanks:
            return 0
        cdef SpanRequest request = SpanRequest(
            span, &board.lines[span.direction][span.line], self.subracks, self.rules,
            &memory.found[self.pending_count]
        )
        # The span stays in the list only if `queue_promising` returns True, which counts as 1.
        self.pending[self.pending_count] = span
        self.pending_count += queue_promising(
            &self.anagrams, &request, memory.filter_cache.kept + filtered.start, filtered.count,
            self.recorder.best_equity, try_blanks
        )
        if self.pending_count == MAX_PENDING:
            self.place_pending(board)
        return 0

    cdef int place_pending(self, const BoardState* board) except -1 nogil:
        """Finish the queued lookups, and record the plays of the pending spans."""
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
        """Record the plays that a span's anagrams make, if it has any."""
        cdef const Line* line = &board.lines[span.direction][span.line]
        if found.start < found.end:
            place_anagrams(&self.recorder, span, line, self.anagrams.items, found)
        return 0


# A generator takes a megabyte of memory, so idle ones are kept for reuse. A deque's `append` and
# `pop` are atomic, with or without the GIL.
cdef object idle = deque()


cdef Generator borrow_generator():
    """Return a generator that no other thread is using."""
    try:
        return idle.pop()
    except IndexError:
        return Generator()


cdef return_generator(Generator generator):
    """Keep a generator for reuse, unless an unusual search has made it hold much more memory."""
    if generator.anagrams.capacity < 1_000_000:
        idle.append(generator)
