import pickle
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from tests.scrabble.analysis.test_analysis import game_after, lead
from tests.scrabble.analysis.test_preendgames import with_bag
from wordgames import Lexicon, errors, scrabble
from wordgames.scrabble import PASS, STANDARD, TWELVE, Game, Position, WinModel, bot, simulate
from wordgames.scrabble._analysis.inference import _hidden_racks

FIXTURE = Path(__file__).parents[2] / "fixtures" / "wins-1.csv"


def with_lead(position, points):
    return Position(position.board, position.racks, scores=(300 + points, 300))


@pytest.mark.parametrize("turns", [0, 8, 16])
def test_the_chance_rises_with_the_lead(turns):
    position = game_after(turns).view().position
    chances = [scrabble.win_chance(with_lead(position, points)) for points in range(-300, 301, 50)]
    assert chances == sorted(set(chances))
    assert chances[0] < 0.02 < 0.98 < chances[-1]


def test_the_chance_sees_the_rack():
    board = scrabble.Board(lexicon=Lexicon.default())
    good, bad = (scrabble.win_chance(Position(board, [x, ""])) for x in ("AEINRS?", "UUVVWWQ"))
    assert good > 0.65 > 0.5 > bad


@pytest.mark.parametrize("rules", [STANDARD, TWELVE], ids=["standard", "twelve"])
@pytest.mark.slow
def test_the_chances_come_true(rules):
    said = []
    for seed in range(60):
        game, chances = Game(rules, ["a", "b"], Lexicon.default(), seed=seed), []
        while not game.is_over:
            chances.append((game.to_move, scrabble.win_chance(game.view().position)))
            game.play(bot()(game.view()))
        said += [(chance, lead(game, name) > 0) for name, chance in chances]
    assert fmean((chance - won) ** 2 for chance, won in said) < 0.21  # a coin scores 0.25
    assert fmean(won for chance, won in said if chance > 0.9) > 0.88


def test_a_model_is_trained_saved_and_used(run, tmp_path):
    run("scrabble", "train", "wins.csv", "--wins", "--games", "300", "--seed", "1")
    model = WinModel.from_file(tmp_path / "wins.csv")
    assert model == scrabble.train_win_model(
        STANDARD, Lexicon.default(), games=300, seed=1, workers=2
    )
    assert pickle.loads(pickle.dumps(model)) == model
    position = game_after(8).view().position
    assert (
        0
        < abs(scrabble.win_chance(position, win_model=model) - scrabble.win_chance(position))
        < 0.2
    )


def test_a_saved_model_opens_as_editors_save_it(write):
    model, text = WinModel.from_file(FIXTURE), FIXTURE.read_text()
    assert len(model.weights) == text.count("\n") - 1
    for content in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace(",", ";").replace(".", ",").encode(),
    ):
        assert WinModel.from_file(write(content)) == model
    for content, cause in (
        ("S,8\n", "not a win model"),
        (text.replace("version 1", "version 2"), "has format 2"),
        (text[: text.rindex("\n", 0, -1)], "its first line says"),
        (text + "1,2\n", "damaged"),
    ):
        with pytest.raises(errors.FormatError, match=cause):
            WinModel.from_file(write(content))


@pytest.mark.parametrize("goal", ["spread", "win"])
def test_workers_give_the_same_answer(goal):
    position = game_after(6).view().position
    alone, shared = (
        simulate(position, goal=goal, iterations=900, seed=2, workers=n) for n in (1, 3)
    )
    assert alone == shared


def test_a_turn_of_ones_own_is_never_dropped():
    position = game_after(6).view().position
    estimates = simulate(position, candidates=3, iterations=600, seed=1, include=[PASS])
    (passed,) = (estimate for estimate in estimates if estimate.turn == PASS)
    assert (len(estimates), passed.dropped, passed.points) == (4, False, 0)
    assert passed.win_chance < estimates[0].win_chance


def test_several_exchanges_are_tried():
    position = Position(scrabble.Board(lexicon=Lexicon.default()), ["UUVVWWQ", ""])
    estimates = simulate(position, iterations=100, seed=1)
    assert sum(isinstance(estimate.turn, scrabble.Exchange) for estimate in estimates) > 1


def test_the_opponent_is_dealt_the_given_racks():
    position = Position(scrabble.Board(lexicon=Lexicon.default()), ["ADEGORT", ""])
    strong, weak = (
        simulate(position, candidates=1, plies=1, iterations=50, seed=1, opponent={tiles: 1})[0]
        for tiles in ("EINRS??", "UUVVWWQ")
    )
    assert weak.spread > strong.spread + 30
    with pytest.raises(errors.RackError, match="unseen tiles"):
        simulate(position, opponent={"GGG": 1})


