"""Monte Carlo simulation: judge the turns of a position by playing them out.

A deal gives the unseen tiles to the opponent and the bag at random. A rollout plays a candidate on
one deal, and then lets both players take their turns of most equity.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from wordgames._core.scrabble import UTILITY_PER_POINT, mean_and_error
from wordgames._support import checks
from wordgames._support.players import checked_seed
from wordgames.scrabble._analysis.alternatives import Alternative, revised
from wordgames.scrabble._analysis.budget import SEARCH_WORKER_LIMIT, UNLIMITED, Budget
from wordgames.scrabble._analysis.simulation.candidates import (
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
from wordgames.scrabble._analysis.simulation.endgames import search_endgames
from wordgames.scrabble._analysis.simulation.rollouts import (
    PLY_LIMIT,
    Rollouts,
    WinFunction,
    has_few_draws,
    rollouts_of,
)
from wordgames.scrabble._analysis.turns import (
    CANDIDATE_LIMIT,
    MOST_COMPARED_TURNS,
    Options,
    by_turn,
    legal_options,
    listed_turns,
    named_candidates,
    prepare_to_search,
    without_mirror_images,
)
from wordgames.scrabble._analysis.untrained import marked
from wordgames.scrabble._analysis.win_model import WinModel
from wordgames.scrabble._board.position import Position, board_of, of_two_players, rules_of
from wordgames.scrabble._game.turns import Turn
from wordgames.scrabble._leave_values import Leaves, leave_table

Goal = Literal["spread", "win"]
GOALS: tuple[Goal, ...] = get_args(Goal)

_DEFAULT_ITERATIONS = 5000
# Each second of one thread is enough to choose among about this many turns. It is a guess.
_CONTENDERS_PER_SECOND = 200
# A win chance this near to 0 or 1 tells less about a turn than its spread. The value is a guess.
_DECIDED_MARGIN = 0.005
# The win model's estimate is about as accurate as this many deals, as measured against long runs.
# With one rack or less in the bag, it is much less accurate.
_PRIOR_DEALS, _PRIOR_DEALS_NEAR_ENDGAME = 30, 5

# The constants below are guesses, for a simulation that searches endgames. Its greedy rollouts get
# this share of the time, and about this many deals at most. The rest of the time goes to searches.
_GREEDY_SHARE, _MOST_GREEDY_DEALS = 0.3, 4000
# If the budget is a number of rollouts, each of them allows the solver this many nodes.
_NODES_PER_ROLLOUT = 6
# Greedy rollouts are often wrong about the best turn, so they leave this many in the running.
_SEARCHED_TURNS, _SEARCHED_BY_A_BOT = 12, 5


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
) -> list[Alternative]:
    """Play the turns of most equity out over random deals of the unseen tiles.

    It stops when either budget is spent, or when one candidate is left. All the candidates meet
    the same deals. With one rack or less in the bag, a simulation for the win spends most of its
    budget on the endgame solver, which corrects the win chances of the rollouts.

    Args:
        position: A position of two players. What it shows of the opponent's rack is dealt to them.
        candidates: How many turns to try, or a list of the turns to try.
        plies: How many turns follow the candidate, each the one of most equity.
        iterations: The budget of rollouts, for all candidates together. If neither budget is
            given, it is 5,000. The solver's budget is in proportion to it. A dropped turn that
            the solver brings back may get up to 200 rollouts beyond the budget.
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
        The turns, best first, with those that were dropped last. Each has the mean `spread` and
        `win_chance` of its rollouts. None is `exact`, even if all its rollouts agree.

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
    leave_table(leaves, board_of(position))  # Loading the values does not count as thinking.
    budget = Budget.of(seconds)
    count, named = 0, {}
    if isinstance(candidates, Iterable):
        named = named_candidates(candidates, position, leaves)
    else:
        count = checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    plies = checks.integer("plies", plies, 0, PLY_LIMIT)
    workers = checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT)
    plays_to_win = checks.choice("goal", goal, GOALS) == "win"
    if iterations is None:
        iterations = _DEFAULT_ITERATIONS if seconds is None else UNLIMITED
    budget = budget._replace(nodes=checks.integer("iterations", iterations, 1, UNLIMITED))
    included = legal_options(listed_turns("include", include), position, leaves)
    with rollouts_of(
        position,
        plays_to_win=plays_to_win,
        seed=checked_seed(seed),
        workers=workers,
        leaves=leaves,
        win_model=win_model,
        opponent=opponent,
        plies=plies,
    ) as runner:
        options = named or by_turn(position, most_equity(runner, count) + ending_turns(runner))
        ranked = simulate_candidates(runner, with_included(options, included), budget)
    judged = [stats.as_alternative(position) for stats in ranked]
    return marked(judged, rules_of(position), leaves, win_model)


