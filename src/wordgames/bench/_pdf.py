"""A4 documents, laid out by ReportLab.

ReportLab reads a paragraph as markup, so any other text must first go through `escaped`.
"""

import io
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import cast

import matplotlib
from reportlab import platypus
from reportlab.lib import colors
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from wordgames.bench._plots import plots_png
from wordgames.bench._report import ReportTable, StudyReport

# PDF's built-in fonts have no Polish, Greek or Russian letters. DejaVu, which comes with
# matplotlib, has them all.
_FONT_FOLDER = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_SANS, MONO = "DejaVuSans", "DejaVuSansMono"
for _family in _SANS, MONO:
    _faces = [_family + suffix for suffix in ("", "-Bold", "-Oblique", "-BoldOblique")]
    for _face in _faces:
        pdfmetrics.registerFont(TTFont(_face, _FONT_FOLDER / f"{_face}.ttf"))
    pdfmetrics.registerFontFamily(_family, *_faces)

# All lengths are in points, of which there are 72 to an inch.
_MARGIN, _FRAME_PADDING = 50, 6
TEXT_WIDTH = A4[0] - 2 * (_MARGIN + _FRAME_PADDING)
_PLOT_DPI = 200

BODY = ParagraphStyle("body", fontName=_SANS, fontSize=9.5, leading=13.5, spaceAfter=5)
HEADING = ParagraphStyle(
    "heading", BODY, fontName=f"{_SANS}-Bold", fontSize=12, spaceBefore=12, keepWithNext=True
)
TITLE = ParagraphStyle("title", HEADING, fontSize=17, leading=22, spaceAfter=8)
CELL = ParagraphStyle("cell", BODY, fontSize=8.5, leading=11)
_NUMBER_CELL = ParagraphStyle("number", CELL, alignment=TA_RIGHT)
_WARNING = ParagraphStyle("warning", BODY, textColor=colors.darkred)


def study_pdf(report: StudyReport, facts: Sequence[str]) -> bytes:
    """Return a study as a PDF file. *facts* name the list and the machine."""
    blocks: list[Flowable] = [_plain(report.title, TITLE), *map(_plain, facts)]
    if report.warnings:
        blocks.append(_plain("Warnings", HEADING))
        blocks += _bullets(report.warnings, _WARNING)
    for heading, sentences in report.findings.items():
        blocks.append(_plain(heading, HEADING))
        blocks += _bullets(sentences, BODY)
    image = io.BytesIO(plots_png(report.plots, _PLOT_DPI))
    blocks.append(platypus.Spacer(0, BODY.leading))
    blocks.append(platypus.Image(image, TEXT_WIDTH, A4[1], kind="proportional"))
    for figures in report.tables:
        blocks += [_plain(figures.title, HEADING), _table_of_figures(figures)]
    blocks += [_plain("Method", HEADING), _plain(report.method)]
    return document(report.title, blocks)


def document(title: str, blocks: list[Flowable]) -> bytes:
    """Return a PDF file of numbered pages."""
    file = io.BytesIO()
    template = platypus.SimpleDocTemplate(
        file,
        pagesize=A4,
        title=title,
        author="",
        subject="",
        creator="wordgames",
        leftMargin=_MARGIN,
        rightMargin=_MARGIN,
        topMargin=_MARGIN,
        bottomMargin=_MARGIN,
    )
    template.build(blocks, onFirstPage=_number_page, onLaterPages=_number_page)
    return file.getvalue()


def escaped(text: str) -> str:
    """Return markup that shows *text*. A character that the font lacks is shown by its code."""
    glyphs = cast(TTFont, pdfmetrics.getFont(_SANS)).face.charToGlyph
    composed = unicodedata.normalize("NFC", text)  # macOS may store ż as z and a separate dot.
    return escape("".join(x if ord(x) in glyphs else ascii(x)[1:-1] for x in composed))


def table(rows: Sequence[list[Paragraph]], widths: Sequence[float]) -> Flowable:
    """Return a ruled table, whose first row is its head and is repeated on each page."""
    style = platypus.TableStyle(
        [
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("LINEBELOW", (0, 1), (-1, -1), 0.5, colors.lightgrey),
            ("LINEBELOW", (0, 0), (-1, 0), 0.5, colors.black),
        ]
    )
    return platypus.Table(rows, widths, style=style, repeatRows=1, spaceAfter=10)


def list_item(markup: str, label: str = "•", style: ParagraphStyle = BODY) -> Paragraph:
    """Return an indented paragraph with a bullet or a number before it."""
    indented = ParagraphStyle(
        "item", style, leftIndent=16, bulletFontName=_SANS, bulletFontSize=9.5
    )
    return Paragraph(markup, indented, bulletText=label)


def _plain(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    """Return a paragraph that shows *text* as it is, with no markup."""
    return Paragraph(escaped(text), style)


def _bullets(sentences: Iterable[str], style: ParagraphStyle) -> list[Paragraph]:
    return [list_item(escaped(sentence), style=style) for sentence in sentences]


def _table_of_figures(figures: ReportTable) -> Flowable:
    """Return a report's table, with equal columns that are aligned to the right."""
    head = [Paragraph(f"<b>{escaped(cell)}</b>", _NUMBER_CELL) for cell in figures.head]
    rows = [[_plain(cell, _NUMBER_CELL) for cell in row] for row in figures.rows]
    return table([head, *rows], [TEXT_WIDTH / len(head)] * len(head))


def _number_page(canvas: Canvas, _template: platypus.BaseDocTemplate) -> None:
    canvas.setFont(_SANS, 8)
    canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(canvas.getPageNumber()))
