"""A CGP line carries its rules, so that it is never read as another game."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import errors, testing
from wordgames.scrabble import (
    STANDARD,
    SUPER,
    TWELVE,
    Board,
    Game,
    Position,
    Rules,
    TileSet,
    parse_gcg,
)
from wordgames.scrabble._pieces.rules import BUILT_IN

EMPTY = "/".join(["15"] * 15) + " / 0/0 0"
WORDFEUD = Rules.named("wordfeud")
CUSTOM = [
    STANDARD.replace(name='a;  "b"\n'),
    STANDARD.replace(rack_size=8),
    STANDARD.replace(rack_scoring="home", scoreless_turns=3, scoreless_per_player=True),
    STANDARD.replace(home=None),
    STANDARD.replace(board=15),
    STANDARD.replace(tiles=SUPER.tiles),
    STANDARD.replace(tiles=TileSet({"B": (9, 1), "A": (9, 2), "CH": (2, 5)})),
    SUPER.replace(tiles=Rules.named("polish").tiles),
    WORDFEUD.replace(tiles=STANDARD.tiles),
    WORDFEUD.replace(scoreless_turns=5),
    TWELVE.replace(scoreless_turns=20),
]


def operations_of(rules, /, **operations):
    position = Position(Board(rules, home="H8"), ["", ""], operations=operations)
    return position.to_cgp().partition(" 0/0 0")[2].strip()


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("rules", [*map(Rules.named, BUILT_IN), *CUSTOM], ids=lambda x: x.name[:9])
def test_any_rules_read_back_equal(rules, players):
    first, second = rules.tiles.letters[:2]
    for home in rules.home or "C4", "B2":
        board = Board(rules, home=home)
        for _ in "empty", "played":
            position = Position(board, [first] + [""] * (players - 1), scoreless_turns=1)
            text = position.to_cgp()
            for again in Position.from_cgp(text), Position.from_text(text):
                assert (again, hash(again), again.board.rules) == (position, hash(position), rules)
            assert Position.from_cgp(text, rules=rules) == position
            assert pickle.loads(pickle.dumps(position)) == position
            if not board.moves:
                board.play(f"{home} {first}{second}")


@given(st.data())
def test_generated_positions_read_back_equal(data):
    board = data.draw(testing.boards(rules=data.draw(testing.rule_sets())))
    position = Position(board, [data.draw(testing.racks(board)), ""])
    assert Position.from_cgp(position.to_cgp(), lexicon=board.lexicon) == position


@pytest.mark.parametrize("rules", [WORDFEUD, *CUSTOM[:3]], ids=range(4))
def test_a_game_from_such_a_position_is_saved_and_recorded(rules):
    game = Game.from_position(Position(Board(rules, moves=["8H AB"]), ["", ""]), seed=1)
    assert Game.from_json(game.to_json()).view() == game.view()
    assert parse_gcg(game.record().to_gcg()).start.board.rules == rules


@pytest.mark.parametrize(
    ("name", "operations"),
    [
        ("french", "ld french;"),
        ("german", "ld german; mcnz 20;"),
        ("spanish", "ld spanish; etl 1; mcnz 12;"),
        ("wordfeud", "bdn wordfeud; ld wordfeud; bb 40; mcnz 20;"),
    ],
)
def test_what_differs_from_the_defaults_of_cgp_is_written(name, operations):
    assert operations_of(Rules.named(name)) == operations


def test_the_tiles_are_named_even_if_the_lexicon_implies_them():
    assert operations_of(Rules.named("french"), lex="FRA20") == "lex FRA20; ld french;"


def test_operations_that_contradict_the_rules_are_corrected():
    stale = {"ld": "french", "bdn": "wordfeud", "rules": "twelve"}
    assert operations_of(STANDARD, **stale) == "ld english; bdn CrosswordGame;"


@pytest.mark.parametrize(
    ("operation", "message"),
    [("bdn Hexagon;", "no board named"), ("var WordSmog;", "variant"), ("rules [1;", "JSON")],
)
def test_rules_that_are_not_known_are_not_taken_for_the_standard_ones(operation, message):
    with pytest.raises(errors.PositionError, match=message):
        Position.from_cgp(f"{EMPTY} {operation}")
    assert Position.from_cgp(f"{EMPTY} {operation}", rules=STANDARD).board.rules == STANDARD
