"""The pickles that commit 95f932a wrote. They must always load, and what they hold must work."""

import pickle
from pathlib import Path

import pytest

from tests.test_pickles import without_known_tiles
from wordgames import Lexicon, errors, ghost, scrabble

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = Lexicon(["at", "café", "cat", "cats", "scat", "ta"])
VOTE = scrabble.Move([("I5", "V"), ("I6", "O"), ("I7", "T"), ("I8", "E")])

pytestmark = pytest.mark.filterwarnings("ignore:the tiles of the rules")


@pytest.fixture(params=["as released", "pickled again"])
def load(request):
    def load(name):
        things = pickle.loads((FIXTURES / "pickles-2" / f"{name}.pickle").read_bytes())
        return things if request.param == "as released" else pickle.loads(pickle.dumps(things))

    return load


def test_a_verdict_and_its_alternative(load):
    verdict, alternative = load("results")["verdict"], load("results")["alternative"]
    assert alternative == scrabble.Alternative(VOTE, 26, 20.270155049986805, 0.37304534583317606)
    assert type(verdict) is scrabble.Verdict
    assert (verdict.index, verdict.best, verdict.method) == (2, VOTE, "simulation")
    assert verdict.alternatives[0] == verdict.played == alternative


def test_the_results_of_analysis(load):
    results = load("results")
    estimate, prospect, endgame = results["estimate"], results["prospect"], results["endgame"]
    assert (type(estimate), estimate.points, estimate.mean) == (
        scrabble.Estimate,
        16,
        18.80712890625,
    )
    assert (type(prospect), prospect.points, prospect.spread) == (scrabble.Prospect, 5, -4.875)
    assert (endgame.spread, endgame.exact, endgame.alternatives[0].spread) == (6, True, 4)
    assert results["evaluation"] == scrabble.Evaluation(VOTE, 26, 17.5830078125)


def test_the_results_of_matches(load):
    standings, report = load("results")["standings"], load("results")["report"]
    assert (standings.names, standings.wins) == (("equity", "greedy"), ((0, 1), (3, 0)))
    assert (report.games, report.win_rates) == (4, (0.5, 0.5))


def test_every_result_can_be_shown(load):
    for result in load("results").values():
        assert type(result).__name__ in repr(result)


def test_bots_and_a_win_model(load):
    bots, model = load("bots"), scrabble.WinModel.from_file(FIXTURES / "wins-1.csv")
    leaves = bots["expert"].leaves
    assert [leaves.value(leave) for leave in ("S", "?", "?S")] == [7, 25, 0]
    assert bots["win_model"] == model
    assert bots["expert"] == scrabble.bot("expert", seconds=0.5, leaves=leaves, win_model=model)
    assert (bots["easy"], bots["ghost"]) == (scrabble.bot("easy"), ghost.bot("easy"))


def test_a_game_of_scrabble(load):
    things = load("scrabble")
    expected = scrabble.Game.from_file(FIXTURES / "game-1.json", lexicon=WORDS)
    assert things["game"].to_json() == expected.to_json()
    position = without_known_tiles(expected.view().position)
    assert things["view"].position == things["position"] == position
    assert things["record"] == expected.record()
    assert things["game"].play(things["exchange"]) == expected.play(scrabble.Exchange("Q"))


def test_a_board_and_what_it_returns(load):
    things = load("scrabble")
    board = things["board"]
    assert board == scrabble.Board(lexicon=WORDS, moves=["8H CAT"])
    assert (things["score"], things["candidate"]) == (board.score("8H CATS"), board.best_move("S"))
    assert set(things["moves"]) == set(board.legal_moves("S"))
    assert type(things["error"]) is errors.IllegalMoveError


def test_rules_and_tiles(load):
    things = load("scrabble")
    assert (things["rules"], things["tiles"]) == (scrabble.TWELVE, scrabble.STANDARD.tiles)
    for language in "spanish", "german", "polish":
        assert things[language].tiles == scrabble.Rules.named(language).tiles


def test_ghost(load):
    things = load("ghost")
    assert (things["lexicon"], things["cursor"].fragment) == (WORDS, "ca")
    assert (things["game"].fragment, things["game"].view()) == ("c", things["view"])
    assert things["tree"].known == Lexicon(["cat"])
    assert [option.letter for option in things["analysis"].options] == ["t"]
    assert (things["node"].fragment, things["solution"]) == ("ca", ghost.solve(WORDS))
