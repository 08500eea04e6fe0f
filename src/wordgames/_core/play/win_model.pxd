# The win model gives the chance that a player wins, just after choosing a turn. It is a logistic
# regression on a few features, with a row of weights for each stage of the game.
#
# The rows before FIRST_BAG_ROW are for an empty bag, and are indexed by the number of tiles that
# the turn keeps. The later rows are indexed by the tiles in the bag less those that the turn plays,
# which starts from 1 - MAX_RACK.
from libc.stdint cimport int32_t, int64_t

from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.match cimport Choice, CorePosition
from wordgames._core.support.limits cimport MAX_RACK


cpdef enum:
    FEATURES = 7  # `write_features` says what each one is.
    FIRST_BAG_ROW = MAX_RACK + 1


cdef struct WinModelData:
    double* weights  # The rows lie end to end here, each with FEATURES weights.
    int rows  # This is the number of rows.
    int32_t tile_values[64]  # This holds the equity of each tile as a leave by itself.


cdef int write_features(
    double* features, const WinModelData* model, const CorePosition* position,
    const Choice* choice, int64_t lead
) noexcept nogil

cdef double win_chance_after(
    const WinModelData* model, const CorePosition* position, const Choice* choice, int64_t lead
) noexcept nogil

cdef double logistic(double logit) noexcept nogil


cdef class CoreWinModel:
    cdef WinModelData data


cdef inline int first_mover_bonus(const Rack* opponent) noexcept nogil:
    """Return the points by which a greedily played endgame underrates the player who moves first.

    The more tiles the opponent has, the more the first player gains by planning ahead. The figure
    of 4/3 of a point for each tile is the mean error against solved endgames from self-play.
    """
    return 4 * opponent.size // 3


cdef inline double win_share(int64_t final_lead) noexcept nogil:
    """Return 1 for a win, 0.5 for a tie and 0 for a loss."""
    if final_lead == 0:
        return 0.5
    return 1.0 if final_lead > 0 else 0.0