def test_the_opponents_racks_count_by_their_weights_and_a_shown_rack_is_dealt():
    board, strong, weak = scrabble.Board(lexicon=Lexicon.default()), "EINRS??", "UUVVWWQ"

    def mean(shown="", opponent=None):
        position = Position(board, ["ADEGORT", shown])
        options = {"candidates": 1, "plies": 1, "iterations": 400, "seed": 1}
        return simulate(position, opponent=opponent, **options)[0].spread

    assert mean(shown=weak) == mean(opponent={weak: 1})
    mixed = 0.9 * mean(shown=strong) + 0.1 * mean(shown=weak)
    assert mean(opponent={strong: 9, weak: 1}) == pytest.approx(mixed, abs=5)


def test_a_late_simulation_for_the_win_plays_to_the_end_whatever_the_plies():
    short, long = (
        simulate(with_bag(5), goal="win", plies=plies, candidates=3, iterations=30, seed=1)
        for plies in (1, 4)
    )
    assert short == long


def test_elimination_keeps_the_best_candidate():
    position = Position(scrabble.Board(lexicon=Lexicon.default()), ["JUKEBOX", ""])
    options = {"candidates": 30, "seed": 1}
    chosen = simulate(position, iterations=3000, **options)
    assert sum(each.dropped for each in chosen) > 20
    # Included turns are never dropped, so this run measures them all alike.
    every = simulate(position, iterations=3000, include=[x.turn for x in chosen], **options)
    assert chosen[0].turn in [each.turn for each in every[:4]]
    assert {x.turn for x in chosen if not x.dropped} <= {x.turn for x in every[:15]}


def test_an_exchange_is_taken_to_keep_the_best_tiles():
    game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=1)
    game.play(scrabble.Exchange(game.view().rack[:6]))
    weights, unseen = scrabble.infer(game.view()), Counter(game.view().position.unseen)
    assert weights["S"] / unseen["S"] > 10 * weights.get("V", 0) / unseen["V"]


def test_inference_favours_the_true_leave():
    """A leave of one tile, whose chance before the turn is its share of the unseen tiles."""
    gains = []
    for seed in range(40):
        game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=seed)
        while game.view().bag_size > 14:
            before = game.view()
            game.play(turn := bot()(before))
            if isinstance(turn, scrabble.Move) and len(turn) == 6:
                moves = before.board.legal_moves(before.rack)
                kept = moves.leave([candidate.move for candidate in moves].index(turn))
                weights, unseen = scrabble.infer(game.view()), Counter(game.view().position.unseen)
                assert sum(weights.values()) == pytest.approx(1)
                gains.append(weights[kept] / (unseen[kept] / unseen.total()))
    assert len(gains) > 20
    assert min(gains) > 1
    assert fmean(gains) > 1.3


def test_the_expert_passes_when_that_wins():
    position = game_after(10).view().position
    stalled = Position(position.board, position.racks, scores=(400, 330), scoreless_turns=5)
    game = Game.from_position(stalled, seed=1)
    name = game.to_move
    game.play(bot("expert")(game.view()))
    assert game.is_over
    assert lead(game, name) > 0


def after_five_scoreless_turns(rack):
    empty = "/".join(["15"] * 15)
    return Position.from_cgp(f"{empty} {rack}/ 0/0 5", lexicon=Lexicon.default())


def test_an_exchange_that_ends_the_game_is_always_a_candidate():
    position = after_five_scoreless_turns("AEILNOX")
    best = simulate(position, goal="win", iterations=3000, seed=1)[0]
    assert (best.turn, best.win_chance) == (scrabble.Exchange("X"), pytest.approx(0.88, abs=0.03))
    view = Game.from_position(position, seed=1).view()
    assert bot("expert", seconds=None)(view) == scrabble.Exchange("X")


def test_a_chance_rests_on_enough_deals_even_if_the_leader_is_clear():
    found = simulate(after_five_scoreless_turns("AEILNOV"), goal="win", iterations=20_000, seed=1)
    assert min(each.iterations for each in found) >= 200
    assert found[0].iterations >= 2000
    [passing] = [each for each in found if each.turn == PASS]
    assert passing.win_chance == pytest.approx(0.72, abs=0.05)


def test_inference_lists_the_racks_if_they_are_few():
    racks = dict(_hidden_racks(tuple("ABCDEFGHI"), 6, 3000, Random(1)))
    assert (len(racks), set(racks.values())) == (84, {1})
