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

    # Each class has a count for each step of score. See `add_plays`.
    COUNTS = PLAY_CLASSES * SCORE_STEPS
    PADDED_COUNTS = 56  # This fills whole vectors. The items after the first COUNTS are 0.

    FORECAST_SLOTS = 512  # The cache holds this many lines.
    FIT_SLOTS = 256  # It holds this many fits of squares.


# A hook is an empty square on which only some letters make a valid cross-word.
cdef struct Hook:
    uint64_t letters  # These are the letters that fit.
    float tiles_held  # The player can expect to hold this many tiles that fit.
    float long_plays  # For each such tile, they can expect this many long plays through the hook.
    float best_points  # The best play of a few tiles through the hook typically scores this.
    float multiplier  # In such a play, the points of the tile on the hook count up to this often.


cdef struct LineForecast:
    uint64_t key  # This hashes the line, the rules and the pool that the forecast is for.
    bint has_spans  # If this is not set, the other fields are not either.
    # Item `class * SCORE_STEPS + step` is the expected number of plays that reach the step.
    float plays[PADDED_COUNTS]
    float roots[PADDED_COUNTS]  # These are the square roots of `plays`.
    int hook_count
    Hook hooks[MAX_SIDE]


cdef struct Forecast:
    # These are the sums over the lines. The plays of one line tend to need the same tiles, so the
    # sum of the roots tells a board with many good places from a board with one.
    float plays[PADDED_COUNTS]
    float roots[PADDED_COUNTS]
    int hook_count
    Hook hooks[2 * MAX_SIDE * MAX_SIDE]


# How well the tiles of a pool suit an empty square. A letter's *fit* is the number of tiles that
# can stand for it, times its share of the letters in a place of a word, times its pair ratios with
# the tiles beside the square.
cdef struct SquareFit:
    # This adds up the fit of the letters that are allowed. After the places comes the same sum for
    # all places together, weighted by the letters' points.
    float by_class[TILE_CLASSES][PLACES + 1]
    float total[PLACES]  # This adds up `by_class`.
    float class_points[TILE_CLASSES]  # These are the mean points of a tile, weighted by fit.
    float mean_points  # This is the same mean for all the classes together.
    float tiles  # This many tiles of the pool are allowed on the square.


# The pool is the tiles from which the unknown rack is drawn.
cdef struct Pool:
    uint64_t key  # This hashes the tiles and the rules.
    int rack_size  # The rack has this many tiles. It is full, unless the pool is too small.
    # `letters` was filled in for the rules with this key. Only its `tiles` depend on the pool.
    uint64_t rules_key
    LetterFit letters[64]
    float blank_tiles  # Its blanks count as this many more tiles of every letter.
    # This is the chance that the rack holds some particular tiles, indexed by how many they are.
    float chance_to_hold[MAX_RACK + 1]
    float word_counts[32]  # The lexicon has this many words of each length.
    float typical_points  # Scores are in this unit, so that every tile set has the same scale.
    SquareFit open_square  # This is the fit of a square that has no tile beside it.
    # Many other squares are alike too. A new key overwrites whatever is in its slot.
    uint64_t fit_keys[FIT_SLOTS]
    SquareFit fits[FIT_SLOTS]


# A play changes few lines, so the boards after the candidates of one turn share most forecasts.
cdef struct ForecastCache:
    Pool pool
    LineForecast lines[FORECAST_SLOTS]  # A new key overwrites whatever is in its slot.
    Forecast board  # This holds the latest result.
    # `forecast_line` works in these. A slot that the line lacks may hold old values, unused.
    CachedLine line
    SlotForecasts slots
    const SquareFit* fits[MAX_SIDE + 1]  # These are indexed by slot.
    # An anchor's item of `fits` points here. Any other slot's points to `pool.open_square`.
    SquareFit anchor_fits[MAX_SIDE + 1]
    SpanForecasts spans


cdef enum:
    PADDED_SLOTS = 24  # This covers the slots of any line, and fills whole vectors.
    FEW_TILES = 4  # A hook's `best_points` and `multiplier` are for plays of at most this many.
    MAX_ENTRIES = MAX_SIDE * MAX_RACK * TILE_CLASSES + MAX_LANES  # A span gives one for each class.

