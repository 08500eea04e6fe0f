"""Fit anagrams to a span, letter by letter, and score the plays that they make."""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from wordgames._core.movegen.grid cimport BLANK_FLAG, bonus_for, compare_for_tie_break
from wordgames._core.movegen.spans cimport squares_of
from wordgames._core.movegen.subracks cimport equity, leave_after
from wordgames._core.support.bits cimport bit, lowest_bit
from wordgames._core.support.limits cimport MAX_PLAYS, MAX_RACK
from wordgames._core.support.runtime cimport check_signals, with_capacity

from wordgames._core.support.errors import Overflow


cdef enum:
    CHUNK = 256  # anagrams at a time


# One span, made ready for scoring.
cdef struct SpanScoring:
    Play play
    int32_t fixed
    uint8_t offsets[MAX_RACK]  # where each new tile comes in the word
    int32_t weights[MAX_RACK]  # how many times its points count


cdef int place_anagrams(
    MoveRecorder* recorder, const Span* span, const Line* line, const Anagram* anagrams, AnagramRange found
) except -1 nogil:
    cdef const uint64_t* cross_checks = line.cross_checks + span.start
    cdef uint32_t occupied = (line.occupied & squares_of(span)) >> span.start
    cdef uint32_t tests = occupied | (line.crossed & squares_of(span)) >> span.start, rest
    # Two tests, a tile first, weed out nearly all; they are made without a branch.
    cdef int one = lowest_bit(occupied or tests or 1)
    tests &= ~bit(one)
    cdef int other = lowest_bit(tests or 1)
    tests &= ~bit(other)
    cdef uint64_t one_allows = cross_checks[one], other_allows = cross_checks[other]
    cdef const Anagram* passed[CHUNK]
    cdef const uint8_t* word
    cdef SpanScoring scoring
    cdef size_t start = found.start, end = found.end, count, i
    scoring.play.count = 0
    while start < end:
        count = 0
        for i in range(start, min(end, start + CHUNK)):
            word = anagrams[i].word
            passed[count] = &anagrams[i]
            count += one_allows >> word[one] & other_allows >> word[other] & 1
        start += CHUNK
        for i in range(count):
            word = passed[i].word
            rest = tests
            while rest and cross_checks[lowest_bit(rest)] >> word[lowest_bit(rest)] & 1:
                rest &= rest - 1
            if not rest:
                if not scoring.play.count:
                    prepare_scoring(&scoring, span, line, recorder.rules)
                score_word(recorder, &scoring, passed[i])
    return 0


cdef inline int score_word(MoveRecorder* recorder, SpanScoring* scoring, const Anagram* anagram) except -1 nogil:
    cdef Play* play = &scoring.play
    cdef int points = scoring.fixed, letter, i
    for i in range(play.count):
        letter = play.tiles[i] = anagram.word[scoring.offsets[i]]
        points += recorder.rules.points[letter] * scoring.weights[i]
    play.points = points
    play.subrack = anagram.subrack
    if anagram.blanks:
        return place_blanks(recorder, scoring, anagram, 0, 0)
    return record_play(recorder, play)


cdef int place_blanks(
    MoveRecorder* recorder, SpanScoring* scoring, const Anagram* anagram, int blank, int first
) except -1 nogil:
    """Record the play with this blank, and those after it, on each tile that they could be."""
    cdef Play* play = &scoring.play
    cdef int letter = anagram.blank_letters[blank], loss, i
    cdef uint32_t places = 0
    for i in range(first, play.count):
        places |= (<uint32_t>(play.tiles[i] == letter)) << i
    while places:
        i = lowest_bit(places)
        places &= places - 1
        loss = recorder.rules.points[letter] * scoring.weights[i]
        play.tiles[i] += BLANK_FLAG
        play.points -= loss
        if blank + 1 == anagram.blanks:
            record_play(recorder, play)
        else:  # blanks for the same letter go from left to right, so no play comes twice
            first = i + 1 if anagram.blank_letters[blank + 1] == letter else 0
            place_blanks(recorder, scoring, anagram, blank + 1, first)
        play.tiles[i] -= BLANK_FLAG
        play.points += loss
    return 0


cdef inline int record_play(MoveRecorder* recorder, const Play* play) except -1 nogil:
    cdef Plays* plays = recorder.plays
    cdef int64_t worth
    if plays != NULL:
        if plays.count == plays.capacity:
            grow_plays(plays)
        plays.items[plays.count] = play[0]
        plays.count += 1
        return 0
    worth = equity(play.points, leave_after(recorder.subracks, play.subrack))
    if worth < recorder.best_equity:
        return 0
    if worth > recorder.best_equity or not recorder.best.count or compare_for_tie_break(play, &recorder.best) < 0:
        recorder.best = play[0]
        recorder.best_equity = worth
    return 0


cdef int grow_plays(Plays* plays) except -1 nogil:
    if plays.count >= MAX_PLAYS:
        raise Overflow("plays")
    if plays.count > 100_000:
        check_signals()
    plays.items = <Play*>with_capacity(plays.items, &plays.capacity, plays.count + 256, sizeof(Play))
    plays.capacity = min(plays.capacity, <size_t>MAX_PLAYS)
    return 0


cdef void prepare_scoring(
    SpanScoring* scoring, const Span* span, const Line* line, const CoreRules* rules
) noexcept nogil:
    cdef uint32_t squares = squares_of(span) & ~line.occupied, through = squares_of(span) - squares
    cdef int first = lowest_bit(squares), at, crossing, i
    cdef Play* play = &scoring.play
    memset(play, 0, sizeof(Play))
    play.row = first if span.direction else span.line
    play.column = span.line if span.direction else first
    play.count = span.new_tiles
    play.direction = span.direction and span.new_tiles > 1
    play.squares = squares if span.new_tiles > 1 else bit(play.column)
    scoring.fixed = bonus_for(rules, span.new_tiles)
    while through:
        scoring.fixed += span.word_factor * line.points[lowest_bit(through)]
        through &= through - 1
    for i in range(span.new_tiles):
        at = lowest_bit(squares)
        squares &= squares - 1
        scoring.offsets[i] = at - span.start
        crossing = rules.word_factor[span.direction][span.line][at] if line.crossed >> at & 1 else 0
        scoring.fixed += crossing * line.points[at]
        scoring.weights[i] = (
            rules.letter_factor[span.direction][span.line][at] * (span.word_factor + crossing)
        )
