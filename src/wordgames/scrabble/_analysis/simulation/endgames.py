"""Correct the win chances of a late simulation, by searching the endgames of its rollouts.

A rollout plays the end of the game greedily. It can miss the same block or the same way of going
out on every deal, so more rollouts do not mend its error. A *searched rollout* plays for the win
until the bag is empty, and then lets the solver say who wins. That costs about 15 times as much.

So only some deals are played again in this way. Their results replace the greedy ones, and a
regression on the two results corrects the other deals. Much of the error is common to all the
turns, so each turn's regression starts from the gap that they show together.

Deals that give a turn the same *draw* share one search, so with one or two tiles in the bag every
deal is soon covered.
"""

import heapq
import math
from array import array
from collections import defaultdict, deque
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from wordgames._core.scrabble import UTILITY_PER_POINT, Solver, TranspositionTable, mean_and_error
from wordgames._core.support.cancellation import check_cancelled
from wordgames._core.support.scrabble_records import EndgameOutcome
from wordgames._support.files import MIB
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import win_share_of_outcome
from wordgames.scrabble._analysis.simulation.elimination import CandidateStats, bring_back
from wordgames.scrabble._analysis.simulation.rollouts import Rollouts

# Setting up a search and playing out its line takes about as long as this many nodes.
_NODES_PER_SEARCH = 20
# On one deal, the greedy and the searched win share differ by about this much.
_USUAL_GAP = 0.25

# The constants below are guesses. An endgame first gets this many nodes. Once a turn's draws have
# all been searched, those that are not proved are searched again with this many times as many.
_FIRST_NODES, _DEEPENING_FACTOR = 16, 4
# The table is emptied before each search, so it is small.
_TABLE_BYTES = MIB // 2
# What is expected beforehand counts as this many draws, so that a few odd draws do not decide.
_PRIOR_DRAWS = 6
# A turn is a contender while it is within this many standard errors of the leader. That error
# includes _LEAST_ERROR, for the luck of the deals and for searches that prove nothing.
_ERRORS_OF_A_CONTENDER, _LEAST_ERROR = 1.5, 0.04
# A contender gets this many times the nodes of a turn that is behind, and that turn gets this many
# times the nodes of one that was dropped.
_PRIORITY_STEP = 4
# A dropped turn is taken back if the searches put it among this many best turns.
_PLACES_TO_COME_BACK = 3
# A round adds this share to the nodes so far, and has at least this many.
_ROUND_GROWTH, _MIN_ROUND_NODES = 0.1, 400


class _Search(NamedTuple):
    """The search of one turn on one draw, which is known by the number of its first deal."""

    turn: "_Turn"
    deal: int
    nodes: int


class _Correction(NamedTuple):
    """A line that predicts the searched win share of a deal from its greedy one.

    Attributes:
        intercept: The share that is predicted for a greedy share of 0.
        slope: What each unit of greedy share adds.
        win_chance: The mean share of all the deals, whether searched or predicted.
        error: The standard error of that mean that comes from the predictions.
    """

    intercept: float
    slope: float
    win_chance: float
    error: float


