"""The move generator as Python calls it. Plays stay packed until one is asked for."""

cimport cython
from libc.stdint cimport INT64_MIN, int64_t, uint32_t
from libc.stdlib cimport free, qsort
from libc.string cimport memcmp

from wordgames._core.support.bits cimport lowest
from wordgames._core.movegen.grid cimport AS_BLANK, Grid
from wordgames._core.movegen.generator cimport Generator, borrow_generator, give_back
from wordgames._core.support.runtime cimport zeroed
from wordgames._core.movegen.subracks cimport Rack, read_rack


cdef extern from "handover.h" nogil:
    void begin_search "wg_begin_search"()
    void end_search "wg_end_search"()


cdef enum Goal:
    ALL
    BEST
    ANY


cdef object search(Goal goal, Grid grid, bytes tiles, Plays* plays):
    """Fill `plays` with all the plays, or return the best or any one. None means no play."""
    cdef Rack rack
    cdef bint found = False
    read_rack(&rack, &grid.table.setup, tiles)
    cdef Generator generator = borrow_generator()
    with nogil:
        begin_search()
        generator.set_rack(&grid.table.setup, &rack)
        if goal == ALL:
            generator.all_plays(&grid.squares, plays)
        elif goal == BEST:
            found = generator.best_play(&grid.squares, INT64_MIN)
        else:
            found = generator.any_play(&grid.squares)
        end_search()
    play = unpacked(&generator.best) if found else None
    give_back(generator)
    return play


cdef tuple unpacked(const Play* play):
    cdef uint32_t squares = play.squares
    cdef int row, column, i
    tiles = []
    for i in range(play.count):
        row = lowest(squares) if play.way else play.row
        column = play.column if play.way else lowest(squares)
        squares &= squares - 1
        tiles.append((row, column, play.tiles[i] % AS_BLANK, play.tiles[i] >= AS_BLANK))
    return play.points, tuple(tiles)


cdef int by_rank(const void* one, const void* other) noexcept nogil:
    cdef const Play* first = (<const Play**>one)[0]
    cdef const Play* second = (<const Play**>other)[0]
    return second.points - first.points or memcmp(first, second, 16)


@cython.final
cdef class PlayList:
    """Every legal play for a rack."""

    def __cinit__(self, Grid grid not None, bytes tiles not None):
        search(ALL, grid, tiles, &self.plays)

    def __dealloc__(self):
        free(self.plays.items)

    def __len__(self):
        return self.plays.count

    def get(self, size_t index):
        if index >= self.plays.count:
            raise IndexError
        return unpacked(&self.plays.items[index])

    def points_of(self, tuple tiles not None):
        """Return the points of the play with these tiles, or None if it is not listed."""
        cdef int row = tiles[0][0], column = tiles[0][1], count = len(tiles)
        cdef const Play* play
        cdef size_t i
        for i in range(self.plays.count):
            play = &self.plays.items[i]
            if play.row == row and play.column == column and play.count == count:
                if unpacked(play)[1] == tiles:
                    return play.points
        return None

    def top(self, size_t count):
        """Return the plays with the most points, in order."""
        cdef const Play** ranked = <const Play**>zeroed(self.plays.count, sizeof(Play*))
        cdef int64_t floor = INT64_MIN
        cdef size_t kept = 0, i
        try:
            for i in range(self.plays.count):
                if self.plays.items[i].points >= floor:
                    ranked[kept] = &self.plays.items[i]
                    kept += 1
                    if kept > 2 * count:  # half can go, and the rest raise the floor
                        qsort(ranked, kept, sizeof(Play*), by_rank)
                        kept = count
                        floor = ranked[count].points
            qsort(ranked, kept, sizeof(Play*), by_rank)
            return [unpacked(ranked[i]) for i in range(min(count, kept))]
        finally:
            free(ranked)


def best_play(Grid grid not None, bytes tiles not None):
    return search(BEST, grid, tiles, NULL)


def any_play(Grid grid not None, bytes tiles not None):
    return search(ANY, grid, tiles, NULL) is not None
