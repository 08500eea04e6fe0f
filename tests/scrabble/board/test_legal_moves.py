import csv
import mmap
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scrabble import model
from wordgames import Lexicon, errors, testing
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble import STANDARD, TWELVE, Board, Move, Position, Rules, TileSet


def tie_order(candidate):
    tiles = candidate.move.placements
    runs_down = tiles[0].square.row != tiles[-1].square.row
    return (
        -candidate.points,
        tiles[0].square,
        runs_down,
        len(tiles),
        [(t.blank, t.letter) for t in tiles],
    )


@settings(max_examples=2 * settings().max_examples)
@given(testing.word_lists(min_size=8), st.data())
def test_the_generator_matches_brute_force(words, data):
    board = data.draw(testing.boards(lexicon=Lexicon(words)))
    rack = data.draw(testing.racks(board))
    for _ in range(len(board.moves[-1:]) + 1):  # and again after an undo
        moves, expected = board.legal_moves(rack), model.legal_moves(board, rack)
        assert dict(moves) == expected
        assert len(moves) == len(expected)
        assert all(board.score(move).total == points for move, points in moves)
        ranked = sorted(moves, key=tie_order)
        assert moves.top(3) == ranked[:3]
        assert board.best_move(rack) == (ranked[0] if ranked else None)
        assert board.has_move(rack) == bool(ranked)
        if board.moves:
            board.undo()


@given(testing.word_lists(min_size=8), st.data())
def test_phonies_on_the_board_and_a_lexicon_given_for_one_call(words, data):
    free = data.draw(testing.boards())
    rack = data.draw(testing.racks(free))
    cgp = Position(free, ["", ""]).to_cgp()
    board = Position.from_cgp(cgp, rules=free.rules, lexicon=Lexicon(words)).board
    assert dict(free.legal_moves(rack, lexicon=board.lexicon)) == model.legal_moves(board, rack)
    runs = model.runs({tile.square: tile for tile in board}, board.rules)
    spelled = ("".join(board[square] for square in run).upper() for run in runs)
    assert sorted(board.invalid_words()) == sorted(w for w in spelled if w not in board.lexicon)


@given(st.text("ABCDEF", min_size=5, max_size=21), st.data())
def test_a_long_word_is_found_through_any_of_its_letters(word, data):
    """Runs of tiles are long here, or far from the word's ends, as on small boards they are not."""
    tiles = TileSet(dict.fromkeys("ABCDEF", (70, 1)))
    rules = Rules(board=21, tiles=tiles, home="A3", rack_size=12)
    start = data.draw(st.integers(0, 21 - len(word)))
    squares = dict(enumerate(word, start))
    most = min(12, len(word) - 1)
    gaps = data.draw(st.sets(st.sampled_from(list(squares)), min_size=1, max_size=most))
    row = "".join(squares.get(at, ".") if at not in gaps else "." for at in range(21))
    row = re.sub(r"\.+", lambda dots: str(len(dots[0])), row)
    cgp = "/".join([row, row, "A" * 21, *["21"] * 18])  # a comb, as the tiles have to be joined
    board = Position.from_cgp(f"{cgp} / 0/0 0", rules=rules, lexicon=Lexicon([word])).board
    move = Move([((0, at), squares[at]) for at in gaps])
    rack = "".join(squares[at] for at in gaps)
    assert move in board.legal_moves(rack)
    assert board.best_move(rack).points >= board.score(move).total


def test_a_line_is_read_anew_for_other_words_and_premiums():
    doubled = STANDARD.replace(board="\n".join(["2W " * 15] * 15))
    for rules, longer, points in (STANDARD, "cat", 5), (STANDARD, "act", 0), (doubled, "cat", 10):
        board = Board(rules, lexicon=Lexicon(["at", longer]))
        board.play("8H AT")
        assert listed(board, "C").get("8G CAT", 0) == points


