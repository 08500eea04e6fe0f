"""Share rollouts among candidates by successive elimination.

The candidates are simulated in rounds, and those that are clearly behind are dropped. All are tried
on the same deals (common random numbers), so two of them can be compared deal by deal. Such a
paired difference has much less noise than the difference of two independent means.
"""

import math
import time
from array import array
from dataclasses import dataclass, field

from wordgames._core.scrabble import UTILITY_PER_POINT, CandidateTurn, mean_and_error
from wordgames.scrabble._analysis.alternatives import Alternative
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.simulation.rollouts import Rollouts
from wordgames.scrabble._analysis.turns import CanonicalTurn, leave_after
from wordgames.scrabble._board.position import Position

# Every rollout's result is kept, and takes 24 bytes.
ROLLOUT_LIMIT = 10_000_000
# A standard error cannot be worked out from fewer deals than this.
MIN_DEALS = 2
# No chance has a larger standard error than this.
_LARGEST_WIN_ERROR = 0.5

# The constants below are guesses. No candidate is dropped before this many deals.
_DEALS_BEFORE_DROPPING = 16
# A candidate is dropped once it is this many standard errors behind the leader.
_ERRORS_TO_DROP = 2.5
# Two turns may differ only on rare deals. Until such a deal is drawn, the measured standard error
# is too small. So when the goal is the win, the error is at least _MIN_ERROR_SCALE / deals.
_MIN_ERROR_SCALE = 0.7
# Running low on budget never cuts the candidates to fewer than this.
_MIN_SURVIVORS = 3
# If the budget allows, a reported result rests on this many deals. The standard error of a chance
# is then at most 1.1% for the leader, and 3.5% for a turn that was dropped.
_DEALS_OF_THE_LEADER, _DEALS_OF_A_DROPPED_TURN, _TOP_UP_ROUND = 2000, 200, 50
# A round has about this many rollouts, at least and at most.
_MIN_ROUND, _MAX_ROUND = 160, 3200
# In the first round, the clock is read after every so many candidates.
_CANDIDATES_PER_CHECK = 16


@dataclass(eq=False)
class CandidateStats:
    """A candidate turn and the results of its rollouts. Each array has one entry for each deal.

    Attributes:
        turn: The turn.
        option: The core's form of it.
        is_included: Whether the user asked about it, and so it is not dropped for being behind.
        may_lead: Whether others are measured against it. That is false for a word not in the list.
        spreads: The spread that each rollout gained.
        win_chances: The win chance at the end of each rollout.
        utilities: What each rollout is worth for the goal, which is the spread or the win.
        is_dropped: Whether it has been eliminated.
        is_spare: Whether it had no place in the elimination, and got only a short look afterwards.
        prior: The win model's utility before any rollout, or 0 if that is not to count.
        prior_deals: The prior counts as this many deals, so that a few lucky deals do not decide.
        correction_error: The error of the win chance that comes from searching only some deals.
    """

    turn: CanonicalTurn
    option: CandidateTurn
    is_included: bool = False
    may_lead: bool = True
    spreads: "array[float]" = field(default_factory=lambda: array("d"))
    win_chances: "array[float]" = field(default_factory=lambda: array("d"))
    utilities: "array[float]" = field(default_factory=lambda: array("d"))
    is_dropped: bool = False
    is_spare: bool = False
    prior: float = 0
    prior_deals: int = 0
    correction_error: float = 0

    @property
    def mean_utility(self) -> float:
        """The mean of what its rollouts are worth."""
        return mean_and_error(self.utilities)[0]

    @property
    def utility_with_prior(self) -> float:
        """The value that elimination compares, among candidates with the same number of deals."""
        return self.mean_utility + self.prior * self.prior_deals / len(self.utilities)

    @property
    def win_chance(self) -> float:
        """The mean win chance, or with no rollouts the win model's. It is kept from 0 to 1."""
        if self.win_chances:
            chance = mean_and_error(self.win_chances)[0]
        else:
            chance = self.prior - UTILITY_PER_POINT * self.option.equity
        return min(max(chance, 0.0), 1.0)

    @property
    def win_error(self) -> float:
        """The standard error of its win chance."""
        if not self.win_chances:
            return _LARGEST_WIN_ERROR
        return math.hypot(mean_and_error(self.win_chances)[1], self.correction_error)

    def as_alternative(self, position: Position) -> Alternative:
        """Sum up its rollouts."""
        spread, spread_error = self.option.equity, math.inf
        if self.spreads:
            spread, spread_error = mean_and_error(self.spreads)
        return Alternative(
            turn=self.turn,
            points=self.option.turn.points,
            spread=spread,
            win_chance=self.win_chance,
            leave=leave_after(position, self.turn),
            win_error=self.win_error,
            equity=self.option.equity,
            spread_error=spread_error,
            iterations=len(self.spreads),
            dropped=self.is_dropped,
        )


