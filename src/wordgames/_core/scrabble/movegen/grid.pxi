"""Hold the rules, the board and a play, and keep the board's cross-checks up to date.

Every square is stored twice: in its row (direction 0) and in its column (direction 1). One
routine can therefore find plays both across and down. Square `at` of line `number` in one
direction is square `number` of line `at` in the other.
"""


cpdef enum:
    BLANK_FLAG = 64  # A played blank is stored as its letter plus this number.


cdef struct Play:
    uint8_t row, column  # The first new tile is on this square.
    uint8_t direction  # This is 0 for across and 1 for down. A single tile counts as across.
    uint8_t count  # The play has this many new tiles.
    uint8_t tiles[MAX_RACK]  # The new tiles are in board order, and the unused entries are 0.
    uint32_t squares  # Bit i is set if a new tile is on square i of the line.
    int32_t points  # The score includes the cross-words and the bonus.
    uint16_t subrack  # The play uses the subrack with this number (see subracks.pxi).


cdef inline int compare_for_tie_break(const Play* one, const Play* other) noexcept nogil:
    """Compare two plays as `memcmp` does, by the fields that come before `squares`."""
    return memcmp(one, other, <const char*>&one.squares - <const char*>one)


# These are the ways to count the tiles that are left on the racks. play/ending.pxi applies them.
cdef enum RackScoringCode:
    TOURNAMENT_SCORING
    BOX_RULES_SCORING  # Each player loses their rack's points, and whoever went out gains them.
    NO_SCORING


cdef struct CoreRules:
    uint64_t key  # Each Rulebook has a different key, so that caches can tell them apart.
    int lines[2]  # The board has this many rows, and this many columns.
    int home[2]  # The first play must cover the square at this row and column.
    int rack_size, bonus  # A play of `rack_size` tiles earns `bonus` more points.
    int exchange_minimum  # An exchange needs at least this many tiles in the bag.
    int exchange_limit  # A player may exchange this many times in a game. It is -1 for no limit.
    bint exchanges_restart_count  # An exchange then restarts the count of scoreless turns.
    # A game of two players ends after this many scoreless turns, or passes, in a row.
    int scoreless_limit, pass_limit
    bint ends_when_blocked  # If this is set, the game also ends when no player can play.
    RackScoringCode rack_scoring  # This says how the racks count at the end of the game.
    int32_t points[64]  # Each kind of tile scores this many points.
    uint16_t counts[64]  # The set has this many tiles of each kind.
    # The premiums are indexed by direction, line and square. A plain square has factors of 1.
    uint8_t letter_factor[2][MAX_SIDE][MAX_SIDE]
    uint8_t word_factor[2][MAX_SIDE][MAX_SIDE]
    const WordMapData* index  # This word map holds the valid words.


cdef struct Line:
    uint64_t key  # This hashes the other fields, which decide the plays along the line.
    uint32_t occupied  # These squares have a tile.
    uint32_t crossed  # On these empty squares, a new tile would also form a cross-word.
    # Each square allows this set of letters. An occupied square allows only its own letter.
    uint64_t cross_checks[MAX_SIDE]
    # An occupied square has its tile's points. A crossed square has the sum of the points of the
    # tiles that are already in its cross-word.
    int16_t points[MAX_SIDE]
    uint8_t letters[MAX_SIDE]  # An occupied square has its letter here, without BLANK_FLAG.


cdef struct BoardState:
    Line lines[2][MAX_SIDE]  # The rows come first, and then the columns.
    uint64_t key  # This is the sum of the Zobrist keys of the tiles.
    int tile_count  # The board has this many tiles on it.


cdef inline int32_t bonus_for(const CoreRules* rules, int tiles) noexcept nogil:
    """Return the bonus for a play of this many tiles."""
    return rules.bonus if tiles == rules.rack_size else 0


cdef inline int8_t public_tile_code(int tile) noexcept nogil:
    """Return a played tile as the public arrays hold it: from 1, and negated for a blank."""
    return -1 - (tile - BLANK_FLAG) if tile >= BLANK_FLAG else 1 + tile


cdef inline int line_number_of(const Play* play) noexcept nogil:
    """Return the row of a play across, or the column of a play down."""
    return play.column if play.direction else play.row


cdef inline int square_of(const Play* play, int at) noexcept nogil:
    """Return row * MAX_SIDE + column for a square of a play's line."""
    return at * MAX_SIDE + play.column if play.direction else play.row * MAX_SIDE + at


