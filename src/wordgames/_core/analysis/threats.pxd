# A threat is a play with which the opponent could go out now. It outlasts any play of ours that
# lays no tile on its squares, at the ends of its word, or at the ends of its cross-words. So it
# bounds what that play is worth, with no search at all.
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from wordgames._core.analysis.play_cache cimport RackPlays, CachedPlay
from wordgames._core.movegen.grid cimport Line, Play, BoardState, gap_after, gap_before
from wordgames._core.support.bits cimport bit, highest_bit, lowest_bit
from wordgames._core.support.limits cimport MAX_SIDE


cdef enum:
    MAX_THREATS = 24
    WIDTH = MAX_SIDE + 2  # with a square past each edge


cdef struct Threats:
    int count
    int32_t points[MAX_THREATS]  # the most first
    uint32_t blocked_by[WIDTH * WIDTH]  # by a tile on each square, a bit for each threat


cdef inline int cell(int direction, int line, int at) noexcept nogil:
    return (at + 1) * WIDTH + line + 1 if direction else (line + 1) * WIDTH + at + 1


cdef inline void find_threats(
    Threats* threats, const RackPlays* theirs, const CachedPlay* listed, const BoardState* squares
) noexcept nogil:
    cdef const Play* best[MAX_THREATS + 1]
    cdef const Play* play
    cdef uint32_t covered, j
    cdef int count = 0, i, at
    for i in range(theirs.count if theirs.best_out >= 0 and squares.tile_count else 0):
        covered = 0
        for j in range(theirs.lines[i].out_count):
            play = &listed[theirs.lines[i].first + j].play
            if play.count > 1 and play.squares == covered:  # it would be spoiled with the last
                continue
            covered = play.squares
            at = count
            while at and best[at - 1].points < play.points:
                best[at] = best[at - 1]
                at -= 1
            best[at] = play
            count = min(count + 1, <int>MAX_THREATS)
    threats.count = count
    if count:
        memset(threats.blocked_by, 0, sizeof(threats.blocked_by))
    for i in range(count):
        threats.points[i] = best[i].points
        mark_blocking_squares(threats.blocked_by, bit(i), best[i], squares)


cdef inline void mark_blocking_squares(
    uint32_t* blocked_by, uint32_t threat, const Play* play, const BoardState* squares
) noexcept nogil:
    cdef int direction = play.direction, number = play.column if play.direction else play.row, at
    cdef const Line* line = &squares.lines[direction][number]
    cdef uint32_t rest = play.squares
    blocked_by[cell(direction, number, gap_before(line, lowest_bit(rest)))] |= threat
    blocked_by[cell(direction, number, gap_after(line, highest_bit(rest)))] |= threat
    while rest:
        at = lowest_bit(rest)
        rest &= rest - 1
        line = &squares.lines[1 - direction][at]
        blocked_by[cell(direction, number, at)] |= threat
        blocked_by[cell(direction, gap_before(line, number), at)] |= threat
        blocked_by[cell(direction, gap_after(line, number), at)] |= threat


cdef inline int32_t threat_after(const Threats* threats, const Play* play) noexcept nogil:
    """Return the points of the best threat that outlasts a play, or -1."""
    cdef uint32_t left = bit(threats.count) - 1, rest = play.squares
    cdef int number = play.column if play.direction else play.row
    cdef const uint32_t* line = &threats.blocked_by[cell(play.direction, number, 0)]
    cdef int stride = WIDTH if play.direction else 1
    while rest and left:
        left &= ~line[lowest_bit(rest) * stride]
        rest &= rest - 1
    return threats.points[lowest_bit(left)] if left else -1
