"""A study as a picture of its plots, and as A4 pages."""

import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wordgames.bench._report import Study, Table

# All in points.
_WIDTH, _HEIGHT, _MARGIN = 595, 842, 56
_LINE, _FONT, _BULLET_INDENT = 14, 9.5, 12
_LETTERS_A_LINE = 92
_FIRST_COLUMN, _COLUMN = 150, 82


def write_picture(study: Study, path: Path) -> None:
    figure = Figure(figsize=study.inches, layout="constrained")
    study.plot(figure)
    figure.savefig(path, dpi=110)


def write_pdf(study: Study, facts: Sequence[str], path: Path) -> None:
    """*facts* name the list and the machine."""
    # Font type 42 keeps text as text, which a reader can search and copy.
    with rc_context({"pdf.fonttype": 42, "font.size": 8}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # in a file's name
        pages = _Pages()
        pages.heading(study.title, size=17)
        for fact in facts:
            pages.paragraph(fact)
        pages.heading("What the figures show")
        for finding in study.findings():
            pages.paragraph(finding, is_listed=True)
        pages.plots(study)
        for table in study.tables():
            pages.table(table)
        pages.heading("Method", lines_after=4)
        pages.paragraph(study.method)
        with PdfPages(path, metadata={"Title": study.title}) as pdf:
            for page in pages.pages:
                pdf.savefig(page)


class _Pages:
    """Sets blocks one below another, and starts a new page where one does not fit."""

    def __init__(self) -> None:
        self.pages: list[Figure] = []
        self._top = 0.0

    def heading(self, text: str, size: float = 12, lines_after: int = 2) -> None:
        self._need(2 * size + lines_after * _LINE)
        self._top -= size / 2
        self._text(_MARGIN, text, size=size, weight="bold")
        self._top -= 1.6 * size

    def paragraph(self, text: str, *, is_listed: bool = False) -> None:
        for number, line in enumerate(textwrap.wrap(text, _LETTERS_A_LINE)):
            self._need(_LINE)
            if is_listed and not number:
                self._text(_MARGIN, "•")
            self._text(_MARGIN + (_BULLET_INDENT if is_listed else 0), line)
            self._top -= _LINE
        self._top -= _LINE / 4

    def plots(self, study: Study) -> None:
        height = (_WIDTH - _MARGIN) * study.inches[1] / study.inches[0]
        self._need(height + _LINE)
        page, bottom = self.pages[-1], self._top - height
        grid = page.add_gridspec(3, 1, height_ratios=[_HEIGHT - self._top, height, bottom])
        plots = page.add_subfigure(grid[1], facecolor="none")
        study.plot(plots)
        plots.subplots_adjust(
            left=0.14, right=0.92, top=0.96, bottom=35 / height, wspace=0.45, hspace=0.3
        )
        self._top = bottom - _LINE / 2

    def table(self, table: Table) -> None:
        self.heading(table.title, lines_after=min(len(table.rows) + 1, 12))
        first = _FIRST_COLUMN if len(table.head[0]) > len("Words") else _COLUMN
        rights = [_MARGIN + first + _COLUMN * index for index in range(len(table.head))]
        for row in table.head, *table.rows:
            self._need(_LINE)
            for right, cell in zip(rights, row, strict=True):
                weight = "bold" if row is table.head else "normal"
                self._text(right, cell, size=8.5, weight=weight, align="right")
            self._top -= _LINE
            self._rule(rights[-1], "black" if row is table.head else "lightgray")
        self._top -= _LINE / 2

    def _need(self, height: float) -> None:
        if self._top - height < _MARGIN:
            self.pages.append(Figure(figsize=(_WIDTH / 72, _HEIGHT / 72)))
            self._top = _HEIGHT - _MARGIN

    def _text(
        self, x: float, text: str, size: float = _FONT, weight: str = "normal", align: str = "left"
    ) -> None:
        place = x / _WIDTH, (self._top - size) / _HEIGHT
        self.pages[-1].text(*place, text, size=size, weight=weight, ha=align, parse_math=False)

    def _rule(self, right: float, colour: str) -> None:
        ends, y = [_MARGIN / _WIDTH, right / _WIDTH], (self._top + 2) / _HEIGHT
        self.pages[-1].add_artist(Line2D(ends, [y, y], color=colour, linewidth=0.5))
