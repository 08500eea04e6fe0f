import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scrabble import model
from wordgames import Lexicon, errors
from wordgames.scrabble import STANDARD, TWELVE, Board, Move, Rules, TileSet


def itemised(score):
    return [(word.text, word.points) for word in score.words]


def worked_example(lexicon=None):
    board = Board(TWELVE, home="F6", lexicon=lexicon)
    return board, [board.play(board.parse_move(text)) for text in ("6E DOG", "H6 SAVE", "F6 OLD")]


def test_the_worked_example():
    board, scores = worked_example()
    assert [score.total for score in scores] == [9, 23, 7]
    assert itemised(scores[1]) == [("SAVE", 13), ("DOGS", 10)]
    assert str(board.moves[-1]) == "F7 LD"
    formed = {text: [w.text for w in board.score(text).words] for text in ("G6 GAG", "7G GAG")}
    assert formed == {"G6 GAG": ["GAG", "LAA", "DGV"], "7G GAG": ["LGAG", "GG"]}


def test_the_worked_example_with_a_lexicon():
    board, _ = worked_example(Lexicon.default())
    assert itemised(board.score("G4 GAG")) == [("GAG", 11)]
    for text, unknown in ("G6 GAG", "DGV at F8"), ("7G GAG", "LGAG at F7 and GG at G6"):
        with pytest.raises(errors.IllegalMoveError, match=unknown):
            board.play(text)


@pytest.mark.parametrize(
    ("before", "move", "rule", "square"),
    [
        ([], "8N CAT", "off-board", "P8"),
        ([], Move([("H16", "A", False)]), "off-board", "H16"),
        ([], "8H A, 8I T, 9I E", "not-in-line", "I9"),
        ([], "8H C.T", "gap", "I8"),
        ([], Move([("H8", "C", False), ("J8", "T", False)]), "gap", "I8"),
        ([], "7H CAT", "off-home", "H8"),
        ([], "8H A", "too-short", "H8"),
        ([], "8H cat", "too-many-blanks", "J8"),
        ([], "8A ABCDEFGH", "too-many-tiles", "H8"),
        ([], Move([("H8", "É", False)]), "unknown-tile", "H8"),
        ([], Move([]), "no-new-tile", None),
        (["8H CAT"], "1A CAT", "not-connected", "A1"),
        (["8H CAT"], "H7 AT", "clash", "H8"),
        (["8H CAT"], Move([("H8", "C", False)]), "clash", "H8"),
        (["8H CAT"], "8H CAT", "no-new-tile", "H8"),
        (["8H CAT"], "8H CATT", "not-a-word", "H8"),
    ],
    ids=str,
)
def test_an_illegal_play_names_its_rule_and_changes_nothing(before, move, rule, square):
    board = Board(STANDARD, lexicon=Lexicon(["cat", "at"]))
    for text in before:
        board.play(text)
    unchanged = board.copy()
    with pytest.raises(errors.IllegalMoveError, match=square) as caught:
        board.play(move)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.rule, error.square) == (rule, square)
    assert board == unchanged
    assert board.moves == unchanged.moves


@pytest.mark.parametrize("text", ["8G CATS", "8g catS", "8G ...S", "8G (CAT)S", "J8 S", "8I TS"])
def test_board_tiles_can_be_written_in_many_ways(text):
    board = Board(STANDARD)
    board.play("8G CaT")
    assert board.parse_move(text) == Move([("J8", "s", False)])
    assert board.score(text).total == 5
    assert board.format_move(text) == "8G CaTS"


@pytest.mark.parametrize("text", ["", "CAT", "8H", "HH CAT", "8H C4T", "8H C?T", "8H (CAT", "8H É"])
def test_malformed_text(text):
    with pytest.raises(errors.NotationError, match="cannot read the move"):
        Board(STANDARD).parse_move(text)


def test_lower_case_is_plain_typing_without_blanks():
    assert Board(TWELVE, home="F6").score("6e dog").total == 9


def test_the_bonus_needs_a_full_rack():
    assert Board(STANDARD).score("8H RETAINS").total == 66
    assert Board(STANDARD).score("8H AT").bonus == 0


def test_tile_sets_and_homes():
    assert (len(TWELVE.tiles), len(STANDARD.tiles)) == (144, 100)
    with pytest.raises(errors.ArgumentError, match="no home square"):
        Board(TWELVE)
    with pytest.raises(errors.ArgumentError, match="M1 is off the 12x12 board"):
        Board(TWELVE, home="M1")
    with pytest.raises(errors.NothingToUndoError):
        Board(STANDARD).undo()
    assert str(Board(TWELVE, home="B1")).split("\n")[1] == " 1 . * . . . . . . . . . ."


def test_values_pickle():
    board, scores = worked_example(Lexicon(["dog", "save", "dogs", "old"]))
    for value in board, scores[1], board.moves[0], STANDARD:
        assert pickle.loads(pickle.dumps(value)) == value
    assert eval(repr(board.moves[0])) == board.moves[0]


TILES = TileSet({"A": (9, 1), "B": (9, 3)}, blanks=2)
layouts = st.lists(
    st.lists(st.sampled_from([".", ".", "2L", "3W"]), min_size=4, max_size=4),
    min_size=3,
    max_size=3,
)
scatterings = st.dictionaries(
    st.tuples(st.integers(0, 3), st.integers(0, 3)),
    st.tuples(st.sampled_from("AB"), st.sampled_from([False, False, False, True])),
    min_size=1,
    max_size=3,
).map(lambda tiles: Move((square, *tile) for square, tile in tiles.items()))
lexicons = st.none() | st.sets(st.text("ab", min_size=2, max_size=3), min_size=4).map(Lexicon)


@settings(max_examples=2 * settings().max_examples)
@given(layouts, lexicons, st.lists(scatterings, min_size=30, max_size=40))
def test_placement_matches_the_model_transposed_or_not(layout, lexicon, moves):
    board, mirror = (
        Board(
            Rules(board=list(map(" ".join, rows)), tiles=TILES, home="B2", rack_size=3),
            lexicon=lexicon,
        )
        for rows in (layout, zip(*layout, strict=True))
    )
    history = []
    for move in moves:
        mirrored = Move(((column, row), letter, blank) for (row, column), letter, blank in move)
        if (expected := model.points(board, move)) is None:
            for either, its_move in (board, move), (mirror, mirrored):
                with pytest.raises(errors.IllegalMoveError):
                    either.play(its_move)
            continue
        assert board.parse_move(str(move)) == board.parse_move(board.format_move(move)) == move
        history.append(board.copy())
        assert board.play(move).total == mirror.play(mirrored).total == expected
    while history:
        board.undo()
        assert board == history.pop()