def simulate_candidates(
    runner: Rollouts,
    tried: list[CandidateStats],
    budget: Budget,
    *,
    spare: Options | None = None,
    finalists: int = 1,
    min_deals: int = MIN_DEALS,
    wants_only_best: bool = False,
) -> list[CandidateStats]:
    """Share a budget of rollouts among the candidates, and return them, best first.

    The best *finalists* are never dropped, and each candidate is tried on at least *min_deals*.
    The *spare* turns are only to be shown, so they get a short look afterwards, and come last.
    With *wants_only_best*, it adds no rollouts just to make the figures more accurate.
    """
    if runner.plays_to_win and runner.win_function is None:
        _set_priors(runner, tried)
    if runner.needs_usual_leave:
        runner.simulation.measure_usual_leave(tried[0].option)
    known = {stats.turn: stats.option for stats in tried}
    tried, further = _split_by_time(tried, budget.seconds * runner.workers)
    for turn, option in without_mirror_images(runner.position, spare or {}, known).items():
        if turn not in known:
            further.append(CandidateStats(turn, option))
    greedy_budget = budget
    # With many draws, a bot chooses better by searching a few turns often than many turns seldom.
    searches_few_turns = wants_only_best and not has_few_draws(runner.position)
    if runner.searches_endgames:
        finalists = max(finalists, _SEARCHED_BY_A_BOT if searches_few_turns else _SEARCHED_TURNS)
        most_rollouts = min(budget.nodes, _MOST_GREEDY_DEALS * min(finalists, len(tried)))
        greedy_budget = budget.part(_GREEDY_SHARE)._replace(nodes=most_rollouts)
    run_successive_elimination(
        runner, tried, greedy_budget, finalists=finalists, min_deals=min_deals
    )
    if not wants_only_best:
        top_up(runner, tried, greedy_budget)
    if runner.searches_endgames:
        nodes = min(budget.nodes * _NODES_PER_ROLLOUT, UNLIMITED)
        search_endgames(
            runner, tried, budget._replace(nodes=nodes), skips_dropped=searches_few_turns
        )
    take_short_look(runner, further, budget)
    _set_priors(runner, [x for x in [*tried, *further] if not x.spreads and not x.prior])
    return _best_first(tried, plays_to_win=runner.plays_to_win) + further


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
    # The best of the turns that the user named are tried too, however bad they look.
    named = [stats for stats in ranked if stats.is_included][:MOST_COMPARED_TURNS]
    chosen = {stats.turn for stats in ranked[: int(room)] + named}
    return [x for x in ranked if x.turn in chosen], [x for x in ranked if x.turn not in chosen]


def _set_priors(runner: Rollouts, tried: list[CandidateStats]) -> None:
    """Give each candidate the utility that the win model expects of it before any rollout."""
    priors = runner.simulation.static_utilities([stats.option for stats in tried])
    for stats, prior in zip(tried, priors, strict=True):
        stats.prior = prior
        stats.prior_deals = _PRIOR_DEALS_NEAR_ENDGAME if runner.searches_endgames else _PRIOR_DEALS


def is_decided(chance: float) -> bool:
    """Return whether a game with this win chance is as good as won or lost."""
    return min(chance, 1 - chance) <= _DECIDED_MARGIN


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


def comparable_estimates(
    ranked: list[CandidateStats], position: Position, finalists: int
) -> dict[CandidateStats, Alternative]:
    """Return the estimate of each turn, best first. No dropped turn is ahead of the *finalists*.

    A turn that was dropped has met only the first deals, which may have been good or bad for every
    turn. So it is measured by how far it was behind the best turn on those same deals.
    """
    leaders = [stats for stats in ranked if stats.may_lead and not stats.is_dropped][:finalists]
    estimates = {stats: stats.as_alternative(position) for stats in ranked}
    best, highest_chance = leaders[0], min(stats.win_chance for stats in leaders)
    point_value = UTILITY_PER_POINT if is_decided(best.win_chance) else 0
    utilities = {}
    for stats in ranked:
        chance, spread = stats.win_chance, estimates[stats].spread
        if stats.is_dropped and stats.spreads:
            chance = best.win_chance - mean_and_error(best.win_chances, stats.win_chances)[0]
            spread = estimates[best].spread - mean_and_error(best.spreads, stats.spreads)[0]
        if stats.is_dropped:
            chance = min(chance, highest_chance)
            estimates[stats] = revised(estimates[stats], win_chance=chance, spread=spread)
        utilities[stats] = chance + point_value * spread
    others = [stats for stats in ranked if stats not in leaders]
    others.sort(key=lambda stats: (not stats.spreads, stats.is_spare, -utilities[stats]))
    return {stats: estimates[stats] for stats in leaders + others}
