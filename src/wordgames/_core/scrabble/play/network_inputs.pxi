"""Describe a turn as the inputs of the win model's network.

No input names a letter or a square. They are about points, leave values and chances, so a network
that was trained with one tile set and board is of some use with another. Each input is between -1
and 1, however unusual the rules are. A saved model depends on their order and their scales.
"""


# What the leave values say about single tiles and pairs. Both arrays are in points.
cdef struct TileValues:
    float single[64]  # This is the value of a tile as a leave by itself.
    float synergy[64][64]  # Two tiles together are worth this much more than each by itself.


# What the win model's logistic regression makes of a turn.
cdef struct Regression:
    double lead  # This is the mover's lead after the turn.
    double logit  # These are the mover's log odds of winning.
    double slope  # One more point of lead adds this to `logit`.


# The inputs about the turn come in groups, which start at these indexes. The forecast follows.
cdef enum:
    SCORE_INPUTS = 0
    BAG_INPUTS = 4
    LEAVE_INPUTS = 20
    UNSEEN_INPUTS = 28
    HOOK_INPUTS = 38

    SMALL_BAGS = 12  # Each size of the bag below this has an input of its own.


cdef void read_tile_values(TileValues* values, const LeaveTableData* leaves) noexcept nogil:
    """Fill in `values` from a table of leave values."""
    cdef const LeaveEntry* entry
    cdef float pair
    cdef int one, other
    for one in range(64):
        values.single[one] = find_leave(leaves, letter_key(one)).value / <float>EQUITY_PER_POINT
    for one in range(64):
        for other in range(64):
            entry = find_leave(leaves, letter_key(one) + letter_key(other))
            pair = entry.value / <float>EQUITY_PER_POINT
            if leaves.kind == WHOLE or (leaves.kind == PARTIAL and entry.key):
                pair -= values.single[one] + values.single[other]
            values.synergy[one][other] = pair


cdef inline float squashed(float value, float scale) noexcept nogil:
    """Return about `value / scale` if that is small, and level off towards -1 and 1."""
    return value / sqrtf(value * value + scale * scale)


cdef void write_inputs(
    float* inputs, const TileValues* values, ForecastCache* cache, const CorePosition* position,
    const Choice* choice, const BoardState* after, Regression regression
) noexcept nogil:
    """Write the inputs for a turn. `after` is the board once the turn has been taken."""
    cdef Rack leave = leave_of(&position.rack, choice)
    cdef int drawn = min(position.rack.size - leave.size, position.bag_size), i
    cdef const Forecast* forecast = forecast_board(cache, after, position.rules, position.unseen)
    inputs[SCORE_INPUTS] = squashed(regression.logit, 2)
    inputs[SCORE_INPUTS + 1] = squashed(regression.logit, 8)
    inputs[SCORE_INPUTS + 2] = squashed(regression.slope, 0.06)
    inputs[SCORE_INPUTS + 3] = squashed(regression.lead, 100)
    describe_bag(inputs + BAG_INPUTS, position, choice, after)
    describe_leave(inputs + LEAVE_INPUTS, values, position, choice, &leave, drawn)
    describe_unseen(inputs + UNSEEN_INPUTS, values, position, &leave, drawn)
    describe_hooks(inputs + HOOK_INPUTS, forecast, position.rules, &leave)
    for i in range(COUNTS):
        inputs[TURN_INPUTS + i] = levelled(sqrtf(forecast.plays[i]), 1)
        inputs[TURN_INPUTS + COUNTS + i] = levelled(forecast.roots[i], 4)


cdef inline float levelled(float value, float half) noexcept nogil:
    """Map a value of 0 or more to one from 0 to 1, so that `half` becomes 0.5."""
    return value / (value + half)


