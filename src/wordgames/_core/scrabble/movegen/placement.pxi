"""Test anagrams against a span's squares, and score and record the plays that they make.

This is the last step of a search. It gives the plays to a MoveRecorder.
"""


# A growing array of plays. A struct of zeros is an empty one.
cdef struct Plays:
    Play* items  # The owner of the struct frees this.
    size_t count, capacity  # These are the used and the allocated length of `items`.


# The plays of most equity so far, best first.
cdef struct Leaders:
    Play* items  # The owner of the struct provides room for `most` plays.
    int count, most
    int64_t margin  # A play is of no interest if its equity is more than this below the best.


# A recorder lists all the plays of a search, or keeps the best few, or keeps only the best.
cdef struct MoveRecorder:
    const CoreRules* rules  # These give the points of the tiles and the premiums.
    const Subracks* subracks  # These give the value of each play's leave.
    Plays* plays  # Plays are appended to this. It may be NULL.
    Leaders* leaders  # If `plays` is NULL, the best few are kept here. It may be NULL too.
    Play best  # If both are NULL, this is the best play so far. Its count is 0 until there is one.
    int64_t best_equity  # A play with less equity than this will not be kept.


cdef enum:
    CHUNK = 256  # This many anagrams go through the quick test at a time. The size is a guess.


# A play in a span scores fixed_points, plus the points of each new tile times its weight.
cdef struct SpanScoring:
    Play play  # The position is set once, and the tiles and points are set for each word.
    int32_t fixed_points  # The bonus and the tiles that are already on the board score this.
    uint8_t offsets[MAX_RACK]  # Each new tile has this index in the word.
    int32_t weights[MAX_RACK]  # Its points count this many times, in both of its words together.


cdef int place_anagrams(
    MoveRecorder* recorder, const Span* span, const Line* line, const Anagram* anagrams,
    AnagramRange found
) except -1 nogil:
    """Record the plays of the anagrams that agree with the span's tiles and cross-checks."""
    # Squares are counted from the start of the span here, so that they index the word too.
    cdef const uint64_t* cross_checks = line.cross_checks + span.start
    cdef uint32_t occupied = (line.occupied & squares_of(span)) >> span.start
    cdef uint32_t to_test = occupied | (line.crossed & squares_of(span)) >> span.start, untested
    # A quick test of two squares rejects nearly all the words. The first is an occupied square if
    # possible, since that allows only one letter. Square 0 stands in if there are too few to test.
    cdef int first = lowest_bit(occupied or to_test or 1)
    to_test &= ~bit(first)
    cdef int second = lowest_bit(to_test or 1)
    to_test &= ~bit(second)
    cdef uint64_t first_allows = cross_checks[first], second_allows = cross_checks[second]
    cdef const Anagram* passed[CHUNK]
    cdef const uint8_t* word
    cdef SpanScoring scoring
    cdef size_t start = found.start, end = found.end, count, i
    cdef int at
    scoring.play.count = 0  # The scoring is prepared only once some word fits.
    while start < end:
        count = 0
        for i in range(start, min(end, start + CHUNK)):
            word = anagrams[i].word
            passed[count] = &anagrams[i]
            count += (first_allows >> word[first]) & (second_allows >> word[second]) & 1
        start += CHUNK
        for i in range(count):
            untested = to_test
            while untested:
                at = pop_lowest_bit(&untested)
                if not cross_checks[at] & bit(passed[i].word[at]):
                    break
            else:
                if not scoring.play.count:
                    prepare_scoring(&scoring, span, line, recorder.rules)
                score_word(recorder, &scoring, passed[i])
    return 0


cdef inline int score_word(
    MoveRecorder* recorder, SpanScoring* scoring, const Anagram* anagram
) except -1 nogil:
    """Score a word that fits the span, and record its play, or its plays if it uses blanks."""
    cdef Play* play = &scoring.play
    cdef int points = scoring.fixed_points, letter, i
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
    """Record a play for each way to choose which of the new tiles are the blanks.

    This call chooses for the blank with the index `blank`, among the tiles from `first` on. It
    recurses for the later blanks, and leaves `scoring.play` as it was.
    """
    cdef Play* play = &scoring.play
    cdef int letter = anagram.blank_letters[blank], lost_points, i
    cdef uint32_t matching_tiles = 0
    for i in range(first, play.count):
        matching_tiles |= <uint32_t>(play.tiles[i] == letter) << i
    while matching_tiles:
        i = pop_lowest_bit(&matching_tiles)
        lost_points = recorder.rules.points[letter] * scoring.weights[i]
        play.tiles[i] += BLANK_FLAG
        play.points -= lost_points
        if blank + 1 == anagram.blanks:
            record_play(recorder, play)
        else:
            # Blanks for the same letter are placed from left to right, so no play comes twice.
            first = i + 1 if anagram.blank_letters[blank + 1] == letter else 0
            place_blanks(recorder, scoring, anagram, blank + 1, first)
        play.tiles[i] -= BLANK_FLAG
        play.points += lost_points
    return 0


