"""Fit a model of the chance to win, on games of equity against equity."""

from collections.abc import Callable
from typing import Any

from wordgames._core.arena.logs import win_model_samples
from wordgames._core.play.win_model import FEATURES, CoreWinModel
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames._support.extras import imported
from wordgames.lexicon import Lexicon
from wordgames.scrabble._analysis.win_model import FIRST_STAGE, WinModel
from wordgames.scrabble._arena.bots import bot
from wordgames.scrabble._arena.pairing import check_match_options
from wordgames.scrabble._arena.selfplay import pairing_of, played_batches
from wordgames.scrabble._board.arrays import Array, array_over
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.rules import Rules

TRAINING_LIMIT = 1_000_000  # games; each holds about 1 kB until the fit

_NEWTON_STEPS = 12
_RIDGE = 0.02  # towards a plain function of the lead, for stages that few games reach
_PRIOR = (0, 2, 0, 0, 0, 0, 0)
_POOLED = 8  # a stage is fitted with its neighbours, one more on each side for this many tiles


def train_win_model(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    *,
    games: int = 100_000,
    seed: int | None = None,
    workers: int = 1,
    leaves: Leaves | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> WinModel:
    """Fit a `WinModel` for any rules and words. It needs numpy.

    Args:
        rules: The rules.
        lexicon: The words.
        games: How many to play.
        seed: Makes the games repeat, for any number of workers.
        workers: How many threads to use.
        leaves: The leave values that it will be used with, if not the built-in ones.
        on_progress: Called now and then with the number of games so far.
    """
    check_match_options(rules, checks.integer("games", games, 1, TRAINING_LIMIT), workers, None)
    checks.callback("on_progress", on_progress)
    numpy = imported("numpy", "numpy")
    pairing = pairing_of(rules, lexicon, [bot(leaves=leaves)] * 2, seed, wants_logs=True)
    rulebook, parts = pairing.empty_grid().rulebook, []
    unfitted = CoreWinModel([0.0] * FEATURES, leave_table(leaves, rules))
    for batch in played_batches(pairing, games, workers):
        memory = win_model_samples(rulebook, unfitted, [game for _, game in batch])
        parts.append(array_over(memory, "float64", FEATURES + 2).astype("float32"))
        if on_progress:
            on_progress(batch[-1][0] + 1)
    lessons = numpy.concatenate(parts)
    lessons = lessons[lessons[:, FEATURES].argsort(kind="stable")]
    last = max(FIRST_STAGE, int(lessons[:, FEATURES].max(initial=0)))
    starts = numpy.searchsorted(lessons[:, FEATURES], range(last + 2))
    weights = []
    for row in range(last + 1):
        reach = max(0, row - FIRST_STAGE - rules.rack_size) // _POOLED
        pooled = lessons[starts[row - reach] : starts[min(row + reach, last) + 1]]
        weights.append(tuple(round(float(x), 3) for x in _fitted(numpy, pooled.astype("float64"))))
    return WinModel(tuple(weights))


def _fitted(numpy: Any, lessons: Array) -> Array:
    """Logistic regression, by Newton's method."""
    features, outcomes = lessons[:, :FEATURES], (numpy.sign(lessons[:, -1]) + 1) / 2
    weights: Array = numpy.zeros(FEATURES)
    for _ in range(_NEWTON_STEPS):
        chances = (1 + numpy.tanh(features @ weights / 2)) / 2
        slope = features.T @ (outcomes - chances) + _RIDGE * (_PRIOR - weights)
        curvature = (features.T * (chances * (1 - chances))) @ features
        weights += numpy.linalg.solve(curvature + _RIDGE * numpy.eye(FEATURES), slope)
    return weights
