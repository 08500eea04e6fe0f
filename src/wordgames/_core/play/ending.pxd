# How a game of two ends. The same rules are in scrabble/_pieces/ending.py.
from libc.stdint cimport int32_t

from wordgames._core.movegen.grid cimport HOME_SCORING, NO_SCORING, CoreRules


cdef enum TurnKind:
    PASS
    EXCHANGE
    PLAY


# How many more scoreless turns running end the game, and how many more passes.
cdef struct ScorelessCountdown:
    int turns, passes


cdef enum Finisher:
    NOBODY
    WE
    THEY


cdef inline int32_t final_points(
    const CoreRules* rules, int32_t ours, int32_t theirs, Finisher finisher
) noexcept nogil:
    """Return what the racks add to our score, given the points on each and who went out."""
    if rules.rack_scoring == NO_SCORING:
        return 0
    if finisher == WE:
        return theirs if rules.rack_scoring == HOME_SCORING else 2 * theirs
    return -ours if finisher == NOBODY or rules.rack_scoring == HOME_SCORING else 0


cdef inline int32_t out_spread(const CoreRules* rules, int32_t left) noexcept nogil:
    """Return the spread that going out gains, with these points left on the other rack."""
    return final_points(rules, 0, left, WE) - final_points(rules, left, 0, THEY)


cdef inline int32_t stalled_spread(const CoreRules* rules, int32_t ours, int32_t theirs) noexcept nogil:
    """Return the spread that the racks add when nobody goes out."""
    return final_points(rules, ours, theirs, NOBODY) - final_points(rules, theirs, ours, NOBODY)


cdef inline ScorelessCountdown full_countdown(const CoreRules* rules) noexcept nogil:
    return ScorelessCountdown(rules.scoreless_limit, rules.pass_limit)


cdef inline ScorelessCountdown countdown_after(const CoreRules* rules, ScorelessCountdown before, TurnKind kind) noexcept nogil:
    if kind == PLAY:
        return full_countdown(rules)
    return ScorelessCountdown(before.turns - 1, before.passes - 1 if kind == PASS else rules.pass_limit)


cdef inline int passes_to_end(ScorelessCountdown countdown) noexcept nogil:
    """Return how many passes running end the game from here. At 0 it is over."""
    return min(countdown.turns, countdown.passes)
