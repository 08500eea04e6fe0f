import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors, testing
from wordgames.scrabble import SUPER, TWELVE, Board, Position, Square


def cgp(row="15", rest="AEINRST/ 0/0 0"):
    return "/".join(["15"] * 7 + [row] + ["15"] * 7) + " " + rest


def test_unseen_tiles_and_the_bag():
    position = Position.from_cgp(cgp())
    assert (len(position.unseen), position.bag_size) == (93, 86)
    assert Position.from_cgp(cgp(rest="AEINRST/QZ 0/0 0")).unseen == position.unseen


def test_operations_are_kept_and_change_the_rules():
    text = cgp("6ChAT5", "?DEIORS/ -3/10 2 lex NWL23; bb 40; oru; lm -2;")
    position = Position.from_cgp(text)
    assert (position.scores, position.board.rules.bonus) == ((-3, 10), 40)
    assert position.to_cgp() == text == Position.from_cgp(text.removesuffix(";")).to_cgp()
    assert pickle.loads(pickle.dumps(position)) == position
    position.board.play("8G CHATS")
    assert position.to_cgp() == text


def test_the_rules_follow_from_the_text():
    assert Position.from_cgp("/".join(["21"] * 21) + " / 0/0 0").board.rules == SUPER
    spanish = Position.from_cgp(cgp("6O[ch]O6", "[LL]L/ 0/0 0 ld spanish;"))
    assert (spanish.board["H8"], spanish.racks[0]) == ("ch", "L[LL]")
    empty = "/".join(["12"] * 12) + " / 0/0 0"
    assert Position.from_cgp("AT10" + empty[2:]).board.rules == TWELVE
    with pytest.raises(errors.PositionError, match="no home square"):
        Position.from_cgp(empty)


@given(st.data())
def test_cgp_round_trip(data):
    board = data.draw(testing.boards())
    position = Position(board, [data.draw(testing.racks(board)), ""], scores=[3, -4])
    assert Position.from_cgp(position.to_cgp(), rules=board.rules) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cgp(rest="A/"), "ends before its scores"),
        (cgp("14"), "board: row 8 has 14 squares"),
        (cgp("15/15"), "board: it has 16 rows"),
        (cgp("6É8"), "board: this tile set has no 'É'"),
        (cgp("6ZZ7"), "board: 2 of Z"),
        (cgp("6abc6"), r"board: 3 of \?"),
        (cgp("AT13"), "board: .*none on the home square"),
        (cgp("7A7"), "board: the one tile"),
        (cgp("AT5AT6"), "board: the tile on A8 is not joined"),
        (cgp("6ZA7", "Z/ 0/0 0"), "racks: 2 of Z"),
        (cgp(rest="ABCDEFGH/ 0/0 0"), "racks: .*more than the 7"),
        (cgp(rest="A 0 0"), "racks: give one for each"),
        (cgp(rest="A/ 0/x 0"), "scores: 'x'"),
        (cgp(rest="A/ 0/0/0 0"), "scores: there are 3"),
        (cgp(rest="A/ 0/0 -1"), "scoreless turns"),
        (cgp(rest="A/ 0/0 0 bb lots;"), "operations: 'lots'"),
        (cgp(rest="A/ 0/0 0 ld klingon;"), "operations: no tile set"),
    ],
    ids=range(17),
)
def test_a_bad_position_names_its_field(text, message):
    with pytest.raises(errors.PositionError, match=message):
        Position.from_cgp(text)


def test_text_is_cgp_or_a_grid():
    position = Position(Board(moves=["8H CaT"]), ["", ""])
    assert Position.from_text(str(position.board)) == position
    assert Position.from_text(f'"{position}"\n') == position
    empty = Board(TWELVE, home="C4")
    assert Position.from_text(str(empty)).board == empty
    with pytest.raises(errors.PositionError, match="neither a CGP position nor a grid"):
        Position.from_text("cat")


def test_a_position_with_another_lexicon():
    board = Board(moves=["8H CAT"])
    position = Position(board, ["S", "Q"], scores=[1, 2], operations={"gid": "7"})
    changed = position.with_lexicon(Lexicon(["cats"]))
    assert (changed.to_cgp(), position.board.lexicon) == (position.to_cgp(), None)
    assert str(changed.board.best_move("S").move) == "8K S"
    assert changed.with_lexicon(None) == position


def test_a_square_by_its_name():
    assert Square.named("c12") == Square.named("12C") == (11, 2)
    with pytest.raises(errors.NotationError, match="is not a square"):
        Square.named("CC")


def test_oru_hides_the_opponents_rack():
    position = Position.from_cgp("/".join(["15"] * 15) + " AEINRST/QZ 0/0 0 oru;")
    assert position.racks == ("AEINRST", "")
