"""The move generator as Python calls it. Plays stay packed until one is asked for."""

cimport cython
from libc.stdint cimport INT64_MIN, int8_t, int32_t, int64_t, uint32_t
from libc.stdlib cimport free, qsort
from libc.string cimport memcpy, memset

from wordgames._core.movegen.generator cimport borrow_generator, return_generator
from wordgames._core.movegen.grid cimport BLANK_FLAG, compare_for_tie_break, square_of, tile_number
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, add_tile, count_tiles, read_rack
from wordgames._core.movegen.subracks cimport subrack_left, subrack_number
from wordgames._core.movegen.wordmap cimport BLANK
from wordgames._core.support.bits cimport lowest_bit
from wordgames._core.support.limits cimport MAX_SIDE
from wordgames._core.support.runtime cimport allocate_zeroed

from wordgames._core.support.records import LaidTile, PlayColumns


cdef enum:
    TILE_CODES = 2 * BLANK_FLAG
    PLACEMENTS = MAX_SIDE * MAX_SIDE * TILE_CODES


cdef tuple tile_objects(const Play* play, list known, make):
    """Return an object for each tile. Each is made once, as that costs a tenth of a search."""
    cdef uint32_t squares = play.squares
    cdef int square, tile, i
    tiles = []
    for i in range(play.count):
        square, tile = square_of(play, lowest_bit(squares)), play.tiles[i]
        squares &= squares - 1
        if known[square * TILE_CODES + tile] is None:
            known[square * TILE_CODES + tile] = make(
                square // MAX_SIDE, square % MAX_SIDE, tile % BLANK_FLAG, tile >= BLANK_FLAG
            )
        tiles.append(known[square * TILE_CODES + tile])
    return tuple(tiles)


cdef list known_tiles = [None] * PLACEMENTS


cdef tuple laid_tiles(const Play* play):
    return tile_objects(play, known_tiles, LaidTile)


cdef object new_object = object.__new__, new_tuple = tuple.__new__


@cython.final
cdef class CandidateFactory:
    """Makes the layer above's objects for plays, with no Python code run for each."""

    def __cinit__(self, *, placement_of, move_class, set_placements, candidate_class):
        """*placement_of* takes the fields of a `LaidTile`. A candidate is a named pair."""
        self.placements = [None] * PLACEMENTS
        self.placement_of = placement_of
        self.move_class = move_class
        self.set_placements = set_placements
        self.candidate_class = candidate_class

    cdef object candidate(self, const Play* play):
        move = new_object(self.move_class)
        self.set_placements(move, tile_objects(play, self.placements, self.placement_of))
        return new_tuple(self.candidate_class, (move, play.points))


cdef int by_rank(const void* one, const void* other) noexcept nogil:
    cdef const Play* first = (<const Play**>one)[0]
    cdef const Play* second = (<const Play**>other)[0]
    return second.points - first.points or compare_for_tie_break(first, second)


