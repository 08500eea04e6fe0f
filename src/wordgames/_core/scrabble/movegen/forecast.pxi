"""Estimate how many plays a random rack has on a board, and what they score.

A forecast says what a board offers to a player whose rack is not known: how many plays of each
score they can expect to have. It is an estimate from letter statistics, and looks no word up.
The win model reads it.

For each span, the expected number of plays is a product of three things:

1. The number of words of the span's length.
2. The share of those words that agree with each square. Squares are taken to be independent, apart
   from a correction for each pair of neighbours. An empty square adds up over its allowed letters,
   each multiplied by the number of tiles that could supply it.
3. The chance that the rack holds any one such selection of tiles.

The estimate is rough, and the win model learns how far to trust it. Only the four basic operations
and square roots are used, in a fixed order, so every platform gets the same result.
"""


cdef enum:
    # Plays are counted in five classes. A short play is classed by the tile that it puts on its
    # best premium: 0 if that has few points, 1 if it has some, and 2 if it has many.
    TILE_CLASSES = 3
    # A long play has LONG_PLAY_TILES new tiles or more, or uses the whole rack.
    LONG_ALONE = 3  # Its word has only new tiles.
    LONG_THROUGH = 4  # Its word has tiles that were on the board.
    PLAY_CLASSES = 5
    LONG_PLAY_TILES = 7

    # Each class has a count for each of this many steps of score. See `score_step`.
    SCORE_STEPS = 10
    COUNTS = PLAY_CLASSES * SCORE_STEPS

    FORECAST_SLOTS = 512  # The cache holds this many lines.


# A hook is an empty square on which only some letters make a valid cross-word.
cdef struct Hook:
    uint64_t letters  # These are the letters that fit.
    float tiles_held  # The player can expect to hold this many tiles that fit.
    float long_plays  # For each such tile, they can expect this many long plays through the hook.
    float best_points  # The best play of a few tiles through the hook typically scores this.
    float multiplier  # In such a play, the points of the tile on the hook count up to this often.


cdef struct LineForecast:
    uint64_t key  # This hashes the line, the rules and the pool that the forecast is for.
    # Item `class * SCORE_STEPS + step` is the expected number of plays that reach the step.
    float plays[COUNTS]
    float roots[COUNTS]  # These are the square roots of `plays`.
    int hook_count
    Hook hooks[MAX_SIDE]


cdef struct Forecast:
    # These are the sums over the lines. The plays of one line tend to need the same tiles, so the
    # sum of the roots tells a board with many good places from a board with one.
    float plays[COUNTS]
    float roots[COUNTS]
    int hook_count
    Hook hooks[2 * MAX_SIDE * MAX_SIDE]


# How well the tiles of a pool suit an empty square. A letter's *fit* is the number of tiles that
# can stand for it, times its share of the letters in a place of a word, times its pair ratios with
# the tiles beside the square.
cdef struct SquareFit:
    float by_class[PLACES][TILE_CLASSES]  # This adds up the fit of the letters that are allowed.
    float total[PLACES]  # This adds up `by_class`.
    float class_points[TILE_CLASSES]  # These are the mean points of a tile, weighted by fit.
    float mean_points  # This is the same mean for all the classes together.
    float tiles  # This many tiles of the pool are allowed on the square.


# The pool is the tiles from which the unknown rack is drawn.
cdef struct Pool:
    uint64_t key  # This hashes the tiles and the rules.
    int rack_size  # The rack has this many tiles. It is full, unless the pool is too small.
    float tiles[64]  # The pool has this many tiles of each letter.
    float blank_tiles  # Its blanks count as this many more tiles of every letter.
    int classes[64]  # Each letter is in this class by its points.
    # This is the chance that the rack holds some particular tiles, indexed by how many they are.
    float chance_to_hold[MAX_RACK + 1]
    float typical_points  # Scores are in this unit, so that every tile set has the same scale.
    SquareFit open_square  # This is the fit of a square that has no tile beside it.


# A play changes few lines, so the boards after the candidates of one turn share most forecasts.
cdef struct ForecastCache:
    Pool pool
    LineForecast lines[FORECAST_SLOTS]  # A new key overwrites whatever is in its slot.
    Forecast board  # This holds the latest result.


