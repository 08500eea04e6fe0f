# The win model gives the chance that a player wins, just after choosing a turn. It has two parts.
#
# A logistic regression on a few features does not see the board. It has a row of weights for each
# stage of the game. The rows before FIRST_BAG_ROW are for an empty bag, and are indexed by the
# number of tiles that the turn keeps. The later rows are indexed by the tiles in the bag less those
# that the turn plays, which starts from 1 - MAX_RACK.
#
# A neural network, which a model may lack, sees the board and corrects the regression. It is
# trained to compare the turns of one position, and its chances as a whole drift by a few percent.
# A calibration, which keeps the order of those turns, removes the drift.
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport BoardState
from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.match cimport Choice, CorePosition
from wordgames._core.play.network cimport Network
from wordgames._core.play.network_inputs cimport Regression, TileValues
from wordgames._core.support.limits cimport MAX_RACK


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


cdef int write_features(
    double* features, const WinModelData* model, const CorePosition* position,
    const Choice* choice, double lead
) noexcept nogil

cdef Regression regress(
    const WinModelData* model, const CorePosition* position, const Choice* choice, double lead
) noexcept nogil

cdef Valuation value_after(
    const WinModelData* model, Generator generator, const CorePosition* position,
    const Choice* choice, const BoardState* after, double lead
) noexcept nogil

cdef Valuation value_of(
    const WinModelData* model, Generator generator, const CorePosition* position,
    const Choice* choice, double lead
) noexcept nogil

cdef bint ends_game(const CorePosition* position, const Choice* choice) noexcept nogil
cdef double win_chance_if_stalled(
    const CorePosition* position, Rack leave, double lead
) noexcept nogil
cdef double utility(Valuation valuation) noexcept nogil
cdef double logistic(double logit) noexcept nogil


cdef class CoreWinModel:
    cdef WinModelData data


cdef inline void write_calibration_features(
    double* features, double logit, int bag_size
) noexcept nogil:
    """Write the terms whose weighted sum is the calibrated `logit`. The bag is before the turn."""
    cdef double fullness = bag_size / (bag_size + 30.0)
    features[0], features[1] = logit, logit * fullness
    features[2], features[3] = 1, fullness


cdef inline int first_mover_bonus(const Rack* opponent) noexcept nogil:
    """Return the points by which a greedily played endgame underrates the player who moves first.

    The more tiles the opponent has, the more the first player gains by planning ahead. The figure
    of 4/3 of a point for each tile is the mean error against solved endgames from self-play.
    """
    return 4 * opponent.size // 3


cdef inline double win_share(double final_lead) noexcept nogil:
    """Return 1 for a win, 0.5 for a tie and 0 for a loss."""
    if final_lead == 0:
        return 0.5
    return 1.0 if final_lead > 0 else 0.0