class _Turn:
    """A candidate, with the searches that it has had and those that it still needs.

    *draws* is as `_draws` gives it.
    """

    def __init__(self, stats: CandidateStats, draws: dict[int, list[int]]) -> None:
        self.stats, self.nodes_spent = stats, 0
        self.draws: dict[int, list[int]] = {}
        self.waiting: deque[_Search] = deque()
        # These are the searched and the greedy win share of each draw that has been searched.
        self.shares: dict[int, tuple[float, float]] = {}
        self.take_deals(draws, common_gap=0)

    def take_deals(self, draws: dict[int, list[int]], common_gap: float) -> None:
        """Take in all the deals that the candidate has had, and queue the draws that are new."""
        new = [_Search(self, deal, _FIRST_NODES) for deal in draws if deal not in self.draws]
        self.waiting = deque(sorted([*self.waiting, *new], key=lambda search: search.nodes))
        self.draws = draws
        self.shares = {x: (share, self._greedy_share(x)) for x, (share, _) in self.shares.items()}
        self._greedy_total = math.fsum(self.stats.win_chances)
        greedy_chance, self._error_of_deals = mean_and_error(self.stats.win_chances)
        # This is 1 for an even game and 0 for a decided one, in which greedy play changes little.
        self.openness = max(4 * greedy_chance * (1 - greedy_chance), 0)
        self.correction = self.fitted(common_gap)

    def _greedy_share(self, draw: int) -> float:
        return fmean(self.stats.win_chances[deal] for deal in self.draws[draw])

    @property
    def cautious_chance(self) -> float:
        """The corrected win chance, less its standard error."""
        return self.correction.win_chance - math.hypot(self._error_of_deals, self.correction.error)

    def record(self, search: _Search, outcome: EndgameOutcome) -> None:
        """Keep the result of a search, and ask for a deeper one if it is not proved."""
        self.shares[search.deal] = win_share_of_outcome(outcome), self._greedy_share(search.deal)
        self.nodes_spent += outcome.nodes + _NODES_PER_SEARCH
        if not outcome.is_outcome_proven:
            self.waiting.append(search._replace(nodes=_DEEPENING_FACTOR * search.nodes))

    def fitted(self, common_gap: float) -> _Correction:
        """Fit the line to the draws so far. With few of them, it mostly adds the *common_gap*."""
        count, deals = len(self.shares), len(self.stats.win_chances)
        gap = common_gap * self.openness
        intercept, slope, misfit = gap, 1.0, 0.0
        if count:
            pairs, trust = self.shares.values(), count / (count + _PRIOR_DRAWS)
            searched_mean, greedy_mean = (sum(side) / count for side in zip(*pairs, strict=True))
            variance = sum((greedy - greedy_mean) ** 2 for _, greedy in pairs)
            covariance = sum(searched * (greedy - greedy_mean) for searched, greedy in pairs)
            if variance:
                slope -= trust * (1 - min(max(covariance / variance, 0), 1))
            gap += trust * (searched_mean - greedy_mean - gap)
            intercept = greedy_mean + gap - slope * greedy_mean
            misfit = sum((searched - intercept - slope * greedy) ** 2 for searched, greedy in pairs)
        won, deals_left, greedy_left = 0.0, deals, self._greedy_total
        for draw, (searched, greedy) in self.shares.items():
            weight = len(self.draws[draw])
            won += weight * searched
            deals_left -= weight
            greedy_left -= weight * greedy
        if deals_left:
            won += intercept * deals_left + slope * greedy_left
        usual_misfit = _USUAL_GAP**2 * self.openness
        error = math.sqrt(misfit + _PRIOR_DRAWS * usual_misfit) / (count + _PRIOR_DRAWS)
        return _Correction(intercept, slope, won / deals, error * deals_left / deals)

    def correct_stats(self) -> None:
        """Replace the win chances of the candidate's rollouts with searched or predicted ones."""
        stats, line = self.stats, self.correction
        chances = array("d", [line.intercept + line.slope * x for x in stats.win_chances])
        for draw, (searched, _) in self.shares.items():
            for deal in self.draws[draw]:
                chances[deal] = searched
        pairs = zip(chances, stats.spreads, strict=True)
        stats.utilities = array("d", [win + UTILITY_PER_POINT * spread for win, spread in pairs])
        stats.win_chances, stats.correction_error = chances, line.error


def search_endgames(
    runner: Rollouts, candidates: list[CandidateStats], budget: Budget, *, skips_dropped: bool
) -> None:
    """Correct the candidates' win chances, within a budget of time and of the solver's nodes.

    With *skips_dropped*, only the turns that are still in the running are searched and corrected.
    If the budget has no deadline, the result is the same for any number of workers.
    """
    reached = [stats for stats in candidates if stats.spreads]
    if skips_dropped:
        reached = [stats for stats in reached if not stats.is_dropped]
    bags = [runner.simulation.world(n).bag for n in range(max(len(x.spreads) for x in reached))]
    draws_of = cache(lambda deals, drawn: _draws(bags[:deals], drawn))
    turns = [_Turn(x, draws_of(len(x.spreads), x.option.size)) for x in reached]
    rulebook, workers = runner.simulation.world(0).rulebook, runner.workers
    solvers = [
        Solver(rulebook, TranspositionTable(_TABLE_BYTES), shares_table=False)
        for _ in range(workers)
    ]
    run = partial(_run_share, runner, budget)
    while budget.seconds:
        spent = sum(turn.nodes_spent for turn in turns)
        searches = _next_round(_priorities(turns), spent, budget.nodes - spent)
        if not searches:
            break
        futures = [runner.submit(run, searches[n::workers], solvers[n]) for n in range(1, workers)]
        outcomes = run(searches[::workers], solvers[0])
        for future in futures:
            outcomes |= future.result()
        for search in searches:
            if search in outcomes:
                search.turn.record(search, outcomes[search])
        common_gap = _common_gap(turns)
        for turn in turns:
            turn.correction = turn.fitted(common_gap)
        for turn in _underrated(turns):
            if budget.seconds:
                bring_back(runner, turn.stats, len(bags))
                deals, drawn = len(turn.stats.spreads), turn.stats.option.size
                turn.take_deals(draws_of(deals, drawn), common_gap)
    for turn in turns:
        turn.correct_stats()


