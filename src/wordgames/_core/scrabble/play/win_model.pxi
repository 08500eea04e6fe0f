"""Value a turn by the chance to win after it.

The win model gives the chance that a player wins, just after choosing a turn. It has two parts.

A logistic regression on a few features does not see the board. It has a row of weights for each
stage of the game. The rows before FIRST_BAG_ROW are for an empty bag, and are indexed by the
number of tiles that the turn keeps. The later rows are indexed by the tiles in the bag less those
that the turn plays, which starts from 1 - MAX_RACK.

A neural network, which a model may lack, sees the board and corrects the regression. It is
trained to compare the turns of one position, and its chances as a whole drift by a few percent.
A calibration, which keeps the order of those turns, removes the drift.

Throughout, `lead` is the mover's score less the opponent's, before the turn.
"""


cpdef enum:
    FEATURES = 7  # `write_features` says what each one is.
    FIRST_BAG_ROW = MAX_RACK + 1
    CALIBRATION_WEIGHTS = 4  # `write_calibration_features` says what each one is for.


cdef struct WinModelData:
    double* weights  # The regression's rows lie end to end here, each with FEATURES weights.
    int rows  # This is the number of rows.
    Network* network  # This is NULL if the model has none.
    double calibration[CALIBRATION_WEIGHTS]  # This applies only if there is a network.
    TileValues values  # These come from the leave values that the model is used with.


# What a turn is worth to the player who takes it.
cdef struct Valuation:
    double chance  # This is the chance to win. A tie counts as half a win.
    double logit  # These are the log odds behind it, or 0 if the turn ends the game.
    double points  # This is the turn's equity, with the network's correction.


cdef inline void write_calibration_features(
    double* features, double logit, int bag_size
) noexcept nogil:
    """Write the terms whose weighted sum is the calibrated `logit`. The bag is before the turn."""
    cdef double fullness = bag_size / (bag_size + 30.0)
    features[0], features[1] = logit, logit * fullness
    features[2], features[3] = 1, fullness


cdef inline double win_share(double final_lead) noexcept nogil:
    """Return 1 for a win, 0.5 for a tie and 0 for a loss."""
    if final_lead == 0:
        return 0.5
    return 1.0 if final_lead > 0 else 0.0


# The network's layers have this many inputs and units.
LAYERS = (INPUTS, FIRST_UNITS), (FIRST_UNITS, SECOND_UNITS), (SECOND_UNITS, OUTPUTS)
# Its first output is in units of this many points, and its second in units of this many log odds.
cdef double POINTS_UNIT = 10, LOGIT_UNIT = 0.1
OUTPUT_UNITS = POINTS_UNIT, LOGIT_UNIT
# Each point of a turn adds this much of a win to its utility. That is enough to tell turns apart
# once the game is as good as decided.
cdef double POINT_UTILITY = 0.0001
UTILITY_PER_POINT = POINT_UTILITY

# A point of lead is taken to add at least this to the log odds, whatever the regression says.
cdef double MIN_SLOPE = 0.002
# Features that are in points are divided by this, which keeps them near 1.
cdef double SCALE = 100
# The normal distribution function of z is close to logistic(1.7 * z), a standard approximation.
cdef double LOGITS_PER_DEVIATION = 1.7
# `logistic` approximates exp(x) as (1 + x / n) ** n, where n is 2 ** SQUARINGS.
cdef int SQUARINGS = 12


cdef double logistic(double logit) noexcept nogil:
    """Return about 1 / (1 + exp(-logit)).

    It does not call `exp`, whose last digit differs from one system to the next.
    """
    cdef double odds = 1 + min(fabs(logit), 40.0) / (1 << SQUARINGS)
    for _ in range(SQUARINGS):
        odds *= odds
    return odds / (1 + odds) if logit > 0 else 1 / (1 + odds)


