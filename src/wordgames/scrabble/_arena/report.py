"""`Report` holds the totals of games between two bots, and gives their confidence intervals."""

import math
from dataclasses import astuple, dataclass
from statistics import NormalDist
from typing import Any

# A 95% confidence interval reaches this many standard errors, about 1.96, to each side.
Z_95 = NormalDist().inv_cdf(0.975)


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
    # A game's spread is the first bot's score minus the second's. This sum of their squares gives
    # the variance that `spread_interval` needs.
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
        variance_of_wins = wins * (games - wins) / max(games, 1)
        half_width = Z_95 * math.sqrt(variance_of_wins + Z_95**2 / 4) / (games + Z_95**2)
        low, high = max(middle - half_width, 0.0), min(middle + half_width, 1.0)
        return (low, high), (1 - high, 1 - low)

    @property
    def spread_interval(self) -> tuple[float, float]:
        """The 95% interval of the first bot's mean lead in points."""
        games = self.games
        if games < 2:
            return -math.inf, math.inf
        lead = self.total_scores[0] - self.total_scores[1]
        sample_variance = (self._squared_spreads * games - lead**2) / games / (games - 1)
        half_width = Z_95 * math.sqrt(sample_variance / games)
        return lead / games - half_width, lead / games + half_width

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the fields by position, so that the pickle does not name the private one."""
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
    """Return a new report with more games added.

    *scores* has the first and the second bot's score in each game. *won* is how many of those games
    the first bot won, with a tie as half.
    """
    return Report(
        names=report.names,
        seed=report.seed,
        games=report.games + len(scores),
        wins=(report.wins[0] + won, report.wins[1] + len(scores) - won),
        total_scores=(
            report.total_scores[0] + sum(first for first, _ in scores),
            report.total_scores[1] + sum(second for _, second in scores),
        ),
        _squared_spreads=report._squared_spreads + sum((a - b) ** 2 for a, b in scores),
    )
