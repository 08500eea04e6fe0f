"""Read Ghost fragments from a file, which may be a plain list or a table, or from a typed line."""

import re
from pathlib import Path

from wordgames._support import files, tables
from wordgames._support.checks import quote
from wordgames._support.tables import TableRow
from wordgames.errors import FormatError
from wordgames.lexicon._formats.lines import content
from wordgames.lexicon._letters import is_word

# A larger file is refused.
FRAGMENTS_LIMIT = 16 * files.MIB

_HEADINGS = ("fragment", "fragments", "prefix", "prefixes")
# The empty fragment is written as "". A spreadsheet saves that as six quotation marks.
_EMPTY_FRAGMENT_LINE = re.compile(r'\s*(?:""|"{6})[\s,;]*(?:#.*)?$')
# The table's delimiter is detected from this many lines. The number is a guess.
_SAMPLE_LINES = 200


def read_fragments(path: Path, encoding: str | None = None) -> list[str]:
    """Return the fragments of a file that has one to a line, or a column of them."""
    lines = files.read_text(path, FRAGMENTS_LIMIT, encoding).split("\n")
    # The table reader would drop the empty fragment as an empty row, so those lines are set aside.
    starts = {n for n, line in enumerate(lines, 1) if _EMPTY_FRAGMENT_LINE.match(line)}
    lines = ["" if number in starts else line for number, line in enumerate(lines, 1)]
    delimiter = tables.delimiter_of(lines[:_SAMPLE_LINES]) or "\t"
    rows = sorted(
        [*(TableRow(n, [""]) for n in starts), *tables.filled_rows("\n".join(lines), delimiter)]
    )
    # Look for a heading among the first rows. A row that is a lone word shows that there is none.
    column = None
    for index, row in enumerate(rows[:-1][: tables.PREAMBLE_LINES]):
        if (column := tables.column_named(row.cells, _HEADINGS)) is not None:
            del rows[: index + 1]
            break
        if len(row.cells) == 1 and is_word(row.cells[0]):
            break
    if rows and tables.is_total(rows[-1], rows[:-1]):
        rows.pop()
    # Drop the rows whose cell in the fragments' column is empty or missing.
    if column is not None:
        rows = [row for row in rows if row.line in starts or tables.cell_at(row.cells, column)]
    if not rows:
        raise FormatError(f"{path} holds no fragment")
    return [_fragment_in(row, column, path) for row in rows]


def typed_fragment(line: str) -> str | None:
    """Return the fragment on a typed or piped line, or None if it is blank or only a comment."""
    text = content(line.lstrip("\ufeff"))
    return text.strip('"') if text else None


def _fragment_in(row: TableRow, column: int | None, path: Path) -> str:
    """Return the fragment in a row. With no *column*, it is the row's text apart from numbers."""
    if column is None:
        texts = [cell for cell in row.cells if cell and not tables.is_number(cell)]
        text = " ".join(texts or row.cells)
    else:
        text = tables.cell_at(row.cells, column)
    fragment = content(text).strip('"')
    if fragment and not is_word(fragment):
        raise FormatError(
            f"{path}, line {row.line}: {quote(text)} is not a fragment. Put letters alone on each"
            ' line or under the heading Fragment, "" for the start, or # before a comment.'
        )
    return fragment
