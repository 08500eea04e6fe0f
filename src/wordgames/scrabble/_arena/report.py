"""`Report`: the running totals of games between two bots."""

import math
from dataclasses import astuple, dataclass
from statistics import NormalDist
from typing import Any

Z_95 = NormalDist().inv_cdf(0.975)  # for intervals of 95%


@dataclass(frozen=True)
class Report:
    """The results of `selfplay`. Each pair has an entry for each bot, in the order given.

    Attributes:
        names: What the bots are called.
        seed: The seed that plays these games again.
        games: How many were played.
        wins: Games won, with a draw as half a win.
        total_scores: The points of all the games together.
    """

    names: tuple[str, str]
    seed: int
    games: int = 0
    wins: tuple[float, float] = (0.0, 0.0)
    total_scores: tuple[int, int] = (0, 0)
    _squared_spreads: int = 0

    @property
    def mean_scores(self) -> tuple[float, float]:
        """The points of an average game."""
        first, second = (total / max(self.games, 1) for total in self.total_scores)
        return first, second

    @property
    def win_rates(self) -> tuple[float, float]:
        """The share of the games that each bot won."""
        first, second = (wins / max(self.games, 1) for wins in self.wins)
        return first, second

    @property
    def win_intervals(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        wins, games = self.wins[0], self.games
        middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
        half = (
            Z_95
            * math.sqrt(wins * (games - wins) / max(games, 1) + Z_95**2 / 4)
            / (games + Z_95**2)
        )
        low, high = max(middle - half, 0.0), min(middle + half, 1.0)
        return (low, high), (1 - high, 1 - low)

    @property
    def spread_interval(self) -> tuple[float, float]:
        """The 95% interval of the first bot's mean lead in points."""
        if self.games < 2:
            return -math.inf, math.inf
        lead = self.total_scores[0] - self.total_scores[1]
        variance = (self._squared_spreads * self.games - lead**2) / self.games / (self.games - 1)
        half = Z_95 * math.sqrt(variance / self.games)
        return lead / self.games - half, lead / self.games + half

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), astuple(self)

    def __str__(self) -> str:
        width = max(map(len, self.names))
        rows = zip(self.names, self.win_rates, self.win_intervals, self.mean_scores, strict=True)
        return "\n".join(
            f"{name:{width}}  wins {rate:6.1%} ({low:.1%} to {high:.1%}), averaging {mean:.1f}"
            for name, rate, (low, high), mean in rows
        )

    def __repr__(self) -> str:
        return f"<Report of {self.games:,} games: {dict(zip(self.names, self.wins, strict=True))}>"


def with_games(report: Report, scores: list[tuple[int, int]], won: float) -> Report:
    """Return a report with more games added, given the bots' scores and the first's wins."""
    spreads = [first - second for first, second in scores]
    return Report(
        names=report.names,
        seed=report.seed,
        games=report.games + len(scores),
        wins=(report.wins[0] + won, report.wins[1] + len(scores) - won),
        total_scores=(
            report.total_scores[0] + sum(first for first, _ in scores),
            report.total_scores[1] + sum(second for _, second in scores),
        ),
        _squared_spreads=report._squared_spreads + sum(spread**2 for spread in spreads),
    )
