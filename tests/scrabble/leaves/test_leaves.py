import pickle
import struct
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.lexicon.test_search import ACCEPTS, LAST, kwg
from wordgames import Lexicon, errors, testing
from wordgames.scrabble import (
    STANDARD,
    TWELVE,
    Board,
    Exchange,
    Game,
    Leaves,
    Position,
    Rules,
    bot,
    evaluate,
    selfplay,
    train_leaves,
)
from wordgames.scrabble._pieces.move import tiles_used

VALUES = {"?": 25.5, "?S": 33.25, "Q": -6.0}
GRAPH = kwg((0, ACCEPTS | 4), (17, ACCEPTS | LAST), (19, ACCEPTS | LAST))


def klv(kind="f", values=(25.5, 33.25, -6), graph=GRAPH):
    return (
        struct.pack("<I", len(graph) // 4)
        + graph
        + struct.pack(f"<I{len(values)}{kind}", len(values), *values)
    )


@pytest.mark.parametrize(
    "content",
    [
        klv(),
        klv("h", [int(256 * value) for value in VALUES.values()]),
        "?,25.5\n?S,33.25\nQ,-6\n",
        'Leave;Value\r\n"q";-6\r\nS?;33,25\r\n?;25,5;;\r\n;\r\n'.encode("utf-16"),
        "# mine\n?\t25.5\n\n?s 33.25\nQ, −6",
    ],
    ids=range(5),
)
def test_every_kind_of_file(write, content):
    assert Leaves.from_file(write(content, "leaves")) == Leaves(VALUES)


def test_tournament_leaves(reference):
    leaves = Leaves.from_file(reference("engine/TWL06.klv2"))
    assert repr(leaves) == "<Leaves for 'standard': 914,624 values>"
    assert (
        leaves.value("?") > 20 > leaves.value("S") > 5 > 0 == leaves.value("") > leaves.value("Q")
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (klv()[:-1], "cut short"),
        (klv(values=(1, 2, 3, 4)), "3 leaves and 4 values"),
        (klv(values=(1, 2, float("nan"))), "not a number"),
        (klv(graph=kwg((1, LAST | 2))), "cycle"),
        (klv(values=(1,), graph=kwg((30, LAST | ACCEPTS))), "another tile set"),
        ("S,1\nS,2\n", "line 2: this leave is listed twice"),
        ("S,1\nQ,x\n", "line 2: 'Q,x' is not a leave and its value"),
        ("S,1,5\n", "line 1"),
        ("S,1\nÉ,1\n", "line 2: this tile set has no"),
        ("S,1e9\n", "limit"),
        ("", "no leave values"),
        (
            "# wordgames leaves, version 1, whole, 2 values\nS,1\n",
            "has 1 values, and its first line says 2",
        ),
        ("# wordgames leaves, version 2, whole, 1 values\nS,1\n", "leave format 2"),
    ],
    ids=range(13),
)
def test_a_damaged_file_names_the_cause(write, content, message):
    with pytest.raises(errors.WordGamesError, match=message):
        Leaves.from_file(write(content, "leaves"))


@pytest.mark.parametrize("rules", [STANDARD, TWELVE, Rules.named("spanish")])
def test_saving_and_pickling(rules, tmp_path):
    for leaves in Leaves.default(rules), Leaves({"AS": 1 / 3}, rules=rules):
        leaves.save(tmp_path / "leaves.csv")
        assert Leaves.from_file(tmp_path / "leaves.csv", rules=rules) == leaves
        assert pickle.loads(pickle.dumps(leaves)) == leaves


def test_leaves_for_other_tiles_are_refused():
    with pytest.raises(errors.ArgumentError, match="for the tiles of 'standard'"):
        selfplay(Rules.named("polish"), Lexicon(["ta"]), [bot(leaves=Leaves(VALUES)), "greedy"])


@given(testing.racks(STANDARD.replace(rack_size=9), min_size=6) | st.just("EEEESS??"))
def test_the_cores_equity_is_points_and_leave(rack):
    rules = STANDARD.replace(rack_size=9)
    board = Board(rules, lexicon=Lexicon(["at", "es", "see", "eat", "tease", "on", "in"]))
    for choice in evaluate(Position(board, [rack, ""]), candidates=100):
        kept = list(rack)
        for tile in (
            choice.turn.tiles if isinstance(choice.turn, Exchange) else tiles_used(choice.turn)
        ):
            kept.remove(tile)
        assert choice.equity == pytest.approx(choice.points + Leaves.default(rules).value(kept))


@given(testing.lexicons(min_size=8), st.data())
def test_the_bounded_search_finds_the_turn_that_weighing_them_all_does(words, data):
    position = data.draw(testing.positions(lexicon=words))
    rack = sorted(position.racks[0])
    kept = sorted({"".join(tiles) for size in (1, 2, 3) for tiles in combinations(rack, size)})
    leaves = Leaves(
        {tiles: data.draw(st.integers(-400, 400)) / 8 for tiles in kept}, rules=position.board.rules
    )
    game = Game.from_position(position, seed=1)
    assume(not game.is_over)
    view = game.view()
    assert bot("equity", leaves=leaves)(view) == evaluate(view.position, leaves=leaves)[0].turn


@pytest.mark.parametrize(("rules", "games"), [(STANDARD, 12), (TWELVE, 3)])
def test_the_bounded_search_misses_no_narrow_winner(rules, games):
    """Only a real list gives many turns that are within a point of the best."""
    for seed in range(games):
        game = Game(rules, ["a", "b"], Lexicon.default(), seed=seed)
        while not game.is_over:
            turn = bot("equity")(game.view())
            assert turn == evaluate(game.view().position, candidates=1)[0].turn
            game.play(turn)


@pytest.mark.slow
def test_training_learns_what_players_know():
    words = Lexicon.default(vocabulary="basic")
    leaves = train_leaves(STANDARD, words, games=150, seed=1, workers=2)
    assert leaves.value("?") > leaves.value("S") > 0 > leaves.value("V") > leaves.value("Q")
    small = STANDARD.replace(rack_size=3)
    assert train_leaves(small, words, games=150, seed=1) == train_leaves(
        small, words, games=150, seed=1, workers=2
    )
