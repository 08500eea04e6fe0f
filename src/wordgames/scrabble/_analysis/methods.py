"""The four ways in which `analyze` and `review` rank the turns of a position.

Each ranks the `top` best turns together with the *given* ones, and returns a `Ranking`. The search
for the best turn does not depend on `top`.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from wordgames._core.scrabble import Player, mean_and_error
from wordgames._support.files import MIB
from wordgames.scrabble._analysis.alternatives import (
    MIN_DOUBT,
    Alternative,
    as_unproved,
    revised,
)
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import best_lines, first_turn_of
from wordgames.scrabble._analysis.endgame_bounds import EndgameComparison
from wordgames.scrabble._analysis.evaluation import by_equity, top_by_equity, unsearched
from wordgames.scrabble._analysis.preendgame.solve import search_preendgame
from wordgames.scrabble._analysis.simulation.candidates import most_promising, with_included
from wordgames.scrabble._analysis.simulation.elimination import MIN_DEALS, CandidateStats
from wordgames.scrabble._analysis.simulation.rollouts import has_few_draws, is_late, rollouts_of
from wordgames.scrabble._analysis.simulation.simulate import (
    comparable_estimates,
    simulate_candidates,
)
from wordgames.scrabble._analysis.turns import (
    MOST_COMPARED_TURNS,
    CanonicalTurn,
    Options,
    kept_after,
    legal_options,
    most_equity_first,
    without_mirror_images,
)
from wordgames.scrabble._analysis.win_model import WinModel, core_win_model
from wordgames.scrabble._board.board import grid_after
from wordgames.scrabble._board.position import Position, board_of, two_players_in_play, viewpoint_of
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.move import Exchange, Move
from wordgames.scrabble._pieces.tiles import codec_of

# If `seconds` is None, the budgets count work, so that every machine gets the same result.
_FIXED_ROLLOUTS, _FIXED_NODES = 1200, 20_000
# A small transposition table is enough for the best turn alone, and is quicker to set up.
_SMALL_TABLE_BYTES = 8 * MIB

# The constants below are guesses. A simulation tries one candidate for every so many rollouts that
# it expects to have time for, within these limits. The nearer the end, the less well the win model
# ranks turns, so the more of them are tried.
_ROLLOUTS_PER_SECOND, _ROLLOUTS_PER_CANDIDATE = 16_000, 400
_ROLLOUTS_PER_LATE_CANDIDATE, _ROLLOUTS_PER_CANDIDATE_OF_FEW_DRAWS = 160, 75
_MIN_CANDIDATES, _MAX_CANDIDATES = 8, 60
# To compare several turns, it tries at least this many, on enough deals to measure their errors.
_MIN_COMPARED_CANDIDATES, _MIN_COMPARED_DEALS = 20, 24
# It keeps this many of the best turns to the end, however many are to be shown.
_FINALISTS = 3
# A pre-endgame spends this share of its budget on choosing this many turns to judge again.
_SHORTLIST_SHARE, _SHORTLIST_LENGTH = 0.5, 10
# This many of the turns of most equity are also judged again.
_SHORTLISTED_BY_EQUITY = 5
# A gap between simulated turns is noise if it is within this many standard errors. Rollouts are
# not real games, so however many there are, a small gap proves nothing.
_ERRORS_OF_NOISE = 2.5
# With a win chance this near to 0 or 1, a turn can be a mistake for the points that it loses.
_JUDGED_BY_POINTS_MARGIN = 0.02


class Tolerance(NamedTuple):
    """How far a turn may seem to be behind the best one, and yet be as good."""

    win_chance: float
    spread: float


# A simulated turn has at least this tolerance.
_MIN_SIMULATED_TOLERANCE = Tolerance(0.01, 3)
# A proved mean over many draws can be behind by less than anybody would call a mistake.
_PROVED_TOLERANCE = Tolerance(0.005, 1)
# This is the tolerance of an estimate whose error has not been measured.
UNMEASURED_TOLERANCE = Tolerance(0.15, 10)
# With this tolerance, a turn that is behind the best by any amount is a mistake.
NO_TOLERANCE = Tolerance(0, 0)
# With this tolerance, a turn is never a mistake, however far behind it is.
ANY_TOLERANCE = Tolerance(math.inf, math.inf)


class Ranking(NamedTuple):
    """The turns that one method judged, best first.

    Attributes:
        method: The method's name, as `Analysis` has it.
        tolerances: Each turn, with the margin of error within which it counts as equal to the best.
        is_best_proved: Whether the first turn is proved to be the best of all legal turns.
    """

    method: str
    tolerances: dict[Alternative, Tolerance]
    is_best_proved: bool = False

    @property
    def win_chance(self) -> float | None:
        """The chance with the best of all turns. A loss is certain only if no turn can avoid it."""
        chance = self.best.win_chance
        return MIN_DOUBT if chance == 0 and not self.is_best_proved else chance

    @property
    def best(self) -> Alternative:
        """The first of the turns."""
        return next(iter(self.tolerances))

    def find(self, turn: CanonicalTurn) -> Alternative:
        """Return the alternative that takes this turn."""
        return next(each for each in self.tolerances if each.turn == turn)

    def is_loss_exact(self, other: Alternative) -> bool:
        """Return whether it is proved how much final spread a turn loses against the best."""
        return self.is_best_proved and other.exact

    def is_clearly_worse(self, other: Alternative) -> bool:
        """Return whether a turn is behind the best by more than its tolerance.

        The spread counts only once the game is as good as won or lost.
        """
        best, tolerance = self.best, self.tolerances[other]
        if best.win_chance is None or other.win_chance is None:
            return False
        if best.win_chance - other.win_chance > tolerance.win_chance:
            return True
        points_lost = best.spread - other.spread
        return is_decided_for_review(best.win_chance) and points_lost > tolerance.spread


def is_decided_for_review(chance: float) -> bool:
    """Return whether a game is so nearly won or lost that its turns are judged by points too."""
    return min(chance, 1 - chance) <= _JUDGED_BY_POINTS_MARGIN


@dataclass(frozen=True, kw_only=True)
class AnalysisSettings:
    """The checked options of an analysis. `analyze` describes the first six."""

    top: int = 1
    seconds: float | None
    workers: int
    seed: int
    leaves: Leaves | None
    win_model: WinModel | None
    # If this is true, as it is for a bot, all the work goes to choosing the one best turn.
    wants_only_best: bool = False
    # This given play forms a word that the lexicon lacks. It is judged, but it is ranked last.
    unlisted: Move | None = None
    # This much of `seconds` was used before a method began.
    seconds_spent: float = 0

    def budget(self, fixed_work: int) -> Budget:
        """Return a budget of the time that was given, or else of a fixed amount of work."""
        if self.seconds is None:
            return Budget(nodes=fixed_work)
        return Budget.of(self.seconds).less(self.seconds_spent)

    @property
    def search_workers(self) -> int:
        """The threads of a solver. Fixed work gets one, since more would make its result vary."""
        return 1 if self.seconds is None else self.workers

    def shown(self, ranked: Collection[Alternative], given: Options) -> list[Alternative]:
        """Return the `top` best turns, then the other *given* ones, and last the unlisted play."""
        legal = [each for each in ranked if each.turn != self.unlisted]
        asked = [each for each in legal[self.top :] if each.turn in given]
        return legal[: self.top] + asked + [each for each in ranked if each.turn == self.unlisted]


def rank_by_equity(settings: AnalysisSettings, position: Position, given: Options) -> Ranking:
    """Rank without looking ahead."""
    options = _top_without_mirror_images(
        settings, position, given, settings.top
    ) | most_equity_first(given)
    judged = by_equity(position, options, _static_chances(settings, position, options))
    return Ranking("equity", dict.fromkeys(settings.shown(judged, given), ANY_TOLERANCE))


def _static_chances(
    settings: AnalysisSettings, position: Position, options: Options
) -> dict[CanonicalTurn, float]:
    """Return the win model's chance after each turn, if the game is one of two players."""
    if not two_players_in_play(position):
        return {}
    board, view = board_of(position), viewpoint_of(position)
    values = leave_table(settings.leaves, board)
    player, model = Player(values), core_win_model(settings.win_model, board.rules, values)
    lead, chances = position.scores[0] - position.scores[1], {}
    for turn, option in options.items():
        chances[turn] = player.win_chance_keeping(
            view,
            model,
            lead,
            kept=codec_of(board.rules.tiles).encode(kept_after(position, turn)),
            after=grid_after(board, turn) if isinstance(turn, Move) else None,
            points=option.turn.points,
        )
    return chances


