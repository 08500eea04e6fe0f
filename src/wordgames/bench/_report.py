"""What a study has to say, in a form that the terminal and the PDF share."""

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


class ReportTable(NamedTuple):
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
    title: str
    warnings: list[str]
    findings: dict[str, list[str]]  # the sentences under each heading
    plots: list[Plot]
    tables: list[ReportTable]
    method: str


def noise_warnings(all_series: Iterable[Series]) -> list[str]:
    """Return the warnings about doubtful figures, followed by what to do about them."""
    warnings = [warning for series in all_series for warning in series.noise_warnings()]
    return [*warnings, _DOUBT_EXPLAINED] if warnings else []


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{float(f'{seconds / scale:.3g}'):g} {unit}"


def time_cell(series: Series, point: int) -> str:
    """Return a time as a table shows it, with a question mark if it is doubtful."""
    mark = "? " if point in series.doubtful else ""
    return mark + duration(series.figures[point])
