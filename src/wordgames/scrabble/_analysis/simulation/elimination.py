"""Share play-outs among candidates. They meet the same deals, so differences are paired."""

import math
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from wordgames._core.analysis.simulation import Measure, Simulation, mean_and_error
from wordgames._core.analysis.worlds import CandidateTurn
from wordgames._support.batches import threads
from wordgames.scrabble._analysis.budget import Budget

MOST_KEPT = 10_000_000  # play-outs, at 24 bytes each

FEWEST_DEALS = 2  # an error takes two
_FIRST_VERDICT = 16  # deals, before any candidate is dropped
_CLEAR = 2.5  # standard errors behind the leader
_LAST_RIVALS = 3  # that stay, however little of the budget is left
_ROUND = 160  # play-outs, at least
_GUESS_DEALS = 20  # that the model's chance counts for, so that a lucky few do not decide
_SPREAD_WORTH = 0.0001  # in wins, a point: enough to decide once the game is as good as decided


@dataclass(eq=False)
class CandidateStats:
    option: CandidateTurn
    is_included: bool  # a user asked about it, so it is never dropped
    spreads: "array[float]" = field(default_factory=lambda: array("d"))
    wins: "array[float]" = field(default_factory=lambda: array("d"))
    worths: "array[float]" = field(default_factory=lambda: array("d"))  # by the goal
    is_dropped: bool = False
    guess: float = 0  # of its worth, before any deal

    @property
    def worth(self) -> float:
        return mean_and_error(self.worths)[0]

    @property
    def promise(self) -> float:
        """It is comparable among all_stats that have met the same deals."""
        return self.worth + self.guess * _GUESS_DEALS / len(self.worths)

    @property
    def win_chance(self) -> float:
        return min(max(mean_and_error(self.wins)[0], 0.0), 1.0)


def run_successive_elimination(
    simulation: Simulation,
    all_stats: list[CandidateStats],
    budget: Budget,
    *,
    plays_to_win: bool,
    workers: int,
    finalists: int,
    fewest: int,
) -> None:
    """Each stats meets the *fewest* deals, whatever the budget, and the *finalists* meet all.

    Without a deadline, the result is the same for any number of workers.
    """
    began, seconds = time.perf_counter(), budget.seconds
    most, spent, deals, running = min(budget.nodes, MOST_KEPT), 0, 0, all_stats
    next_verdict = _FIRST_VERDICT
    for stats in all_stats if plays_to_win else ():
        stats.guess = simulation.static_win_chance(stats.option)
    with _dealer(simulation, workers) as deal:
        while deals < fewest or (spent < most and budget.seconds):
            count = max(math.ceil(_ROUND / len(running)), deals // 16)
            count = min(
                count, math.ceil((most - spent) / len(running)), 20 * _ROUND // len(running) + 1
            )
            if deals >= fewest and seconds < math.inf:
                count = min(
                    count,
                    int(budget.seconds * spent / (time.perf_counter() - began) / len(running)),
                )
                if not count:
                    break
            count = count if deals else fewest
            outcomes = deal([stats.option for stats in running], deals, count)
            _add(running, outcomes, count, plays_to_win)
            deals, spent = deals + count, spent + count * len(running)
            if deals >= next_verdict:
                next_verdict = deals + deals // 32  # each reads all the deals so far
                used = max(spent / most, (time.perf_counter() - began) / seconds if seconds else 1)
                running = _thinned(running, len(all_stats), used, finalists)
                if len(running) == 1:
                    break


def _thinned(
    running: list[CandidateStats], entered: int, used: float, finalists: int
) -> list[CandidateStats]:
    """Drop the clear losers, and as the budget goes, those least likely to catch the leader."""
    leader = max(running, key=lambda stats: stats.promise)

    def errors_behind(stats: CandidateStats) -> float:
        gap, error = (
            leader.promise - stats.promise,
            mean_and_error(leader.worths, stats.worths)[1],
        )
        return gap / error if error else math.inf if gap else 0.0

    behind = {stats: errors_behind(stats) for stats in running if stats is not leader}
    room = max(_LAST_RIVALS, math.ceil(entered * max(0, 1 - used) ** 3))
    for place, stats in enumerate(sorted(behind, key=behind.__getitem__), 1):
        is_safe = stats.is_included or place < finalists
        stats.is_dropped = not is_safe and (behind[stats] > _CLEAR or place >= room)
    return [stats for stats in running if not stats.is_dropped]


def _add(
    running: list[CandidateStats], outcomes: "array[float]", deals: int, plays_to_win: bool
) -> None:
    parts = (outcomes[start : start + deals] for start in range(0, len(outcomes), deals))
    for stats in running:
        spreads, wins = (next(parts) for _ in range(Measure.MEASURES))
        stats.spreads += spreads
        stats.wins += wins
        if plays_to_win:
            pairs = zip(wins, spreads, strict=True)
            stats.worths.extend([win + _SPREAD_WORTH * spread for win, spread in pairs])
        else:
            stats.worths += spreads


Dealer = Callable[[list[CandidateTurn], int, int], "array[float]"]


@contextmanager
def _dealer(simulation: Simulation, workers: int) -> Iterator[Dealer]:
    """Yield a function that plays some deals, with a share of them on each thread."""
    with threads(max(workers - 1, 1)) as start:

        def deal(options: list[CandidateTurn], first: int, count: int) -> "array[float]":
            outcomes = array("d", [0]) * (len(options) * Measure.MEASURES * count)
            run = partial(simulation.run, options, outcomes, first=first, shares=workers)
            futures = [start(partial(run, share=share)) for share in range(1, workers)]
            run(share=0)
            for future in futures:
                future.result()
            return outcomes

        yield deal