def rank_by_simulation(settings: AnalysisSettings, position: Position, given: Options) -> Ranking:
    """Rank by the mean win chance of rollouts."""
    count, finalists, min_deals = _affordable_candidates(settings, position), 1, MIN_DEALS
    if not settings.wants_only_best:
        count = max(count, _MIN_COMPARED_CANDIDATES)
        finalists, min_deals = _FINALISTS, _MIN_COMPARED_DEALS
    budget = settings.budget(_FIXED_ROLLOUTS)
    with rollouts_of(
        position,
        plays_to_win=True,
        seed=settings.seed,
        workers=settings.workers,
        leaves=settings.leaves,
        win_model=settings.win_model,
    ) as runner:
        options, spare = most_promising(runner, count, settings.top)
        tried = with_included(without_mirror_images(position, options, given), given)
        for stats in tried:
            stats.may_lead = stats.turn != settings.unlisted
        ranked = simulate_candidates(
            runner,
            tried,
            budget,
            spare=spare,
            finalists=finalists,
            min_deals=min_deals,
            wants_only_best=settings.wants_only_best,
        )
    estimates = comparable_estimates(ranked, position, finalists)
    best, stats_of = next(iter(estimates)), {stats.turn: stats for stats in ranked}
    shown = settings.shown(estimates.values(), given)
    tolerances = {as_unproved(each): _noise_between(best, stats_of[each.turn]) for each in shown}
    return Ranking("simulation", tolerances)