cdef inline int record_play(MoveRecorder* recorder, const Play* play) except -1 nogil:
    """Append a play to the recorder's list or, if it has none, keep it if it is good enough."""
    cdef Plays* plays = recorder.plays
    if plays != NULL:
        if plays.count == plays.capacity:
            grow_plays(plays)
        plays.items[plays.count] = play[0]
        plays.count += 1
        return 0
    cdef int64_t play_equity = equity_of(recorder, play)
    if play_equity < recorder.best_equity:
        return 0
    if recorder.leaders != NULL:
        add_leader(recorder, play, play_equity)
        return 0
    cdef bint is_tie = play_equity == recorder.best_equity and recorder.best.count != 0
    if not is_tie or compare_for_tie_break(play, &recorder.best) < 0:
        recorder.best = play[0]
        recorder.best_equity = play_equity
    return 0


cdef inline int64_t equity_of(const MoveRecorder* recorder, const Play* play) noexcept nogil:
    return equity(play.points, leave_after(recorder.subracks, play.subrack))


cdef void add_leader(MoveRecorder* recorder, const Play* play, int64_t play_equity) noexcept nogil:
    """Insert a play among the leaders, and raise the equity that a later play needs."""
    cdef Leaders* leaders = recorder.leaders
    cdef Play* items = leaders.items
    cdef int64_t other_equity
    cdef int at = leaders.count
    while at:
        other_equity = equity_of(recorder, &items[at - 1])
        if other_equity > play_equity:
            break
        if other_equity == play_equity and compare_for_tie_break(&items[at - 1], play) < 0:
            break
        if at < leaders.most:
            items[at] = items[at - 1]
        at -= 1
    if at < leaders.most:
        items[at] = play[0]
    leaders.count = min(leaders.count + 1, leaders.most)
    recorder.best_equity = max(recorder.best_equity, play_equity - leaders.margin)
    if leaders.count == leaders.most:
        other_equity = equity_of(recorder, &items[leaders.most - 1])
        recorder.best_equity = max(recorder.best_equity, other_equity)


cdef int grow_plays(Plays* plays) except -1 nogil:
    """Make room for more plays, or raise Overflow if there are MAX_PLAYS already."""
    if plays.count >= MAX_PLAYS:
        raise Overflow("plays")
    if plays.count > 100_000:  # A search that finds this many plays must answer Ctrl-C.
        check_signals()
    cdef size_t wanted = plays.count + 256
    plays.items = <Play*>with_capacity(plays.items, &plays.capacity, wanted, sizeof(Play))
    plays.capacity = min(plays.capacity, <size_t>MAX_PLAYS)
    return 0


cdef void prepare_scoring(
    SpanScoring* scoring, const Span* span, const Line* line, const CoreRules* rules
) noexcept nogil:
    """Fill in everything about a span's plays that does not depend on the word."""
    cdef uint32_t empty = squares_of(span) & ~line.occupied, occupied = squares_of(span) - empty
    cdef const uint8_t* letter_factors = rules.letter_factor[span.direction][span.line]
    cdef const uint8_t* word_factors = rules.word_factor[span.direction][span.line]
    cdef int first = lowest_bit(empty), at, cross_factor, i
    cdef Play* play = &scoring.play
    memset(play, 0, sizeof(Play))
    play.row = first if span.direction else span.line
    play.column = span.line if span.direction else first
    play.count = span.new_tiles
    # A single tile is recorded as a play across, whichever way its span lies.
    play.direction = span.direction if span.new_tiles > 1 else 0
    play.squares = empty if span.new_tiles > 1 else bit(play.column)
    scoring.fixed_points = bonus_for(rules, span.new_tiles)
    while occupied:
        scoring.fixed_points += span.word_factor * line.points[pop_lowest_bit(&occupied)]
    for i in range(span.new_tiles):
        at = pop_lowest_bit(&empty)
        scoring.offsets[i] = at - span.start
        cross_factor = word_factors[at] if line.crossed & bit(at) else 0
        scoring.fixed_points += cross_factor * line.points[at]
        scoring.weights[i] = letter_factors[at] * (span.word_factor + cross_factor)
