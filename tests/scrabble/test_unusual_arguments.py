"""Values that are legal Python but unusual give the right result or a WordGamesError."""

import json
import threading
from fractions import Fraction

import pytest

from wordgames import Lexicon, errors, scrabble


@pytest.fixture
def game():
    return scrabble.Game(scrabble.STANDARD, ["a", "b"], Lexicon.default(), seed=1)


def test_a_numpy_count_of_blanks():
    numpy = pytest.importorskip("numpy")
    assert len(scrabble.TileSet({"A": (200, 1), "T": (55, 1)}, blanks=numpy.uint8(2))) == 257


@pytest.mark.parametrize("tiles", ["²", "9" * 5000, "AB", "", "0", "8", 2], ids=range(7))
def test_a_view_with_an_impossible_exchange(game, tiles):
    game.play(scrabble.Exchange(game.view().rack[:2]))
    document = json.loads(game.view().to_json())
    document["history"][0]["tiles"] = tiles
    with pytest.raises(errors.FormatError, match="count from 1"):
        scrabble.View.from_json(json.dumps(document))


def test_a_record_with_an_endless_exchange():
    record = scrabble.parse_gcg(f"#player1 a a\n#player2 b b\n>a: ABCDEFG -{'9' * 5000} +0 0\n")
    assert record.problems
    assert record.position().scoreless_turns == 1


def test_extras_that_cannot_be_copied(game):
    game.extras["lock"] = threading.Lock()
    with pytest.raises(errors.ArgumentTypeError, match="extras cannot be copied"):
        game.copy()


def test_a_win_function_that_counts_as_false(game):
    pytest.importorskip("numpy")

    class Calls(list):
        def __call__(self, positions):
            self.append(positions)
            return [0.5] * len(positions.board)

    calls = Calls()
    scrabble.simulate(game.view().position, iterations=20, goal="win", win_model=calls)
    assert calls


def test_a_chance_that_no_float_can_hold(game):
    pytest.importorskip("numpy")
    with pytest.raises(errors.ArgumentError, match="must return numbers"):
        scrabble.simulate(game.view().position, iterations=20, win_model=lambda _: [10**400])


@pytest.mark.parametrize("weight", [Fraction(1, 10**400), 10**400], ids=["tiny", "huge"])
def test_a_weight_that_no_float_can_hold(game, weight):
    with pytest.raises(errors.WordGamesError, match=r"racks|weight"):
        scrabble.simulate(game.view().position, iterations=20, opponent={"A": weight})