def _affordable_candidates(settings: AnalysisSettings, position: Position) -> int:
    """Return how many turns a simulation has time to choose among."""
    rollouts = float(_FIXED_ROLLOUTS)
    if settings.seconds is not None:
        rollouts = settings.seconds * settings.workers * _ROLLOUTS_PER_SECOND
    each = _ROLLOUTS_PER_LATE_CANDIDATE if is_late(position) else _ROLLOUTS_PER_CANDIDATE
    if has_few_draws(position):
        if settings.seconds is None:
            return _MAX_CANDIDATES
        each = _ROLLOUTS_PER_CANDIDATE_OF_FEW_DRAWS
    return int(max(_MIN_CANDIDATES, min(rollouts / each, _MAX_CANDIDATES)))


def _noise_between(best: CandidateStats, other: CandidateStats) -> Tolerance:
    """Return how far one simulated turn may be behind another by the luck of the deals."""
    if not other.spreads:
        return ANY_TOLERANCE
    _, win_error = mean_and_error(best.win_chances, other.win_chances)
    win_error = math.hypot(win_error, best.correction_error, other.correction_error)
    _, spread_error = mean_and_error(best.spreads, other.spreads)
    return Tolerance(
        max(_ERRORS_OF_NOISE * win_error, _MIN_SIMULATED_TOLERANCE.win_chance),
        max(_ERRORS_OF_NOISE * spread_error, _MIN_SIMULATED_TOLERANCE.spread),
    )


def rank_by_preendgame(settings: AnalysisSettings, position: Position, given: Options) -> Ranking:
    """Rank by the share of the possible draws that each turn wins."""
    budget = settings.budget(_FIXED_NODES)
    found = search_preendgame(
        position,
        budget.part(_SHORTLIST_SHARE),
        leaves=settings.leaves,
        workers=settings.search_workers,
        included=list(given.values()),
        wants_only_best=settings.wants_only_best,
    )
    if budget.seconds:
        found = _with_best_judged_again(settings, position, found, given, budget)
    found = settings.shown(found, given)
    best, tolerances = found[0], {}
    proved, unproved = _PROVED_TOLERANCE, UNMEASURED_TOLERANCE
    for each in found:
        # If a turn leaves tiles in the bag, its chance rests on a model of the opponent.
        if each.exact and isinstance(each.turn, Move) and len(each.turn) >= position.bag_size:
            alternative = revised(each, exact=each.exact_spread)
        else:
            alternative = as_unproved(each)
        tolerances[alternative] = Tolerance(
            proved.win_chance if each.exact and best.exact else unproved.win_chance,
            proved.spread if each.exact_spread and best.exact_spread else unproved.spread,
        )
    return Ranking("pre-endgame", _with_unsearched(settings, position, tolerances, given))


