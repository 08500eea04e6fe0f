"""Fit anagrams to a span, letter by letter, and score the plays that they make."""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from wordgames._core.movegen.grid cimport AS_BLANK, bonus_for, compare_places
from wordgames._core.movegen.spans cimport squares_of
from wordgames._core.movegen.subracks cimport equity, leave_after
from wordgames._core.support.bits cimport bit, lowest
from wordgames._core.support.limits cimport MAX_PLAYS, MAX_RACK
from wordgames._core.support.runtime cimport check_signals, grown

from wordgames._core.support.errors import Overflow


cdef enum:
    SIFTED = 256  # anagrams at a time


# One span, made ready for scoring.
cdef struct Scoring:
    Play play
    int32_t fixed
    uint8_t offsets[MAX_RACK]  # where each new tile comes in the word
    int32_t weights[MAX_RACK]  # how many times its points count


cdef int fit(
    Tally* tally, const Span* span, const Line* line, const Anagram* anagrams, Found found
) except -1 nogil:
    cdef const uint64_t* allowed = line.allowed + span.start
    cdef uint32_t occupied = (line.occupied & squares_of(span)) >> span.start
    cdef uint32_t tests = occupied | (line.crossed & squares_of(span)) >> span.start, rest
    # Two tests, a tile first, weed out nearly all; they are made without a branch.
    cdef int one = lowest(occupied or tests or 1)
    tests &= ~bit(one)
    cdef int other = lowest(tests or 1)
    tests &= ~bit(other)
    cdef uint64_t one_allows = allowed[one], other_allows = allowed[other]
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
                    prepare(&scoring, span, line, tally.setup)
                score(tally, &scoring, passed[i])
    return 0


cdef inline int score(Tally* tally, Scoring* scoring, const Anagram* anagram) except -1 nogil:
    cdef Play* play = &scoring.play
    cdef int points = scoring.fixed, letter, i
    for i in range(play.count):
        letter = play.tiles[i] = anagram.word[scoring.offsets[i]]
        points += tally.setup.points[letter] * scoring.weights[i]
    play.points = points
    play.subrack = anagram.subrack
    if anagram.blanks:
        return place_blanks(tally, scoring, anagram, 0, 0)
    return record(tally, play)


cdef int place_blanks(
    Tally* tally, Scoring* scoring, const Anagram* anagram, int blank, int first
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
        loss = tally.setup.points[letter] * scoring.weights[i]
        play.tiles[i] += AS_BLANK
        play.points -= loss
        if blank + 1 == anagram.blanks:
            record(tally, play)
        else:  # blanks for the same letter go from left to right, so no play comes twice
            first = i + 1 if anagram.blank_letters[blank + 1] == letter else 0
            place_blanks(tally, scoring, anagram, blank + 1, first)
        play.tiles[i] -= AS_BLANK
        play.points += loss
    return 0


cdef inline int record(Tally* tally, const Play* play) except -1 nogil:
    cdef Plays* plays = tally.plays
    cdef int64_t worth
    if plays != NULL:
        if plays.count == plays.room:
            make_room(plays)
        plays.items[plays.count] = play[0]
        plays.count += 1
        return 0
    worth = equity(play.points, leave_after(tally.subs, play.subrack))
    if worth < tally.best_equity:
        return 0
    if worth > tally.best_equity or not tally.best.count or compare_places(play, &tally.best) < 0:
        tally.best = play[0]
        tally.best_equity = worth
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
    cdef uint32_t squares = squares_of(span) & ~line.occupied, through = squares_of(span) - squares
    cdef int first = lowest(squares), at, crossing, i
    cdef Play* play = &scoring.play
    memset(play, 0, sizeof(Play))
    play.row = first if span.way else span.line
    play.column = span.line if span.way else first
    play.count = span.empty
    play.way = span.way and span.empty > 1
    play.squares = squares if span.empty > 1 else bit(play.column)
    scoring.fixed = bonus_for(setup, span.empty)
    while through:
        scoring.fixed += span.word_factor * line.points[lowest(through)]
        through &= through - 1
    for i in range(span.empty):
        at = lowest(squares)
        squares &= squares - 1
        scoring.offsets[i] = at - span.start
        crossing = setup.word_factor[span.way][span.line][at] if line.crossed >> at & 1 else 0
        scoring.fixed += crossing * line.points[at]
        scoring.weights[i] = (
            setup.letter_factor[span.way][span.line][at] * (span.word_factor + crossing)
        )
