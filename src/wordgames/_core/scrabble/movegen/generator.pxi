"""Search a board for plays: list its spans, look up their anagrams, and place those that fit.

This folder's README defines the terms. The search for the best play is a branch and bound.

A Generator holds the working memory for searches, and only one thread may use it at a time.
Call `set_rack`, write any leave values into `subracks.leaves`, and then call one of the searches.
"""


# Both of these sizes are guesses.
cdef enum:
    SHARED_SLOTS = 4096  # The hash table of shared lookups has this many slots.
    MAX_PENDING = 6  # This many spans are looked up together, so that their cache misses overlap.
    # The last span may add an entry for each TESTED_AT_ONCE of its subracks.
    MAX_PROMISING = MAX_PENDING + MAX_SUBRACKS // TESTED_AT_ONCE


# Spans with the same `anagram_key` have the same anagrams, so `all_plays` looks them up only once.
cdef struct SharedLookup:
    uint64_t key  # This is the anagram key of the spans.
    uint64_t search_number  # The slot counts as empty unless this is the current search's number.
    int span  # The anagrams were looked up for the span with this index.


cdef struct GeneratorMemory:
    Subracks subracks  # These belong to the current rack.
    CachedLine lines[2][MAX_SIDE]  # These are indexed as the board's are, and outlast a search.
    RackBounds bounds  # These belong to the current rack too.
    Span spans[MAX_SPANS]  # The words of these are being looked up.
    BoundedSpans bounded  # `branch_and_bound` lists its spans here.
    uint16_t order[MAX_SPANS]  # It searches them in this order.
    const Slots* slots[2 * MAX_SIDE]  # These point into `lines`, for `filter_spans`.
    Anagrams anagrams  # Its ranges are indexed like `spans`.
    uint16_t same_as[MAX_SPANS]  # In `all_plays`, span i uses the anagrams of span same_as[i].
    SharedLookup shared[SHARED_SLOTS]  # A new key overwrites whatever is in its slot.
    ForecastCache forecasts  # The searches do not use this. It is here for the win model.


# `branch_and_bound` sorts the spans roughly, into buckets by their bounds. The sizes are guesses.
cdef enum:
    BUCKETS = 64  # The last bucket also takes all higher bounds, and the first all negative ones.
    WIDTH_BITS = 1  # A bucket is 2 ** WIDTH_BITS points wide.


cdef inline size_t bucket_for_bound(int32_t bound) noexcept nogil:
    return max(0, min(bound >> WIDTH_BITS, <int>BUCKETS - 1))


cdef inline void sort_by_bound(
    uint16_t* order, uint16_t* ends, const BoundedSpans* spans
) noexcept nogil:
    """List the spans from the highest bucket down, and write where each bucket ends."""
    cdef uint8_t buckets[MAX_SPANS]
    cdef uint32_t counts[BUCKETS]
    cdef size_t count = spans.count, place = 0, i
    cdef int bucket
    memset(counts, 0, sizeof(counts))
    for i in range(count):
        buckets[i] = bucket_for_bound(spans.bounds[i])
    for i in range(count):
        counts[buckets[i]] += 1
    # Each count becomes the start of its bucket.
    for bucket in range(BUCKETS - 1, -1, -1):
        ends[bucket] = place + counts[bucket]
        counts[bucket], place = place, ends[bucket]
    for i in range(count):
        order[counts[buckets[i]]] = i
        counts[buckets[i]] += 1


