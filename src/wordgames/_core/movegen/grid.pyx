"""Put tiles on the generator's board, and keep its cross-checks up to date."""

cimport cython

from wordgames._core.movegen.wordmap cimport BLANK, LengthTable, first_record, may_complete, slot_for
from wordgames._core.movegen.wordmap cimport tiles_of
from wordgames._core.support.bits cimport bit, lowest_bit, mix, prefetch
from wordgames._core.support.limits cimport MAX_TILES

import itertools

cdef object serial_numbers = itertools.count(1)


@cython.final
cdef class Rulebook:
    """What stays the same through a game: the board's shape and premiums, the tiles, the words."""

    def __cinit__(
        self, WordMap words not None, *, premiums, home, points, counts, int rack_size, int bonus,
        int exchange_minimum, int scoreless_limit, int pass_limit, bint ends_when_blocked,
        RackScoringCode rack_scoring
    ):
        """Points and counts are by tile number, up to the blank's."""
        cdef int row, column, rows = len(premiums), columns = len(premiums[0])
        cdef CoreRules* rules = &self.rules
        if not (rows <= MAX_SIDE and 0 < columns <= MAX_SIDE and 0 < rack_size <= MAX_RACK):
            raise ValueError
        if not (0 <= home[0] < rows and 0 <= home[1] < columns):
            raise ValueError
        if sum(counts) > MAX_TILES or any(counts[words.letter_count:BLANK]):
            raise ValueError
        self.words = words
        rules.key = mix(next(serial_numbers))
        rules.index = &words.index
        rules.lines = [rows, columns]
        rules.home = [home[0], home[1]]
        rules.rack_size = rack_size
        rules.bonus = bonus
        rules.exchange_minimum = exchange_minimum
        rules.scoreless_limit = scoreless_limit
        rules.pass_limit = pass_limit
        rules.ends_when_blocked = ends_when_blocked
        rules.rack_scoring = rack_scoring
        rules.points = points
        rules.counts = counts
        for row in range(rows):
            for column in range(columns):
                letter, word = premiums[row][column]
                rules.letter_factor[0][row][column] = rules.letter_factor[1][column][row] = letter
                rules.word_factor[0][row][column] = rules.word_factor[1][column][row] = word


@cython.final
cdef class Grid:
    """A board that never changes, so threads can share it. A play makes a new one."""

    def __cinit__(self, Rulebook rulebook not None, tiles, Grid before=None):
        """Add `LaidTile`s to an empty board, or to the one before."""
        cdef const CoreRules* rules = &rulebook.rules
        cdef int row, column, direction, code
        self.rulebook = rulebook
        if tiles is None:  # `snapshot` fills it
            return
        if before is not None:
            if before.rulebook is not rulebook:
                raise ValueError
            self.squares = before.squares
        else:
            for direction in range(2):
                for row in range(MAX_SIDE):
                    for column in range(MAX_SIDE):
                        self.squares.lines[direction][row].cross_checks[column] = rules.index.alphabet
        tiles = list(tiles)
        for tile in tiles:
            row, column, code = tile.row, tile.column, tile.letter
            if not (0 <= row < rules.lines[0] and 0 <= column < rules.lines[1]):
                raise ValueError
            if not 0 <= code < rulebook.words.letter_count:
                raise ValueError
            put_tile(&self.squares, rules, 0, row, column, code + BLANK_FLAG if tile.is_blank else code)
        for tile in tiles:
            update_cross_checks(&self.squares, rules, 0, tile.row, tile.column)
            update_cross_checks(&self.squares, rules, 1, tile.column, tile.row)


cdef Grid snapshot(Rulebook rulebook, const BoardState* squares):
    cdef Grid grid = Grid(rulebook, None)
    grid.squares = squares[0]
    return grid


cdef void place(BoardState* squares, const CoreRules* rules, const Play* play) noexcept nogil:
    cdef int direction = play.direction, line = play.column if play.direction else play.row, i
    cdef uint32_t rest = play.squares
    for i in range(play.count):
        put_tile(squares, rules, direction, line, lowest_bit(rest), play.tiles[i])
        rest &= rest - 1
    update_cross_checks(squares, rules, direction, line, lowest_bit(play.squares))
    rest = play.squares
    while rest:
        update_cross_checks(squares, rules, 1 - direction, lowest_bit(rest), line)
        rest &= rest - 1


