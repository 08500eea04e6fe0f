"""Win chances from a fitted model."""

cimport cython
from libc.math cimport fabs, sqrt
from libc.stdlib cimport free

from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.grid cimport CoreRules
from wordgames._core.movegen.subracks cimport EQUITY_PER_POINT, Rack, subrack_left
from wordgames._core.movegen.wordmap cimport letter_key
from wordgames._core.play.ending cimport PASS, PLAY, out_spread, passes_to_end, countdown_after
from wordgames._core.play.ending cimport stalled_spread
from wordgames._core.play.leaves cimport LeaveTable, find_leave
from wordgames._core.play.match cimport Viewpoint, rack_points
from wordgames._core.play.player cimport best_choice, choice_keeping
from wordgames._core.support.runtime cimport allocate_zeroed


cdef double SCALE = 100  # points, which keeps every feature near 1
cdef double LOGITS_PER_DEVIATION = 1.7  # with which the logistic is nearest to the normal
cdef int SQUARINGS = 12


cdef double logistic(double logit) noexcept nogil:
    """It has no call to `exp`, whose last digit differs from one system to the next."""
    cdef double odds = 1 + min(fabs(logit), 40.0) / (1 << SQUARINGS)
    for _ in range(SQUARINGS):
        odds *= odds
    return odds / (1 + odds) if logit > 0 else 1 / (1 + odds)


cdef inline Rack kept_by(const CorePosition* position, const Choice* choice) noexcept nogil:
    return subrack_left(&position.rack, 0 if choice.kind == PASS else choice.play.subrack)


cdef int write_features(
    double* features, const WinModelData* model, const CorePosition* position, const Choice* choice, int64_t lead
) noexcept nogil:
    cdef Rack kept = kept_by(position, choice)
    cdef int played = choice.play.count if choice.kind == PLAY else 0, unseen = 0, tile
    cdef int32_t points = choice.play.points if choice.kind == PLAY else 0
    cdef int64_t pool = 0
    cdef double spread = (lead + points) / SCALE
    for tile in range(64):
        unseen += position.unseen[tile]
        pool += position.unseen[tile] * <int64_t>model.tile_values[tile]
    unseen = max(unseen, 1)
    features[0] = 1
    features[1] = spread
    features[2] = spread / sqrt(1 + spread * spread)  # lets the tails differ from the middle
    features[3] = (choice.equity / <double>EQUITY_PER_POINT - points) / SCALE  # the worth of the leave
    features[4] = position.rules.rack_size * (pool / <double>EQUITY_PER_POINT) / unseen / SCALE
    features[5] = position.rules.rack_size * <double>position.unseen_points / unseen / SCALE
    features[6] = rack_points(&kept, position.rules) / SCALE
    return FIRST_BAG_ROW + MAX_RACK - 1 + position.bag_size - played if position.bag_size else kept.size


cdef double win_chance_after(
    const WinModelData* model, const CorePosition* position, const Choice* choice, int64_t lead
) noexcept nogil:
    cdef double features[FEATURES]
    cdef int row = write_features(features, model, position, choice, lead), i
    cdef const double* weights = model.weights + min(row, model.rows - 1) * FEATURES
    cdef double logit = 0
    if not row:  # it goes out
        return win_share(lead + choice.play.points + out_spread(position.rules, position.unseen_points))
    if passes_to_end(countdown_after(position.rules, position.countdown, choice.kind)) <= 0:
        return win_chance_if_stalled(position, lead)
    for i in range(FEATURES):
        logit += weights[i] * features[i]
    # With more tiles to come than the model has seen, a lead counts for less.
    return logistic(logit * sqrt((model.rows - 1.0) / row) if row >= model.rows else logit)


cdef double win_chance_if_stalled(const CorePosition* position, int64_t lead) noexcept nogil:
    """The game ends with the racks as they are, and the other is a draw from the unseen tiles."""
    cdef const CoreRules* rules = position.rules
    cdef int32_t ours = rack_points(&position.rack, rules)
    cdef double squares = 0, mean, variance
    cdef int unseen = 0, tile
    for tile in range(64):
        unseen += position.unseen[tile]
        squares += position.unseen[tile] * <double>rules.points[tile] * rules.points[tile]
    if not position.bag_size or not stalled_spread(rules, 0, 1):
        return win_share(lead + stalled_spread(rules, ours, position.unseen_points))
    mean = position.unseen_points / <double>unseen
    variance = (squares / unseen - mean * mean) * rules.rack_size * position.bag_size / unseen
    mean = lead - ours + rules.rack_size * mean
    return logistic(LOGITS_PER_DEVIATION * mean / sqrt(variance + 0.1))


@cython.final
cdef class CoreWinModel:
    def __cinit__(self, list weights not None, LeaveTable leaves not None):
        """Take the rows of weights end to end."""
        cdef size_t i
        if not weights or len(weights) % FEATURES:
            raise ValueError
        self.model.rows = len(weights) // FEATURES
        self.model.weights = <double*>allocate_zeroed(len(weights), sizeof(double))
        for i in range(<size_t>len(weights)):
            self.model.weights[i] = weights[i]
        for i in range(64):
            self.model.tile_values[i] = find_leave(&leaves.values, letter_key(i)).value

    def __dealloc__(self):
        free(self.model.weights)

    def chance(self, Viewpoint view not None, LeaveTable leaves not None, int64_t lead):
        """Return the mover's chance after the turn of most equity, or a pass that ends the game."""
        cdef Choice choice
        cdef Generator generator = borrow_generator()
        with nogil:
            best_choice(&choice, generator, &view.position, &leaves.values)
        return_generator(generator)
        cdef double chance = win_chance_after(&self.model, &view.position, &choice, lead)
        if passes_to_end(view.position.countdown) == 1:
            return max(chance, win_chance_if_stalled(&view.position, lead))
        return chance

    def chance_keeping(
        self, Viewpoint view not None, LeaveTable leaves not None, int64_t lead, *,
        bytes kept not None, bint is_play, int points
    ):
        """Return the mover's chance after any turn, by what it scores and the tiles it keeps."""
        cdef Choice choice
        choice_keeping(&choice, &view.position, &leaves.values, kept, is_play, points)
        return win_chance_after(&self.model, &view.position, &choice, lead)
