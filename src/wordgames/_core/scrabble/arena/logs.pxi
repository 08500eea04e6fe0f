"""Read the logs of self-play as turns, as score sheets, as arrays, or as win model samples.

A game's log is an array with a `LoggedTurn` for each turn, which Python holds as bytes. Seat 0
takes the turns at even indexes.
"""


cdef struct LoggedTurn:
    Choice choice  # This is the turn that was taken.
    Rack rack  # This is the mover's rack before the turn.


cdef enum:
    EMPTY = 255  # This marks an empty square on the board of a score sheet.
    SQUARES = MAX_SIDE * MAX_SIDE


cdef inline const LoggedTurn* turn_at(bytes log, size_t index):
    return <const LoggedTurn*><const char*>log + index


cdef inline size_t turn_count(bytes log):
    return len(log) // sizeof(LoggedTurn)


def turns_in(bytes log not None):
    """Return a `ChosenTurn` for each turn of a game."""
    cdef const LoggedTurn* turns = turn_at(log, 0)
    cdef size_t i
    return [to_chosen_turn(&turns[i].choice, &turns[i].rack) for i in range(turn_count(log))]


def score_sheet_of(bytes log not None):
    """Return a `ScoreSheetLine` for each turn of a game."""
    cdef const LoggedTurn* turn
    cdef uint8_t board[SQUARES]
    cdef Rack given_up
    cdef size_t i
    memset(board, EMPTY, SQUARES)
    lines = []
    for i in range(turn_count(log)):
        turn = turn_at(log, i)
        rack = turn.rack.tiles[:turn.rack.size]
        if turn.choice.kind == PLAY:
            lines.append(score_sheet_line(board, &turn.choice.play, rack))
        else:
            given_up = subrack_tiles(&turn.rack, turn.choice.play.subrack)
            exchanged = given_up.tiles[:given_up.size] if turn.choice.kind == EXCHANGE else b""
            lines.append(ScoreSheetLine(rack, 0, 0, 0, False, b"", exchanged))
    return lines


cdef object score_sheet_line(uint8_t* board, const Play* play, bytes rack):
    """Put a play on the board, and return its `ScoreSheetLine`, which has its whole main word."""
    cdef uint32_t squares = play.squares
    cdef uint8_t word[MAX_SIDE]
    cdef int start[2]
    cdef int direction = 0, length = 0, i
    for i in range(play.count):
        board[square_of(play, lowest_bit(squares))] = play.tiles[i]
        squares &= squares - 1
    # A play of one tile is logged as across. If it forms no word across, it is written down.
    for direction in range(play.direction, 2):
        start[0], start[1] = play.row, play.column
        length = read_word(word, board, start, direction)
        if length > 1:
            break
    return ScoreSheetLine(rack, play.points, start[0], start[1], direction == 1, word[:length], b"")


cdef int read_word(uint8_t* word, const uint8_t* board, int* start, int direction) noexcept:
    """Copy the word through a square to `word`, and return its length.

    `start` holds the row and column of the square, and is moved back to the word's first square.
    """
    cdef int stride = MAX_SIDE if direction else 1, length = 0
    cdef const uint8_t* first = board + start[0] * MAX_SIDE + start[1]
    while start[1 - direction] and first[-stride] != EMPTY:
        start[1 - direction] -= 1
        first -= stride
    while start[1 - direction] + length < MAX_SIDE and first[length * stride] != EMPTY:
        word[length] = first[length * stride]
        length += 1
    return length


# These are the arrays of `scrabble.PositionArrays`, which have a row for each turn. Each pointer is
# at the row that is written next. Counts of tiles have an item for each letter and then the blank.
cdef struct Columns:
    int8_t* board  # Each square has the `public_tile_code` that it held before the turn, or 0.
    int8_t* rack  # This counts the mover's tiles before the turn.
    int16_t* unseen  # This counts the tiles in the bag and on the opponent's rack.
    int8_t* tiles  # This has the `public_tile_code` of each tile played, and then zeros.
    int8_t* leave  # This counts the tiles that the turn keeps.
    int32_t* figures  # This has an item for each `LogColumn`.


# These index a row of `Columns.figures`. "Our" score and the final spread are the mover's.
cpdef enum LogColumn:
    GAME
    OUR_SCORE
    THEIR_SCORE
    BAG_SIZE
    KIND
    POINTS
    ROW
    COLUMN
    IS_ACROSS
    FINAL_SPREAD
    COLUMN_COUNT


def columns_of(Rulebook rulebook not None, list games not None):
    """Return a bytearray for each field of `Columns`, by name, for a list of `PlayedGame`s."""
    cdef const CoreRules* rules = &rulebook.rules
    cdef size_t kinds = rulebook.words.letter_count + 1  # The blank is the last kind of tile.
    cdef size_t rows = sum([turn_count(game.log) for game in games])
    buffers = {
        "board": bytearray(rows * rules.lines[0] * rules.lines[1]),
        "rack": bytearray(rows * kinds),
        "unseen": bytearray(rows * kinds * sizeof(int16_t)),
        "tiles": bytearray(rows * rules.rack_size),
        "leave": bytearray(rows * kinds),
        "figures": bytearray(rows * COLUMN_COUNT * sizeof(int32_t)),
    }
    cdef Columns columns = Columns(
        <int8_t*><char*>buffers["board"], <int8_t*><char*>buffers["rack"],
        <int16_t*><char*>buffers["unseen"], <int8_t*><char*>buffers["tiles"],
        <int8_t*><char*>buffers["leave"], <int32_t*><char*>buffers["figures"],
    )
    for number, game in enumerate(games):
        write_game(&columns, rules, kinds, game.log, number, game.scores[0] - game.scores[1])
    return buffers


