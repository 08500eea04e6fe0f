"""Fit Elo ratings to the results of every pair of bots, and estimate their errors.

The model is Bradley-Terry's: the log odds (logit) that one bot beats another is the difference of
their strengths. It is fitted by maximum likelihood, with Newton's method. The covariance comes from
the sandwich estimator, which uses the variance that the results really have. That is less than the
model assumes, because playing each deal from both seats cancels some of the luck.

The matrices are small, and are plain lists so that a tournament does not need numpy.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

Matrix = list[list[float]]
# The indices of two bots. The first is the pair's first bot.
Pair = tuple[int, int]

# A 95% confidence interval reaches this many standard errors, about 1.96, to each side.
Z_95 = NormalDist().inv_cdf(0.975)

# Elo's scale is defined so that a lead of 400 means odds of 10 to 1.
ELO_PER_LOGIT = 400 / math.log(10)

# Newton's method stops after this many steps, or once no strength moves by this many logits. It
# overshoots where one bot always wins, so a step is also limited in length. All three are guesses.
_MOST_NEWTON_STEPS = 50
_CONVERGED_STEP = 1e-9
_LONGEST_STEP = 1.0


@dataclass
class PairResults:
    """The results of the deals between two bots.

    A deal is played twice, once from each seat. Those two games are not independent, so the deal is
    one sample. Its result is the share of its two games that the first bot won, from 0 to 1.
    """

    deals: int = 0
    result_sum: float = 0
    sum_of_squares: float = 0

    def add(self, result: float) -> None:
        """Count one more deal."""
        self.deals += 1
        self.result_sum += result
        self.sum_of_squares += result**2

    def smoothed(self) -> "PairResults":
        """Return these results with one more deal won and one more lost (Laplace smoothing).

        That keeps every rating finite, and gives every interval some width.
        """
        return PairResults(self.deals + 2, self.result_sum + 1, self.sum_of_squares + 1)

    def squared_deviations(self) -> float:
        """Return the sum of the squared distances of the results from their mean."""
        return self.sum_of_squares - self.result_sum**2 / self.deals


class RatingFit(NamedTuple):
    """Each bot's Elo rating, and the covariance matrix of those. The ratings have a mean of 0."""

    ratings: list[float]
    covariance: Matrix

    def standard_errors_between(self, a: int, b: int) -> float:
        """Return the gap between two bots' ratings, divided by the standard error of that gap."""
        variance = self.covariance[a][a] + self.covariance[b][b] - 2 * self.covariance[a][b]
        return abs(self.ratings[a] - self.ratings[b]) / math.sqrt(variance)


def fit_ratings(bot_count: int, results: Mapping[Pair, PairResults]) -> RatingFit:
    """Return the ratings that best explain the results of the pairs."""
    smoothed = {pair: each.smoothed() for pair, each in results.items()}
    strengths = [0.0] * bot_count  # These are in logits.
    for _ in range(_MOST_NEWTON_STEPS):
        # The gradient of the log likelihood is each bot's wins minus its expected wins. The
        # information matrix (the negated Hessian) is the Laplacian of the wins' model variances.
        gradient, model_variances = [0.0] * bot_count, {}
        for (a, b), each in smoothed.items():
            win_chance = 1 / (1 + math.exp(strengths[b] - strengths[a]))
            excess_wins = each.result_sum - each.deals * win_chance
            gradient[a] += excess_wins
            gradient[b] -= excess_wins
            model_variances[a, b] = each.deals * win_chance * (1 - win_chance)
        inverse = _pseudoinverse(_laplacian(bot_count, model_variances))
        step = [_dot(row, gradient) for row in inverse]
        step_length = max(map(abs, step))
        damping = max(1, step_length / _LONGEST_STEP)
        strengths = [old + change / damping for old, change in zip(strengths, step, strict=True)]
        if step_length < _CONVERGED_STEP:
            break
    # The sandwich estimator puts the observed variances between two copies of the inverse.
    observed_variances = {pair: each.squared_deviations() for pair, each in smoothed.items()}
    covariance = _product(_product(inverse, _laplacian(bot_count, observed_variances)), inverse)
    return RatingFit(
        [strength * ELO_PER_LOGIT for strength in strengths],
        [[value * ELO_PER_LOGIT**2 for value in row] for row in covariance],
    )


def _laplacian(size: int, weights: Mapping[Pair, float]) -> Matrix:
    """Return the Laplacian matrix of a graph with a node for each bot and these edge weights."""
    matrix = [[0.0] * size for _ in range(size)]
    for (a, b), weight in weights.items():
        matrix[a][a] += weight
        matrix[b][b] += weight
        matrix[a][b] -= weight
        matrix[b][a] -= weight
    return matrix


def _pseudoinverse(laplacian: Matrix) -> Matrix:
    """Return the Moore-Penrose pseudoinverse of a connected graph's Laplacian.

    A Laplacian has no inverse, just as results show only the differences between ratings. Adding
    1 / size to every entry gives a matrix that has one. Subtracting 1 / size from that inverse
    gives the pseudoinverse, whose steps keep the mean rating at 0.
    """
    size = len(laplacian)
    # Gauss-Jordan elimination turns the rows [matrix | identity] into [identity | inverse]. The
    # matrix is positive definite, so no rows need to be swapped.
    rows = [[value + 1 / size for value in row] + [0.0] * size for row in laplacian]
    for i in range(size):
        rows[i][size + i] = 1.0
    for i in range(size):
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for j, row in enumerate(rows):
            if j != i:
                rows[j] = [x - row[i] * y for x, y in zip(row, rows[i], strict=True)]
    return [[value - 1 / size for value in row[size:]] for row in rows]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def _product(one: Matrix, other: Matrix) -> Matrix:
    return [[_dot(row, column) for column in zip(*other, strict=True)] for row in one]