cdef enum:
    NO_LETTER = -1
    FEW_TILES = 4  # A hook's `best_points` and `multiplier` are for plays of at most this many.
    LONGEST_COMMON_RUN = 4

# The constants below are guesses. A shipped model was trained with them, so they must not change.
# A blank can be any letter but only one at a time, so it counts as this much of a tile of each.
cdef float BLANK_SHARE = 0.4
# A letter that has run out counts as this much of a tile, so that its hooks can still be valued.
cdef float SPARE_TILES = 0.02
# A tile is in class 1 or 2 if it has more than these multiples of the mean points of a tile.
cdef float SOME_POINTS = 1.25, MANY_POINTS = 3
# A run on the board is a word, so it is in more words than its letters alone suggest. A span
# through just one run is taken to have at least this many words. A run is long if it has more than
# LONGEST_COMMON_RUN tiles.
cdef float WORDS_WITH_SHORT_RUN = 1, WORDS_WITH_LONG_RUN = 0.15
# A span with fewer expected plays than this is not counted.
cdef float NEGLIGIBLE_PLAYS = 0.0002
# Products stop at this size, well before a float would underflow.
cdef float NEGLIGIBLE_PRODUCT = 1e-12


# An empty square of a line, with the run of tiles that directly follows it.
cdef struct Slot:
    SquareFit fit
    int square  # This is the square's index along the line.
    int run_length
    # This share of the words has the run's letters at their start, in their middle or at their end.
    float run_shares[PLACES]


# A span that is being built up, one empty square at a time.
cdef struct GrowingSpan:
    int new_tiles, old_tiles, longest_run, word_factor
    uint32_t crossed  # These of its squares are hooks.
    float main_points, cross_points  # These are expected scores, the first before the word factor.
    const EmptySquare* premium  # A tile's points count most on this square.
    const Slot* premium_slot  # This is the same square.
    int premium_place  # The square has this place in the word, unless it is the last.


cdef const Forecast* forecast_board(
    ForecastCache* cache, const BoardState* board, const CoreRules* rules, const uint16_t* unseen
) noexcept nogil:
    """Forecast the plays of a rack drawn from `unseen`. The result lasts until the next call."""
    cdef Forecast* total = &cache.board
    cdef LineForecast* line
    cdef uint64_t key
    cdef int direction, number, i
    refresh_pool(&cache.pool, rules, unseen)
    memset(total.plays, 0, sizeof(total.plays))
    memset(total.roots, 0, sizeof(total.roots))
    total.hook_count = 0
    for direction in range(2):
        for number in range(rules.lines[direction]):
            key = mix(line_key(board, rules, direction, number) + 2 * number + direction)
            key += cache.pool.key
            line = &cache.lines[key % FORECAST_SLOTS]
            if line.key != key:
                forecast_line(line, &cache.pool, board, rules, direction, number)
                line.key = key
            for i in range(COUNTS):
                total.plays[i] += line.plays[i]
                total.roots[i] += line.roots[i]
            memcpy(&total.hooks[total.hook_count], line.hooks, line.hook_count * sizeof(Hook))
            total.hook_count += line.hook_count
    return total


cdef void refresh_pool(Pool* pool, const CoreRules* rules, const uint16_t* unseen) noexcept nogil:
    """Fill in `pool`, unless it is for these tiles and rules already."""
    cdef uint64_t key = mix(rules.key) + unseen[<int>BLANK] * letter_key(BLANK)
    cdef int size = 0, set_size = 0, set_points = 0, tile, i
    for tile in range(64):
        key += unseen[tile] * rules.index.keys[tile]
        size += unseen[tile]
        set_size += rules.counts[tile]
        set_points += rules.counts[tile] * rules.points[tile]
    if key == pool.key:
        return
    cdef float mean_points = max(set_points, 1) / <float>max(set_size, 1)
    pool.key, pool.rack_size = key, min(rules.rack_size, size)
    pool.typical_points = mean_points * rules.rack_size / LONG_PLAY_TILES
    pool.blank_tiles = BLANK_SHARE * unseen[<int>BLANK] + SPARE_TILES
    for tile in range(64):
        pool.tiles[tile] = unseen[tile]
        pool.classes[tile] = 0
        if rules.points[tile] > SOME_POINTS * mean_points:
            pool.classes[tile] = 2 if rules.points[tile] > MANY_POINTS * mean_points else 1
    pool.chance_to_hold[0] = 1
    for i in range(pool.rack_size):
        pool.chance_to_hold[i + 1] = pool.chance_to_hold[i] * (pool.rack_size - i) / (size - i)
    fit_square(&pool.open_square, pool, rules, rules.index.alphabet, NO_LETTER, NO_LETTER)