# The constants below are guesses. A shipped model was trained with them, so they must not change.
# A blank can be any letter but only one at a time, so it counts as this much of a tile of each.
cdef float BLANK_SHARE = 0.4
# A letter that has run out counts as this much of a tile, so that its hooks can still be valued.
cdef float SPARE_TILES = 0.02
# A tile is in class 1 or 2 if it has more than these multiples of the mean points of a tile.
cdef float SOME_POINTS = 1.25, MANY_POINTS = 3
# A span with fewer expected plays than this is not counted.
cdef float NEGLIGIBLE_PLAYS = 0.0002


cdef const Forecast* forecast_board(
    ForecastCache* cache, const BoardState* board, const CoreRules* rules, const uint16_t* unseen
) noexcept nogil:
    """Forecast the plays of a rack drawn from `unseen`. The result lasts until the next call."""
    cdef Forecast* total = &cache.board
    cdef LineForecast* line
    cdef uint64_t key
    cdef int direction, number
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
                forecast_line(line, cache, board, rules, direction, number)
                line.key = key
            if not line.has_spans:
                continue
            add_floats(total.plays, line.plays, PADDED_COUNTS)
            add_floats(total.roots, line.roots, PADDED_COUNTS)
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
    if pool.rules_key != rules.key:
        pool.rules_key = rules.key
        for tile in range(64):
            describe_letter(&pool.letters[tile], rules, tile, mean_points)
    for tile in range(64):
        pool.letters[tile].tiles = unseen[tile]
    for i in range(MAX_SIDE + 1):
        pool.word_counts[i] = rules.index.tables[i].word_count
    pool.chance_to_hold[0] = 1
    for i in range(pool.rack_size):
        pool.chance_to_hold[i + 1] = pool.chance_to_hold[i] * (pool.rack_size - i) / (size - i)
    fit_square(&pool.open_square, pool, rules, rules.index.alphabet, NO_LETTER, NO_LETTER)


cdef void describe_letter(
    LetterFit* fit, const CoreRules* rules, int letter, float mean_points
) noexcept nogil:
    """Fill in what a letter adds to a square's fit. A tile has `mean_points` on average."""
    cdef const float* shares = &rules.index.statistics.shares[letter][0]
    cdef int tile_class = 0, place
    if rules.points[letter] > SOME_POINTS * mean_points:
        tile_class = 2 if rules.points[letter] > MANY_POINTS * mean_points else 1
    cdef int first = tile_class * (PLACES + 1)
    memset(fit, 0, sizeof(LetterFit))
    for place in range(PLACES):
        fit.shares[first + place] = fit.blank_shares[place] = shares[place]
        fit.weights[first + place] = 1
    fit.shares[first + PLACES] = shares[FIRST] + shares[MIDDLE] + shares[LAST]
    fit.weights[first + PLACES] = rules.points[letter]


cdef inline const SquareFit* cached_fit(
    Pool* pool, const CoreRules* rules, uint64_t allowed, int before, int after
) noexcept nogil:
    """Return the result of `fit_square`, which is valid until the next call."""
    cdef uint64_t key = mix(allowed + mix(pool.key + 128 * before + after))
    cdef size_t slot = key % FIT_SLOTS
    if pool.fit_keys[slot] != key:
        pool.fit_keys[slot] = key
        fit_square(&pool.fits[slot], pool, rules, allowed, before, after)
    return &pool.fits[slot]


cdef void fit_square(
    SquareFit* fit, const Pool* pool, const CoreRules* rules, uint64_t allowed, int before,
    int after
) noexcept nogil:
    """Fill in `fit` for a square that allows some letters, and lies between two others."""
    cdef const LetterStatistics* statistics = &rules.index.statistics
    cdef float all_fit = NEGLIGIBLE_PRODUCT, class_fit
    cdef int place, tile_class
    memset(fit, 0, sizeof(SquareFit))
    fit.tiles = add_up_fits(
        &fit.by_class[0][0], &pool.letters[0], allowed, &statistics.pair_ratios[before][0],
        &statistics.reversed_ratios[after][0], pool.blank_tiles, pool.blank_tiles / BLANK_SHARE
    )
    for tile_class in range(TILE_CLASSES):
        class_fit = NEGLIGIBLE_PRODUCT
        for place in range(PLACES):
            class_fit += fit.by_class[tile_class][place]
            fit.total[place] += fit.by_class[tile_class][place]
        all_fit += class_fit
        fit.mean_points += fit.by_class[tile_class][<int>PLACES]
        fit.class_points[tile_class] = fit.by_class[tile_class][<int>PLACES] / class_fit
    fit.mean_points /= all_fit