def _draws(bags: list[bytes], drawn: int) -> dict[int, list[int]]:
    """Group the deals that have the same bag, and return each group under its first deal.

    The order of the tiles that are *drawn* at once makes no difference.
    """
    deals = defaultdict(list)
    for deal, bag in enumerate(bags):
        deals[bytes(sorted(bag[:drawn])), bag[drawn:]].append(deal)
    return {group[0]: group for group in deals.values()}


def _common_gap(turns: list[_Turn]) -> float:
    """Return by how much the searches of all the turns would raise an even greedy chance."""
    total = sum(searched - greedy for turn in turns for searched, greedy in turn.shares.values())
    return total / (sum(turn.openness * len(turn.shares) for turn in turns) + _PRIOR_DRAWS)


def _priorities(turns: list[_Turn]) -> dict[_Turn, int]:
    """Return the share of the nodes that each turn gets."""
    kept = [turn for turn in turns if not turn.stats.is_dropped]
    leader = max(kept, key=lambda turn: (turn.stats.may_lead, turn.correction.win_chance))

    def is_contender(turn: _Turn) -> bool:
        error = math.hypot(leader.correction.error, turn.correction.error, _LEAST_ERROR)
        gap = leader.correction.win_chance - turn.correction.win_chance
        return turn.stats.is_included or gap <= _ERRORS_OF_A_CONTENDER * error

    contenders = dict.fromkeys(filter(is_contender, kept), _PRIORITY_STEP**2)
    return dict.fromkeys(turns, 1) | dict.fromkeys(kept, _PRIORITY_STEP) | contenders


def _next_round(priorities: dict[_Turn, int], nodes_spent: int, nodes_left: int) -> list[_Search]:
    """Take the next searches from the turns that have had the fewest nodes for their priority."""
    round_nodes = min(max(_MIN_ROUND_NODES, _ROUND_GROWTH * nodes_spent), nodes_left)
    turns = list(priorities)
    queue = [(turn.nodes_spent / priorities[turn], place) for place, turn in enumerate(turns)]
    heapq.heapify(queue)
    searches, planned = [], 0
    while queue and planned < round_nodes:
        had, place = heapq.heappop(queue)
        turn = turns[place]
        if turn.waiting and turn.waiting[0].nodes <= nodes_left - planned:
            searches.append(turn.waiting.popleft())
            cost = searches[-1].nodes + _NODES_PER_SEARCH
            planned += cost
            heapq.heappush(queue, (had + cost / priorities[turn], place))
    # The solver caches the plays of each rack, so the searches of one deal are quicker together.
    return sorted(searches, key=lambda search: search.deal)


def _run_share(
    runner: Rollouts, budget: Budget, searches: list[_Search], solver: Solver
) -> dict[_Search, EndgameOutcome]:
    """Run one thread's searches, and return those that the deadline did not cut short."""
    finished = {}
    for search in searches:
        check_cancelled()
        if not budget.seconds:
            break
        world = runner.simulation.world(search.deal).after(search.turn.stats.option)
        solver.forget()
        outcome = solver.solve_outcome(
            world.played_to_empty_bag(runner.positional_player, credits_planning=True),
            wants_spread=False,
            nodes=search.nodes,
            seconds=budget.seconds,
        )
        if outcome.is_outcome_proven or budget.seconds:
            finished[search] = outcome
    return finished


def _underrated(turns: list[_Turn]) -> list[_Turn]:
    """Return the dropped turns that now look like one of the best, allowing for errors."""
    kept = [turn.cautious_chance for turn in turns if not turn.stats.is_dropped]
    lowest = min(heapq.nlargest(_PLACES_TO_COME_BACK, kept))
    return [turn for turn in turns if turn.stats.is_dropped and turn.cautious_chance > lowest]
