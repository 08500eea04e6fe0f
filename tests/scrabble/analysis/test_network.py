"""The win model's network and its inputs answer to plain arithmetic and to real racks."""

import math
import pickle
from collections import Counter
from pathlib import Path
from random import Random
from statistics import correlation, fmean

import numpy as np
import pytest

from tests.scrabble.analysis.test_analysis import game_after
from wordgames import Lexicon, errors, scrabble
from wordgames._core.scrabble import LAYERS, SAMPLES_PER_TURN, Figure
from wordgames.scrabble import STANDARD, TWELVE, Board, Position, WinModel
from wordgames.scrabble._arena import win_training
from wordgames.scrabble._arena.network_fitting import NetworkFitter

FIXTURES = Path(__file__).parents[2] / "fixtures"
INPUTS = LAYERS[0][0]
# With these weights, the regression always gives log odds of 0.
NO_REGRESSION = ((0.0,) * 7,) * 111
# These are the places of some inputs. network_inputs.pxi lists them all.
CHANCE_OF_A_WORD, OUR_HOOK_LANES, FIRST_COUNT = 36, 40, 46


def model_of(layers, calibration=(1, 0, 0, 0)):
    rows = [tuple(row) for layer in layers for row in layer.tolist()]
    return WinModel(NO_REGRESSION, (*rows, calibration))


def logit_after(position, turn, model):
    analysis = scrabble.analyze(position, seconds=0, top=1, include=[turn], win_model=model)
    turn = scrabble.Game.from_position(position, seed=0).play(turn)[0].move or turn
    [chance] = [each.win_chance for each in analysis.alternatives if each.turn == turn]
    return math.log(chance / (1 - chance))


def input_after(position, turn, index):
    """Read one input, with a network that passes it on as the log odds."""
    layers = [np.zeros((units, 1 + inputs)) for inputs, units in LAYERS]
    layers[0][0, [0, 1 + index]] = 1  # The bias keeps a negative input from being cut off.
    layers[1][0, 1] = 1
    layers[2][1, :2] = -10, 10
    return logit_after(position, turn, model_of(layers))


@pytest.mark.slow
def test_the_network_matches_numpy():
    position, rng = game_after(7).view().position, np.random.default_rng(1)
    turn = scrabble.evaluate(position)[0].turn
    values = np.array([input_after(position, turn, index) for index in range(INPUTS)])
    assert np.abs(values).max() <= 1.001
    assert np.count_nonzero(values.round(3)) > INPUTS / 2
    layers = [rng.normal(0, 0.25, (units, 1 + inputs)) for inputs, units in LAYERS]
    for layer in layers:
        outputs = layer[:, 0] + layer[:, 1:] @ values
        values = np.maximum(outputs, 0)
    # A point is worth at least 0.002 in log odds, and the first output is in tens of points.
    expected = 0.002 * 10 * outputs[0] + 0.1 * outputs[1]
    assert logit_after(position, turn, model_of(layers)) == pytest.approx(expected, abs=0.002)
    fullness = position.bag_size / (position.bag_size + 30)
    calibrated = (2 + 3 * fullness) * expected + 0.5 - fullness
    model = model_of(layers, (2, 3, 0.5, -1))
    assert logit_after(position, turn, model) == pytest.approx(calibrated, abs=0.01)


def test_the_forecast_is_near_the_plays_of_real_racks():
    rng, forecasts, truths = Random(1), [], []
    for turns in range(1, 18, 2):
        position = game_after(turns, seed=turns).view().position
        # The first three classes hold the short plays, and the first step of each has them all.
        levels = [input_after(position, "pass", FIRST_COUNT + 10 * each) for each in range(3)]
        forecasts.append(sum((level / (1 - level)) ** 2 for level in levels))
        racks = (rng.sample(position.unseen, 7) for _ in range(100))
        truths.append(fmean(len(position.board.legal_moves(rack)) for rack in racks))
    # The forecast lets a tile be used twice in a word, so it is somewhat high.
    assert np.divide(forecasts, truths) == pytest.approx(2.3, abs=1.6)
    assert correlation(forecasts, truths) > 0.7


@pytest.mark.parametrize("rack", ["AEINRTV", "AEINR?V", "CDUUWXV"])
def test_the_chance_that_the_next_rack_is_a_word(rack):
    words = Lexicon.default()
    position = Position(Board(lexicon=words), [rack, ""])
    unseen, leave = Counter(position.unseen), rack[:-1].lower()
    outs = sum(n for x, n in unseen.items() if x != "?" and words.anagrams(leave + x.lower()))
    chance = input_after(position, scrabble.Exchange("V"), CHANCE_OF_A_WORD)
    assert chance == pytest.approx(outs / unseen.total(), abs=0.001)