cdef void fit_square(
    SquareFit* fit, const Pool* pool, const CoreRules* rules, uint64_t allowed, int before,
    int after
) noexcept nogil:
    """Fill in `fit` for a square that allows some letters, and lies between two others."""
    cdef const LetterStatistics* statistics = &rules.index.statistics
    cdef const float* shares
    cdef float ratio, real, blank, class_fit, all_fit = NEGLIGIBLE_PRODUCT
    cdef int letter, place, tile_class
    memset(fit, 0, sizeof(SquareFit))
    fit.tiles = pool.blank_tiles / BLANK_SHARE
    while allowed:
        letter = pop_lowest_bit(&allowed)
        ratio = 1
        if before != NO_LETTER:
            ratio *= statistics.pair_ratios[before][letter]
        if after != NO_LETTER:
            ratio *= statistics.pair_ratios[letter][after]
        shares = &statistics.shares[letter][0]
        tile_class = pool.classes[letter]
        real, blank = ratio * pool.tiles[letter], ratio * pool.blank_tiles
        for place in range(PLACES):
            fit.by_class[place][tile_class] += real * shares[place]
            fit.by_class[place][0] += blank * shares[place]
        real *= shares[FIRST] + shares[MIDDLE] + shares[LAST]
        fit.class_points[tile_class] += real * rules.points[letter]
        fit.tiles += pool.tiles[letter]
    for tile_class in range(TILE_CLASSES):
        class_fit = NEGLIGIBLE_PRODUCT
        for place in range(PLACES):
            class_fit += fit.by_class[place][tile_class]
            fit.total[place] += fit.by_class[place][tile_class]
        all_fit += class_fit
        fit.mean_points += fit.class_points[tile_class]
        fit.class_points[tile_class] /= class_fit
    fit.mean_points /= all_fit


cdef void forecast_line(
    LineForecast* forecast, const Pool* pool, const BoardState* board, const CoreRules* rules,
    int direction, int number
) noexcept nogil:
    """Fill in the forecast for one line, apart from its key."""
    cdef const Line* line = &board.lines[direction][number]
    cdef CachedLine cached
    cdef Slot slots[MAX_SIDE + 1]  # These are indexed like `cached.empties`.
    cdef Hook hooks[MAX_SIDE]  # These are indexed by square.
    cdef uint32_t crossed = line.crossed
    cdef int square, i
    memset(forecast, 0, <char*>forecast.hooks - <char*>forecast)
    analyze_line(&cached, board, rules, direction, number)
    if not cached.start_count or not pool.rack_size:
        return
    describe_slots(slots, &cached, line, pool, rules, rules.lines[1 - direction])
    memset(hooks, 0, sizeof(hooks))
    for i in range(cached.start_count):
        add_spans(forecast.plays, hooks, &cached.starts[i], &cached, slots, line, pool, rules)
    # So far each step has only the plays that end on it. It gains those of the steps above it.
    for i in range(COUNTS - 2, -1, -1):
        if (i + 1) % SCORE_STEPS:
            forecast.plays[i] += forecast.plays[i + 1]
    for i in range(COUNTS):
        forecast.roots[i] = sqrtf(forecast.plays[i])
    while crossed:
        square = pop_lowest_bit(&crossed)
        if hooks[square].multiplier:
            hooks[square].letters = line.cross_checks[square]
            hooks[square].tiles_held = (
                slots[cached.empty_at[square]].fit.tiles * pool.chance_to_hold[1]
            )
            hooks[square].long_plays /= hooks[square].tiles_held
            forecast.hooks[forecast.hook_count] = hooks[square]
            forecast.hook_count += 1


