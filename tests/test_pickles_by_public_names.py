"""The pickles of 95f932a (pickles-2), 864c28a (pickles-3) and 0.3.0 (pickles-4) must all work."""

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
    def load(name, version=2):
        things = pickle.loads((FIXTURES / f"pickles-{version}" / f"{name}.pickle").read_bytes())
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
    assert {type(estimate), type(prospect), type(results["evaluation"])} == {scrabble.Alternative}
    assert (estimate.points, estimate.spread) == (16, 18.80712890625)
    assert (prospect.points, prospect.spread) == (5, -4.875)
    assert (endgame.spread, endgame.exact, endgame.alternatives[0].spread) == (6, True, 4)
    evaluation = results["evaluation"]
    assert (evaluation.turn, evaluation.points, evaluation.equity) == (VOTE, 26, 17.5830078125)


def test_the_last_results_that_had_a_type_for_each_method(load):
    results = load("results", 3)
    estimate, prospect, endgame = results["estimate"], results["prospect"], results["endgame"]
    assert (results["evaluation"].points, results["evaluation"].equity) == (24, 24.919921875)
    assert (estimate.spread, estimate.spread_error) == (26.2925390625, 4.537298961729115)
    assert (estimate.iterations, estimate.win_chance) == (25, 0.49537177187362036)
    assert (prospect.points, prospect.win_chance) == (15, 0.010076654630007901)
    assert (endgame.spread, endgame.turn, len(endgame.moves)) == (47, endgame.moves[0], 9)
    assert [(each.spread, each.exact) for each in endgame.alternatives] == [(32, True)]
    assert results["endgame_analysis"].best.line == endgame.moves
    assert (results["analysis"].best.leave, dict(results["analysis"].best.wins)) == ("ADEHN", {})
    assert (results["verdict"].marks, results["verdict"].played.turn) == (("mistake",), "pass")
    assert all(type(result).__name__ in repr(result) for result in results.values())


def test_games_and_matches_with_known_tiles(load):
    things = load("games", 3)
    assert (things["game"].view(), things["game"].record()) == (things["view"], things["record"])
    assert scrabble.View.from_json(things["view"].to_json(), things["view"].board.lexicon)
    assert (things["report"].wins, things["standings"].wins) == ((0, 2), ((0, 2), (0, 0)))
    assert things["ghost_game"].view() == things["ghost_view"]
    assert things["ghost_analysis"].reason == "A is safe: the next player must finish CAT."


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


def test_games_of_ghost_that_were_pickled_without_their_turns(load):
    games = load("ghost-games", 3)
    game = games["ghost"]
    assert [x.reason for x in game.rounds] == ["word", "gave-up", "bluff", "wrong-challenge"]
    assert (game.fragment, game.to_move, game.tree.known) == ("ca", "Cy", Lexicon(["cat"]))
    assert (games["superduperghost"].fragment, games["superduperghost"].to_move) == ("tax", "Ann")
    game, fragments = games["superghost"], []
    for _ in range(6):
        game.undo()
        fragments.append(game.fragment)
    # CATS cannot have been made from CAT, which would have ended the round.
    assert fragments == ["a", "", "ats", "at", "a", ""]


def test_lexicons_with_weights_and_phrases(load):
    things = load("words-and-ghost", 4)
    assert [things["weighted"].weight(word) for word in ("the", "tea")] == [9000, 0.5]
    assert things["phrases"].complete("") == ["new york", "mp3"]
    assert list(things["allows_phrases"] | ["e-mail"]) == ["cat", "e-mail"]


def test_superghost_with_its_turns_and_its_advice(load):
    things = load("words-and-ghost", 4)
    game, tree = things["ghost_game"], things["tree"]
    assert (game.view(), game.extras) == (things["ghost_view"], {"room": 7})
    game.undo()
    assert (game.fragment, game.to_move) == ("a", "Bo")
    assert (tree.variant, tree.analyze("t").options) == ("superghost", things["analysis"].options)
    assert [child.fragment for child in things["node"].children] == ["caf", "cat", "sca"]


def test_results_that_are_all_alternatives(load):
    results = load("results", 4)
    best, endgame, verdict = results["analysis"].best, results["endgame"], results["verdict"]
    assert (best.points, best.leave, best.win_chance) == (8, "ACSTT", 0.6379151184877442)
    assert (endgame.spread, len(endgame.line), len(endgame.alternatives)) == (-4, 2, 1)
    assert (verdict.played.turn, verdict.win_loss) == ("pass", 0.08681112479779152)
    assert results["leaves"].value("?S") == 33