def _with_best_judged_again(
    settings: AnalysisSettings,
    position: Position,
    found: list[Alternative],
    given: Options,
    budget: Budget,
) -> list[Alternative]:
    """Search the best few turns anew, since the best of many estimates is often a lucky one."""
    # A good turn may have been unlucky in its first few draws, so equity also earns a place.
    likeliest = [each for each in found if each.turn != settings.unlisted][:_SHORTLIST_LENGTH]
    chosen = {each.turn for each in likeliest}
    chosen.update(_top_without_mirror_images(settings, position, given, _SHORTLISTED_BY_EQUITY))
    shortlist = [each for each in found if each.turn in chosen]
    asked = [each for each in found if each.turn in given][:MOST_COMPARED_TURNS]
    if all(each.exact_spread for each in shortlist + asked):
        return found
    again = search_preendgame(
        position,
        budget,
        candidates=legal_options([each.turn for each in shortlist], position, settings.leaves),
        leaves=settings.leaves,
        workers=settings.search_workers,
        included=[given[each.turn] for each in asked],
        wants_only_best=settings.wants_only_best,
    )
    judged_again = {each.turn for each in again}
    return again + [each for each in found if each.turn not in judged_again]


def rank_by_endgame(settings: AnalysisSettings, position: Position, given: Options) -> Ranking:
    """Rank by the final spread."""
    budget, workers = settings.budget(_FIXED_NODES), settings.search_workers
    if settings.wants_only_best:
        [line] = best_lines(position, budget, _SMALL_TABLE_BYTES, workers=workers)
        return Ranking("endgame", {first_turn_of(line, position): ANY_TOLERANCE}, line.exact)
    comparison = EndgameComparison(position, workers, settings.unlisted)
    # Nothing can be exchanged with an empty bag, so this keeps every turn.
    turns = [turn for turn in most_equity_first(given) if not isinstance(turn, Exchange)]
    ranked = comparison.ranked(settings.top, turns, budget)
    # A turn counts as worse than the first only if the bounds prove that it is.
    tolerances = {
        each.as_alternative(position): NO_TOLERANCE if ranked[0].low > each.high else ANY_TOLERANCE
        for each in ranked
    }
    tolerances = _with_unsearched(settings, position, tolerances, given)
    return Ranking("endgame", tolerances, comparison.is_best_proved)


def _with_unsearched(
    settings: AnalysisSettings,
    position: Position,
    tolerances: dict[Alternative, Tolerance],
    given: Options,
) -> dict[Alternative, Tolerance]:
    """Return the turns to show, with an estimate of each one that a solver had no time for."""
    if settings.wants_only_best:
        return tolerances
    judged, known = list(tolerances), {each.turn for each in tolerances}
    options = _top_without_mirror_images(settings, position, given, settings.top)
    most_equity = max(option.equity for option in options.values())
    options |= most_equity_first(given)
    missing = {turn: option for turn, option in options.items() if turn not in known}
    judged += map(as_unproved, unsearched(position, missing, judged[0], most_equity))
    return {each: tolerances.get(each, ANY_TOLERANCE) for each in settings.shown(judged, given)}


def _top_without_mirror_images(
    settings: AnalysisSettings, position: Position, given: Options, count: int
) -> Options:
    """Return the *count* turns of most equity, with only one of each two mirrored openings."""
    options = top_by_equity(position, settings.leaves, 2 * count)
    return dict(islice(without_mirror_images(position, options, given).items(), count))
