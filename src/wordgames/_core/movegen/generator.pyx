"""Search a board: list its spans, ask the index about them, and fit what it answers."""

cimport cython
from libc.stdint cimport INT64_MIN
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.movegen.placement cimport fit
from wordgames._core.movegen.grid cimport Line, has_hook
from wordgames._core.movegen.rack_bounds cimport BLANKED, Best, pick_up, size_up
from wordgames._core.movegen.lookup cimport Question, answer, ask_for_all, ask_for_promising
from wordgames._core.movegen.line_cache cimport renew_route
from wordgames._core.movegen.subrack_filter cimport Sifting, forget_siftings, sifting_for
from wordgames._core.movegen.spans cimport bound_for, key_of_likes, list_spans
from wordgames._core.movegen.subracks cimport equity, list_subracks, playable_from
from wordgames._core.support.runtime cimport allocate_zeroed


cdef enum:
    BUCKETS = 64  # spans are taken roughly best first, in buckets by their bounds
    WIDTH_BITS = 1  # a bucket is 2 points wide
    NO_SPAN = 0xFFFF


@cython.final
cdef class Generator:
    def __cinit__(self):
        self.scratch = <Scratch*>allocate_zeroed(1, sizeof(Scratch))
        self.subracks = &self.scratch.subracks
        self.recorder.subracks = self.subracks

    def __dealloc__(self):
        free(self.scratch)
        free(self.anagrams.items)

    cdef void set_rack(self, const CoreRules* rules, const Rack* rack) noexcept nogil:
        self.rules = self.recorder.rules = rules
        list_subracks(self.subracks, rack, rules)
        pick_up(&self.hand, self.subracks, rules)
        forget_siftings(&self.scratch.siftings)

    cdef int all_plays(self, const BoardState* squares, Plays* plays) except -1 nogil:
        """Append every legal play."""
        cdef Scratch* scratch = self.scratch
        cdef const Span* span
        cdef Question question = Question(NULL, NULL, self.subracks, self.rules, NULL)
        cdef Memo* memo
        cdef uint64_t key
        cdef int i
        self.begin(plays, INT64_MIN)
        self.search += 1
        cdef int count = self.list_board(squares)
        for i in range(count):
            span = &scratch.spans[i]
            key = key_of_likes(span)
            memo = &scratch.memos[key % MEMO_SLOTS]
            if memo.search != self.search or memo.key != key:
                memo[0] = Memo(key=key, search=self.search, span=i)
                question.span = span
                question.line = &squares.lines[span.direction][span.line]
                question.found = &scratch.found[i]
                ask_for_all(&self.anagrams, &question)
            scratch.alike[i] = memo.span
        answer(&self.anagrams)
        for i in range(count):
            self.fit_span(squares, &scratch.spans[i], scratch.found[scratch.alike[i]])
        return 0

    cdef bint best_play(self, const BoardState* squares, int64_t floor) except -1 nogil:
        """Tally the play of most equity. Return whether one is worth `floor` or more."""
        cdef Span* spans = self.scratch.spans
        cdef uint16_t firsts[BUCKETS]
        cdef size_t i
        cdef int bucket
        self.begin(NULL, floor)
        size_up(&self.hand, self.subracks, self.rules)
        memset(firsts, 0xFF, sizeof(firsts))
        for i in range(<size_t>self.list_board(squares)):
            bucket = max(0, min(spans[i].bound >> WIDTH_BITS, <int>BUCKETS - 1))
            spans[i].next = firsts[bucket]
            firsts[bucket] = i
        for bucket in range(BUCKETS - 1, -1, -1):
            i = firsts[bucket]
            while i != NO_SPAN:
                self.try_span(squares, &spans[i])
                i = spans[i].next
            if equity((bucket << WIDTH_BITS) - 1, 0) < self.recorder.best_equity:
                break
        self.fit_asked(squares)
        return self.recorder.best.count != 0

    cdef bint any_play(
        self, const BoardState* squares, const CoreRules* rules, const Rack* rack
    ) except -1 nogil:
        """Return whether a rack has a play. This search needs no `set_rack`, and may undo one."""
        cdef int direction, number
        if has_hook(squares, rules, playable_from(rack, rules)):
            return True
        self.set_rack(rules, rack)
        for direction in range(2):
            for number in range(rules.lines[direction]):
                self.line_plays(squares, direction, number, NULL)
                if self.recorder.best.count:
                    return True
        return False

    cdef int line_plays(
        self, const BoardState* squares, int direction, int number, Plays* plays
    ) except -1 nogil:
        """Append the plays along one line."""
        cdef Span* spans = self.scratch.spans
        cdef int i
        self.begin(plays, INT64_MIN)
        for i in range(self.list_line(spans, squares, direction, number) - spans):
            self.try_span(squares, &spans[i])
        return self.fit_asked(squares)

    cdef inline void begin(self, Plays* plays, int64_t floor) noexcept nogil:
        self.recorder.plays = plays
        self.recorder.best.count = 0
        self.recorder.best_equity = floor
        self.asked_count = self.anagrams.count = self.anagrams.waiting = 0

    cdef int list_board(self, const BoardState* squares) noexcept nogil:
        """List every span, and return how many there are."""
        cdef Span* end = self.scratch.spans
        cdef int direction, number
        for direction in range(2):
            for number in range(self.rules.lines[direction]):
                end = self.list_line(end, squares, direction, number)
        return end - self.scratch.spans

    cdef inline Span* list_line(
        self, Span* span, const BoardState* squares, int direction, int number
    ) noexcept nogil:
        cdef Route* route = &self.scratch.routes[direction][number]
        renew_route(route, squares, self.rules, direction, number)
        if not route.start_count:
            return span
        return list_spans(span, route, &squares.lines[direction][number], direction, number, &self.hand)

    cdef inline int try_span(self, const BoardState* squares, const Span* span) except -1 nogil:
        """Ask for a span's promising anagrams, which `fit_asked` goes on with."""
        cdef Scratch* scratch = self.scratch
        cdef const Sifting* sifting = sifting_for(
            &scratch.siftings, span, self.subracks, self.rules.index
        )
        cdef const Best* blanked = &self.hand.best[span.empty][BLANKED]
        cdef bint with_blanks = (
            self.hand.has_blank and equity(bound_for(span, blanked), 0) >= self.recorder.best_equity
        )
        if not sifting.count and not with_blanks:
            return 0
        cdef Question question = Question(
            span, &squares.lines[span.direction][span.line], self.subracks, self.rules,
            &scratch.found[self.asked_count]
        )
        self.asked[self.asked_count] = span
        self.asked_count += ask_for_promising(
            &self.anagrams, &question, scratch.siftings.kept + sifting.start, sifting.count,
            self.recorder.best_equity, with_blanks
        )
        if self.asked_count == ASKED:
            self.fit_asked(squares)
        return 0

    cdef int fit_asked(self, const BoardState* squares) except -1 nogil:
        cdef int i
        if self.anagrams.waiting:
            answer(&self.anagrams)
        for i in range(self.asked_count):
            self.fit_span(squares, self.asked[i], self.scratch.found[i])
        self.asked_count = self.anagrams.count = 0
        return 0

    cdef inline int fit_span(
        self, const BoardState* squares, const Span* span, Found found
    ) except -1 nogil:
        cdef const Line* line = &squares.lines[span.direction][span.line]
        if found.start < found.end:
            fit(&self.recorder, span, line, self.anagrams.items, found)
        return 0


# Scratch space is a megabyte, so it is kept between calls. The GIL guards this list.
cdef list idle = []


cdef Generator borrow_generator():
    return idle.pop() if idle else Generator()


cdef return_generator(Generator generator):
    if generator.anagrams.capacity < 1_000_000:
        idle.append(generator)
