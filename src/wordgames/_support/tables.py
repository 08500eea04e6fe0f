"""Read delimited tables as people and spreadsheets save them.

The readers of word lists, Ghost fragments, leave values and board grids share this module.
"""

import csv
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

# A table's titles and its heading row must lie within this many lines. The number is a guess.
PREAMBLE_LINES = 8

# A comment begins with # or //. Excel's "sep=;" line counts as one too, but its errors do not.
_SPREADSHEET_ERROR = r"(?:N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)"
_COMMENT = re.compile(rf'\s*"?(?:#(?!{_SPREADSHEET_ERROR})|//|sep=.?"?[\s,;]*$)')
# This captures the first comma, semicolon or bar that is not inside a quoted first cell.
_FIRST_DELIMITER = re.compile(r'(?:"[^"]*")?+[^,;|]*([,;|])')
# A number may have a decimal comma, separators and an exponent, and may end as in 3), 3: or 3%.
_DIGITS = r"\d(?:[\d.,\u066b\u066c]++|['’ \u00a0\u2009\u202f](?=\d{3}))*+"
_NUMBER = re.compile(rf"[-+−]?(?:{_DIGITS}|\.\d+)(?:[eE][-+]?\d+)?[):%]?")
_COUNTED_QUOTE = re.compile(r'"(?<![^\t\n]")\t\d')
_TOTALS = (
    "total",
    "totals",
    "grand total",
    "sum",
    "summe",
    "gesamt",
    "totaal",
    "somme",
    "suma",
)
# This tolerance allows for figures that were rounded when they were saved. It is a guess.
_ROUNDING_OF_A_TOTAL = 1e-3
# These marks only ever group the digits of a number, and are never its decimal mark.
GROUP_MARKS = " '’\u00a0\u2009\u202f\u066c"
_SEARCH_WIDTH = 1000  # A delimiter is looked for in this many characters of a line.


class TableRow(NamedTuple):
    """A row's line number, counted from 1, and its cells."""

    line: int
    cells: list[str]


def cell_at(cells: Sequence[str], column: int) -> str:
    """Return the cell in a column, or an empty string if the row is too short to have one."""
    return cells[column] if column < len(cells) else ""


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def number_in(cell: str) -> float:
    """Return the number in a cell, which may have a decimal comma, or raise `ValueError`."""
    return float(cell.replace(",", ".").replace("−", "-"))


def delimiter_of(lines: Sequence[str]) -> str | None:
    """Return the character that divides at least half of *lines* into cells, or None."""
    lines = [line[:_SEARCH_WIDTH] for line in lines if line.strip(" ") and not is_comment(line)]
    if lines and 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"
    counts = Counter(found[1] for line in lines if (found := _FIRST_DELIMITER.match(line)))
    return next((mark for mark, count in counts.most_common(1) if 2 * count >= len(lines)), None)


def all_rows(text: str, delimiter: str | None) -> Iterator[TableRow]:
    """Return the rows that are not comments or empty lines, keeping their empty cells.

    If *delimiter* is None, spaces divide the cells.
    """
    lines = [f"{line}\n" for line in text.split("\n")]
    if any(mark in text for mark in ("#", "//", "sep=")):  # This test only saves time.
        lines = ["\n" if is_comment(line[:-1]) else line for line in lines]
    # A frequency list with tabs may count the quotation mark itself, which then opens no cell.
    has_quoted_cells = '"' in text and not _COUNTED_QUOTE.search(text)
    rows = _csv_rows(lines, delimiter) if delimiter and has_quoted_cells else None
    if rows is not None:
        return (TableRow(line, [cell.strip() for cell in cells]) for line, cells in rows if cells)
    strip = _without_quotes if '"' in text else str.strip
    return (
        TableRow(number, list(map(strip, line.split(delimiter))))
        for number, line in enumerate(lines, 1)
        if line != "\n"
    )


def _without_quotes(cell: str) -> str:
    return cell.strip().strip('"')


def _csv_rows(lines: list[str], delimiter: str) -> list[TableRow] | None:
    """Parse *lines* as CSV, or return None if their quotes break its rules.

    That happens when, for example, a definition begins with a quotation.
    """
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [TableRow(reader.line_num, cells) for cells in reader]
    except csv.Error:
        return None


def filled_rows(text: str, delimiter: str | None) -> Iterator[TableRow]:
    """Yield the rows that hold something, without the empty cells at their ends."""
    for row in all_rows(text, delimiter):
        while row.cells and not row.cells[-1]:
            row.cells.pop()
        if row.cells:
            yield row


def column_named(cells: Sequence[str], names: Collection[str]) -> int | None:
    """Return the index of the cell that matches one of *names*, or None.

    The names are in lower case, and an earlier one is preferred. A row that holds a number is not
    a heading, so it matches nothing.
    """
    if any(map(is_number, cells)):
        return None
    folded = [cell.casefold().rstrip(":") for cell in cells]
    return next((folded.index(name) for name in names if name in folded), None)


def is_heading_over_numbers(row: TableRow, below: Sequence[TableRow]) -> bool:
    """Return whether a row holds no number, and has text above a column of numbers."""
    if not below or any(map(is_number, row.cells)):
        return False
    titled_columns = (column for column, cell in enumerate(row.cells) if cell)
    return any(all(is_number(cell_at(x.cells, column)) for x in below) for column in titled_columns)


def total_label(row: TableRow) -> str | None:
    """Return the first cell that says "Total" or the like, or None if there is none."""
    return next((cell for cell in row.cells if cell.casefold().rstrip(":") in _TOTALS), None)


def is_total(row: TableRow, above: Sequence[TableRow]) -> bool:
    """Return whether *row* is a spreadsheet's row of totals, and not an entry for the word TOTAL.

    It is if its label is capitalised unlike the row above, or if it holds the sum of a column.
    """
    label = total_label(row)
    columns = [column for column, cell in enumerate(row.cells) if is_number(cell)]
    if label is None or not columns or not above:
        return False
    if label[0].isupper() and not any(_is_cased_like(cell, label) for cell in above[-1].cells):
        return True
    # Either mark may separate the thousands, and the other is then the decimal mark.
    for column, group_mark in product(columns, ",."):
        stated, added = _sum_of([row], column, group_mark), _sum_of(above, column, group_mark)
        if math.isclose(stated, added, rel_tol=_ROUNDING_OF_A_TOTAL):
            return True
    return False


def _is_cased_like(cell: str, label: str) -> bool:
    """Return whether *cell* is in capitals as TOTAL is, or in title case as Total is."""
    return cell.isupper() if label.isupper() else len(cell) > 1 and cell.istitle()


def _sum_of(rows: Sequence[TableRow], column: int, group_mark: str) -> float:
    """Return the sum of the numbers in a column, or NaN if one of them cannot be read."""
    cells = (cell_at(row.cells, column) for row in rows)
    without_groups = str.maketrans("", "", group_mark + GROUP_MARKS)
    try:
        return sum(number_in(cell.translate(without_groups)) for cell in cells if is_number(cell))
    except ValueError:
        return math.nan