cdef bint has_hook(const BoardState* squares, const CoreRules* rules, uint64_t letters) noexcept nogil:
    cdef const Line* line
    cdef uint32_t rest
    cdef int direction, number
    for direction in range(2):
        for number in range(rules.lines[direction]):
            line = &squares.lines[direction][number]
            rest = line.crossed & ~(line.occupied << 1 | line.occupied >> 1)
            while rest:
                if line.cross_checks[lowest_bit(rest)] & letters:
                    return True
                rest &= rest - 1
    return False


cdef inline void put_tile(
    BoardState* squares, const CoreRules* rules, int direction, int line, int at, int tile
) noexcept nogil:
    cdef int letter = tile % BLANK_FLAG
    cdef Line* view
    for _ in range(2):
        view = &squares.lines[direction][line]
        view.key -= key_of_square(view, at)
        view.occupied |= bit(at)
        view.crossed &= ~bit(at)
        view.cross_checks[at] = bit(letter)
        view.letters[at] = letter
        view.points[at] = rules.points[BLANK if tile >= BLANK_FLAG else letter]
        view.key += key_of_square(view, at)
        direction, line, at = 1 - direction, at, line
    squares.key += zobrist_key_of_tile(at * MAX_SIDE + line if direction else line * MAX_SIDE + at, tile)
    squares.tile_count += 1


cdef inline uint64_t key_of_square(const Line* line, int at) noexcept nogil:
    cdef uint64_t state = (line.crossed >> at & 1) + 2 * (line.occupied >> at & 1)
    return mix(line.cross_checks[at] + mix(state + 4 * (at + 32 * line.points[at]))) if state else 0


cdef void update_cross_checks(
    BoardState* squares, const CoreRules* rules, int direction, int line, int at
) noexcept nogil:
    """Renew the cross-checks at the two ends of the run of tiles through a square."""
    cdef const Line* along = &squares.lines[direction][line]
    if gap_before(along, at) >= 0:
        set_cross_check(squares, rules, direction, line, gap_before(along, at))
    if gap_after(along, at) < rules.lines[1 - direction]:
        set_cross_check(squares, rules, direction, line, gap_after(along, at))


cdef void set_cross_check(
    BoardState* squares, const CoreRules* rules, int direction, int line, int at
) noexcept nogil:
    """Find the letters that make a word along a line at a square, for plays the other way."""
    cdef const Line* along = &squares.lines[direction][line]
    cdef int start = gap_before(along, at) + 1, end = gap_after(along, at), points = 0, i
    cdef uint64_t cross_checks = letters_that_fit(
        rules.index, along.letters + start, end - start, at - start
    )
    for i in range(start, end):
        points += along.points[i] if i != at else 0
    cdef Line* across = &squares.lines[1 - direction][at]
    across.key -= key_of_square(across, line)
    across.crossed |= bit(line)
    across.cross_checks[line] = cross_checks
    across.points[line] = points
    across.key += key_of_square(across, line)


cdef inline uint64_t letters_that_fit(
    const WordMapData* index, const uint8_t* word, int length, int gap
) noexcept nogil:
    if length == 2:
        return index.two_letter_checks[gap][word[1 - gap]]
    if length == 3:
        return index.three_letter_checks[gap][word[gap == 0]][word[1 + (gap < 2)]]
    cdef const LengthTable* table = &index.tables[length]
    cdef uint64_t key = 0, fitting = 0, letters, rest
    cdef int i
    for i in range(length):
        key += index.keys[word[i]]
    key -= index.keys[word[gap]]
    rest = letters = may_complete(table, key) & index.alphabet
    while rest:
        prefetch(first_record(table, slot_for(key + index.keys[lowest_bit(rest)], table.bucket_count)))
        rest &= rest - 1
    while letters:
        if has_word(table, key + index.keys[lowest_bit(letters)], word, length, gap):
            fitting |= bit(lowest_bit(letters))
        letters &= letters - 1
    return fitting


cdef inline bint has_word(
    const LengthTable* table, uint64_t key, const uint8_t* letters, int length, int gap
) noexcept nogil:
    cdef size_t bucket = slot_for(key, table.bucket_count)
    cdef const uint64_t* record = first_record(table, bucket)
    cdef int i
    while record < first_record(table, bucket + 1):
        if record[0] == key:
            for i in range(length):
                if i != gap and tiles_of(record)[i] != letters[i]:
                    break
            else:
                return True
        record += table.stride
    return False