def run_successive_elimination(
    runner: Rollouts,
    candidates: list[CandidateStats],
    budget: Budget,
    *,
    finalists: int,
    min_deals: int,
) -> None:
    """Add rollouts to the candidates until the budget is spent, or only one candidate is left.

    Each is tried on *min_deals*, in overtime if need be. The best *finalists* are never dropped.
    If the budget has no deadline, the result is the same for any number of workers.
    """
    began, seconds = time.perf_counter(), budget.seconds
    max_rollouts, deals = min(budget.nodes, ROLLOUT_LIMIT), 0
    survivors, rollouts, next_elimination = candidates, 0, _DEALS_BEFORE_DROPPING
    while not deals or (rollouts < max_rollouts and budget.seconds):
        if not deals:
            survivors = _play_first_round(runner, candidates, budget, min_deals)
            new_deals = len(survivors[0].spreads)
        else:
            new_deals = _round_size(len(survivors), deals, max_rollouts - rollouts)
            if seconds < math.inf:
                # The round must also fit in the time that is left, at the speed so far.
                affordable = budget.seconds * rollouts / (time.perf_counter() - began)
                new_deals = min(new_deals, int(affordable / len(survivors)))
            if not new_deals:
                break
            _play(runner, survivors, new_deals)
        deals += new_deals
        rollouts += new_deals * len(survivors)
        if deals >= next_elimination:
            # An elimination reads every deal so far, so they get rarer as the deals add up.
            next_elimination = deals + deals // 32
            time_used = (time.perf_counter() - began) / seconds if seconds else 1
            budget_used = max(rollouts / max_rollouts, time_used)
            least_error = _MIN_ERROR_SCALE / deals if runner.plays_to_win else 0
            survivors = _eliminate(survivors, len(candidates), budget_used, finalists, least_error)
            if len(survivors) == 1:
                break


def _play_first_round(
    runner: Rollouts, candidates: list[CandidateStats], budget: Budget, deals: int
) -> list[CandidateStats]:
    """Try each candidate on some *deals*, or fewer if overtime ends. Return those it reached."""
    if budget.overtime_end == math.inf:
        _play(runner, candidates, deals)
        return candidates
    began = time.perf_counter()
    waiting = sorted(candidates, key=lambda x: (x is not candidates[0], not x.is_included))
    for start in range(0, len(waiting), _CANDIDATES_PER_CHECK):
        if start and not budget.seconds_with_overtime:
            break
        _play(runner, waiting[start : start + _CANDIDATES_PER_CHECK], MIN_DEALS)
    for stats in candidates:
        stats.is_dropped = not stats.spreads
    reached = [stats for stats in candidates if stats.spreads]
    for played in range(MIN_DEALS, deals):
        if budget.seconds_with_overtime <= (time.perf_counter() - began) / played:
            break
        _play(runner, reached, 1)
    return reached


def take_short_look(runner: Rollouts, candidates: list[CandidateStats], budget: Budget) -> None:
    """Try turns that had no place in the elimination on a few deals each, while overtime lasts."""
    for stats in candidates:
        stats.is_dropped = stats.is_spare = True
        if budget.seconds_with_overtime:
            _play(runner, [stats], _DEALS_BEFORE_DROPPING)


