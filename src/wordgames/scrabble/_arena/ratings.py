"""Elo ratings from the results of every pair of bots, with their covariance."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

Matrix = list[list[float]]

ELO_PER_LOGIT = 400 / math.log(10)

_STEPS = 50
_LONGEST_STEP = 1.0  # in logits; Newton's method overshoots where one bot always wins


@dataclass
class PairResults:
    """One pair's deals. A deal's two games are not independent, so the deal is the sample."""

    deals: int = 0
    shares: float = 0  # the sum of the first bot's share of each deal
    squares: float = 0

    def add(self, share: float) -> None:
        self.deals += 1
        self.shares += share
        self.squares += share**2

    def padded(self) -> "PairResults":
        """With one more deal won and one lost, no rating is endless and no interval is empty."""
        return PairResults(self.deals + 2, self.shares + 1, self.squares + 1)


class RatingFit(NamedTuple):
    ratings: list[float]  # with a mean of 0
    covariance: Matrix

    def standard_errors_between(self, one: int, other: int) -> float:
        c = self.covariance
        variance = c[one][one] + c[other][other] - 2 * c[one][other]
        return abs(self.ratings[one] - self.ratings[other]) / math.sqrt(variance)


def fit_ratings(count: int, tallies: Mapping[tuple[int, int], PairResults]) -> RatingFit:
    """Fit the Bradley-Terry model by Newton's method, and estimate its error from the deals."""
    padded = {pair: tally.padded() for pair, tally in tallies.items()}
    logits = [0.0] * count
    for _ in range(_STEPS):
        chances = {(a, b): 1 / (1 + math.exp(logits[b] - logits[a])) for a, b in padded}
        weights = {pair: padded[pair].deals * p * (1 - p) for pair, p in chances.items()}
        inverse = _centred_inverse(_laplacian(count, weights))
        surplus = [0.0] * count
        for (a, b), tally in padded.items():
            surplus[a] += tally.shares - tally.deals * chances[a, b]
            surplus[b] -= tally.shares - tally.deals * chances[a, b]
        step = [_dot(row, surplus) for row in inverse]
        longest = max(map(abs, step))
        logits = [
            x + s / max(1, longest / _LONGEST_STEP) for x, s in zip(logits, step, strict=True)
        ]
        if longest < 1e-9:
            break
    scatter = {pair: x.squares - x.shares**2 / x.deals for pair, x in padded.items()}
    covariance = _product(_product(inverse, _laplacian(count, scatter)), inverse)
    return RatingFit(
        [logit * ELO_PER_LOGIT for logit in logits],
        [[value * ELO_PER_LOGIT**2 for value in row] for row in covariance],
    )


def _laplacian(count: int, weights: Mapping[tuple[int, int], float]) -> Matrix:
    matrix = [[0.0] * count for _ in range(count)]
    for (a, b), weight in weights.items():
        matrix[a][a] += weight
        matrix[b][b] += weight
        matrix[a][b] -= weight
        matrix[b][a] -= weight
    return matrix


def _centred_inverse(laplacian: Matrix) -> Matrix:
    """Only differences of ratings are known, so invert among those that add up to 0."""
    count = len(laplacian)
    rows = [
        [value + 1 / count for value in row] + [float(i == j) for j in range(count)]
        for i, row in enumerate(laplacian)
    ]
    for i in range(count):  # Gauss-Jordan; the matrix is positive definite, so needs no pivoting
        rows[i] = pivot = [value / rows[i][i] for value in rows[i]]
        for j, row in enumerate(rows):
            if j != i:
                rows[j] = [value - row[i] * x for value, x in zip(row, pivot, strict=True)]
    return [[value - 1 / count for value in row[count:]] for row in rows]


def _dot(one: list[float], other: list[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def _product(one: Matrix, other: Matrix) -> Matrix:
    columns = [list(column) for column in zip(*other, strict=True)]
    return [[_dot(row, column) for column in columns] for row in one]
