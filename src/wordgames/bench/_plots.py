"""Draw a study's plots."""

import io
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordgames.bench._report import Plot

_WIDTH_INCHES, _ROW_INCHES = 10, 3.5
# The first line of a plot has circles, and the second has squares.
_MARKERS = "os"


def plots_png(plots: Sequence[Plot], dpi: int = 110) -> bytes:
    """Return the plots as a PNG file."""
    file = io.BytesIO()
    draw(plots).savefig(file, format="png", dpi=dpi)
    return file.getvalue()


def draw(plots: Sequence[Plot]) -> Figure:
    """Return a figure with up to three plots in one row, or four in two rows."""
    rows = 1 if len(plots) <= 3 else 2
    figure = Figure(figsize=(_WIDTH_INCHES, rows * _ROW_INCHES), layout="constrained")
    for index, plot in enumerate(plots, 1):
        _draw_plot(figure.add_subplot(rows, len(plots) // rows, index), plot)
    return figure


def _draw_plot(axes: Axes, plot: Plot) -> None:
    """Draw one plot. A doubtful figure gets a hollow marker."""
    for index, (label, series) in enumerate(plot.lines.items()):
        marker, colour = _MARKERS[index], f"C{index}"
        points, figures = list(series.figures), list(series.figures.values())
        axes.plot(points, figures, marker=marker, color=colour, label=label)
        for point in series.doubtful:
            axes.plot(point, series.figures[point], marker, color=colour, markerfacecolor="white")
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
    if plot.log_x:
        axes.set_xscale("log")
        axes.tick_params(axis="x", which="minor", labelbottom=False)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if plot.log_y:
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=0)
    axes.grid(alpha=0.3)
    # The legend goes above the axes, where it can cover no point.
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False, borderaxespad=0.1)
