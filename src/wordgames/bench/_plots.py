"""Draw a study's plots."""

import io
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordgames.bench._report import Panel

_WIDTH_INCHES, _ROW_INCHES = 10, 3.5
_MARKERS = "os"


def picture(panels: Sequence[Panel], dots_an_inch: int = 110) -> bytes:
    """Return the plots as a PNG file."""
    file = io.BytesIO()
    draw(panels).savefig(file, format="png", dpi=dots_an_inch)
    return file.getvalue()


def draw(panels: Sequence[Panel]) -> Figure:
    """Put up to three plots in one row, and four in two."""
    rows = 1 if len(panels) <= 3 else 2
    figure = Figure(figsize=(_WIDTH_INCHES, rows * _ROW_INCHES), layout="constrained")
    for index, panel in enumerate(panels, 1):
        _draw_panel(figure.add_subplot(rows, len(panels) // rows, index), panel)
    return figure


def _draw_panel(axes: Axes, panel: Panel) -> None:
    for index, (label, series) in enumerate(panel.lines.items()):
        marker, colour = _MARKERS[index], f"C{index}"
        points, figures = list(series.figures), list(series.figures.values())
        axes.plot(points, figures, marker=marker, color=colour, label=label)
        for point in series.doubtful:
            axes.plot(point, series.figures[point], marker, color=colour, markerfacecolor="white")
    axes.set(xlabel=panel.x_label, ylabel=panel.y_label)
    if panel.log_x:
        axes.set_xscale("log")
        axes.tick_params(axis="x", which="minor", labelbottom=False)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if panel.log_y:
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=0)
    axes.grid(alpha=0.3)
    # The legend goes above the axes, where it can cover no point.
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False, borderaxespad=0.1)