@cython.final
@cython.internal
cdef class Generator:
    """The searches for plays, and their working memory."""

    cdef GeneratorMemory* memory  # The large arrays are in this one allocation.
    cdef Subracks* subracks  # This points to `memory.subracks`.
    cdef const CoreRules* rules  # `set_rack` sets these.
    cdef uint64_t playable  # The rack can put down these letters.
    cdef Anagrams* anagrams  # This holds the queued lookups and the words that they found.
    cdef uint64_t search_number  # This counts the calls of `all_plays`.
    cdef MoveRecorder recorder  # This receives the plays, and has the result of `best_play`.

    def __cinit__(self):
        cdef int line
        self.memory = <GeneratorMemory*>allocate_zeroed(1, sizeof(GeneratorMemory))
        self.subracks = self.recorder.subracks = &self.memory.subracks
        self.anagrams = &self.memory.anagrams
        for line in range(2 * MAX_SIDE):
            self.memory.slots[line] = &self.memory.lines[line // MAX_SIDE][line % MAX_SIDE].slots

    def __dealloc__(self):
        if self.memory != NULL:
            free(self.anagrams.items)
        free(self.memory)

    cdef void set_rack(self, const CoreRules* rules, const Rack* rack) noexcept nogil:
        """Prepare to search with a rack. Every leave is worth 0 until the caller sets it."""
        self.rules = self.recorder.rules = rules
        self.anagrams.tables = &rules.index.tables[0]
        list_subracks(self.subracks, rack, rules)
        self.playable = playable_from(rack, rules)

    cdef int all_plays(self, const BoardState* board, Plays* plays) except -1 nogil:
        """Append every legal play to `plays`."""
        cdef GeneratorMemory* memory = self.memory
        cdef const Span* span
        cdef Requirements none = Requirements(0, NO_FLOOR, 0xFFFFFFFF, 0xFFFFFFFF)
        cdef SpanRequest request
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
                # Spans that share the result may have other cross-checks, so those are ignored.
                request = self.request_for(board, span, i)
                queue_subracks(self.anagrams, &request, none)
            memory.same_as[i] = slot.span
        run_queries(self.anagrams)
        for i in range(count):
            self.place_span(board, &memory.spans[i], self.anagrams.found[memory.same_as[i]])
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
        cdef GeneratorMemory* memory = self.memory
        cdef PromisingSpan promising[MAX_PROMISING]
        cdef uint16_t bucket_ends[BUCKETS]
        cdef size_t done = 0, end, count
        cdef int32_t best
        self.bound_board(board)
        sort_by_bound(memory.order, bucket_ends, &memory.bounded)
        while True:
            best = max(self.recorder.best_equity >> FINE_BITS, <int64_t>NO_FLOOR)
            end = bucket_ends[bucket_for_bound(best >> COARSE_BITS)]
            if done >= end:
                return 0
            count = filter_spans(
                promising, MAX_PENDING, memory.order, &done, end, &memory.bounded, memory.slots,
                &self.subracks.fields, &memory.bounds, &self.rules.index.word_filters[0], best
            )
            self.search_promising(board, promising, count, best)

    cdef inline void bound_board(self, const BoardState* board) noexcept nogil:
        """Write every span of the board to `memory.bounded`."""
        cdef GeneratorMemory* memory = self.memory
        cdef CachedLine* cached
        cdef int direction, number
        compute_bounds(&memory.bounds, self.subracks, self.rules)
        memory.bounded.count = 0
        for direction in range(2):
            for number in range(self.rules.lines[direction]):
                refresh_line(&memory.lines[direction][number], board, self.rules, direction, number)
        for direction in range(2):
            for number in range(self.rules.lines[direction]):
                cached = &memory.lines[direction][number]
                if cached.slots.starts:
                    bound_spans(
                        &memory.bounded, &cached.slots, &memory.bounds,
                        direction * MAX_SIDE + number
                    )

    cdef inline int search_promising(
        self, const BoardState* board, const PromisingSpan* promising, size_t count, int32_t best
    ) except -1 nogil:
        """Record the plays of some spans that `filter_spans` listed for the `best` equity."""
        cdef const BoundedSpans* bounded = &self.memory.bounded
        cdef const CachedLine* cached
        cdef Span* span
        cdef SpanRequest request
        cdef Requirements required
        cdef uint32_t code, direction, number
        cdef size_t i
        for i in range(count):
            span, code = &self.memory.spans[i], bounded.codes[promising[i].span]
            direction, number = (code >> LINE_SHIFT) // MAX_SIDE, (code >> LINE_SHIFT) % MAX_SIDE
            cached = &self.memory.lines[direction][number]
            set_span(
                span, cached, direction, number, <uint8_t>(code >> SLOT_SHIFT), <uint8_t>code,
                bounded.word_factors[promising[i].span]
            )
            request = self.request_for(board, span, i)
            self.anagrams.found[i] = AnagramRange(SIZE_MAX, 0)
            queue_without_blanks(self.anagrams, &request, promising[i].first, promising[i].passed)
            if promising[i].tries_blanks:
                required = requirements_of(
                    &cached.slots, span.first_slot, span.new_tiles, span.word_factor,
                    best - <int32_t>(bounded.bases[promising[i].span] << COARSE_BITS)
                )
                queue_with_blanks(self.anagrams, &request, &required)
        return self.place_spans(board, count)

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
        cdef const Slots* slots = &self.memory.lines[direction][number].slots
        cdef Span* spans = self.memory.spans
        cdef SpanRequest request
        self.begin_search(plays, INT64_MIN)
        cdef size_t count = self.list_line(spans, board, direction, number) - spans, i
        for i in range(count):
            request = self.request_for(board, &spans[i], i)
            queue_subracks(
                self.anagrams, &request,
                requirements_of(slots, spans[i].first_slot, spans[i].new_tiles, 0, NO_FLOOR)
            )
        return self.place_spans(board, count)

    cdef inline void begin_search(self, Plays* plays, int64_t floor) noexcept nogil:
        """Discard the results of the last search, and say where the next one records its plays."""
        self.recorder.plays, self.recorder.leaders = plays, NULL
        self.recorder.best.count = 0
        self.recorder.best_equity = floor
        self.anagrams.count = self.anagrams.query_count = 0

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
        if not cached.slots.starts:
            return out
        return list_spans(
            out, cached, line, direction, number, self.playable, self.subracks.rack.size
        )

    cdef inline SpanRequest request_for(
        self, const BoardState* board, const Span* span, int found
    ) noexcept nogil:
        """Return the request for a span's anagrams, which go to the range of index `found`."""
        cdef const Line* line = &board.lines[span.direction][span.line]
        return SpanRequest(span, line, self.subracks, self.rules, found)

    cdef int place_spans(self, const BoardState* board, size_t count) except -1 nogil:
        """Finish the queued lookups, and record the plays of `memory.spans[:count]`."""
        cdef size_t i
        if self.anagrams.query_count:
            run_queries(self.anagrams)
        for i in range(count):
            self.place_span(board, &self.memory.spans[i], self.anagrams.found[i])
        self.anagrams.count = 0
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
