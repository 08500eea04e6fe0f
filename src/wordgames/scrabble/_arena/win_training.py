"""Fit a model of the chance to win, by logistic regression on games between two equity bots.

Every turn is a sample. The model has a row of weights for each *stage* of a game: first for an
empty bag, by the number of tiles that the turn keeps, and then by the number of tiles in the bag
less those that the turn plays. docs/formats.md lists the stages and the features.
"""

from collections.abc import Callable

from wordgames._core.arena.logs import win_model_samples
from wordgames._core.play.win_model import FEATURES, CoreWinModel
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames._support.extras import imported
from wordgames.lexicon import Lexicon
from wordgames.scrabble._analysis.win_model import BAG_JUST_EMPTIED_STAGE, WinModel
from wordgames.scrabble._arena.bots import bot
from wordgames.scrabble._arena.pairing import check_match_options, checked_pairing
from wordgames.scrabble._board.arrays import Array, array_over
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.rules import Rules

# The number of games is limited because each game's samples take about 1 kB until the fit is done.
TRAINING_LIMIT = 1_000_000

# A sample is a row of the features, then its stage, and then its player's lead at the game's end.
_STAGE_COLUMN, _FINAL_LEAD_COLUMN = FEATURES, FEATURES + 1

# The four constants below are guesses.
_NEWTON_STEPS = 12
# A ridge penalty of this strength pulls the weights towards the prior ones, which use only the
# lead. It decides the weights of the stages that few games reach.
_RIDGE = 0.02
_PRIOR_WEIGHTS = (0, 2, 0, 0, 0, 0, 0)
# Early stages differ little, so each is fitted on the samples of its neighbours too. It gets one
# more neighbour on each side for every so many tiles that the bag holds beyond a full rack.
_TILES_PER_NEIGHBOUR = 8


def train_win_model(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    *,
    games: int = 100_000,
    seed: int | None = None,
    workers: int = 1,
    leaves: Leaves | None = None,
    on_progress: Callable[[int], object] | None = None,
    should_stop: Callable[[], bool] | None = None,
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
        should_stop: Asked after each batch of games. If it returns true, the result is what has
            been learnt so far.

    Returns:
        A model for these rules, which `bot` and the analysis calls take as ``win_model``.

    Raises:
        ArgumentError: A number is out of range, the rules have too few tiles for two players, or
            *leaves* is for other tiles.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list or a rack's moves are past a limit, or the system cannot start
            that many threads.
        ImportError: numpy is not installed.
    """
    games = checks.integer("games", games, 1, TRAINING_LIMIT)
    check_match_options(rules, games, workers)
    checks.callback("on_progress", on_progress)
    checks.callback("should_stop", should_stop)
    numpy = imported("numpy", "numpy")
    pairing = checked_pairing(rules, lexicon, [bot(leaves=leaves)] * 2, seed, keeps_logs=True)
    rulebook, sample_batches, played = pairing.empty_grid().rulebook, [], 0
    # The core needs a model to compute the features, but reads only its leave values.
    unfitted = CoreWinModel([0.0] * FEATURES, leave_table(leaves, rules))
    for batch in pairing.play_batches(games, workers):
        memory = win_model_samples(rulebook, unfitted, [game for _, game in batch])
        sample_batches.append(array_over(memory, "float64", FEATURES + 2).astype("float32"))
        played += len(batch)
        if on_progress:
            on_progress(played)
        if should_stop and should_stop():
            break

    # Once the samples are sorted, those of stage s are samples[starts[s] : starts[s + 1]].
    samples = numpy.concatenate(sample_batches)
    samples = samples[samples[:, _STAGE_COLUMN].argsort(kind="stable")]
    last_stage = max(BAG_JUST_EMPTIED_STAGE, int(samples[:, _STAGE_COLUMN].max(initial=0)))
    starts = numpy.searchsorted(samples[:, _STAGE_COLUMN], range(last_stage + 2))
    rows = []
    for stage in range(last_stage + 1):
        tiles_in_bag = stage - BAG_JUST_EMPTIED_STAGE  # These remain after the player has drawn.
        neighbours = max(0, tiles_in_bag - rules.rack_size) // _TILES_PER_NEIGHBOUR
        lowest, highest = stage - neighbours, min(stage + neighbours, last_stage)
        pooled = samples[starts[lowest] : starts[highest + 1]].astype("float64")
        rows.append(tuple(round(float(weight), 3) for weight in _logistic_regression(pooled)))
    return WinModel(tuple(rows))


def _logistic_regression(samples: Array) -> Array:
    """Return the weights that best predict the samples' outcomes, found by Newton's method."""
    numpy = imported("numpy", "numpy")
    features = samples[:, :FEATURES]
    # An outcome is 1 for a win, 0.5 for equal scores and 0 for a loss.
    outcomes = (numpy.sign(samples[:, _FINAL_LEAD_COLUMN]) + 1) / 2
    weights: Array = numpy.zeros(FEATURES)
    for _ in range(_NEWTON_STEPS):
        # This is the logistic function, written with tanh so that it cannot overflow.
        chances = (1 + numpy.tanh(features @ weights / 2)) / 2
        gradient = features.T @ (outcomes - chances) + _RIDGE * (_PRIOR_WEIGHTS - weights)
        hessian = (features.T * (chances * (1 - chances))) @ features
        weights += numpy.linalg.solve(hessian + _RIDGE * numpy.eye(FEATURES), gradient)
    return weights
