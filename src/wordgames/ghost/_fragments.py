"""Files of fragments."""

import re
from pathlib import Path

from wordgames._support import files, tables
from wordgames._support.checks import quote
from wordgames._support.tables import TableRow
from wordgames.errors import FormatError
from wordgames.lexicon._formats.lines import content
from wordgames.lexicon._letters import is_word

FRAGMENTS_LIMIT = 16 * files.MIB

_HEADINGS = ("fragment", "fragments", "prefix", "prefixes")
_START = re.compile(r'\s*(?:""|"{6})[\s,;]*(?:#.*)?$')
_SAMPLE_LINES = 200


def read_fragments(path: Path) -> list[str]:
    """Read one fragment to a line, or a column of them."""
    lines = files.read_text(path, FRAGMENTS_LIMIT).split("\n")
    # The empty fragment is written "", which a table's reader would take for an empty row.
    starts = {n for n, line in enumerate(lines, 1) if _START.match(line)}
    lines = ["" if number in starts else line for number, line in enumerate(lines, 1)]
    delimiter = tables.delimiter_of(lines[:_SAMPLE_LINES]) or "\t"
    rows = sorted(
        [*(TableRow(n, [""]) for n in starts), *tables.filled_rows("\n".join(lines), delimiter)]
    )
    column = None
    for index, row in enumerate(rows[:-1][: tables.PREAMBLE_LINES]):
        if (column := tables.column_named(row.cells, _HEADINGS)) is not None:
            del rows[: index + 1]
            break
        if len(row.cells) == 1 and is_word(row.cells[0]):
            break
    if rows and tables.is_total(rows[-1], rows[:-1]):
        rows.pop()
    if column is not None:
        rows = [row for row in rows if row.line in starts or any(row.cells[column : column + 1])]
    if not rows:
        raise FormatError(f"{path} holds no fragment")
    return [_fragment_in(row, column, path) for row in rows]


def _fragment_in(row: TableRow, column: int | None, path: Path) -> str:
    if column is None:
        texts = [cell for cell in row.cells if cell and not tables.is_number(cell)]
        text = " ".join(texts or row.cells)
    else:
        text = "".join(row.cells[column : column + 1])
    fragment = content(text).strip('"')
    if fragment and not is_word(fragment):
        raise FormatError(
            f"{path}, line {row.line}: {quote(text)} is not a fragment. Put letters alone on each"
            ' line or under the heading Fragment, "" for the start, or # before a comment.'
        )
    return fragment
