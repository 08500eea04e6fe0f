"""Fit a model of the chance to win: first its logistic regression, and then its network.

The network is trained in rounds of self-play, each with the model as it is so far. `turn_sampling`
in the core collects a round's samples, and `network_fitting` learns from them. Last, the network's
chances are calibrated on the results of games between equity bots.

The regression is fitted on games between two equity bots. Every turn is a sample. There is a row
of weights for each *stage* of a game: first for an empty bag, by the number of tiles that the turn
keeps, and then by the number of tiles in the bag less those that the turn plays. The stages and
the features are listed in _analysis/win_model.py.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wordgames._core.scrabble import (
    CALIBRATION_WEIGHTS,
    FEATURES,
    CoreWinModel,
    LeaveTable,
    TurnSampler,
    win_model_samples,
)
from wordgames._core.support.random_numbers import derived_seed
from wordgames._support import checks
from wordgames._support.batches import batches, run_batches
from wordgames._support.checks import StrPath
from wordgames._support.extras import imported
from wordgames.lexicon import Lexicon
from wordgames.scrabble._analysis.win_model import (
    BAG_JUST_EMPTIED_STAGE,
    WinModel,
    core_win_model,
    general_network,
)
from wordgames.scrabble._arena.bots import bot
from wordgames.scrabble._arena.network_fitting import NetworkFitter
from wordgames.scrabble._arena.pairing import Pairing, check_match_options, checked_pairing
from wordgames.scrabble._board.arrays import Array, array_over
from wordgames.scrabble._board.bridge import moves_limited
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.rules import Rules

# The number of games is limited because each game's samples take about 1 kB until the fit is done.
TRAINING_LIMIT = 1_000_000

# With this many games, the network starts from random weights. With fewer, a built-in network is
# fine-tuned, since most of what it knows holds for any tiles and board.
_GAMES_FOR_A_NEW_NETWORK = 200_000
# These shares of the games train the network. Each takes far longer than a regression's game.
_NEW_NETWORK_SHARE, _FINE_TUNING_SHARE = 1 / 4, 1 / 16
# On fewer games than this, a network would mostly learn noise, so it is left as it is.
_MIN_NETWORK_GAMES = 2000
# The network is trained in at least _MIN_ROUNDS rounds, of at most _MAX_ROUND_GAMES games.
_MIN_ROUNDS, _MAX_ROUND_GAMES = 20, 1000
_SAMPLED_GAMES_PER_BATCH = 5
_CALIBRATION_GAMES_PER_BATCH = 50
# The calibration replays this share of the games, or only so many after a stop.
_CALIBRATION_SHARE = 1 / 4
_HURRIED_CALIBRATION_GAMES = 2000
# Fewer games than this cannot calibrate a network, so the model gets none.
_MIN_GAMES_TO_CALIBRATE = 4000
_NO_CALIBRATION = (1.0, 0.0, 0.0, 0.0)

# A sample is a row of the features, then its stage, and then its player's lead at the game's end.
_STAGE_COLUMN, _FINAL_LEAD_COLUMN = FEATURES, FEATURES + 1
# This feature is the lead after the turn.
_LEAD_COLUMN = 1

# The constants below are guesses.
_NEWTON_STEPS = 12
# A ridge penalty of this strength pulls the weights towards the prior ones, which use only the
# lead. It decides the weights of the stages that few games reach.
_RIDGE = 0.02
# A penalty of this strength leaves a weight no freedom.
_FIXING_RIDGE = 1e12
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

    Most of the games fit the regression. With fewer than 4,000, the model has no network. With
    more, it has a built-in one, and from 32,000 on a sixteenth of the games fine-tune that, which
    takes most of the time. From 200,000 on, a quarter of the games train a new network instead.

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
    games, workers = check_match_options(rules, games, workers)
    checks.callback("on_progress", on_progress)
    checks.callback("should_stop", should_stop)
    imported("numpy", "numpy")
    pairing = checked_pairing(rules, lexicon, [bot(leaves=leaves)] * 2, seed, keeps_logs=True)
    leave_values = leave_table(leaves, pairing.empty_board())
    training = _Training(pairing, leave_values, workers, on_progress, should_stop)
    is_new = games >= _GAMES_FOR_A_NEW_NETWORK
    network_games = int(games * (_NEW_NETWORK_SHARE if is_new else _FINE_TUNING_SHARE))
    if network_games < _MIN_NETWORK_GAMES:
        network_games = 0
    model = training.fit_regression(games - network_games)
    if not is_new and training.played >= _MIN_GAMES_TO_CALIBRATE:
        model = WinModel(model.weights, (*general_network(rules)[:-1], _NO_CALIBRATION))
    model = training.train_network(model, network_games)
    if model.network is None:
        return model
    return training.calibrate(model, math.ceil(games * _CALIBRATION_SHARE))


@dataclass
class _Training:
    """One call of `train_win_model`: its checked arguments, and how far it has come."""

    pairing: Pairing
    leave_values: LeaveTable
    workers: int
    on_progress: Callable[[int], object] | None
    should_stop: Callable[[], bool] | None
    played: int = 0
    is_stopped: bool = False

    def fit_regression(self, games: int) -> WinModel:
        """Play games between equity bots, and return a model that has no network."""
        rulebook, sample_batches = self.pairing.empty_grid().rulebook, []
        # The core needs a model to compute the features, but reads only its leave values.
        unfitted = CoreWinModel([0.0] * FEATURES, self.leave_values)
        for batch in self.pairing.play_batches(games, self.workers):
            memory = win_model_samples(rulebook, unfitted, [game for _, game in batch])
            sample_batches.append(array_over(memory, "float64", FEATURES + 2).astype("float32"))
            self._count(len(batch))
            if self.is_stopped:
                break
        samples = imported("numpy", "numpy").concatenate(sample_batches)
        return WinModel(_fitted_stages(samples, self.pairing.rules))

    def train_network(self, model: WinModel, games: int) -> WinModel:
        """Return the model with its network, or a new one, trained on this many more games."""
        fitter = NetworkFitter(derived_seed(self.pairing.seed, 0), start=model.network)
        first = self.played
        round_games = max(1, min(games // _MIN_ROUNDS, _MAX_ROUND_GAMES))
        for start in range(0, games, round_games):
            core_model = core_win_model(model, self.pairing.rules, self.leave_values)
            numbers = range(first + start, first + min(start + round_games, games))
            samples = self._sample_round(core_model, numbers)
            if self.is_stopped:
                break
            fitter.learn(samples, progress=start / games)
            model = WinModel(model.weights, (*fitter.network(), _NO_CALIBRATION))
        return model

    def calibrate(self, model: WinModel, games: int) -> WinModel:
        """Return the model with its calibration fitted, on the first of the regression's games."""
        assert model.network is not None
        core_model = core_win_model(model, self.pairing.rules, self.leave_values)
        sample = partial(self._sample_games, core_model, TurnSampler.calibration_samples)
        memory, replayed = bytearray(), 0
        for batch in run_batches(
            sample, batches(games, _CALIBRATION_GAMES_PER_BATCH), self.workers
        ):
            memory += b"".join(batch)
            replayed += len(batch)
            self.is_stopped |= bool(self.should_stop and self.should_stop())
            if self.is_stopped and replayed >= _HURRIED_CALIBRATION_GAMES:
                break
        samples = array_over(memory, "float64", CALIBRATION_WEIGHTS + 1)
        weights = _logistic_regression(samples[:, :-1], samples[:, -1], _NO_CALIBRATION)
        return WinModel(model.weights, (*model.network[:-1], _rounded(weights)))

    def _sample_round(self, model: CoreWinModel, numbers: range) -> bytearray:
        """Return the samples of the games with these numbers, or of fewer if told to stop."""
        samples = bytearray()
        if self.is_stopped:
            return samples
        work = (numbers[x.start : x.stop] for x in batches(len(numbers), _SAMPLED_GAMES_PER_BATCH))
        sample = partial(self._sample_games, model, TurnSampler.network_samples)
        for games in run_batches(sample, work, self.workers):
            samples += b"".join(games)
            self._count(len(games))
            if self.is_stopped:
                break
        return samples

    def _sample_games(
        self, model: CoreWinModel, play: Callable[[TurnSampler, int], bytearray], numbers: range
    ) -> list[bytearray]:
        """Return what *play*, a method of the sampler, gives for each of these games."""
        sampler = TurnSampler(
            self.pairing.empty_grid(),
            has_random_home=self.pairing.rules.home is None,
            leaves=self.leave_values,
            model=model,
        )
        with moves_limited():
            return [play(sampler, derived_seed(self.pairing.seed, number)) for number in numbers]

    def _count(self, games: int) -> None:
        """Report that more games have been played, and ask whether to stop."""
        self.played += games
        if self.on_progress:
            self.on_progress(self.played)
        self.is_stopped = bool(self.should_stop and self.should_stop())


