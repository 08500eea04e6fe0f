"""The move generator's interface for Python. A play becomes an object only when it is asked for."""


cdef enum:
    TILE_CODES = 2 * BLANK_FLAG  # A played tile is a letter, with or without BLANK_FLAG.
    PLACEMENTS = MAX_SIDE * MAX_SIDE * TILE_CODES  # Any tile can be on any square.


cdef tuple tile_objects(const Play* play, list cache, make):
    """Return `make(row, column, letter, is_blank)` for each tile of a play.

    The objects are kept in `cache`, because making them anew costs a tenth as much as a search.
    Threads share it, so it is used through the C API's functions, which are safe without the GIL.
    """
    cdef uint32_t squares = play.squares
    cdef int square, tile, i
    tiles = []
    for i in range(play.count):
        square, tile = square_of(play, pop_lowest_bit(&squares)), play.tiles[i]
        made = PySequence_GetItem(cache, square * TILE_CODES + tile)
        if made is None:
            row, column = square // MAX_SIDE, square % MAX_SIDE
            made = make(row, column, tile % BLANK_FLAG, tile >= BLANK_FLAG)
            PySequence_SetItem(cache, square * TILE_CODES + tile, made)
        tiles.append(made)
    return tuple(tiles)


cdef list laid_tile_cache = [None] * PLACEMENTS


cdef tuple laid_tiles(const Play* play):
    """Return a play's new tiles as `LaidTile`s."""
    return tile_objects(play, laid_tile_cache, LaidTile)


cdef object new_object = object.__new__, new_tuple = tuple.__new__


@cython.final
cdef class CandidateFactory:
    """Makes the public (move, points) pair for a play, without running their Python constructors.

    The core cannot import the public classes, so it is given them. *placement_of* makes a placement
    from the fields of a `LaidTile`. *set_placements* stores a tuple of those in a bare instance of
    *move_class*. *candidate_class* is the named tuple of a move and its points.
    """

    cdef list placements  # This caches the results of `placement_of`.
    cdef object placement_of, move_class, set_placements, candidate_class

    def __cinit__(self, *, placement_of, move_class, set_placements, candidate_class):
        self.placements = [None] * PLACEMENTS
        self.placement_of = placement_of
        self.move_class = move_class
        self.set_placements = set_placements
        self.candidate_class = candidate_class

    cdef object candidate(self, const Play* play):
        move = new_object(self.move_class)
        self.set_placements(move, tile_objects(play, self.placements, self.placement_of))
        return new_tuple(self.candidate_class, (move, play.points))


cdef int compare_by_points(const void* one, const void* other) noexcept nogil:
    """Compare two pointers to plays for `qsort`, so that the most points come first."""
    cdef const Play* first = (<const Play**>one)[0]
    cdef const Play* second = (<const Play**>other)[0]
    return second.points - first.points or compare_for_tie_break(first, second)


