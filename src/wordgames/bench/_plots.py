"""Draw a study's plots."""

import io
from collections import Counter
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordgames.bench._report import Plot

_WIDTH_INCHES, _HEIGHT_INCHES = 10, 5
# The first line of a trie has circles, and the second has squares.
_MARKERS = "os"
# These are the colours of the first and second line, for our trie and for the user's class.
_OUR_COLOURS, _USER_COLOURS = ("C0", "C1"), ("C2", "C3")


def plots_png(plots: Sequence[Plot], dpi: int = 110) -> bytes:
    """Return the plots as a PNG file."""
    file = io.BytesIO()
    draw(plots).savefig(file, format="png", dpi=dpi)
    return file.getvalue()


def draw(plots: Sequence[Plot]) -> Figure:
    """Return a figure with four plots, in two rows."""
    figure = Figure(figsize=(_WIDTH_INCHES, _HEIGHT_INCHES), layout="constrained")
    for index, plot in enumerate(plots, 1):
        _draw_plot(figure.add_subplot(2, 2, index), plot)
    return figure


def _draw_plot(axes: Axes, plot: Plot) -> None:
    """Draw one plot. A doubtful figure gets a hollow marker, and the user's lines are dashed."""
    lines_drawn = Counter[bool]()
    for label, series in plot.lines.items():
        index = lines_drawn[series.is_users]
        lines_drawn[series.is_users] += 1
        colours, dashes = (_USER_COLOURS, "--") if series.is_users else (_OUR_COLOURS, "-")
        marker, colour = _MARKERS[index], colours[index]
        points, figures = list(series.figures), list(series.figures.values())
        axes.plot(points, figures, marker + dashes, color=colour, label=label)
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
    axes.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=len(plot.lines) if len(plot.lines) <= 3 else 2,
        fontsize="small",
        frameon=False,
        borderaxespad=0.1,
        columnspacing=1,
    )
