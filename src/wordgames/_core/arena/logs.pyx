"""Read the logs of self-play: as turns, as score sheets, or as the columns of arrays."""

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from wordgames._core.movegen.grid cimport BLANK_FLAG, Play, Rulebook, CoreRules, square_of, tile_number
from wordgames._core.movegen.subracks cimport count_tiles, subrack_left, subrack_tiles
from wordgames._core.movegen.wordmap cimport BLANK
from wordgames._core.play.win_model cimport FEATURES, CoreWinModel, write_features
from wordgames._core.play.ending cimport EXCHANGE, PASS, PLAY
from wordgames._core.play.match cimport CorePosition, sum_unseen_points, to_chosen_turn
from wordgames._core.support.bits cimport lowest_bit
from wordgames._core.support.limits cimport MAX_SIDE

from wordgames._core.support.records import ScoreSheetLine


cdef enum:
    EMPTY = 255
    SQUARES = MAX_SIDE * MAX_SIDE


cdef inline const LoggedTurn* logged_turns(bytes log):
    return <const LoggedTurn*><const char*>log


cdef inline size_t turn_count(bytes log):
    return len(log) // sizeof(LoggedTurn)


def turns_in(bytes log not None):
    cdef const LoggedTurn* turns = logged_turns(log)
    cdef size_t i
    return [to_chosen_turn(&turns[i].choice, &turns[i].rack) for i in range(turn_count(log))]


def score_sheet_of(bytes log not None):
    cdef const LoggedTurn* turn
    cdef uint8_t board[SQUARES]
    cdef Rack given_up
    cdef size_t i
    memset(board, EMPTY, SQUARES)
    lines = []
    for i in range(turn_count(log)):
        turn = logged_turns(log) + i
        rack = turn.rack.tiles[:turn.rack.size]
        if turn.choice.kind == PLAY:
            lines.append(score_sheet_line(board, &turn.choice.play, rack))
        else:
            given_up = subrack_tiles(&turn.rack, turn.choice.play.subrack)
            exchanged = given_up.tiles[:given_up.size] if turn.choice.kind == EXCHANGE else b""
            lines.append(ScoreSheetLine(rack, 0, 0, 0, False, b"", exchanged))
    return lines


cdef object score_sheet_line(uint8_t* board, const Play* play, bytes rack):
    cdef uint32_t squares = play.squares
    cdef uint8_t word[MAX_SIDE]
    cdef int start[2]
    cdef int direction = 0, length = 0, i
    for i in range(play.count):
        board[square_of(play, lowest_bit(squares))] = play.tiles[i]
        squares &= squares - 1
    for direction in range(play.direction, 2):  # one tile is written across, if it makes a word that way
        start[0], start[1] = play.row, play.column
        length = read_word(word, board, start, direction)
        if length > 1:
            break
    return ScoreSheetLine(rack, play.points, start[0], start[1], direction == 1, word[:length], b"")


cdef int read_word(uint8_t* word, const uint8_t* board, int* start, int direction) noexcept:
    """Move `start` back to where its word begins, and return the word's length."""
    cdef int stride = MAX_SIDE if direction else 1, length = 0
    cdef const uint8_t* first = board + start[0] * MAX_SIDE + start[1]
    while start[1 - direction] and first[-stride] != EMPTY:
        start[1 - direction] -= 1
        first -= stride
    while start[1 - direction] + length < MAX_SIDE and first[length * stride] != EMPTY:
        word[length] = first[length * stride]
        length += 1
    return length


# The columns of `scrabble.PositionArrays`, each pointing at the row that is written next.
cdef struct Columns:
    int8_t* board
    int8_t* rack
    int16_t* unseen
    int8_t* tiles
    int8_t* leave
    int32_t* figures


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
    """Return the memory of each column by name, with a row for every turn of these games."""
    cdef const CoreRules* rules = &rulebook.rules
    cdef size_t kinds = rulebook.words.letter_count + 1
    cdef size_t rows = sum([turn_count(game.log) for game in games])
    made = {
        "board": bytearray(rows * rules.lines[0] * rules.lines[1]),
        "rack": bytearray(rows * kinds),
        "unseen": bytearray(rows * kinds * sizeof(int16_t)),
        "tiles": bytearray(rows * rules.rack_size),
        "leave": bytearray(rows * kinds),
        "figures": bytearray(rows * COLUMN_COUNT * sizeof(int32_t)),
    }
    cdef Columns columns = Columns(
        <int8_t*><char*>made["board"], <int8_t*><char*>made["rack"],
        <int16_t*><char*>made["unseen"], <int8_t*><char*>made["tiles"],
        <int8_t*><char*>made["leave"], <int32_t*><char*>made["figures"],
    )
    for number, game in enumerate(games):
        write_game(&columns, rules, kinds, game.log, number, game.scores[0] - game.scores[1])
    return made