cdef inline void describe_slots(
    Slot* slots, const CachedLine* cached, const Line* line, const Pool* pool,
    const CoreRules* rules, int length
) noexcept nogil:
    """Fill in a slot for each entry of `cached.empties`."""
    cdef uint32_t empty = ~line.occupied & bits_below(length)
    cdef Slot* slot
    cdef int before, after, i
    describe_run(&slots[0], &rules.index.statistics, line.letters, cached.empties[0].end)
    for i in range(1, cached.empty_count):
        slot = &slots[i]
        slot.square = pop_lowest_bit(&empty)
        describe_run(
            slot, &rules.index.statistics, line.letters + slot.square + 1,
            cached.empties[i].end - slot.square - 1
        )
        before = after = NO_LETTER
        if slots[i - 1].run_length:
            before = line.letters[slot.square - 1]
        if slot.run_length:
            after = line.letters[slot.square + 1]
        if before == NO_LETTER and after == NO_LETTER and not line.crossed >> slot.square & 1:
            slot.fit = pool.open_square
        else:
            fit_square(&slot.fit, pool, rules, line.cross_checks[slot.square], before, after)


cdef inline void describe_run(
    Slot* slot, const LetterStatistics* statistics, const unsigned char* letters, int length
) noexcept nogil:
    """Set the fields of a slot that are about its run."""
    cdef float ratio
    cdef int place, i
    slot.run_length = length
    for place in range(PLACES):
        slot.run_shares[place] = 1
    for i in range(length):
        ratio = statistics.pair_ratios[letters[i - 1]][letters[i]] if i else 1
        for place in range(PLACES):
            if (place == FIRST and i == 0) or (place == LAST and i == length - 1):
                slot.run_shares[place] *= ratio * statistics.shares[letters[i]][place]
            else:
                slot.run_shares[place] *= ratio * statistics.shares[letters[i]][MIDDLE]
            slot.run_shares[place] = max(slot.run_shares[place], NEGLIGIBLE_PRODUCT)


cdef inline void add_spans(
    float* plays, Hook* hooks, const WordStart* start, const CachedLine* cached, const Slot* slots,
    const Line* line, const Pool* pool, const CoreRules* rules
) noexcept nogil:
    """Count the plays of every span that has this start."""
    cdef int i = start.anchor - start.left_length, place = FIRST, length, last_place, premium_place
    cdef float fit = 1, run_share = 1, words, expected
    cdef const EmptySquare* empty
    cdef const Slot* slot
    cdef GrowingSpan span
    memset(&span, 0, sizeof(span))
    span.word_factor = 1
    if line.occupied >> start.square & 1:
        span.old_tiles = span.longest_run = slots[i - 1].run_length
        span.main_points = cached.empties[i - 1].run_points
        run_share, place = slots[i - 1].run_shares[FIRST], MIDDLE
    while True:
        empty = &cached.empties[i]
        slot = &slots[i]
        grow_span(&span, empty, slot, place, line)
        if start.ends >> empty.end & 1:
            length = empty.end - start.square
            words = rules.index.tables[length].word_count * run_share * slot.run_shares[LAST]
            if span.longest_run == span.old_tiles:  # The span passes through at most one run.
                if span.old_tiles > LONGEST_COMMON_RUN:
                    words = max(words, WORDS_WITH_LONG_RUN)
                elif span.old_tiles > 1:
                    words = max(words, WORDS_WITH_SHORT_RUN)
            last_place = place if slot.run_length else LAST
            expected = words * fit * slot.fit.total[last_place]
            expected *= pool.chance_to_hold[span.new_tiles]
            premium_place = last_place if span.premium == empty else span.premium_place
            count_span(plays, &span, expected, premium_place, pool)
            note_hooks(hooks, &span, expected, cached, pool)
        fit *= slot.fit.total[place]
        run_share = max(run_share * slot.run_shares[MIDDLE], NEGLIGIBLE_PRODUCT)
        i, place = i + 1, MIDDLE
        # Stop if no longer word can end on this line, or if the whole rack has been used.
        if (start.ends >> empty.end) <= 1 or span.new_tiles == pool.rack_size:
            return
        if fit < NEGLIGIBLE_PRODUCT:
            return