cdef inline void describe_bag(
    float* inputs, const CorePosition* position, const Choice* choice, const BoardState* after
) noexcept nogil:
    """Write 16 inputs about how far the game has gone."""
    cdef int left = position.bag_size - (choice.play.count if choice.kind == PLAY else 0), size
    for size in range(SMALL_BAGS):
        inputs[size] = position.bag_size and max(left, 0) == size
    inputs[SMALL_BAGS] = not position.bag_size
    inputs[SMALL_BAGS + 1] = squashed(min(left, 0), 6)  # The rack stays this many tiles short.
    inputs[SMALL_BAGS + 2] = levelled(max(left, 0), 30)
    inputs[SMALL_BAGS + 3] = levelled(after.tile_count, 10)


cdef inline void describe_leave(
    float* inputs, const TileValues* values, const CorePosition* position, const Choice* choice,
    const Rack* leave, int drawn
) noexcept nogil:
    """Write 8 inputs about the tiles that the turn keeps."""
    cdef const CoreRules* rules = position.rules
    cdef int points = choice.play.points if choice.kind == PLAY else 0, blanks = 0, most = 0, i
    cdef float best = 0, worst = 0
    for i in range(leave.size):
        most = max(most, rules.points[leave.tiles[i]])
        worst = min(worst, values.single[leave.tiles[i]])
        if leave.tiles[i] == BLANK:
            blanks += 1
        else:
            best = max(best, values.single[leave.tiles[i]])
    inputs[0] = squashed(choice.equity / <float>EQUITY_PER_POINT - points, 40)
    inputs[1] = leave.size / <float>rules.rack_size
    inputs[2] = squashed(rack_points(leave, rules), 20)
    inputs[3] = squashed(blanks, 2)
    inputs[4] = squashed(most, 10)
    inputs[5] = squashed(best, 15)
    inputs[6] = squashed(worst, 15)
    inputs[7] = drawn / <float>rules.rack_size


cdef inline void describe_unseen(
    float* inputs, const TileValues* values, const CorePosition* position, const Rack* leave,
    int drawn
) noexcept nogil:
    """Write 10 inputs about the unseen tiles, and about how they suit the leave."""
    cdef float synergy[64]  # This is each tile's synergy with all the unseen ones.
    cdef float count, size = 0, value = 0, squares = 0, with_leave = 0, with_itself = 0
    cdef int tile, other, i
    memset(synergy, 0, sizeof(synergy))
    for tile in range(64):
        count = position.unseen[tile]
        if count:
            size += count
            value += count * values.single[tile]
            squares += count * values.single[tile] * values.single[tile]
            for other in range(64):
                synergy[other] += count * values.synergy[tile][other]
    for tile in range(64):
        with_itself += position.unseen[tile] * (synergy[tile] - values.synergy[tile][tile])
    for i in range(leave.size):
        with_leave += synergy[leave.tiles[i]]
    size = max(size, <float>1)
    inputs[0] = squashed(value / size, 4)
    inputs[1] = squashed(drawn * value / size, 15)
    inputs[2] = squashed(sqrtf(squares / size), 10)
    inputs[3] = squashed(position.unseen_points / size, 4)
    inputs[4] = squashed(position.unseen[<int>BLANK] * position.rules.rack_size / size, 1)
    inputs[5] = squashed(with_itself / (size * size), 1)
    inputs[6] = squashed(with_leave / size, 4)
    inputs[7] = squashed(drawn * with_leave / size, 10)
    inputs[8] = chance_of_word(position, leave, drawn, size)
    inputs[9] = squashed(min(size, <float>position.rules.rack_size), 6)