def top_up(runner: Rollouts, candidates: list[CandidateStats], budget: Budget) -> None:
    """Spend what elimination left of the budget on the candidates that have had few deals.

    A clear leader is found after a few deals, but the chances that are reported need many more.
    """
    rollouts_left = min(budget.nodes, ROLLOUT_LIMIT) - sum(len(x.spreads) for x in candidates)
    while budget.seconds and rollouts_left > 0:
        stats = min(candidates, key=lambda each: len(each.spreads) / _deals_wanted(each))
        deals = min(_deals_wanted(stats) - len(stats.spreads), _TOP_UP_ROUND, rollouts_left)
        if deals <= 0:
            break
        _play(runner, [stats], deals)
        rollouts_left -= deals


def bring_back(runner: Rollouts, stats: CandidateStats, most_deals: int) -> None:
    """Undo a candidate's elimination. It first gets more deals, as its few may have been lucky."""
    missing = min(most_deals, _DEALS_OF_A_DROPPED_TURN) - len(stats.spreads)
    if missing > 0:
        _play(runner, [stats], missing)
    stats.is_dropped = False


def _deals_wanted(stats: CandidateStats) -> int:
    """Return how many deals a candidate's reported result should rest on."""
    return _DEALS_OF_A_DROPPED_TURN if stats.is_dropped else _DEALS_OF_THE_LEADER


def _round_size(survivors: int, deals: int, rollouts_left: int) -> int:
    """Return how many deals the next round has. Rounds grow with the number of *deals* so far."""
    wanted = max(math.ceil(_MIN_ROUND / survivors), deals // 16)
    return min(wanted, math.ceil(rollouts_left / survivors), _MAX_ROUND // survivors + 1)


def _eliminate(
    survivors: list[CandidateStats],
    first_count: int,
    budget_used: float,
    finalists: int,
    least_error: float,
) -> list[CandidateStats]:
    """Mark the candidates that are clearly behind as dropped, and return the others.

    As *budget_used* goes from 0 to 1, there is room for fewer and fewer of the *first_count*
    candidates. Those that are least likely to catch the leader are then dropped too.
    """
    leader = max(survivors, key=lambda stats: (stats.may_lead, stats.utility_with_prior))
    rivals = [stats for stats in survivors if stats is not leader and stats.may_lead]
    behind = {x: _errors_behind(leader, x, least_error) for x in rivals}
    room = max(_MIN_SURVIVORS, math.ceil(first_count * max(0, 1 - budget_used) ** 3))
    # The leader has place 0.
    for place, stats in enumerate(sorted(behind, key=behind.__getitem__), 1):
        if not stats.is_included and place >= finalists:
            stats.is_dropped = behind[stats] > _ERRORS_TO_DROP or place >= room
    return [stats for stats in survivors if not stats.is_dropped]


def _errors_behind(leader: CandidateStats, other: CandidateStats, least_error: float) -> float:
    """Return how far *other* is behind the leader, in standard errors of the paired difference."""
    gap = leader.utility_with_prior - other.utility_with_prior
    error = max(mean_and_error(leader.utilities, other.utilities)[1], least_error)
    if error:
        return gap / error
    return math.inf if gap else 0.0


def _play(runner: Rollouts, candidates: list[CandidateStats], deals: int) -> None:
    """Add some more deals to candidates that have all had the same number so far."""
    outcomes = runner.play([x.option for x in candidates], len(candidates[0].spreads), deals)
    # For each candidate, the outcomes hold its spreads and then its win chances.
    rows = (outcomes[start : start + deals] for start in range(0, len(outcomes), deals))
    for stats in candidates:
        spreads, chances = next(rows), next(rows)
        stats.spreads += spreads
        stats.win_chances += chances
        if runner.plays_to_win:
            pairs = zip(chances, spreads, strict=True)
            stats.utilities.extend([win + UTILITY_PER_POINT * spread for win, spread in pairs])
        else:
            stats.utilities += spreads