cdef inline void grow_span(
    GrowingSpan* span, const EmptySquare* empty, const Slot* slot, int place, const Line* line
) noexcept nogil:
    """Add an empty square and its run to a span."""
    cdef uint32_t crossed = line.crossed & (<uint32_t>1 << slot.square)
    cdef float points = empty.letter_factor * slot.fit.mean_points
    span.new_tiles += 1
    span.old_tiles += slot.run_length
    span.longest_run = max(span.longest_run, slot.run_length)
    span.word_factor *= empty.word_factor
    span.main_points += points + empty.run_points
    span.crossed |= crossed
    if crossed:
        span.cross_points += empty.cross_points + empty.word_factor * points
    cdef int times = multiplier(span, empty, slot.square)
    if span.premium == NULL or times > multiplier(span, span.premium, span.premium_slot.square):
        span.premium, span.premium_slot, span.premium_place = empty, slot, place


cdef inline int multiplier(
    const GrowingSpan* span, const EmptySquare* empty, int square
) noexcept nogil:
    """Return how many times a tile's points count on one of a span's squares."""
    cdef int cross_factor = empty.word_factor if span.crossed >> square & 1 else 0
    return empty.letter_factor * (span.word_factor + cross_factor)


cdef inline float points_of(const GrowingSpan* span) noexcept nogil:
    """Return the expected score of a play in a span, without any bonus."""
    return span.word_factor * span.main_points + span.cross_points


cdef inline bint is_long(const GrowingSpan* span, const Pool* pool) noexcept nogil:
    return span.new_tiles >= min(pool.rack_size, <int>LONG_PLAY_TILES)


cdef inline void count_span(
    float* plays, const GrowingSpan* span, float expected, int premium_place, const Pool* pool
) noexcept nogil:
    """Add a span's expected plays to the counts of their classes and scores."""
    cdef const SquareFit* fit = &span.premium_slot.fit
    cdef int times = multiplier(span, span.premium, span.premium_slot.square), tile_class
    cdef float points = points_of(span)
    if expected < NEGLIGIBLE_PLAYS:
        return
    if is_long(span, pool):
        add_plays(plays, LONG_THROUGH if span.old_tiles else LONG_ALONE, expected, points, pool)
        return
    expected /= fit.total[premium_place]
    for tile_class in range(TILE_CLASSES):
        if fit.by_class[premium_place][tile_class]:
            add_plays(
                plays, tile_class, expected * fit.by_class[premium_place][tile_class],
                points + times * (fit.class_points[tile_class] - fit.mean_points), pool
            )


cdef inline void add_plays(
    float* plays, int play_class, float count, float points, const Pool* pool
) noexcept nogil:
    """Share some plays between the two steps that are nearest to their score."""
    cdef float step = score_step(points / pool.typical_points)
    cdef int lower = min(<int>step, SCORE_STEPS - 2)
    cdef float upper_count = count * (step - lower)
    plays[play_class * SCORE_STEPS + lower] += count - upper_count
    plays[play_class * SCORE_STEPS + lower + 1] += upper_count


cdef inline float score_step(float score) noexcept nogil:
    """Return a score's place among the steps. The score is in units of `Pool.typical_points`.

    The steps widen as scores rise. With the standard tiles, they go from 7 points to 109.
    """
    cdef float step = <float>1.6 * (sqrtf(max(score, <float>0)) - 2)
    return max(<float>0, min(step, <float>(SCORE_STEPS - 1)))


cdef inline void note_hooks(
    Hook* hooks, const GrowingSpan* span, float expected, const CachedLine* cached, const Pool* pool
) noexcept nogil:
    """Credit a span to each hook that it covers."""
    cdef uint32_t crossed = span.crossed
    cdef Hook* hook
    cdef int square, times
    while crossed:
        square = pop_lowest_bit(&crossed)
        hook = &hooks[square]
        hook.multiplier = max(hook.multiplier, <float>1)
        if is_long(span, pool):
            hook.long_plays += expected
        if span.new_tiles <= FEW_TILES:
            times = multiplier(span, &cached.empties[cached.empty_at[square]], square)
            hook.multiplier = max(hook.multiplier, <float>times)
            hook.best_points = max(hook.best_points, points_of(span) / pool.typical_points)