cdef float chance_of_word(
    const CorePosition* position, const Rack* leave, int drawn, float unseen
) noexcept nogil:
    """Estimate the chance that the next rack is a word, if all but two of its letters are known.

    Otherwise return 0. The tiles are drawn with replacement, and drawing a blank is ignored.
    """
    cdef const uint64_t* keys = &position.rules.index.keys[0]
    cdef const LengthTable* table = &position.rules.index.tables[leave.size + drawn]
    cdef uint64_t key = 0, letters = position.rules.index.alphabet
    cdef float chance = 0, second
    cdef int blanks = 0, letter, i
    for i in range(leave.size):
        key += keys[leave.tiles[i]]
        blanks += leave.tiles[i] == BLANK
    if blanks + drawn == 0:
        return has_key(table, key)
    if blanks + drawn == 1:
        return chance_to_complete(position, table, key, blanks, unseen)
    if blanks + drawn > 2:
        return 0
    if not drawn:
        return 1  # Two blanks are taken to make a word.
    while letters:
        letter = pop_lowest_bit(&letters)
        if position.unseen[letter]:
            second = chance_to_complete(position, table, key + keys[letter], blanks, unseen)
            chance += position.unseen[letter] / unseen * second
    return chance


cdef inline float chance_to_complete(
    const CorePosition* position, const LengthTable* table, uint64_t key, bint has_blank,
    float unseen
) noexcept nogil:
    """Return the chance that a blank, or else a tile that is drawn, completes a key to a word."""
    cdef uint64_t letters = may_complete(table, key) & position.rules.index.alphabet
    cdef int tiles = 0, letter
    while letters:
        letter = pop_lowest_bit(&letters)
        if has_blank or position.unseen[letter]:
            if has_key(table, key + position.rules.index.keys[letter]):
                if has_blank:
                    return 1
                tiles += position.unseen[letter]
    return tiles / unseen


cdef inline void describe_hooks(
    float* inputs, const Forecast* forecast, const CoreRules* rules, const Rack* leave
) noexcept nogil:
    """Write 8 inputs about the hooks that the leave fits, and that the opponent may not."""
    cdef const Hook* hook
    cdef uint64_t letters = 0, fitting
    cdef bint has_blank = leave.size and leave.tiles[leave.size - 1] == BLANK
    cdef float private, long_plays, tile_points
    # A variable with `private` in its name is weighted by the chance that the opponent has no tile
    # for the hook. The `blanks_` variables are for a blank, and the rest for the leave's letters.
    cdef float blanks_private_long_plays = 0, blanks_best_private_points = 0
    cdef float all_long_plays = 0, private_long_plays = 0
    cdef float private_points = 0, best_private_points = 0
    cdef float best_tile_points = 0, best_private_tile_points = 0
    cdef int i
    for i in range(leave.size):
        letters |= letter_bit(leave.tiles[i])
    for i in range(forecast.hook_count):
        hook = &forecast.hooks[i]
        fitting = hook.letters & letters
        if not fitting and not has_blank:
            continue
        # This is near the chance that the opponent has no tile for the hook.
        private = 1 / ((1 + hook.tiles_held / 2) * (1 + hook.tiles_held / 2))
        long_plays = sqrtf(hook.long_plays)
        if has_blank:
            blanks_private_long_plays += private * long_plays
            blanks_best_private_points = max(blanks_best_private_points, private * hook.best_points)
        if fitting:
            tile_points = 0
            while fitting:
                tile_points = max(tile_points, <float>rules.points[pop_lowest_bit(&fitting)])
            all_long_plays += long_plays
            private_long_plays += private * long_plays
            private_points += private * hook.best_points
            best_private_points = max(best_private_points, private * hook.best_points)
            best_tile_points = max(best_tile_points, hook.multiplier * tile_points)
            best_private_tile_points = max(
                best_private_tile_points, private * hook.multiplier * tile_points
            )
    inputs[0] = levelled(blanks_private_long_plays, 1)
    inputs[1] = levelled(blanks_best_private_points, 20)
    inputs[2] = levelled(private_long_plays, 1)
    inputs[3] = levelled(best_private_points, 20)
    inputs[4] = levelled(all_long_plays, 2)
    inputs[5] = levelled(best_tile_points, 40)
    inputs[6] = levelled(best_private_tile_points, 40)
    inputs[7] = levelled(private_points, 40)