cdef void forecast_line(
    LineForecast* forecast, ForecastCache* cache, const BoardState* board, const CoreRules* rules,
    int direction, int number
) noexcept nogil:
    """Fill in the forecast for one line, apart from its key."""
    cdef const Line* line = &board.lines[direction][number]
    cdef const Pool* pool = &cache.pool
    cdef uint32_t crossed = line.crossed
    cdef float reaching
    cdef int play_class, step, i
    analyze_line(&cache.line, board, rules, direction, number)
    forecast.has_spans = cache.line.slots.starts and pool.rack_size
    if not forecast.has_spans:
        return
    describe_slots(cache, line, rules)
    memset(cache.spans.sizes, 0, sizeof(cache.spans.sizes))
    forecast_spans(
        &cache.spans, &cache.line.slots, &cache.slots, &pool.word_counts[0],
        &pool.chance_to_hold[0], pool.rack_size
    )
    memset(forecast.plays, 0, sizeof(forecast.plays))
    count_plays(forecast.plays, cache)
    # So far each step has only the plays that end on it. It gains those of the steps above it.
    for play_class in range(PLAY_CLASSES):
        reaching = 0
        for step in range(SCORE_STEPS - 1, -1, -1):
            reaching += forecast.plays[play_class * SCORE_STEPS + step]
            forecast.plays[play_class * SCORE_STEPS + step] = reaching
    write_roots(forecast.roots, forecast.plays, COUNTS)
    forecast.hook_count = 0
    while crossed:
        i = pop_lowest_bit(&crossed)
        forecast.hooks[forecast.hook_count].letters = line.cross_checks[i]
        forecast.hook_count += describe_hook(
            &forecast.hooks[forecast.hook_count], cache, cache.line.slot_at[i]
        )


cdef inline void describe_slots(
    ForecastCache* cache, const Line* line, const CoreRules* rules
) noexcept nogil:
    """Fill in `cache.slots` and `cache.fits` for the line in `cache.line`."""
    cdef SlotForecasts* slots = &cache.slots
    cdef const uint8_t* run_lengths = cache.line.slots.run_lengths
    cdef uint32_t occupied = line.occupied, run_starts = occupied & ~(occupied << 1)
    cdef uint32_t anchors = (line.crossed | occupied << 1 | occupied >> 1) & ~occupied
    cdef int before, after, square, slot, place
    for place in range(PLACES):
        for slot in range(PADDED_SLOTS):
            slots.run_shares[place][slot] = 1
            slots.fits[place][slot] = cache.pool.open_square.total[place]
    for slot in range(PADDED_SLOTS):
        slots.mean_points[slot] = cache.pool.open_square.mean_points
    for slot in range(1, cache.line.count):
        cache.fits[slot] = &cache.pool.open_square
    while run_starts:
        square = pop_lowest_bit(&run_starts)
        slot = cache.line.slot_at[square - 1] if square else 0
        describe_run(slots, slot, &rules.index.statistics, line.letters + square, run_lengths[slot])
    anchors &= bits_below(cache.line.squares[cache.line.count - 1] + 1)
    while anchors:
        square = pop_lowest_bit(&anchors)
        slot = cache.line.slot_at[square]
        before = after = NO_LETTER
        if run_lengths[slot - 1]:
            before = line.letters[square - 1]
        if run_lengths[slot]:
            after = line.letters[square + 1]
        cache.anchor_fits[slot] = cached_fit(
            &cache.pool, rules, line.cross_checks[square], before, after
        )[0]
        cache.fits[slot] = &cache.anchor_fits[slot]
        slots.mean_points[slot] = cache.fits[slot].mean_points
        for place in range(PLACES):
            slots.fits[place][slot] = cache.fits[slot].total[place]