cdef inline void write_public_codes(int8_t* squares, int width, const Play* play) noexcept nogil:
    """Put a play on a board of `public_tile_code`s, whose rows of `width` lie end to end."""
    cdef uint32_t remaining = play.squares
    cdef int square, i
    for i in range(play.count):
        square = square_of(play, pop_lowest_bit(&remaining))
        squares[square // MAX_SIDE * width + square % MAX_SIDE] = public_tile_code(play.tiles[i])


cdef inline int gap_before(const Line* line, int at) noexcept nogil:
    """Return the nearest empty square before `at`, or -1 if tiles reach the edge."""
    # The mask is shifted by one, so that bit 0 can stand for square -1.
    return highest_bit((~<uint64_t>line.occupied << 1 | 1) & bits_below(at + 1)) - 1


cdef inline int gap_after(const Line* line, int at) noexcept nogil:
    """Return the nearest empty square after `at`, or the line's length if tiles reach the edge."""
    return at + 1 + lowest_bit(~<uint64_t>line.occupied >> (at + 1))


cdef inline uint64_t zobrist_key_of_tile(int square, int tile) noexcept nogil:
    return mix((square + 1) * 2 * BLANK_FLAG + tile)


cdef inline uint64_t zobrist_key_of_play(const Play* play) noexcept nogil:
    """Return what a play adds to the key of the board."""
    cdef uint32_t squares = play.squares
    cdef uint64_t key = 0
    cdef int i
    for i in range(play.count):
        key += zobrist_key_of_tile(square_of(play, pop_lowest_bit(&squares)), play.tiles[i])
    return key


cdef object serial_numbers = itertools.count(1)


@cython.final
cdef class Rulebook:
    """What stays the same through a game: the board's shape and premiums, the tiles, the words.

    *premiums* has a (letter factor, word factor) pair for each square, row by row. *points* and
    *counts* are indexed by tile number, up to BLANK. `CoreRules` explains the other arguments.
    """

    cdef CoreRules rules  # Code that runs without the GIL takes a pointer to this struct.
    cdef WordMap words  # This reference keeps `rules.index` alive.

    def __cinit__(
        self, WordMap words not None, *, premiums, home, points, counts, int rack_size, int bonus,
        int exchange_minimum, int exchange_limit, bint exchanges_restart_count,
        int scoreless_limit, int pass_limit, bint ends_when_blocked,
        RackScoringCode rack_scoring
    ):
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
        rules.exchange_limit = exchange_limit
        rules.exchanges_restart_count = exchanges_restart_count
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
    """A board that never changes, so threads can share it. A play makes a new one.

    It holds *tiles*, which are `LaidTile`s, and the tiles of the grid *before* if one is given.
    """

    cdef readonly Rulebook rulebook  # The cross-checks were worked out with these rules.
    cdef BoardState squares  # Code that runs without the GIL takes a pointer to this struct.

    def __cinit__(self, Rulebook rulebook not None, tiles, Grid before=None):
        cdef const CoreRules* rules = &rulebook.rules
        cdef BoardState* board = &self.squares
        cdef int row, column, direction, number, at, letter
        self.rulebook = rulebook
        if tiles is None:  # `snapshot` passes None, and then fills in the board itself.
            return
        if before is None:
            for direction in range(2):
                for number in range(MAX_SIDE):
                    for at in range(MAX_SIDE):
                        board.lines[direction][number].cross_checks[at] = rules.index.alphabet
        elif before.rulebook is rulebook:
            board[0] = before.squares
        else:
            raise ValueError
        tiles = list(tiles)
        for tile in tiles:
            row, column, letter = tile.row, tile.column, tile.letter
            if not (0 <= row < rules.lines[0] and 0 <= column < rules.lines[1]):
                raise ValueError
            if not 0 <= letter < rulebook.words.letter_count:
                raise ValueError
            put_tile(board, rules, 0, row, column, letter + BLANK_FLAG if tile.is_blank else letter)
        for tile in tiles:
            update_cross_checks(board, rules, 0, tile.row, tile.column)
            update_cross_checks(board, rules, 1, tile.column, tile.row)


cdef Grid snapshot(Rulebook rulebook, const BoardState* board):
    """Return a Grid that holds a copy of a board."""
    cdef Grid grid = Grid(rulebook, None)
    grid.squares = board[0]
    return grid


cdef void place(BoardState* board, const CoreRules* rules, const Play* play) noexcept nogil:
    """Put a play's tiles on the board, and update the cross-checks that they change."""
    cdef int direction = play.direction, number = line_number_of(play), i
    cdef uint32_t squares = play.squares
    for i in range(play.count):
        put_tile(board, rules, direction, number, pop_lowest_bit(&squares), play.tiles[i])
    update_cross_checks(board, rules, direction, number, lowest_bit(play.squares))
    squares = play.squares
    while squares:
        update_cross_checks(board, rules, 1 - direction, pop_lowest_bit(&squares), number)


cdef bint has_hook(
    const BoardState* board, const CoreRules* rules, uint64_t letters
) noexcept nogil:
    """Return whether one of these letters can be played alone, so that it forms just one word."""
    cdef const Line* line
    cdef uint32_t squares
    cdef int direction, number
    for direction in range(2):
        for number in range(rules.lines[direction]):
            line = &board.lines[direction][number]
            # With no neighbour along the line, a tile forms only its cross-word.
            squares = line.crossed & ~(line.occupied << 1 | line.occupied >> 1)
            while squares:
                if line.cross_checks[pop_lowest_bit(&squares)] & letters:
                    return True
    return False


cdef bint fits_alone(const BoardState* board, const CoreRules* rules, int letter) noexcept nogil:
    """Return whether a letter has any play as a single tile."""
    cdef const Line* line
    cdef uint32_t squares
    cdef int direction, number, at
    for direction in range(2):
        for number in range(rules.lines[direction]):
            line = &board.lines[direction][number]
            squares = line.crossed
            while squares:
                at = pop_lowest_bit(&squares)
                if line.cross_checks[at] & bit(letter):
                    if board.lines[1 - direction][at].cross_checks[number] & bit(letter):
                        return True
    return False


cdef inline void put_tile(
    BoardState* board, const CoreRules* rules, int direction, int number, int at, int tile
) noexcept nogil:
    """Write a tile into both its row and its column. The caller updates the cross-checks."""
    cdef int letter = tile % BLANK_FLAG
    cdef int square = at * MAX_SIDE + number if direction else number * MAX_SIDE + at
    cdef Line* line
    for _ in range(2):
        line = &board.lines[direction][number]
        line.key -= key_of_square(line, at)
        line.occupied |= bit(at)
        line.crossed &= ~bit(at)
        line.cross_checks[at] = bit(letter)
        line.letters[at] = letter
        line.points[at] = rules.points[BLANK if tile >= BLANK_FLAG else letter]
        line.key += key_of_square(line, at)
        direction, number, at = 1 - direction, at, number
    board.key += zobrist_key_of_tile(square, tile)
    board.tile_count += 1


cdef inline uint64_t key_of_square(const Line* line, int at) noexcept nogil:
    """Return what a square adds to its line's key, which is 0 unless it is crossed or occupied."""
    cdef uint64_t state = (line.crossed >> at & 1) + 2 * (line.occupied >> at & 1)
    if not state:
        return 0
    # The state takes 2 bits and the square takes 5, and the points go above them.
    return mix(line.cross_checks[at] + mix(state + 4 * (at + 32 * line.points[at])))


cdef void update_cross_checks(
    BoardState* board, const CoreRules* rules, int direction, int number, int at
) noexcept nogil:
    """Update the cross-checks of the empty squares at both ends of the run through a square."""
    cdef const Line* line = &board.lines[direction][number]
    if gap_before(line, at) >= 0:
        set_cross_check(board, rules, direction, number, gap_before(line, at))
    if gap_after(line, at) < rules.lines[1 - direction]:
        set_cross_check(board, rules, direction, number, gap_after(line, at))


cdef void set_cross_check(
    BoardState* board, const CoreRules* rules, int direction, int number, int at
) noexcept nogil:
    """Find the letters with which an empty square completes a word along a line.

    That word is a cross-word for plays in the other direction, so the result is stored in the line
    that crosses this one at the square.
    """
    cdef const Line* line = &board.lines[direction][number]
    cdef int start = gap_before(line, at) + 1, end = gap_after(line, at), points = 0, i
    cdef uint64_t letters = fill_gap(
        rules.index, line.letters + start, end - start, at - start, rules.index.alphabet
    )
    for i in range(start, end):
        points += line.points[i] if i != at else 0
    cdef Line* crossing = &board.lines[1 - direction][at]
    crossing.key -= key_of_square(crossing, number)
    crossing.crossed |= bit(number)
    crossing.cross_checks[number] = letters
    crossing.points[number] = points
    crossing.key += key_of_square(crossing, number)


cdef inline uint64_t fill_gap(
    const WordMapData* index, const uint8_t* word, int length, int gap, uint64_t letters
) noexcept nogil:
    """Return those of `letters` that make a valid word when they are put at `word[gap]`."""
    cdef int first_other = 1 if gap == 0 else 0, last_other = 1 if gap == 2 else 2
    if length == 2:
        return letters & index.two_letter_checks[gap][word[first_other]]
    if length == 3:
        return letters & index.three_letter_checks[gap][word[first_other]][word[last_other]]
    cdef const LengthTable* table = &index.tables[length]
    cdef uint64_t key = word_key(index.keys, word, length) - index.keys[word[gap]]
    cdef uint64_t candidates = may_complete(table, key) & letters
    cdef uint64_t to_prefetch = candidates, valid = 0
    cdef int letter
    while to_prefetch:
        letter = pop_lowest_bit(&to_prefetch)
        prefetch(first_record(table, slot_for(key + index.keys[letter], table.bucket_count)))
    while candidates:
        letter = pop_lowest_bit(&candidates)
        if has_word(table, key + index.keys[letter], word, length, gap):
            valid |= bit(letter)
    return valid


cdef inline bint has_word(
    const LengthTable* table, uint64_t key, const uint8_t* letters, int length, int gap
) noexcept nogil:
    """Return whether a word with this key matches `letters` everywhere except at the gap."""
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
