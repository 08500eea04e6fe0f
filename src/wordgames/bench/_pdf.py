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
_MARGIN, _FRAME_PADDING = 36, 6
TEXT_WIDTH = A4[0] - 2 * (_MARGIN + _FRAME_PADDING)
_TEXT_HEIGHT = A4[1] - 2 * (_MARGIN + _FRAME_PADDING)
_PLOT_DPI = 200

BODY = ParagraphStyle("body", fontName=_SANS, fontSize=9.5, leading=13.5, spaceAfter=5)
HEADING = ParagraphStyle(
    "heading", BODY, fontName=f"{_SANS}-Bold", fontSize=12, spaceBefore=12, keepWithNext=True
)
TITLE = ParagraphStyle("title", HEADING, fontSize=17, leading=22, spaceAfter=8)
CELL = ParagraphStyle("cell", BODY, fontSize=8.5, leading=11)

# A study is set more tightly than the manual.
_STUDY_BODY = ParagraphStyle("study", BODY, fontSize=8, leading=10.5, spaceAfter=2)
_STUDY_HEADING = ParagraphStyle("study heading", HEADING, fontSize=9.5, spaceBefore=5, spaceAfter=1)
_TABLE_TITLE = ParagraphStyle("table title", _STUDY_HEADING, fontSize=8, spaceAfter=0)
_SMALL_PRINT = ParagraphStyle("small print", _STUDY_BODY, fontSize=7, leading=9)
_WARNING = ParagraphStyle("warning", _STUDY_BODY, textColor=colors.darkred)
_FIGURE_FONT_SIZE, _FIGURE_ROW_HEIGHT, _GAP_BETWEEN_TABLES = 6.5, 9.5, 14
# A report of up to this many pages can be shrunk to one. Any more would make the text too small.
_MOST_PAGES_SHRUNK = 1.5


def study_pdf(report: StudyReport, facts: Sequence[str]) -> bytes:
    """Return a study as a PDF file. *facts* name the list and the machine."""
    blocks: list[Flowable] = [
        _plain(report.title, TITLE),
        _plain(report.introduction, _STUDY_BODY),
        _plain(". ".join(facts), _SMALL_PRINT),
    ]
    if report.warnings:
        blocks += [_plain("Warnings", _STUDY_HEADING), *_bullets(report.warnings, _WARNING)]
    for heading, sentences in report.findings.items():
        blocks += [_plain(heading, _STUDY_HEADING), *_bullets(sentences, _STUDY_BODY)]
    image = io.BytesIO(plots_png(report.plots, _PLOT_DPI))
    blocks.append(platypus.Spacer(0, _STUDY_BODY.leading / 2))
    blocks.append(platypus.Image(image, TEXT_WIDTH, _TEXT_HEIGHT, kind="proportional"))
    blocks += _tables_of_figures(report.tables)
    blocks += [_plain("Method", _STUDY_HEADING), _plain(report.method, _SMALL_PRINT)]
    height = sum(block.wrap(TEXT_WIDTH, _TEXT_HEIGHT)[1] for block in blocks)
    if report.is_one_page and height <= _MOST_PAGES_SHRUNK * _TEXT_HEIGHT:
        blocks = [platypus.KeepInFrame(TEXT_WIDTH, _TEXT_HEIGHT, blocks, mode="shrink")]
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
        "item", style, leftIndent=16, bulletFontName=_SANS, bulletFontSize=style.fontSize
    )
    return Paragraph(markup, indented, bulletText=label)


def _plain(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    """Return a paragraph that shows *text* as it is, with no markup."""
    return Paragraph(escaped(text), style)


def _bullets(sentences: Iterable[str], style: ParagraphStyle) -> list[Paragraph]:
    return [list_item(escaped(sentence), style=style) for sentence in sentences]


def _tables_of_figures(tables: Sequence[ReportTable]) -> list[Flowable]:
    """Return a report's tables under their titles. Four go in two rows of two."""
    if len(tables) < 4:
        return [block for each in tables for block in _titled_table(each, TEXT_WIDTH)]
    half = (TEXT_WIDTH + _GAP_BETWEEN_TABLES) / 2
    cells = [_titled_table(each, half - _GAP_BETWEEN_TABLES) for each in tables]
    style = platypus.TableStyle(
        [
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("LEFTPADDING", (0, 0), (-1, -1), 0),
            ("RIGHTPADDING", (0, 0), (-1, -1), 0),
        ]
    )
    return [platypus.Table([cells[:2], cells[2:]], [half, TEXT_WIDTH - half], style=style)]


def _titled_table(figures: ReportTable, width: float) -> list[Flowable]:
    """Return a table's title and the table, whose columns share the width by their longest cell."""
    rows = [figures.head, *figures.rows]
    bold = f"{_SANS}-Bold"
    needs = [
        max(pdfmetrics.stringWidth(f" {cell}", bold, _FIGURE_FONT_SIZE) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    # The text is made smaller if the columns would otherwise run into each other.
    font_size = _FIGURE_FONT_SIZE * min(1, width / sum(needs))
    style = platypus.TableStyle(
        [
            ("FONT", (0, 0), (-1, -1), _SANS, font_size, font_size),
            ("FONTNAME", (0, 0), (-1, 0), bold),
            ("ALIGN", (0, 0), (-1, -1), "RIGHT"),
            ("RIGHTPADDING", (0, 0), (-1, -1), 0),
            ("LINEBELOW", (0, 1), (-1, -1), 0.25, colors.lightgrey),
            ("LINEBELOW", (0, 0), (-1, 0), 0.5, colors.black),
        ]
    )
    widths = [width * need / sum(needs) for need in needs]
    table = platypus.Table(rows, widths, _FIGURE_ROW_HEIGHT, style=style, repeatRows=1)
    return [_plain(figures.title, _TABLE_TITLE), table]


def _number_page(canvas: Canvas, _template: platypus.BaseDocTemplate) -> None:
    canvas.setFont(_SANS, 8)
    canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(canvas.getPageNumber()))
