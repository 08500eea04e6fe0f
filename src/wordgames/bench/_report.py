"""What a study reports: series of figures, whether they can be trusted, and tables and plots."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from wordgames._support.checks import counted
from wordgames.bench._inputs import MIN_LENGTH
from wordgames.bench._running import BenchmarkInfo
from wordgames.bench._timing import CLOCK_NAME, PASSES

# These three thresholds are guesses, and were not tuned.
# Two times whose ratio is no greater than this are taken to agree.
NOISE_RATIO = 1.25
# A line fits if every figure is within this ratio of it.
FIT_RATIO = 1.5
# A line is fitted only if the largest size is at least this many times the smallest.
FIT_SPAN = 3

TIMING_METHOD = (
    f"The study makes {PASSES} passes, and takes the {CLOCK_NAME} of the fastest round in each. A"
    " time is the median of those. It is doubtful if most passes differ from it by over"
    f" {NOISE_RATIO - 1:.0%}, or if it is out of order among times that must rise. A machine that"
    " is equally slow in every pass escapes both checks."
)
_DOUBT_EXPLAINED = (
    "No conclusion is drawn from those figures. They have a ? in the tables and a hollow marker in"
    " the plots. The machine was probably busy: run the study again when it is quiet."
)
_TIME_UNITS = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))


class Trend(Enum):
    """What a series must do as the work grows, whatever the list and the machine."""

    ANY = auto()
    NEVER_FALLS = auto()
    RISES = auto()


class PowerLawFit(NamedTuple):
    """A least-squares line through the logarithms of a series' points and figures.

    Attributes:
        power: The slope of the line. The figures grow as the point to this power.
        worst_point: The point whose figure is furthest from the line.
        worst_ratio: The ratio between that figure and the line, which is at least 1.
    """

    power: float
    worst_point: int
    worst_ratio: float


@dataclass(frozen=True)
class Series:
    """One quantity, measured at several points, such as build time at several sizes of list.

    A point is a value of the thing that varies, and a figure is the quantity at one point.

    Attributes:
        name: The name of the quantity, as sentences use it.
        noun: What a point counts, such as "word".
        passes: For each point, what was measured in each pass of the study.
        trend: How the figures must change as the point grows.
        is_users: Whether it was measured on the user's class.
    """

    name: str
    noun: str
    passes: dict[int, list[float]]
    trend: Trend = Trend.ANY
    is_users: bool = False

    @cached_property
    def figures(self) -> dict[int, float]:
        """The figure of the median pass at each point, which one odd pass cannot move far."""
        return {point: statistics.median_low(self.passes[point]) for point in sorted(self.passes)}

    @cached_property
    def doubtful(self) -> set[int]:
        """The points from whose figures no conclusion may be drawn."""
        return set(self._disagreements).union(*self._out_of_order)

    @cached_property
    def fit(self) -> PowerLawFit | None:
        """The fitted line, or None if a figure is doubtful or the points are too close together."""
        if self.doubtful or not self.figures or max(self.figures) < FIT_SPAN * min(self.figures):
            return None
        xs = [math.log(point) for point in self.figures]
        ys = [math.log(figure) for figure in self.figures.values()]
        slope, intercept = statistics.linear_regression(xs, ys)
        errors = [abs(y - (slope * x + intercept)) for x, y in zip(xs, ys, strict=True)]
        error, point = max(zip(errors, self.figures, strict=True))
        return PowerLawFit(slope, point, math.exp(error))

    @property
    def power(self) -> float | None:
        """The power of the size by which the figures grow, if a line fits them."""
        return self.fit.power if self.fit and self.fit.worst_ratio <= FIT_RATIO else None

    def noise_warnings(self) -> list[str]:
        """Return a sentence for passes that disagree, and one for figures against the trend."""
        warnings = []
        if self._disagreements:
            places = ", ".join(counted(point, self.noun) for point in self._disagreements)
            warnings.append(
                f"The passes disagree on {self.name} at {places}: most of them differ from the"
                f" median pass by over {NOISE_RATIO - 1:.0%}."
            )
        if self._out_of_order:
            places = ", or ".join(
                f"from {smaller:,} to {counted(larger, self.noun)}"
                for smaller, larger in self._out_of_order
            )
            warnings.append(f"More work cannot be quicker, yet {self.name} does not rise {places}.")
        return warnings

    def fit_warnings(self) -> list[str]:
        """Return a sentence if a line was fitted and some figure lies too far from it."""
        if self.fit is None or self.power is not None:
            return []
        return [
            f"A line does not fit {self.name}: at {counted(self.fit.worst_point, self.noun)} it is"
            f" off by a factor of {self.fit.worst_ratio:.1f}. Either the figures are noisy, or on"
            " this list they do not follow a power of the size."
        ]

    @cached_property
    def _disagreements(self) -> list[int]:
        """The points at which most passes do not agree with the figure."""
        points = []
        for point, figure in self.figures.items():
            passes = self.passes[point]
            agreeing = [x for x in passes if figure / NOISE_RATIO <= x <= figure * NOISE_RATIO]
            if len(agreeing) < len(passes) / 2:
                points.append(point)
        return points

    @cached_property
    def _out_of_order(self) -> list[tuple[int, int]]:
        """The pairs of points whose figures go against the trend. Either may be the wrong one."""
        if self.trend is Trend.ANY:
            return []
        pairs = []
        for (smaller, before), (larger, after) in combinations(self.figures.items(), 2):
            falls = before > NOISE_RATIO * after
            # Points that are close together may differ by less than the noise.
            must_rise = self.trend is Trend.RISES and larger >= 2 * smaller
            if falls or (must_rise and after <= before):
                pairs.append((smaller, larger))
        return pairs


class ReportTable(NamedTuple):
    """A table of figures, already written as text. *head* is its row of headings."""

    title: str
    head: list[str]
    rows: list[list[str]]


class Plot(NamedTuple):
    """One plot. Its lines are keyed by their labels in the legend."""

    x_label: str
    y_label: str
    lines: dict[str, Series]
    log_x: bool = False
    log_y: bool = True


class StudyReport(NamedTuple):
    """Everything that a study reports.

    Attributes:
        title: The study's title.
        introduction: A paragraph that says what the study is about.
        warnings: Sentences about the figures that cannot be trusted.
        findings: The sentences of the conclusions, under their headings.
        plots: The plots.
        tables: The tables.
        method: A paragraph that says how the figures were measured.
        is_one_page: Whether the PDF should be shrunk to fit on one page.
    """

    title: str
    introduction: str
    warnings: list[str]
    findings: dict[str, list[str]]
    plots: list[Plot]
    tables: list[ReportTable]
    method: str
    is_one_page: bool = False


def noise_warnings(all_series: Iterable[Series]) -> list[str]:
    """Return the warnings about doubtful figures, followed by what to do about them."""
    warnings = [warning for series in all_series for warning in series.noise_warnings()]
    return [*warnings, _DOUBT_EXPLAINED] if warnings else []


def min_length_notes(results: Iterable[BenchmarkInfo]) -> list[str]:
    """Return a sentence if the user's class does not play by the minimum length that we use."""
    for result in results:
        if result.get("min_length", MIN_LENGTH) != MIN_LENGTH:
            return [
                f"The advice of {result['against']} fits a minimum word length of"
                f" {result['min_length']}, and ours uses {MIN_LENGTH}, so the two search different"
                " trees."
            ]
    return []


def ratio_to_ours(theirs: float, ours: float) -> str:
    """Return a phrase such as "12 times ours", with two significant digits."""
    return f"{float(f'{theirs / ours:.2g}'):,.10g} times ours"


def duration(seconds: float) -> str:
    """Return a time with three significant digits, in the largest unit that it fills."""
    scale, unit = next((each for each in _TIME_UNITS if seconds >= each[0]), _TIME_UNITS[-1])
    return f"{float(f'{seconds / scale:.3g}'):g} {unit}"


def time_cell(series: Series, point: int) -> str:
    """Return a time as a table shows it, with a question mark if it is doubtful."""
    if point not in series.figures:
        return "-"
    mark = "? " if point in series.doubtful else ""
    return mark + duration(series.figures[point])
