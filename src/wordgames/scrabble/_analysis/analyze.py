"""Analyse a position. This is the one place that chooses a method by the size of the bag."""

import time
from collections.abc import Iterable
from dataclasses import replace

from wordgames._core.scrabble import MAX_VARIATIONS
from wordgames._support import checks
from wordgames._support.players import checked_seed
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.alternatives import Analysis
from wordgames.scrabble._analysis.budget import SEARCH_WORKER_LIMIT
from wordgames.scrabble._analysis.methods import (
    AnalysisSettings,
    Ranking,
    rank_by_endgame,
    rank_by_equity,
    rank_by_preendgame,
    rank_by_simulation,
)
from wordgames.scrabble._analysis.preendgame.solve import BAG_LIMIT, QUICK_BAG_LIMIT
from wordgames.scrabble._analysis.turns import (
    Options,
    legal_options,
    listed_turns,
    prepare_to_search,
)
from wordgames.scrabble._analysis.untrained import marked
from wordgames.scrabble._analysis.win_model import WinModel, core_win_model
from wordgames.scrabble._board.position import Position, board_of, check_in_play, shows_whole_rack
from wordgames.scrabble._game.turns import Turn
from wordgames.scrabble._leave_values import Leaves, leave_table

# The pre-endgame solver takes on a bag of more than QUICK_BAG_LIMIT tiles only if it has this many
# seconds of all its threads together. With less, simulation judges such a bag better.
_SECONDS_FOR_A_FULLER_BAG = 10
# A bot needs no proof. If its threads together have fewer seconds than this, it simulates a
# pre-endgame, because that chooses better than the solver does.
_SECONDS_FOR_A_BOT_TO_SOLVE = 0.9


def analyze(
    position: Position,
    *,
    seconds: float | None = 1,
    top: int = 5,
    include: Iterable[Turn] = (),
    workers: int = 1,
    seed: int | None = None,
    leaves: Leaves | None = None,
    win_model: WinModel | None = None,
) -> Analysis:
    """Find the turns that are most likely to win, by the method that suits the position.

    With the bag empty it solves the endgame. With one or two tiles in the bag it solves the
    pre-endgame, and with up to six if *seconds* times *workers* is 10 or more. Otherwise it
    simulates. With ``seconds=0``, or more than two players, it ranks the turns by equity.

    Args:
        position: A position that shows the whole rack of the player to move.
        seconds: How long to think. With None it does a small, fixed amount of work, and a seed
            then gives the same result on every machine.
        top: How many of the best turns to return, from 1 to 100. The search for the best turn is
            the same for any number.
        include: More turns to judge and return, however bad they are.
        workers: How many threads to use.
        seed: Makes the deals of a simulation repeat.
        leaves: Leave values in place of the built-in ones.
        win_model: A model in place of the built-in one.

    Returns:
        The method that was used, and the turns, best first.

    Raises:
        ArgumentError: An option is out of range, the board has no lexicon, or *leaves* are for
            other tiles.
        PositionError: The mover's rack is not whole, or the game is over.
        NotationError: A turn in *include* cannot be read.
        IllegalMoveError: A turn in *include* is not legal.
        LimitError: There are too many moves or included turns, or the threads cannot be started.
    """
    settings = AnalysisSettings(
        top=checks.integer("top", top, 1, MAX_VARIATIONS),
        seconds=None if seconds is None else checks.duration("seconds", seconds),
        workers=checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT),
        seed=checked_seed(seed),
        leaves=leaves,
        win_model=win_model,
    )
    prepare_to_search(position)
    return analyze_with(settings, position, include)


def analyze_with(
    settings: AnalysisSettings, position: Position, include: Iterable[Turn] = ()
) -> Analysis:
    """Do the work of `analyze`, with settings that have been checked."""
    if not shows_whole_rack(position):
        raise PositionError("the position must show the whole rack of the player to move")
    check_in_play(position)
    # Loading the built-in values does not count as thinking, but reading the included turns does.
    board = board_of(position)
    core_win_model(settings.win_model, board.rules, leave_table(settings.leaves, board))
    began = time.perf_counter()
    given = legal_options(listed_turns("include", include), position, settings.leaves)
    settings = replace(settings, seconds_spent=time.perf_counter() - began)
    if settings.seconds == 0 or len(position.scores) > 2:
        ranking = rank_by_equity(settings, position, given)
    else:
        ranking = look_ahead(settings, position, given)
    judged = marked(ranking.tolerances, board.rules, settings.leaves, settings.win_model)
    return Analysis(ranking.method, tuple(judged))


def look_ahead(settings: AnalysisSettings, position: Position, given: Options) -> Ranking:
    """Rank the turns of a position of two players, by the method that suits its bag."""
    if not position.bag_size:
        return rank_by_endgame(settings, position, given)
    seconds = (settings.seconds or 0) * settings.workers
    if settings.wants_only_best and seconds < _SECONDS_FOR_A_BOT_TO_SOLVE:
        return rank_by_simulation(settings, position, given)
    bag_limit = BAG_LIMIT if seconds >= _SECONDS_FOR_A_FULLER_BAG else QUICK_BAG_LIMIT
    if position.bag_size <= bag_limit:
        return rank_by_preendgame(settings, position, given)
    return rank_by_simulation(settings, position, given)
