# The chance that a player wins, just after choosing a turn: a logistic function of a few features,
# with a row of weights for each stage of the game.
#
# The first rows are for an empty bag, by the tiles that the turn keeps. The others go by the tiles
# in the bag less those that it plays, from 1 - MAX_RACK up.
from libc.stdint cimport int32_t, int64_t

from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.match cimport Choice, CorePosition
from wordgames._core.support.limits cimport MAX_RACK


cpdef enum:
    FEATURES = 7
    FIRST_BAG_ROW = MAX_RACK + 1


cdef struct WinModelData:
    double* weights
    int rows
    int32_t tile_values[64]  # of each tile as a leave by itself


# Write the features, and return the row. `lead` is the player's before the turn.
cdef int write_features(
    double* features, const WinModelData* model, const CorePosition* position, const Choice* choice, int64_t lead
) noexcept nogil

cdef double win_chance_after(
    const WinModelData* model, const CorePosition* position, const Choice* choice, int64_t lead
) noexcept nogil

cdef double logistic(double logit) noexcept nogil


cdef class CoreWinModel:
    cdef WinModelData model


cdef inline int first_mover_bonus(const Rack* waiting) noexcept nogil:
    """Return the points by which a rough line underrates whoever moves first in an endgame.

    Planning ahead is worth more to them, the more tiles the other has. This is the mean against
    solved endgames of self-play.
    """
    return 4 * waiting.size // 3


cdef inline double win_share(int64_t lead) noexcept nogil:
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0
