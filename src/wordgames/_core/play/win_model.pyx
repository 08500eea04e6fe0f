"""Estimate win chances by logistic regression. The .pxd file describes the model's layout.

Throughout, `lead` is the mover's score less the opponent's, before the turn.
"""

cimport cython
from libc.math cimport fabs, sqrt
from libc.stdlib cimport free

from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.grid cimport NO_SCORING, CoreRules
from wordgames._core.movegen.subracks cimport EQUITY_PER_POINT
from wordgames._core.movegen.wordmap cimport letter_key
from wordgames._core.play.ending cimport PLAY, countdown_after, out_spread, passes_to_end
from wordgames._core.play.ending cimport stalled_spread
from wordgames._core.play.leaves cimport LeaveTable, find_leave
from wordgames._core.play.match cimport Viewpoint, leave_of, rack_points
from wordgames._core.play.player cimport best_choice, choice_keeping
from wordgames._core.support.runtime cimport allocate_zeroed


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
    const Choice* choice, int64_t lead
) noexcept nogil:
    """Write the features of a turn, and return the row of weights that applies to it."""
    cdef Rack leave = leave_of(&position.rack, choice)
    cdef int played = choice.play.count if choice.kind == PLAY else 0
    cdef int32_t points = choice.play.points if choice.kind == PLAY else 0
    cdef int rack_size = position.rules.rack_size, unseen = 0, tile
    cdef int64_t unseen_equity = 0
    cdef double new_lead = (lead + points) / SCALE
    for tile in range(64):
        unseen += position.unseen[tile]
        unseen_equity += position.unseen[tile] * <int64_t>model.tile_values[tile]
    unseen = max(unseen, 1)
    features[0] = 1  # This is the intercept.
    features[1] = new_lead
    # This levels off for a large lead, which lets the tails of the curve differ from its middle.
    features[2] = new_lead / sqrt(1 + new_lead * new_lead)
    # This is the value of the leave.
    features[3] = (choice.equity / <double>EQUITY_PER_POINT - points) / SCALE
    # These are the expected leave value and face value of a rack drawn from the unseen tiles.
    features[4] = rack_size * (unseen_equity / <double>EQUITY_PER_POINT) / unseen / SCALE
    features[5] = rack_size * <double>position.unseen_points / unseen / SCALE
    # This is the face value of the leave.
    features[6] = rack_points(&leave, position.rules) / SCALE
    if not position.bag_size:
        return leave.size
    return FIRST_BAG_ROW + (position.bag_size - played) - (1 - MAX_RACK)


cdef double win_chance_after(
    const WinModelData* model, const CorePosition* position, const Choice* choice, int64_t lead
) noexcept nogil:
    """Return the mover's chance to win after a turn. A tie counts as half a win."""
    cdef const CoreRules* rules = position.rules
    cdef double features[FEATURES]
    cdef int row = write_features(features, model, position, choice, lead), i
    cdef const double* weights = model.weights + min(row, model.rows - 1) * FEATURES
    cdef double logit = 0
    if row == 0:  # The turn goes out, so the result is known.
        return win_share(lead + choice.play.points + out_spread(rules, position.unseen_points))
    if passes_to_end(countdown_after(rules, position.countdown, choice.kind)) <= 0:
        return win_chance_if_stalled(position, leave_of(&position.rack, choice), lead)
    for i in range(FEATURES):
        logit += weights[i] * features[i]
    # With more tiles to come than the model has rows for, a lead counts for less.
    if row >= model.rows:
        logit *= sqrt((model.rows - 1.0) / row)
    return logistic(logit)


cdef double win_chance_if_stalled(
    const CorePosition* position, Rack leave, int64_t lead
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
    """A win model. *weights* holds its rows end to end, and *leaves* values the unseen tiles."""

    def __cinit__(self, list weights not None, LeaveTable leaves not None):
        cdef size_t i
        if not weights or len(weights) % FEATURES:
            raise ValueError
        self.data.rows = len(weights) // FEATURES
        self.data.weights = <double*>allocate_zeroed(len(weights), sizeof(double))
        for i in range(<size_t>len(weights)):
            self.data.weights[i] = weights[i]
        for i in range(64):
            self.data.tile_values[i] = find_leave(&leaves.data, letter_key(i)).value

    def __dealloc__(self):
        free(self.data.weights)

    def chance(self, Viewpoint view not None, LeaveTable leaves not None, int64_t lead):
        """Return the mover's chance to win after the turn of most equity.

        If a pass would end the game and gives a better chance, return that chance instead.
        """
        cdef Choice choice
        cdef Generator generator = borrow_generator()
        with nogil:
            best_choice(&choice, generator, &view.position, &leaves.data)
        return_generator(generator)
        cdef double chance = win_chance_after(&self.data, &view.position, &choice, lead)
        if passes_to_end(view.position.countdown) == 1:
            return max(chance, win_chance_if_stalled(&view.position, view.position.rack, lead))
        return chance

    def chance_keeping(
        self, Viewpoint view not None, LeaveTable leaves not None, int64_t lead, *,
        bytes kept not None, bint is_play, int points
    ):
        """Return the mover's chance to win after a turn that scores *points* and keeps *kept*."""
        cdef Choice choice = choice_keeping(&view.position, &leaves.data, kept, is_play, points)
        return win_chance_after(&self.data, &view.position, &choice, lead)
