"""Generate plays: for each span, fit and score the anagrams of its tiles and a subrack."""

cimport cython
from libc.stdint cimport INT64_MIN
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.movegen.grid cimport AS_BLANK, compare_places
from wordgames._core.movegen.lookup cimport Question, answer, ask_for_all, ask_for_promising
from wordgames._core.movegen.spans cimport list_line, list_spans, size_up
from wordgames._core.movegen.subracks cimport POINT, equity, group_subracks, list_subracks
from wordgames._core.support.bits cimport bit, lowest
from wordgames._core.support.limits cimport MAX_PLAYS
from wordgames._core.support.runtime cimport check_signals, grown, zeroed

from wordgames._core.support.errors import Overflow


cdef enum:
    BUCKETS = 256  # spans are taken roughly best first, by the whole points of their bounds
    NO_SPAN = 0xFFFF
    SIFTED = 256  # anagrams at a time


@cython.final
cdef class Generator:
    def __cinit__(self):
        self.scratch = <Scratch*>zeroed(1, sizeof(Scratch))
        self.subs = &self.scratch.subs

    def __dealloc__(self):
        free(self.scratch)
        free(self.anagrams.items)

    cdef void set_rack(self, const Setup* setup, const Rack* rack) noexcept nogil:
        self.setup = setup
        list_subracks(self.subs, rack, setup)

    cdef int all_plays(self, const Squares* squares, Plays* plays) except -1 nogil:
        """Append every legal play."""
        cdef Scratch* scratch = self.scratch
        cdef const Span* span
        cdef Question question = Question(NULL, NULL, self.subs, self.setup.index, NULL)
        cdef Found found
        cdef Memo* memo
        cdef uint64_t key
        cdef int i
        group_subracks(self.subs)
        self.plays = plays
        self.search += 1
        self.anagrams.count = self.anagrams.waiting = 0
        cdef int count = list_spans(scratch.spans, squares, self.setup, self.subs)
        for i in range(count):
            span = &scratch.spans[i]
            key = span.key + span.empty
            memo = &scratch.memos[key % MEMO_SLOTS]
            if memo.search != self.search or memo.key != key:
                memo[0] = Memo(key=key, search=self.search, span=i)
                question.span = span
                question.line = &squares.lines[span.way][span.line]
                question.found = &scratch.found[i]
                ask_for_all(&self.anagrams, &question)
            scratch.alike[i] = memo.span
        answer(&self.anagrams)
        for i in range(count):
            span = &scratch.spans[i]
            found = scratch.found[scratch.alike[i]]
            if found.start < found.end:
                self.fit(span, &squares.lines[span.way][span.line], found)
        return 0

    cdef bint best_play(self, const Squares* squares, int64_t floor) except -1 nogil:
        """Set `best` to the play of most equity. Return whether one is worth `floor` or more."""
        cdef Span* spans = self.scratch.spans
        cdef uint16_t firsts[BUCKETS]
        cdef int i, bucket, top = 0
        group_subracks(self.subs)
        self.plays = NULL
        self.best.count = 0
        self.best_equity = floor
        memset(firsts, 0xFF, sizeof(firsts))
        for i in range(list_spans(spans, squares, self.setup, self.subs)):
            bucket = max(<int64_t>0, min(spans[i].bound // POINT, <int64_t>BUCKETS - 1))
            top = max(top, bucket)
            spans[i].next = firsts[bucket]
            firsts[bucket] = i
        for bucket in range(top, -1, -1):
            if bucket < BUCKETS - 1 and (bucket + 1) * POINT <= self.best_equity:
                break
            i = firsts[bucket]
            while i != NO_SPAN:
                self.try_span(squares, &spans[i])
                i = spans[i].next
        return self.best.count != 0

    cdef bint any_play(self, const Squares* squares) except -1 nogil:
        cdef int i
        group_subracks(self.subs)
        self.plays = NULL
        self.best.count = 0
        self.best_equity = INT64_MIN
        for i in range(list_spans(self.scratch.spans, squares, self.setup, self.subs)):
            self.try_span(squares, &self.scratch.spans[i])
            if self.best.count:
                return True
        return False

    cdef void prepare_for_lines(self) noexcept nogil:
        group_subracks(self.subs)
        size_up(&self.hand, self.setup, self.subs)

    cdef int line_plays(
        self, const Squares* squares, int way, int number, Plays* plays
    ) except -1 nogil:
        """Append the plays along one line. Call `prepare_for_lines` once for the rack."""
        cdef Span* spans = self.scratch.spans
        cdef int i
        self.plays = plays
        self.best_equity = INT64_MIN
        for i in range(list_line(spans, squares, way, number, &self.hand) - spans):
            self.try_span(squares, &spans[i])
        return 0

    cdef int try_span(self, const Squares* squares, const Span* span) except -1 nogil:
        cdef const Line* line = &squares.lines[span.way][span.line]
        cdef Found found
        cdef Question question = Question(span, line, self.subs, self.setup.index, &found)
        if span.bound < self.best_equity:
            return 0
        self.anagrams.count = self.anagrams.waiting = 0
        ask_for_promising(&self.anagrams, &question, self.best_equity)
        if self.anagrams.waiting:
            answer(&self.anagrams)
        if found.start < found.end:
            self.fit(span, line, found)
        return 0

    cdef int fit(self, const Span* span, const Line* line, Found found) except -1 nogil:
        """Score those of the anagrams that agree with the span's tiles and cross-checks."""
        cdef const uint64_t* allowed = line.allowed + span.start
        cdef uint32_t whole = bit(span.length) - 1, occupied = line.occupied >> span.start & whole
        cdef uint32_t tests = occupied | line.crossed >> span.start & whole, rest
        # Two tests, a tile first, weed out nearly all; they are made without a branch.
        cdef int one = lowest(occupied or tests or 1)
        tests &= ~bit(one)
        cdef int other = lowest(tests or 1)
        tests &= ~bit(other)
        cdef uint64_t one_allows = allowed[one], other_allows = allowed[other]
        cdef const Anagram* anagrams = self.anagrams.items
        cdef const Anagram* passed[SIFTED]
        cdef const uint8_t* word
        cdef Scoring scoring
        cdef size_t start = found.start, end = found.end, count, i
        scoring.play.count = 0
        while start < end:
            count = 0
            for i in range(start, min(end, start + SIFTED)):
                word = anagrams[i].word
                passed[count] = &anagrams[i]
                count += one_allows >> word[one] & other_allows >> word[other] & 1
            start += SIFTED
            for i in range(count):
                word = passed[i].word
                rest = tests
                while rest and allowed[lowest(rest)] >> word[lowest(rest)] & 1:
                    rest &= rest - 1
                if not rest:
                    if not scoring.play.count:
                        prepare(&scoring, span, line, self.setup)
                    self.score(&scoring, passed[i])
        return 0

    cdef inline int score(self, Scoring* scoring, const Anagram* anagram) except -1 nogil:
        cdef Play* play = &scoring.play
        cdef int points = scoring.fixed, letter, i
        for i in range(play.count):
            letter = play.tiles[i] = anagram.word[scoring.offsets[i]]
            points += self.setup.points[letter] * scoring.weights[i]
        play.points = points
        play.subrack = anagram.subrack
        if anagram.blanks:
            return self.place_blanks(scoring, anagram, 0, 0)
        return self.record(play)

    cdef int place_blanks(
        self, Scoring* scoring, const Anagram* anagram, int blank, int first
    ) except -1 nogil:
        """Record the play with this blank, and those after it, on each tile that they could be."""
        cdef Play* play = &scoring.play
        cdef int letter = anagram.blank_letters[blank], loss, i
        cdef uint32_t places = 0
        for i in range(first, play.count):
            places |= (<uint32_t>(play.tiles[i] == letter)) << i
        while places:
            i = lowest(places)
            places &= places - 1
            loss = self.setup.points[letter] * scoring.weights[i]
            play.tiles[i] += AS_BLANK
            play.points -= loss
            if blank + 1 == anagram.blanks:
                self.record(play)
            else:  # blanks for the same letter go from left to right, so no play comes twice
                first = i + 1 if anagram.blank_letters[blank + 1] == letter else 0
                self.place_blanks(scoring, anagram, blank + 1, first)
            play.tiles[i] -= AS_BLANK
            play.points += loss
        return 0

    cdef inline int record(self, const Play* play) except -1 nogil:
        cdef Plays* plays = self.plays
        cdef int64_t worth
        if plays != NULL:
            if plays.count == plays.room:
                make_room(plays)
            plays.items[plays.count] = play[0]
            plays.count += 1
            return 0
        worth = equity(play.points, self.subs.by_number[play.subrack].leave)
        if worth < self.best_equity:
            return 0
        if worth > self.best_equity or not self.best.count or compare_places(play, &self.best) < 0:
            self.best = play[0]
            self.best_equity = worth
        return 0


cdef int make_room(Plays* plays) except -1 nogil:
    if plays.count >= MAX_PLAYS:
        raise Overflow("plays")
    if plays.count > 100_000:
        check_signals()
    plays.items = <Play*>grown(plays.items, &plays.room, plays.count + 256, sizeof(Play))
    plays.room = min(plays.room, <size_t>MAX_PLAYS)
    return 0


cdef void prepare(
    Scoring* scoring, const Span* span, const Line* line, const Setup* setup
) noexcept nogil:
    cdef uint32_t squares = ~line.occupied & (bit(span.length) - 1) << span.start
    cdef int first = lowest(squares), at, crossing, i
    cdef Play* play = &scoring.play
    memset(play, 0, sizeof(Play))
    play.row = first if span.way else span.line
    play.column = span.line if span.way else first
    play.count = span.empty
    play.way = span.way and span.empty > 1
    play.squares = squares if span.empty > 1 else bit(play.column)
    scoring.fixed = span.fixed
    for i in range(span.empty):
        at = lowest(squares)
        squares &= squares - 1
        scoring.offsets[i] = at - span.start
        crossing = setup.word_factor[span.way][span.line][at] if line.crossed >> at & 1 else 0
        scoring.weights[i] = (
            setup.letter_factor[span.way][span.line][at] * (span.word_factor + crossing)
        )


# Scratch space is a megabyte, so it is kept between calls. The GIL guards this list.
cdef list idle = []


cdef Generator borrow_generator():
    return idle.pop() if idle else Generator()


cdef give_back(Generator generator):
    if generator.anagrams.room < 1_000_000:
        idle.append(generator)