cdef void write_game(
    Columns* columns, const CoreRules* rules, int kinds, bytes log, int number, long long lead
) noexcept:
    cdef int size = rules.lines[0] * rules.lines[1], unplayed = 0, seat, j
    cdef int8_t board[SQUARES]
    cdef int16_t off_board[64]
    cdef int32_t scores[2]
    cdef const LoggedTurn* turn
    cdef size_t i
    memset(board, 0, SQUARES)
    scores[0] = scores[1] = 0
    for j in range(kinds):
        off_board[j] = rules.counts[BLANK if j == kinds - 1 else j]
        unplayed += off_board[j]
    for i in range(turn_count(log)):
        turn, seat = logged_turns(log) + i, i % 2
        memcpy(columns.board, board, size)
        count_tiles(columns.rack, &turn.rack, kinds - 1)
        for j in range(kinds):
            columns.unseen[j] = off_board[j] - columns.rack[j]
        columns.figures[<int>GAME] = number
        columns.figures[<int>OUR_SCORE] = scores[seat]
        columns.figures[<int>THEIR_SCORE] = scores[1 - seat]
        columns.figures[<int>BAG_SIZE] = max(0, unplayed - 2 * rules.rack_size)
        columns.figures[<int>FINAL_SPREAD] = -lead if seat else lead
        write_turn(columns, turn, kinds)
        if turn.choice.kind == PLAY:
            place_on_array(board, off_board, &turn.choice.play, rules.lines[1], kinds)
            scores[seat] += turn.choice.play.points
            unplayed -= turn.choice.play.count
        columns.board += size
        columns.rack += kinds
        columns.unseen += kinds
        columns.tiles += rules.rack_size
        columns.leave += kinds
        columns.figures += <int>COLUMN_COUNT


cdef void write_turn(Columns* columns, const LoggedTurn* turn, int kinds) noexcept:
    cdef const Play* play = &turn.choice.play
    cdef Rack left = subrack_left(&turn.rack, 0 if turn.choice.kind == PASS else play.subrack)
    cdef int i
    count_tiles(columns.leave, &left, kinds - 1)
    columns.figures[<int>KIND] = turn.choice.kind
    if turn.choice.kind == PLAY:
        columns.figures[<int>POINTS] = play.points
        columns.figures[<int>ROW] = play.row
        columns.figures[<int>COLUMN] = play.column
        columns.figures[<int>IS_ACROSS] = not play.direction
        for i in range(play.count):
            columns.tiles[i] = tile_number(play.tiles[i])


cdef void place_on_array(int8_t* board, int16_t* off_board, const Play* play, int width, int kinds) noexcept:
    cdef uint32_t squares = play.squares
    cdef int square, i
    for i in range(play.count):
        square = square_of(play, lowest_bit(squares))
        squares &= squares - 1
        board[square // MAX_SIDE * width + square % MAX_SIDE] = tile_number(play.tiles[i])
        off_board[kinds - 1 if play.tiles[i] >= BLANK_FLAG else play.tiles[i]] -= 1


def win_model_samples(Rulebook rulebook not None, CoreWinModel table not None, list games not None):
    """Return the memory of doubles, for each turn: its features, its row and its final lead."""
    cdef size_t turns = sum([turn_count(game.log) for game in games])
    made = bytearray(turns * (FEATURES + 2) * sizeof(double))
    cdef double* sample = <double*><char*>made
    for game in games:
        sample = write_samples(
            sample, &rulebook.rules, table, game.log, game.scores[0] - game.scores[1]
        )
    return made


cdef double* write_samples(
    double* sample, const CoreRules* rules, CoreWinModel table, bytes log, long long final_lead
) noexcept:
    cdef uint16_t off_board[64]
    cdef const LoggedTurn* turn
    cdef const Play* play
    cdef CorePosition position
    cdef long long lead = 0
    cdef int unplayed = 0, j
    cdef size_t i
    for j in range(64):
        off_board[j] = rules.counts[j]
        unplayed += off_board[j]
    position.rules = rules
    for i in range(turn_count(log)):
        turn = logged_turns(log) + i
        position.rack, position.bag_size = turn.rack, max(0, unplayed - 2 * rules.rack_size)
        memcpy(position.unseen, off_board, sizeof(off_board))
        for j in range(position.rack.size):
            position.unseen[position.rack.tiles[j]] -= 1
        sum_unseen_points(&position)
        sample[<int>FEATURES] = write_features(sample, &table.model, &position, &turn.choice, lead)
        sample[<int>FEATURES + 1] = final_lead
        sample += <int>FEATURES + 2
        if turn.choice.kind == PLAY:
            play = &turn.choice.play
            lead += play.points
            unplayed -= play.count
            for j in range(play.count):
                off_board[BLANK if play.tiles[j] >= BLANK_FLAG else play.tiles[j]] -= 1
        lead, final_lead = -lead, -final_lead
    return sample