cdef inline void describe_run(
    SlotForecasts* slots, int slot, const LetterStatistics* statistics, const uint8_t* letters,
    int length
) noexcept nogil:
    """Set the shares of the words that begin with a slot's run, contain it, or end with it."""
    cdef float first = 1, middle = 1, last = 1, ratio = 1, inside
    cdef const float* shares
    cdef int i
    for i in range(length):
        shares = &statistics.shares[letters[i]][0]
        if i:
            ratio = statistics.pair_ratios[letters[i - 1]][letters[i]]
        inside = ratio * shares[MIDDLE]
        first = max(first * (inside if i else shares[FIRST]), NEGLIGIBLE_PRODUCT)
        last = max(middle * (ratio * shares[LAST]), NEGLIGIBLE_PRODUCT)
        middle = max(middle * inside, NEGLIGIBLE_PRODUCT)
    slots.run_shares[FIRST][slot], slots.run_shares[MIDDLE][slot] = first, middle
    slots.run_shares[LAST][slot] = last


cdef inline uint32_t short_sizes(const Pool* pool) noexcept nogil:
    """Return the bits of `SpanForecasts.sizes` that stand for plays that are not long."""
    return bits_below(min(pool.rack_size, <int>LONG_PLAY_TILES) - 1)


cdef inline void count_plays(float* plays, const ForecastCache* cache) noexcept nogil:
    """Add the expected plays of a line's spans to the counts of their classes and scores."""
    cdef const SpanForecasts* spans = &cache.spans
    cdef float counts[MAX_ENTRIES]
    cdef float points[MAX_ENTRIES]
    cdef uint32_t offsets[MAX_ENTRIES]
    cdef uint32_t starts = cache.line.slots.starts, sizes
    cdef const SquareFit* fit
    cdef size_t count = 0, first, place, tile_class, i
    cdef float share, surplus
    while starts:
        first = highest_bit(starts)
        starts ^= bit(first)
        sizes = spans.sizes[first] & short_sizes(&cache.pool)
        while sizes:
            i = pop_lowest_bit(&sizes)
            fit = cache.fits[spans.premiums[i][first] // 4]
            place = spans.premiums[i][first] % 4
            share = spans.plays[i][first] / fit.total[place]
            for tile_class in range(<size_t>TILE_CLASSES):
                counts[count + tile_class] = share * fit.by_class[tile_class][place]
                surplus = fit.class_points[tile_class] - fit.mean_points
                surplus *= <int>spans.multipliers[i][first]
                points[count + tile_class] = spans.points[i][first] + surplus
                offsets[count + tile_class] = tile_class * SCORE_STEPS
            count += TILE_CLASSES * (spans.plays[i][first] >= NEGLIGIBLE_PLAYS)
        sizes = spans.sizes[first] & ~short_sizes(&cache.pool)
        while sizes:
            i = pop_lowest_bit(&sizes)
            counts[count], points[count] = spans.plays[i][first], spans.points[i][first]
            offsets[count] = LONG_THROUGH if spans.old_tiles[i][first] else LONG_ALONE
            offsets[count] *= SCORE_STEPS
            count += spans.plays[i][first] >= NEGLIGIBLE_PLAYS
    add_plays(plays, counts, points, offsets, count, cache.pool.typical_points)


cdef inline bint describe_hook(Hook* hook, const ForecastCache* cache, int slot) noexcept nogil:
    """Describe the hook on a crossed square's slot, and return whether any span covers it."""
    cdef const SpanForecasts* spans = &cache.spans
    cdef const Pool* pool = &cache.pool
    cdef uint32_t covering, long_sizes, any_covering = 0, word_factor = 0
    cdef float long_plays = 0, best_points = 0
    cdef Py_ssize_t first, i
    for first in range(slot, max(slot - pool.rack_size, 0), -1):
        covering = spans.sizes[first] & ~bits_below(slot - first)
        any_covering |= covering
        long_sizes = covering & ~short_sizes(pool)
        while long_sizes:
            long_plays += spans.plays[pop_lowest_bit(&long_sizes)][first]
        covering &= bits_below(FEW_TILES)
        while covering:
            i = pop_lowest_bit(&covering)
            best_points = max(best_points, spans.points[i][first])
            word_factor = max(word_factor, spans.word_factors[i][first])
    hook.tiles_held = cache.fits[slot].tiles * pool.chance_to_hold[1]
    hook.long_plays = long_plays / hook.tiles_held
    hook.best_points = best_points / pool.typical_points
    hook.multiplier = 1
    if word_factor:
        word_factor += cache.line.slots.word_factors[slot]
        hook.multiplier = cache.line.slots.letter_factors[slot] * word_factor
    return any_covering != 0