@cython.final
cdef class PlayList:
    """Every legal play on a grid for a rack, which is given as tile numbers."""

    cdef Plays plays  # These are in the order in which the generator found them.
    cdef Grid grid  # The plays are for this board.
    cdef Rack rack  # The subrack number of each play refers to this rack.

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
        """Return the candidates for the plays from index *start* up to *stop*."""
        cdef size_t i
        stop = min(stop, self.plays.count)
        return [factory.candidate(&self.plays.items[i]) for i in range(start, stop)]

    def leave(self, size_t index):
        """Return the numbers of the tiles that the play at *index* leaves on the rack."""
        if index >= self.plays.count:
            raise IndexError
        cdef Rack left = subrack_left(&self.rack, self.plays.items[index].subrack)
        return left.tiles[:left.size]

    def columns(self):
        """Return the plays as a `PlayColumns`, which has a buffer for each field."""
        cdef size_t count = self.plays.count, i
        cdef int width = self.grid.rulebook.rules.rack_size, j
        cdef int kinds = self.grid.rulebook.words.letter_count + 1
        arrays = PlayColumns(
            points=bytearray(4 * count), row=bytearray(4 * count), column=bytearray(4 * count),
            across=bytearray(count), tiles=bytearray(width * count), leave=bytearray(kinds * count),
        )
        cdef int32_t* points = <int32_t*><char*>arrays.points
        cdef int32_t* rows = <int32_t*><char*>arrays.row
        cdef int32_t* columns = <int32_t*><char*>arrays.column
        cdef char* across = arrays.across
        cdef int8_t* tiles = <int8_t*><char*>arrays.tiles
        cdef int8_t* leaves = <int8_t*><char*>arrays.leave
        # Plays of the same subrack have the same leave, so it is counted once and then copied.
        # Each subrack has 1 + the index of its first play here, or 0 until it has one.
        cdef uint32_t first_play[MAX_SUBRACKS]
        cdef const Play* play
        cdef Rack left
        memset(first_play, 0, sizeof(uint32_t) << self.rack.size)
        for i in range(count):
            play = &self.plays.items[i]
            points[i], rows[i], columns[i] = play.points, play.row, play.column
            across[i] = not play.direction
            for j in range(play.count):
                tiles[i * width + j] = public_tile_code(play.tiles[j])
            if first_play[play.subrack]:
                memcpy(leaves + i * kinds, leaves + (first_play[play.subrack] - 1) * kinds, kinds)
            else:
                left = subrack_left(&self.rack, play.subrack)
                count_tiles(leaves + i * kinds, &left, kinds - 1)
                first_play[play.subrack] = i + 1
        return arrays

    def boards(self, bytes board not None, list indices not None):
        """Return a bytearray with a copy of *board* for each index, with that play on it.

        A board has the `public_tile_code` of each square, row by row.
        """
        cdef const CoreRules* rules = &self.grid.rulebook.rules
        cdef size_t size = rules.lines[0] * rules.lines[1], index
        if <size_t>len(board) != size:
            raise ValueError
        boards = bytearray(board) * len(indices)
        cdef int8_t* squares = <int8_t*><char*>boards
        for index in indices:
            if index >= self.plays.count:
                raise IndexError
            write_public_codes(squares, rules.lines[1], &self.plays.items[index])
            squares += size
        return boards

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
        """Return the candidates for the *count* plays with the most points, best first."""
        cdef const Play** leaders = <const Play**>allocate_zeroed(self.plays.count, sizeof(Play*))
        cdef int64_t floor = INT64_MIN
        cdef size_t kept = 0, i
        try:
            for i in range(self.plays.count):
                if self.plays.items[i].points >= floor:
                    leaders[kept] = &self.plays.items[i]
                    kept += 1
                    # Drop the worse half. A later play must at least equal the best of that half.
                    if kept > 2 * count:
                        qsort(leaders, kept, sizeof(Play*), compare_by_points)
                        kept = count
                        floor = leaders[count].points
            qsort(leaders, kept, sizeof(Play*), compare_by_points)
            return [factory.candidate(leaders[i]) for i in range(min(count, kept))]
        finally:
            free(leaders)


# One position for `best_plays`, in a form that can be read without the GIL.
cdef struct BestPlayTask:
    const CoreRules* rules  # These belong to the grid's rulebook.
    const BoardState* squares  # This is the grid's board.
    Rack rack  # The play is made from this rack.
    Play best  # This receives the result. Its count stays 0 if there is no play.


def best_plays(CandidateFactory factory not None, list grids not None, list racks not None):
    """Return the candidate of most points, or None, for each grid and its rack."""
    cdef tuple kept_alive = tuple(grids)  # Another thread could change the list during the search.
    cdef size_t count = len(kept_alive), i
    cdef BestPlayTask* tasks = <BestPlayTask*>allocate_zeroed(count, sizeof(BestPlayTask))
    cdef Generator generator = borrow_generator()
    cdef Grid grid
    try:
        for i in range(count):
            grid = <Grid?>kept_alive[i]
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


def is_within_counts(bytes tiles not None, tuple counts not None):
    """Return whether each tile number has a count in *counts*, and comes no more often."""
    cdef Py_ssize_t seen[256]
    cdef uint8_t tile
    for tile in tiles:
        seen[tile] = 0
    for tile in tiles:
        seen[tile] += 1
        if tile >= len(counts) or seen[tile] > <Py_ssize_t>counts[tile]:
            return False
    return True


def any_play(Grid grid not None, bytes tiles not None):
    """Return whether a rack, which is given as tile numbers, has a legal play on a grid."""
    cdef Rack rack
    cdef bint found
    read_rack(&rack, &grid.rulebook.rules, tiles)
    cdef Generator generator = borrow_generator()
    with nogil:
        found = generator.any_play(&grid.squares, &grid.rulebook.rules, &rack)
    return_generator(generator)
    return found


cdef bint find_play(
    Play* play, Generator generator, const BoardState* board, const CoreRules* rules,
    const Rack* rack, tuple tiles
) except -1:
    """Set `play` to the legal play that lays these `LaidTile`s, and return whether there is one.

    The tiles must be in board order. The search lists the plays of just those tiles along their
    line, so it replaces the generator's rack.
    """
    cdef Plays plays = Plays(NULL, 0, 0)
    cdef Rack used
    cdef int start[2]  # The first tile is on this row and this column.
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
            # A play across ends in its first tile's row, and a play down ends in its column.
            if tiles[len(tiles) - 1][direction] == start[direction]:
                generator.line_plays(board, direction, start[direction], &plays)
        for i in range(plays.count):
            play[0] = plays.items[i]
            if play.row == start[0] and play.column == start[1] and laid_tiles(play) == tiles:
                play.subrack = subrack_number(rack, &used)
                return True
        return False
    finally:
        free(plays.items)
