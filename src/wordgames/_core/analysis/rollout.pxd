# The docstrings of rollout.pyx describe these functions.
from libc.stdint cimport int8_t, int32_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport CoreRules
from wordgames._core.play.match cimport Choice, CoreGame, CorePosition
from wordgames._core.play.player cimport Player
from wordgames._core.play.win_model cimport Valuation, WinModelData


# How the turns after the candidate are played.
cdef struct RolloutSettings:
    const CoreRules* rules
    int plies  # A rollout has at most this many turns after the candidate.
    bint plays_to_win  # A player who can end the game and win by passing will do so.


# A rollout that has been played. Seat 0 made the candidate turn.
cdef struct Rollout:
    CoreGame game  # This is the game after the last turn.
    CorePosition position  # This is the position before the last turn, apart from its board.
    Choice choice  # This is the last turn.
    double leave_values[2]  # Each seat's last turn kept tiles that are worth this many points.
    int32_t reply_points  # The opponent's first turn scored this.
    int endgame_bonus  # This is `first_mover_bonus` for seat 0, if the bag ran out in the rollout.


cdef int play_out(
    Rollout* rollout, const CoreGame* start, const Choice* candidate, RolloutSettings settings,
    Player player, Generator generator, int8_t* squares
) except -1 nogil

cdef Valuation value_rollout(
    const Rollout* rollout, const WinModelData* model, Generator generator, double head_start
) noexcept nogil