def test_a_hook_counts_if_the_leave_fits_it():
    board = Board(lexicon=Lexicon.default(), moves=["8H QUIRK"])
    with_s, without = (Position(board, [rack, ""]) for rack in ("SVVWWCC", "BVVWWCC"))
    assert input_after(with_s, "pass", OUR_HOOK_LANES) > 0.1
    assert input_after(without, "pass", OUR_HOOK_LANES) < 0.02


def test_the_network_foresees_what_a_turn_offers_the_opponent():
    blind, corrections, replies = WinModel(WinModel.default().weights), [], []
    for seed in range(6):
        position = game_after(4 + seed, seed=seed).view().position
        equities = {each.turn: each.equity for each in scrabble.evaluate(position, candidates=8)}
        options = {"candidates": equities, "include": equities, "iterations": 1200, "seed": 1}
        found = scrabble.simulate(position, plies=1, **options)
        reply = np.array([equities[each.turn] - each.spread for each in found])
        correction = np.array(
            [
                logit_after(position, x.turn, None) - logit_after(position, x.turn, blind)
                for x in found
            ]
        )
        corrections += list(correction - correction.mean())
        replies += list(reply - reply.mean())
    assert correlation(corrections, replies) < -0.5


def test_a_saved_network_opens_as_editors_save_it(write, tmp_path):
    path = FIXTURES / "wins-2.csv"
    model, text = WinModel.from_file(path), path.read_text()
    assert (len(model.weights), len(model.network)) == (111, 131)
    model.save(tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == text.encode()
    assert pickle.loads(pickle.dumps(model)) == model != WinModel(model.weights)
    # A spreadsheet fills every row with empty cells, up to the length of the longest.
    padded = "".join(f"{x}{',' * (INPUTS - x.count(','))}\r\n" for x in text.splitlines())
    for content in padded.encode("utf-8-sig"), padded.replace(",", ";").replace(".", ",").encode():
        assert WinModel.from_file(write(content)) == model
    for content, cause in (
        (text.replace("version 2", "version 3"), "has format 3"),
        (text.replace("version 2", "version 1"), "damaged"),
        (text[: text.rindex(",")], "2 rows of 33 numbers"),
        (text[: text.rindex(",")] + ",1e30", "damaged"),
    ):
        with pytest.raises(errors.FormatError, match=cause):
            WinModel.from_file(write(content))


@pytest.mark.parametrize("rules", [STANDARD, TWELVE], ids=["standard", "twelve"])
def test_a_built_in_model_has_a_small_network(rules, tmp_path):
    WinModel.default(rules).save(tmp_path / "model.csv")
    assert WinModel.default(rules).network is not None
    assert (tmp_path / "model.csv").stat().st_size < 200_000


@pytest.mark.slow
@pytest.mark.parametrize("start", ["_GAMES_FOR_A_NEW_NETWORK", "_MIN_GAMES_TO_CALIBRATE"])
def test_a_network_is_trained_alike_on_any_number_of_workers(monkeypatch, start):
    monkeypatch.setattr(win_training, "_MIN_NETWORK_GAMES", 1)
    monkeypatch.setattr(win_training, start, 1)
    words, counts = Lexicon.default(vocabulary="basic"), []
    alone = scrabble.train_win_model(STANDARD, words, games=40, seed=1, on_progress=counts.append)
    assert alone == scrabble.train_win_model(STANDARD, words, games=40, seed=1, workers=2)
    assert counts == sorted(set(counts))
    assert counts[-1] == 40
    position = game_after(8).view().position
    blind = scrabble.win_chance(position, win_model=WinModel(alone.weights))
    assert 0 < abs(scrabble.win_chance(position, win_model=alone) - blind) < 0.3


def test_fine_tuning_starts_from_the_network_that_it_is_given():
    network = WinModel.default().network
    fitter = NetworkFitter(1, start=network)
    shape = 4, SAMPLES_PER_TURN, len(network[0]) - 1 + Figure.FIGURES
    samples = np.random.default_rng(1).random(shape, "float32")
    fitter.learn(bytearray(samples), progress=1)  # At the end of training, the steps have no size.
    for row, original in zip(fitter.network(), network[:-1], strict=True):
        assert row == pytest.approx(original, abs=0.001)


def test_training_that_is_stopped_early_gives_the_regression():
    counts = []
    model = scrabble.train_win_model(
        STANDARD, Lexicon.default(), seed=1, on_progress=counts.append, should_stop=lambda: True
    )
    assert (len(counts), model.network) == (1, None)
    assert all(row[1] >= 0 for row in model.weights)