@cython.final
cdef class PlayList:
    """Every legal play for a rack."""

    def __cinit__(self, Grid grid not None, bytes tiles not None):
        self.grid = grid
        read_rack(&self.rack, &grid.rulebook.rules, tiles)
        cdef Generator generator = borrow_generator()
        with nogil:
            generator.set_rack(&grid.rulebook.rules, &self.rack)
            generator.all_plays(&grid.squares, &self.plays)
        return_generator(generator)

    def __dealloc__(self):
        free(self.plays.items)

    def __len__(self):
        return self.plays.count

    def candidates(self, CandidateFactory factory not None, size_t start, size_t stop):
        cdef size_t i
        return [
            factory.candidate(&self.plays.items[i]) for i in range(start, min(stop, self.plays.count))
        ]

    def leave(self, size_t index):
        if index >= self.plays.count:
            raise IndexError
        cdef Rack left = subrack_left(&self.rack, self.plays.items[index].subrack)
        return left.tiles[:left.size]

    def columns(self):
        cdef size_t count = self.plays.count, i
        cdef int width = self.grid.rulebook.rules.rack_size, j
        cdef int kinds = self.grid.rulebook.words.letter_count + 1
        made = PlayColumns(
            points=bytearray(4 * count), row=bytearray(4 * count), column=bytearray(4 * count),
            across=bytearray(count), tiles=bytearray(width * count), leave=bytearray(kinds * count),
        )
        cdef int32_t* points = <int32_t*><char*>made.points
        cdef int32_t* rows = <int32_t*><char*>made.row
        cdef int32_t* columns = <int32_t*><char*>made.column
        cdef char* across = made.across
        cdef int8_t* tiles = <int8_t*><char*>made.tiles
        cdef int8_t* leaves = <int8_t*><char*>made.leave
        cdef uint32_t counted[MAX_SUBRACKS]  # one more than the first play of each subrack
        cdef const Play* play
        cdef Rack left
        memset(counted, 0, sizeof(uint32_t) << self.rack.size)
        for i in range(count):
            play = &self.plays.items[i]
            points[i], rows[i], columns[i] = play.points, play.row, play.column
            across[i] = not play.direction
            for j in range(play.count):
                tiles[i * width + j] = tile_number(play.tiles[j])
            if counted[play.subrack]:
                memcpy(leaves + i * kinds, leaves + (counted[play.subrack] - 1) * kinds, kinds)
            else:
                left = subrack_left(&self.rack, play.subrack)
                count_tiles(leaves + i * kinds, &left, kinds - 1)
                counted[play.subrack] = i + 1
        return made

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

    def top(self, CandidateFactory factory not None, size_t count):
        """Return the plays with the most points, in order."""
        cdef const Play** ranked = <const Play**>allocate_zeroed(self.plays.count, sizeof(Play*))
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
            return [factory.candidate(ranked[i]) for i in range(min(count, kept))]
        finally:
            free(ranked)


cdef struct BestPlayTask:
    const CoreRules* rules
    const BoardState* squares
    Rack rack
    Play best  # of no tiles, if there is none


def best_plays(CandidateFactory factory not None, list grids not None, list racks not None):
    """Return the candidate of most points, or None, for each grid and its rack."""
    cdef tuple held = tuple(grids)
    cdef size_t count = len(held), i
    cdef BestPlayTask* tasks = <BestPlayTask*>allocate_zeroed(count, sizeof(BestPlayTask))
    cdef Generator generator = borrow_generator()
    cdef Grid grid
    try:
        for i in range(count):
            grid = <Grid?>held[i]
            tasks[i].rules, tasks[i].squares = &grid.rulebook.rules, &grid.squares
            read_rack(&tasks[i].rack, tasks[i].rules, racks[i])
        with nogil:
            for i in range(count):
                generator.set_rack(tasks[i].rules, &tasks[i].rack)
                if generator.best_play(tasks[i].squares, INT64_MIN):
                    tasks[i].best = generator.recorder.best
        return_generator(generator)
        return [
            factory.candidate(&tasks[i].best) if tasks[i].best.count else None
            for i in range(count)
        ]
    finally:
        free(tasks)


def any_play(Grid grid not None, bytes tiles not None):
    cdef Rack rack
    cdef bint found
    read_rack(&rack, &grid.rulebook.rules, tiles)
    cdef Generator generator = borrow_generator()
    with nogil:
        found = generator.any_play(&grid.squares, &grid.rulebook.rules, &rack)
    return_generator(generator)
    return found


cdef bint find_play(
    Play* play, Generator generator, const BoardState* squares, const CoreRules* rules, const Rack* rack,
    tuple tiles
) except -1:
    cdef Plays plays = Plays(NULL, 0, 0)
    cdef Rack used
    cdef int start[2]
    cdef int direction
    cdef size_t i
    if not 0 < len(tiles) <= rack.size:
        return False
    used.size = 0
    for _, _, letter, is_blank in tiles:
        add_tile(&used, BLANK if is_blank else letter)
    start[0], start[1] = tiles[0][:2]
    if subrack_number(rack, &used) < 0:
        return False
    if not (0 <= start[0] < rules.lines[0] and 0 <= start[1] < rules.lines[1]):
        return False
    generator.set_rack(rules, &used)
    try:
        for direction in range(2):
            if tiles[len(tiles) - 1][direction] == start[direction]:
                generator.line_plays(squares, direction, start[direction], &plays)
        for i in range(plays.count):
            play[0] = plays.items[i]
            if play.row == start[0] and play.column == start[1] and laid_tiles(play) == tiles:
                play.subrack = subrack_number(rack, &used)
                return True
        return False
    finally:
        free(plays.items)