cdef int write_features(
    double* features, const WinModelData* model, const CorePosition* position,
    const Choice* choice, double lead
) noexcept nogil:
    """Write the features of a turn, and return the row of weights that applies to it."""
    cdef Rack leave = leave_of(&position.rack, choice)
    cdef int played = choice.play.count if choice.kind == PLAY else 0
    cdef int32_t points = choice.play.points if choice.kind == PLAY else 0
    cdef int rack_size = position.rules.rack_size, unseen = 0, tile
    cdef double unseen_value = 0, new_lead = (lead + points) / SCALE
    for tile in range(64):
        unseen += position.unseen[tile]
        unseen_value += position.unseen[tile] * <double>model.values.single[tile]
    unseen = max(unseen, 1)
    features[0] = 1  # This is the intercept.
    features[1] = new_lead
    # This levels off for a large lead, which lets the tails of the curve differ from its middle.
    features[2] = new_lead / sqrt(1 + new_lead * new_lead)
    # This is the value of the leave.
    features[3] = (choice.equity / <double>EQUITY_PER_POINT - points) / SCALE
    # These are the expected leave value and face value of a rack drawn from the unseen tiles.
    features[4] = rack_size * unseen_value / unseen / SCALE
    features[5] = rack_size * <double>position.unseen_points / unseen / SCALE
    # This is the face value of the leave.
    features[6] = rack_points(&leave, position.rules) / SCALE
    if not position.bag_size:
        return leave.size
    return FIRST_BAG_ROW + (position.bag_size - played) - (1 - MAX_RACK)


cdef Regression regress(
    const WinModelData* model, const CorePosition* position, const Choice* choice, double lead
) noexcept nogil:
    """Apply the logistic regression to a turn that does not end the game."""
    cdef double features[FEATURES]
    cdef int row = write_features(features, model, position, choice, lead), i
    cdef const double* weights = model.weights + min(row, model.rows - 1) * FEATURES
    cdef double logit = 0, divisor = 1 + features[1] * features[1]
    # This is the derivative of the two features that depend on the lead.
    cdef double slope = (weights[1] + weights[2] / (divisor * sqrt(divisor))) / SCALE
    # With more tiles to come than the model has rows for, a lead counts for less.
    cdef double discount = sqrt((model.rows - 1.0) / row) if row >= model.rows else 1
    for i in range(FEATURES):
        logit += weights[i] * features[i]
    return Regression(features[1] * SCALE, logit * discount, max(slope * discount, MIN_SLOPE))


cdef inline bint goes_out(const CorePosition* position, const Choice* choice) noexcept nogil:
    return choice.kind == PLAY and choice.play.count == position.rack.size and not position.bag_size


cdef bint ends_game(const CorePosition* position, const Choice* choice) noexcept nogil:
    """Return whether a turn goes out, or is the last scoreless turn that the rules allow."""
    if goes_out(position, choice):
        return True
    return passes_to_end(countdown_after(position.rules, position.countdown, choice.kind)) <= 0


cdef Valuation value_after(
    const WinModelData* model, Generator generator, const CorePosition* position,
    const Choice* choice, const BoardState* after, double lead
) noexcept nogil:
    """Value a turn. This is the one place where the core values a position without a search.

    `after` is the board after the turn, and `position.board` is not read. The network's first
    output is what the turn is worth in points beyond its equity. Its second changes the log odds
    directly, for what points cannot express, such as what an open board offers a player who is
    behind.
    """
    cdef Valuation valuation = Valuation(0, 0, choice.equity / <double>EQUITY_PER_POINT)
    cdef float inputs[INPUTS]
    cdef float outputs[OUTPUTS]
    if goes_out(position, choice):
        lead += choice.play.points + out_spread(position.rules, position.unseen_points)
        valuation.chance = win_share(lead)
        return valuation
    if ends_game(position, choice):
        valuation.chance = win_chance_if_stalled(position, leave_of(&position.rack, choice), lead)
        return valuation
    cdef Regression regression = regress(model, position, choice, lead)
    if model.network != NULL:
        write_inputs(
            inputs, &model.values, &generator.memory.forecasts, position, choice, after, regression
        )
        apply_network(outputs, model.network, inputs)
        valuation.points += POINTS_UNIT * outputs[0]
        regression.logit += regression.slope * POINTS_UNIT * outputs[0] + LOGIT_UNIT * outputs[1]
        regression.logit = calibrated(model, regression.logit, position.bag_size)
    valuation.chance, valuation.logit = logistic(regression.logit), regression.logit
    return valuation


