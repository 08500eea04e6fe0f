# How a game of two ends. The same rules are in scrabble/_pieces/ending.py.
from libc.stdint cimport int32_t

from wordgames._core.movegen.grid cimport HOME_SCORING, NO_SCORING, Setup


cdef enum Finisher:
    NOBODY
    WE
    THEY


cdef inline int32_t final_points(
    const Setup* setup, int32_t ours, int32_t theirs, Finisher finisher
) noexcept nogil:
    """Return what the racks add to our score, given the points on each and who went out."""
    if setup.rack_scoring == NO_SCORING:
        return 0
    if finisher == WE:
        return theirs if setup.rack_scoring == HOME_SCORING else 2 * theirs
    return -ours if finisher == NOBODY or setup.rack_scoring == HOME_SCORING else 0


cdef inline int32_t out_spread(const Setup* setup, int32_t left) noexcept nogil:
    """Return the spread that going out gains, with these points left on the other rack."""
    return final_points(setup, 0, left, WE) - final_points(setup, left, 0, THEY)


cdef inline int32_t stalled_spread(const Setup* setup, int32_t ours, int32_t theirs) noexcept nogil:
    """Return the spread that the racks add when nobody goes out."""
    return final_points(setup, ours, theirs, NOBODY) - final_points(setup, theirs, ours, NOBODY)


cdef inline int turns_left_after(const Setup* setup, int turns_left, bint is_play) noexcept nogil:
    """Count down the scoreless turns that end the game."""
    return setup.scoreless_limit if is_play else turns_left - 1