cdef void write_game(
    Columns* columns, const CoreRules* rules, int kinds, bytes log, int number, long long final_lead
) noexcept:
    """Replay one game, and write a row for each of its turns. `final_lead` is seat 0's."""
    cdef int board_size = rules.lines[0] * rules.lines[1], unplayed = 0, seat, j
    cdef int8_t board[SQUARES]
    cdef int16_t off_board[64]  # This counts the `unplayed` tiles by kind.
    cdef int32_t scores[2]
    cdef const LoggedTurn* turn
    cdef size_t i
    memset(board, 0, SQUARES)
    scores[0] = scores[1] = 0
    for j in range(kinds):
        off_board[j] = rules.counts[BLANK if j == kinds - 1 else j]
        unplayed += off_board[j]
    for i in range(turn_count(log)):
        turn, seat = turn_at(log, i), i % 2
        memcpy(columns.board, board, board_size)
        count_tiles(columns.rack, &turn.rack, kinds - 1)
        for j in range(kinds):
            columns.unseen[j] = off_board[j] - columns.rack[j]
        columns.figures[<int>GAME] = number
        columns.figures[<int>OUR_SCORE] = scores[seat]
        columns.figures[<int>THEIR_SCORE] = scores[1 - seat]
        columns.figures[<int>BAG_SIZE] = max(0, unplayed - 2 * rules.rack_size)
        columns.figures[<int>FINAL_SPREAD] = -final_lead if seat else final_lead
        write_turn(columns, turn, kinds)
        if turn.choice.kind == PLAY:
            move_to_board(board, off_board, &turn.choice.play, rules.lines[1], kinds)
            scores[seat] += turn.choice.play.points
            unplayed -= turn.choice.play.count
        columns.board += board_size
        columns.rack += kinds
        columns.unseen += kinds
        columns.tiles += rules.rack_size
        columns.leave += kinds
        columns.figures += <int>COLUMN_COUNT


cdef void write_turn(Columns* columns, const LoggedTurn* turn, int kinds) noexcept:
    """Write the parts of a row that describe the turn itself, and not its position."""
    cdef const Play* play = &turn.choice.play
    cdef Rack leave = leave_of(&turn.rack, &turn.choice)
    cdef int i
    count_tiles(columns.leave, &leave, kinds - 1)
    columns.figures[<int>KIND] = turn.choice.kind
    if turn.choice.kind == PLAY:
        columns.figures[<int>POINTS] = play.points
        columns.figures[<int>ROW] = play.row
        columns.figures[<int>COLUMN] = play.column
        columns.figures[<int>IS_ACROSS] = not play.direction
        for i in range(play.count):
            columns.tiles[i] = public_tile_code(play.tiles[i])


cdef void move_to_board(
    int8_t* board, int16_t* off_board, const Play* play, int width, int kinds
) noexcept:
    """Put a play's tiles on a board that is `width` squares wide, and take them from the counts."""
    cdef int i
    write_public_codes(board, width, play)
    for i in range(play.count):
        off_board[kinds - 1 if play.tiles[i] >= BLANK_FLAG else play.tiles[i]] -= 1


def win_model_samples(Rulebook rulebook not None, CoreWinModel table not None, list games not None):
    """Return a bytearray of doubles, with a training sample for each turn of some `PlayedGame`s.

    A sample is the turn's `FEATURES` features, its row of the model, and the mover's final lead.
    """
    cdef size_t turns = sum([turn_count(game.log) for game in games])
    buffer = bytearray(turns * (FEATURES + 2) * sizeof(double))
    cdef double* sample = <double*><char*>buffer
    for game in games:
        final_lead = game.scores[0] - game.scores[1]
        sample = write_samples(sample, &rulebook.rules, table, game.log, final_lead)
    return buffer


cdef double* write_samples(
    double* sample, const CoreRules* rules, CoreWinModel model, bytes log, long long final_lead
) noexcept:
    """Replay one game, write a sample for each of its turns, and return where the next one goes."""
    cdef uint16_t off_board[64]  # This counts the `unplayed` tiles by tile.
    cdef const LoggedTurn* turn
    cdef const Play* play
    cdef CorePosition position  # Only the fields that the features need are set.
    cdef long long lead = 0
    cdef int unplayed = 0, j
    cdef size_t i
    for j in range(64):
        off_board[j] = rules.counts[j]
        unplayed += off_board[j]
    position.rules = rules
    for i in range(turn_count(log)):
        turn = turn_at(log, i)
        position.rack, position.bag_size = turn.rack, max(0, unplayed - 2 * rules.rack_size)
        memcpy(position.unseen, off_board, sizeof(off_board))
        for j in range(position.rack.size):
            position.unseen[position.rack.tiles[j]] -= 1
        sum_unseen_points(&position)
        sample[<int>FEATURES] = write_features(sample, &model.data, &position, &turn.choice, lead)
        sample[<int>FEATURES + 1] = final_lead
        sample += <int>FEATURES + 2
        if turn.choice.kind == PLAY:
            play = &turn.choice.play
            lead += play.points
            unplayed -= play.count
            for j in range(play.count):
                off_board[BLANK if play.tiles[j] >= BLANK_FLAG else play.tiles[j]] -= 1
        lead, final_lead = -lead, -final_lead  # Both leads are the mover's.
    return sample