cdef inline double calibrated(const WinModelData* model, double logit, int bag_size) noexcept nogil:
    """Return the calibrated form of the log odds that the network has corrected."""
    cdef double features[CALIBRATION_WEIGHTS]
    cdef double total = 0
    cdef int i
    write_calibration_features(features, logit, bag_size)
    for i in range(CALIBRATION_WEIGHTS):
        total += model.calibration[i] * features[i]
    return total


cdef Valuation value_of(
    const WinModelData* model, Generator generator, const CorePosition* position,
    const Choice* choice, double lead
) noexcept nogil:
    """Value a turn as `value_after` does, on the board that the turn would leave."""
    if model.network == NULL or choice.kind != PLAY:
        return value_after(model, generator, position, choice, position.board, lead)
    cdef BoardState after = position.board[0]
    place(&after, position.rules, &choice.play)
    return value_after(model, generator, position, choice, &after, lead)


cdef double utility(Valuation valuation) noexcept nogil:
    """Return the one number by which turns are compared."""
    return valuation.chance + POINT_UTILITY * valuation.points


cdef double win_chance_if_stalled(
    const CorePosition* position, Rack leave, double lead
) noexcept nogil:
    """Return the mover's chance to win if a pass or an exchange that keeps `leave` ends the game.

    The opponent's rack and the mover's new tiles are samples without replacement from the unseen
    tiles. The difference of their face values is taken to be normally distributed.
    """
    cdef const CoreRules* rules = position.rules
    cdef int32_t ours = rack_points(&leave, rules)
    cdef double squares = 0, mean, variance, final_lead
    cdef int drawn = position.rack.size - leave.size, unseen = 0, tile
    cdef int surplus = rules.rack_size - drawn  # The opponent has this many more unknown tiles.
    if not position.bag_size or rules.rack_scoring == NO_SCORING:
        return win_share(lead + stalled_spread(rules, ours, position.unseen_points))
    for tile in range(64):
        unseen += position.unseen[tile]
        squares += position.unseen[tile] * <double>rules.points[tile] * rules.points[tile]
    # The mean is that of one tile, and the variance is that of the whole difference.
    mean = position.unseen_points / <double>unseen
    variance = squares / unseen - mean * mean
    variance *= rules.rack_size + drawn - surplus * surplus / <double>unseen
    final_lead = lead - ours + surplus * mean
    # The 0.1 avoids a division by zero when all the unseen tiles have the same points.
    return logistic(LOGITS_PER_DEVIATION * final_lead / sqrt(variance + 0.1))


@cython.final
cdef class CoreWinModel:
    """A win model. *weights* holds the regression's rows end to end.

    *network* has a row for each unit of the `LAYERS` in turn: its bias, and then a weight for each
    input. Its last row has the weights of the calibration. *leaves* values the unseen tiles.
    """

    cdef WinModelData data

    def __cinit__(self, list weights not None, LeaveTable leaves not None, tuple network=None):
        cdef size_t i
        if not weights or len(weights) % FEATURES:
            raise ValueError
        self.data.rows = len(weights) // FEATURES
        self.data.weights = <double*>allocate_zeroed(len(weights), sizeof(double))
        for i in range(<size_t>len(weights)):
            self.data.weights[i] = weights[i]
        read_tile_values(&self.data.values, &leaves.data)
        if network is not None:
            self.data.network = <Network*>allocate_zeroed(1, sizeof(Network))
            rows = iter(network)
            read_layer(self.data.network.first, rows, INPUTS, FIRST_UNITS)
            read_layer(self.data.network.second, rows, FIRST_UNITS, SECOND_UNITS)
            read_layer(self.data.network.last, rows, SECOND_UNITS, OUTPUTS)
            self.data.calibration = next(rows, ())

    def __dealloc__(self):
        free(self.data.weights)
        free(self.data.network)


cdef int read_layer(float* layer, rows, int inputs, int units) except -1:
    """Fill a layer from an iterator over rows, which has one for each unit."""
    cdef int unit, i
    for unit in range(units):
        row = next(rows, ())
        if len(row) != 1 + inputs:
            raise ValueError
        for i in range(1 + inputs):
            layer[i * units + unit] = row[i]
    return 0
