"""Monte Carlo simulation: judge the turns of a position by playing them out.

A deal gives the unseen tiles to the opponent and the bag at random. A rollout plays a candidate on
one deal, and then lets both players take their turns of most equity.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, get_args

from wordgames._core.analysis.simulation import Simulation, mean_and_error
from wordgames._core.analysis.worlds import CandidateTurn
from wordgames._core.play.player import Player
from wordgames._support import checks
from wordgames._support.batches import threads
from wordgames._support.players import checked_seed
from wordgames.errors import ArgumentError, ArgumentTypeError, RackError
from wordgames.scrabble._analysis.budget import (
    SEARCH_WORKER_LIMIT,
    UNLIMITED,
    Budget,
    usable_threads,
)
from wordgames.scrabble._analysis.simulation.candidates import (
    by_utility,
    ending_turns,
    most_equity,
    with_included,
)
from wordgames.scrabble._analysis.simulation.elimination import (
    MIN_DEALS,
    CandidateStats,
    run_successive_elimination,
    take_short_look,
    top_up,
)
from wordgames.scrabble._analysis.simulation.rollouts import Rollouts, WinFunction
from wordgames.scrabble._analysis.turns import (
    CANDIDATE_LIMIT,
    MOST_COMPARED_TURNS,
    Options,
    legal_options,
    listed_turns,
    prepare_to_search,
)
from wordgames.scrabble._analysis.win_model import WinModel, checked_win_model, core_win_model
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.position import (
    Position,
    of_two_players,
    racks_of,
    rules_of,
    viewpoint_of,
)
from wordgames.scrabble._game.turns import Turn
from wordgames.scrabble._leaves import Leaves, leave_table
from wordgames.scrabble._pieces.move import Exchange, Move
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.tiles import codec_of

Goal = Literal["spread", "win"]
GOALS: tuple[Goal, ...] = get_args(Goal)

PLY_LIMIT = 100
OPPONENT_RACKS_LIMIT = 100_000

_DEFAULT_ITERATIONS = 5000
# Once the bag holds at most this many racks, a rollout for the win runs to the end of the game.
_RACKS_TO_THE_END = 2
# A win chance this near to 0 or 1 tells less about a turn than its spread. The value is a guess.
_DECIDED_MARGIN = 0.005
# The weights of racks are below this, so that their sum cannot overflow.
_WEIGHT_LIMIT = 1e100
# Each second of one thread is enough to choose among about this many turns. It is a guess.
_CONTENDERS_PER_SECOND = 200
# No chance has a larger standard error than this.
_LARGEST_WIN_ERROR = 0.5


@dataclass(frozen=True)
class Estimate:
    """A turn, judged by simulation.

    Attributes:
        turn: A move, an exchange or `PASS`.
        points: What it scores.
        mean: The mover's mean gain in spread over a rollout, plus the value of their last leave,
            less that of the opponent's.
        error: The standard error of the mean.
        iterations: How many times it was played out. If time ran out first it is 0, and the
            figures are the turn's equity and the win model's chance.
        dropped: Whether it was given up early, as too far behind or for lack of time.
        win_chance: The mover's chance to win after it, with a tie as half.
        win_error: The standard error of that.
    """

    turn: Move | Exchange | str
    points: int
    mean: float
    error: float
    iterations: int
    dropped: bool
    win_chance: float = 0.5
    win_error: float = 0.0


def simulate(
    position: Position,
    *,
    candidates: int | Iterable[Turn] = 10,
    plies: int = 2,
    iterations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    leaves: Leaves | None = None,
    goal: Goal = "win",
    include: Iterable[Turn] = (),
    opponent: Mapping[str, float] | None = None,
    workers: int = 1,
    win_model: WinModel | WinFunction | None = None,
) -> list[Estimate]:
    """Play the turns of most equity out over random deals of the unseen tiles.

    It stops when either budget is spent, or when one candidate is left. All the candidates meet
    the same deals.

    Args:
        position: A position of two players. What it shows of the opponent's rack is dealt to them.
        candidates: How many turns to try, or a list of the turns to try.
        plies: How many turns follow the candidate, each the one of most equity.
        iterations: The budget of rollouts, for all candidates together. If neither budget is
            given, it is 5,000.
        seconds: The budget of time.
        seed: Makes the deals repeat, for any number of workers.
        leaves: Leave values in place of the built-in ones.
        goal: ``"win"`` ranks by the chance to win, and by spread once the game is as good as won
            or lost. Near the end of the bag, its rollouts run to the end of the game. ``"spread"``
            ranks by points alone, as a study of points may want.
        include: More turns to try, which are not dropped for being behind.
        opponent: Tiles that the opponent may hold, each with a weight, as `infer` gives them.
        workers: How many threads to use.
        win_model: A model in place of the built-in one, or a function, which needs numpy. The
            function is called with the `RolloutArrays` of many rollouts at a time, and returns the
            win chance of the player to move in each. It is not asked about a finished game.

    Returns:
        An estimate for each turn, best first. The turns that were dropped come last.

    Raises:
        ArgumentError: An option is out of range, the board has no lexicon, *leaves* are for
            other tiles, or a function returns anything but a chance for each position.
        PositionError: The mover has no rack, the game is over, or it has more than two players.
        NotationError: A turn in *candidates* or *include* cannot be read.
        IllegalMoveError: A turn in *candidates* or *include* is not legal.
        RackError: A rack in *opponent* cannot be read, or the unseen tiles allow none of them.
        LimitError: There are too many moves or included turns, or the threads cannot be started.
    """
    prepare_to_search(of_two_players(position))
    budget = Budget.of(seconds)
    tried: int | Options
    if not isinstance(candidates, Iterable):
        tried = checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    elif not (tried := legal_options(listed_turns("candidates", candidates), position, leaves)):
        raise ArgumentError("candidates must have at least one turn")
    plies = checks.integer("plies", plies, 0, PLY_LIMIT)
    workers = checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT)
    plays_to_win = checks.choice("goal", goal, GOALS) == "win"
    if iterations is None:
        iterations = _DEFAULT_ITERATIONS if seconds is None else UNLIMITED
    budget = budget._replace(nodes=checks.integer("iterations", iterations, 1, UNLIMITED))
    ranked = simulate_candidates(
        position,
        budget,
        candidates=tried,
        included=legal_options(listed_turns("include", include), position, leaves),
        plays_to_win=plays_to_win,
        seed=checked_seed(seed),
        workers=workers,
        leaves=leaves,
        win_model=win_model,
        plies=plies,
        opponent=opponent,
    )
    return [estimate_of(stats, position) for stats in ranked]


def simulate_candidates(
    position: Position,
    budget: Budget,
    *,
    candidates: int | Options,
    included: Options,
    plays_to_win: bool,
    seed: int,
    workers: int,
    leaves: Leaves | None,
    win_model: WinModel | WinFunction | None,
    plies: int = 2,
    opponent: Mapping[str, float] | None = None,
    finalists: int = 1,
    min_deals: int = MIN_DEALS,
    reports_results: bool = True,
    skips_mirror_images: bool = False,
    screened: int = 0,
    shown: int = 0,
    unlisted: CandidateTurn | None = None,
) -> list[CandidateStats]:
    """Do the work of `simulate`, and return each candidate's rollouts, best first.

    The best *finalists* are never dropped, and each candidate is tried on at least *min_deals*.
    If *reports_results* is false, it stops as soon as the best is clear. With
    *skips_mirror_images*, it tries only one of each two mirrored openings. If more turns are
    to be *screened* than there are *candidates*, the win model picks the candidates among them.
    If more are to be *shown*, the others get a short look afterwards, and come last. No turn is
    dropped for being behind the *unlisted* one, which has a word that the lexicon lacks.
    """
    view, rules = viewpoint_of(of_two_players(position)), rules_of(position)
    workers = usable_threads(workers)
    leave_values, racks = leave_table(leaves, rules), _opponents_racks(position, opponent)
    runs_to_the_end = plays_to_win and is_late(position)
    function = win_model if callable(win_model) else None
    model = checked_win_model(None if callable(win_model) else win_model, rules)
    # The network costs as much as the rest of a rollout, so it is used only where it ranks turns.
    sees_board = plays_to_win and function is None and model.network is not None
    simulation = Simulation(
        view,
        player=Player(leave_values),
        model=core_win_model(model, rules, leave_values, sees_board=sees_board),
        racks=list(racks),
        weights=list(racks.values()),
        plies=PLY_LIMIT if runs_to_the_end else plies,
        plays_to_win=plays_to_win,
        lead=position.scores[0] - position.scores[1],
        seed=seed,
    )
    with moves_limited(), threads(max(workers - 1, 1)) as submit:
        spare: list[CandidateTurn] = []
        if isinstance(candidates, int):
            count = max(candidates, shown, screened if sees_board else 0)
            options = most_equity(position, view, leave_values, count, skips_mirror_images)
            if sees_board and screened and len(options) > candidates:
                options = by_utility(simulation, options)
            options, spare = options[:candidates], options[candidates:shown]
            if plays_to_win:
                options += ending_turns(position, view, leave_values)
        else:
            options = list(candidates.values())
        tried = with_included(position, options, included, skips_mirror_images)
        for stats in tried:
            stats.may_lead = stats.option is not unlisted
        if plays_to_win and function is None:
            _set_priors(simulation, tried)
        if sees_board and plies and not runs_to_the_end:
            simulation.measure_usual_leave(tried[0].option)
        runner = Rollouts(position, view, simulation, workers, submit, function)
        tried, further = _split_by_time(tried, budget.seconds * workers)
        further += _not_among(spare, [*tried, *further], position)
        run_successive_elimination(
            runner,
            tried,
            budget,
            plays_to_win=plays_to_win,
            finalists=finalists,
            min_deals=min_deals,
        )
        if reports_results:
            top_up(runner, tried, budget, plays_to_win=plays_to_win)
        take_short_look(runner, further, budget, plays_to_win=plays_to_win)
        _set_priors(simulation, [x for x in [*tried, *further] if not x.spreads and not x.prior])
    return _best_first(tried, plays_to_win=plays_to_win) + further


def _split_by_time(
    tried: list[CandidateStats], seconds: float
) -> tuple[list[CandidateStats], list[CandidateStats]]:
    """Return the most promising turns that there is time to choose among, and then the others.

    With too many turns, each would get so few deals that the luckiest would seem the best.
    """
    room = max(MOST_COMPARED_TURNS, seconds * _CONTENDERS_PER_SECOND)
    if len(tried) <= room:
        return tried, []
    ranked = sorted(tried, key=lambda stats: (-stats.prior, -stats.option.equity))
    return ranked[: int(room)], ranked[int(room) :]


def _not_among(
    spare: list[CandidateTurn], tried: list[CandidateStats], position: Position
) -> list[CandidateStats]:
    """Return the *spare* turns that are not tried already, either as they are or mirrored."""
    if not spare:
        return []
    known = {turn_of(x.option.turn, rules_of(position)): x.option for x in tried}
    return [x for x in with_included(position, spare, known, True) if not x.is_included]


def _set_priors(simulation: Simulation, tried: list[CandidateStats]) -> None:
    """Give each candidate the utility that the win model expects of it before any rollout."""
    priors = simulation.static_utilities([stats.option for stats in tried])
    for stats, prior in zip(tried, priors, strict=True):
        stats.prior = prior


def _best_first(tried: list[CandidateStats], *, plays_to_win: bool) -> list[CandidateStats]:
    """Rank by win chance while the game is open, and else by utility. Dropped turns come last."""
    reached = [stats for stats in tried if stats.spreads]
    survivors = [stats for stats in reached if not stats.is_dropped]
    best = max(survivors, key=lambda stats: (stats.may_lead, stats.win_chance))
    if plays_to_win and not is_decided(best.win_chance):
        reached.sort(key=lambda stats: (stats.is_dropped, -stats.win_chance))
    else:
        reached.sort(key=lambda stats: (stats.is_dropped, -stats.mean_utility))
    return reached + [stats for stats in tried if not stats.spreads]


def is_late(position: Position) -> bool:
    """Return whether so few tiles are left that a rollout for the win runs to the end."""
    return position.bag_size <= _RACKS_TO_THE_END * rules_of(position).rack_size


def is_decided(chance: float) -> bool:
    """Return whether a game with this win chance is as good as won or lost."""
    return min(chance, 1 - chance) <= _DECIDED_MARGIN


def _opponents_racks(
    position: Position, opponent: Mapping[str, float] | None
) -> dict[bytes, float]:
    """Return the sets of tiles that a deal may give the opponent, each with its weight.

    Each set includes the tiles that the position shows. Those that the unseen tiles cannot supply
    are left out.
    """
    rules, shown = rules_of(position), Counter(racks_of(position)[1])
    encode, unseen = codec_of(rules.tiles).encode, Counter(position.unseen)
    if opponent is None:
        return {encode(shown.elements()): 1.0}
    if not isinstance(opponent, Mapping):
        raise ArgumentTypeError(f"opponent must map tiles to weights, not {checks.quote(opponent)}")
    checks.integer("the number of the opponent's racks", len(opponent), 1, OPPONENT_RACKS_LIMIT)
    racks: dict[bytes, float] = {}
    for text, given_weight in opponent.items():
        weight = _checked_weight(text, given_weight)
        tiles = Counter(read_rack(text, rules)) | shown
        if weight and tiles <= unseen and tiles.total() <= rules.rack_size:
            key = encode(tiles.elements())
            racks[key] = racks.get(key, 0.0) + weight
    if not racks:
        raise RackError("none of the opponent's racks can be made of the unseen tiles")
    return racks


def _checked_weight(rack: str, weight: object) -> float:
    """Return the weight of one of the opponent's racks as a float."""
    if checks.is_number(weight):
        with suppress(OverflowError):
            if 0 <= float(weight) < _WEIGHT_LIMIT:
                return float(weight)
    raise ArgumentError(f"the weight of {checks.quote(rack)} must be a number, 0 or more")


def estimate_of(stats: CandidateStats, position: Position) -> Estimate:
    """Sum up a candidate's rollouts as the public record."""
    mean, error, win_error = stats.option.equity, math.inf, _LARGEST_WIN_ERROR
    if stats.spreads:
        mean, error = mean_and_error(stats.spreads)
        _, win_error = mean_and_error(stats.win_chances)
    turn = stats.option.turn
    return Estimate(
        turn=turn_of(turn, rules_of(position)),
        points=turn.points,
        mean=mean,
        error=error,
        iterations=len(stats.spreads),
        dropped=stats.is_dropped,
        win_chance=stats.win_chance,
        win_error=win_error,
    )
