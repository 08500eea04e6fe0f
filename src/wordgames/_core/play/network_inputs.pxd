# The docstrings of network_inputs.pyx describe these functions.
from wordgames._core.movegen.forecast cimport ForecastCache
from wordgames._core.movegen.grid cimport BoardState
from wordgames._core.play.leaves cimport LeaveTableData
from wordgames._core.play.match cimport Choice, CorePosition


# What the leave values say about single tiles and pairs. Both arrays are in points.
cdef struct TileValues:
    float single[64]  # This is the value of a tile as a leave by itself.
    float synergy[64][64]  # Two tiles together are worth this much more than each by itself.


# What the win model's logistic regression makes of a turn.
cdef struct Regression:
    double lead  # This is the mover's lead after the turn.
    double logit  # These are the mover's log odds of winning.
    double slope  # One more point of lead adds this to `logit`.


cdef void read_tile_values(TileValues* values, const LeaveTableData* leaves) noexcept nogil

cdef void write_inputs(
    float* inputs, const TileValues* values, ForecastCache* cache, const CorePosition* position,
    const Choice* choice, const BoardState* after, Regression regression
) noexcept nogil