def _fitted_stages(samples: Array, rules: Rules) -> tuple[tuple[float, ...], ...]:
    """Return the regression's row of weights for each stage."""
    numpy = imported("numpy", "numpy")
    # Once the samples are sorted, those of stage s are samples[starts[s] : starts[s + 1]].
    samples = samples[samples[:, _STAGE_COLUMN].argsort(kind="stable")]
    last_stage = max(BAG_JUST_EMPTIED_STAGE, int(samples[:, _STAGE_COLUMN].max(initial=0)))
    starts = numpy.searchsorted(samples[:, _STAGE_COLUMN], range(last_stage + 2))
    rows = []
    for stage in range(last_stage + 1):
        tiles_in_bag = stage - BAG_JUST_EMPTIED_STAGE  # These remain after the player has drawn.
        neighbours = max(0, tiles_in_bag - rules.rack_size) // _TILES_PER_NEIGHBOUR
        lowest, highest = stage - neighbours, min(stage + neighbours, last_stage)
        pooled = samples[starts[lowest] : starts[highest + 1]].astype("float64")
        features, leads = pooled[:, :FEATURES], pooled[:, _FINAL_LEAD_COLUMN]
        weights = _logistic_regression(features, leads, _PRIOR_WEIGHTS)
        # A negative weight on the lead would make a huge lead look like a loss.
        if weights[_LEAD_COLUMN] < 0:
            weights = _logistic_regression(features, leads, _PRIOR_WEIGHTS, fixed=_LEAD_COLUMN)
        rows.append(_rounded(weights))
    return tuple(rows)


def _rounded(weights: Array) -> tuple[float, ...]:
    return tuple(round(float(weight), 3) for weight in weights)


def _logistic_regression(
    features: Array, final_leads: Array, prior: tuple[float, ...], fixed: int | None = None
) -> Array:
    """Return the weights that best predict who wins, found by Newton's method.

    The weight with the index *fixed* is held at its *prior* value.
    """
    numpy = imported("numpy", "numpy")
    # An outcome is 1 for a win, 0.5 for equal scores and 0 for a loss.
    outcomes = (numpy.sign(final_leads) + 1) / 2
    weights: Array = numpy.zeros(len(prior))
    ridge = numpy.full(len(prior), _RIDGE)
    if fixed is not None:
        ridge[fixed] = _FIXING_RIDGE
    for _ in range(_NEWTON_STEPS):
        # This is the logistic function, written with tanh so that it cannot overflow.
        chances = (1 + numpy.tanh(features @ weights / 2)) / 2
        gradient = features.T @ (outcomes - chances) + ridge * (prior - weights)
        hessian = (features.T * (chances * (1 - chances))) @ features
        weights += numpy.linalg.solve(hessian + numpy.diag(ridge), gradient)
    return weights
