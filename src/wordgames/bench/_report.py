"""The report of a study, in a form that both the terminal and the PDF can show."""

from collections.abc import Iterable
from typing import NamedTuple

from wordgames.bench._series import NOISE_RATIO, Series
from wordgames.bench._timing import CLOCK_NAME, PASSES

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
_TIME_UNITS = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"))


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
        warnings: Sentences about the figures that cannot be trusted.
        findings: The sentences of the conclusions, under their headings.
        plots: The plots.
        tables: The tables.
        method: A paragraph that says how the figures were measured.
    """

    title: str
    warnings: list[str]
    findings: dict[str, list[str]]
    plots: list[Plot]
    tables: list[ReportTable]
    method: str


def noise_warnings(all_series: Iterable[Series]) -> list[str]:
    """Return the warnings about doubtful figures, followed by what to do about them."""
    warnings = [warning for series in all_series for warning in series.noise_warnings()]
    return [*warnings, _DOUBT_EXPLAINED] if warnings else []


def duration(seconds: float) -> str:
    """Return a time with three significant digits, in the largest unit that it fills."""
    scale, unit = next((each for each in _TIME_UNITS if seconds >= each[0]), _TIME_UNITS[-1])
    return f"{float(f'{seconds / scale:.3g}'):g} {unit}"


def time_cell(series: Series, point: int) -> str:
    """Return a time as a table shows it, with a question mark if it is doubtful."""
    mark = "? " if point in series.doubtful else ""
    return mark + duration(series.figures[point])
