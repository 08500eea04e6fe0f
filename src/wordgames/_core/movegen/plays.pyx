"""The move generator as Python calls it. Plays stay packed until one is asked for."""

cimport cython
from libc.stdint cimport INT64_MIN, int64_t, uint32_t
from libc.stdlib cimport free, qsort

from wordgames._core.movegen.generator cimport Generator, borrow_generator, give_back
from wordgames._core.movegen.grid cimport AS_BLANK, Grid, compare_places
from wordgames._core.movegen.subracks cimport Rack, read_rack
from wordgames._core.support.bits cimport lowest
from wordgames._core.support.limits cimport MAX_SIDE
from wordgames._core.support.runtime cimport zeroed

from wordgames._core.support.records import FoundPlay, LaidTile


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
    read_rack(&rack, &grid.rulebook.setup, tiles)
    cdef Generator generator = borrow_generator()
    with nogil:
        begin_search()
        generator.set_rack(&grid.rulebook.setup, &rack)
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


# Each record is made once, as making them anew would cost a tenth of a search.
cdef list known_tiles = [None] * (MAX_SIDE * MAX_SIDE * 2 * AS_BLANK)


cdef tuple laid_tiles(const Play* play):
    cdef uint32_t squares = play.squares
    cdef int row, column, tile, number, i
    tiles = []
    for i in range(play.count):
        row = lowest(squares) if play.way else play.row
        column = play.column if play.way else lowest(squares)
        squares &= squares - 1
        tile = play.tiles[i]
        number = (row * MAX_SIDE + column) * 2 * AS_BLANK + tile
        if known_tiles[number] is None:
            known_tiles[number] = LaidTile(row, column, tile % AS_BLANK, tile >= AS_BLANK)
        tiles.append(known_tiles[number])
    return tuple(tiles)


cdef object unpacked(const Play* play):
    return FoundPlay(play.points, laid_tiles(play))


cdef int by_rank(const void* one, const void* other) noexcept nogil:
    cdef const Play* first = (<const Play**>one)[0]
    cdef const Play* second = (<const Play**>other)[0]
    return second.points - first.points or compare_places(first, second)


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
        cdef int row = tiles[0].row, column = tiles[0].column, count = len(tiles)
        cdef const Play* play
        cdef size_t i
        for i in range(self.plays.count):
            play = &self.plays.items[i]
            if play.row == row and play.column == column and play.count == count:
                if laid_tiles(play) == tiles:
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