@pytest.mark.parametrize(("name", "rules"), [("standard", STANDARD), ("twelve", TWELVE)])
def test_reference_positions(reference, enable, name, rules):
    with reference(f"{name}_positions.tsv").open() as file:
        for cgp, *expected in list(csv.reader(file, delimiter="\t"))[1:]:
            position = Position.from_cgp(cgp, rules=rules, lexicon=enable)
            moves = position.board.legal_moves(position.racks[0])
            points = [candidate.points for candidate in moves]
            assert [len(points), max(points, default=0), sum(points)] == list(map(int, expected))
            assert [position.board.best_move(position.racks[0])] == (moves.top(1) or [None])


def listed(board, rack):
    return {board.format_move(move): points for move, points in board.legal_moves(rack)}


def test_one_tile_that_forms_two_words_is_one_move():
    board = Board(lexicon=Lexicon(["at", "an", "no", "to"]))
    board.play("8H AT"), board.play("H8 AN")
    assert list(board.legal_moves("O")) == [(Move([("I9", "O")]), 6)]


def test_each_place_for_a_blank_is_a_move():
    moves = listed(Board(lexicon=Lexicon(["zazen"])), "?aenz")
    assert (moves["8D ZAzEN"], moves["8D zAZEN"], moves["H4 ZAzEN"]) == (46, 26, 46)


def test_an_opening_on_enable(enable):
    assert Board(lexicon=enable).best_move("AEEEHJR").points == 26


def test_long_tiles():
    board = Board(Rules.named("spanish"), lexicon=Lexicon(["ocho", "ch", "añó"]))
    assert listed(board, "CHOO") == listed(board, ["CH"]) == {}
    assert listed(board, "[CH]OO")["8H O[CH]O"] == 14
    assert "8H AÑO" in listed(board, "AÑO")
    with pytest.raises(errors.IllegalMoveError, match="brackets"):
        board.play("8H OCHO")


def test_the_largest_board_rack_and_alphabet():
    letters = [chr(0x4E00 + i) for i in range(63)]
    word, tiles = "".join(letters[42:]), TileSet(dict.fromkeys(letters, (2, 1)))
    rules = Rules(board=21, tiles=tiles, home="U21", rack_size=12)
    board = Board(rules, lexicon=Lexicon([word, word[12:]]))
    board.play(board.legal_moves(word[12:]).top(1)[0].move)
    assert listed(board, word[:12]) == {f"U1 {word}": 71}


def test_legal_moves_is_a_sequence():
    board = Board(lexicon=Lexicon(["at"]))
    moves = board.legal_moves("TA")
    assert (len(moves), moves[-1], moves[1:3]) == (4, moves[3], [moves[1], moves[2]])
    assert moves[0] in moves
    assert board.parse_move("8H AT") in moves
    assert board.parse_move("8H TA") not in moves
    assert moves[0]._replace(points=0) not in moves
    assert (moves.top(0), len(moves.top(10**30))) == ([], 4)
    with pytest.raises(IndexError):
        moves[4]


@pytest.mark.parametrize("words", [[], ["a"]])
def test_tiny_lexicons(words):
    board = Board(lexicon=Lexicon(words))
    assert (list(board.legal_moves("A?")), board.best_move("A?"), board.has_move("")) == (
        [],
        None,
        False,
    )


@pytest.mark.parametrize(
    ("rack", "message"),
    [
        ("ABCDEFGH", "more than the 7"),
        ("ZZ", "2 of Z"),
        ("???", "3 of ?"),
        ("A1", "'1'"),
        ("??", "3 blanks"),
    ],
)
def test_impossible_racks(rack, message):
    board = Board(lexicon=Lexicon(["at"]))
    board.play("8H At")
    with pytest.raises(errors.RackError, match=message):
        board.legal_moves(rack)


def test_moves_need_a_lexicon():
    with pytest.raises(errors.ArgumentError, match="give the board a lexicon"):
        Board().best_move("AT")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reads the file instead")
def test_a_saved_index_is_mapped_on_request(tmp_path):
    Lexicon(["at", "cat"]).save(tmp_path / "saved", index_for=STANDARD)
    lexicon = Lexicon.from_file(tmp_path / "saved", memory_map=True)
    Lexicon(["other"]).save(tmp_path / "saved")
    index = Spelling.of(TWELVE.tiles).index(lexicon)
    assert {type(index.buffer.obj), type(index.margins.obj)} == {mmap.mmap}
    assert Board(lexicon=lexicon).best_move("TAC").points == 10
