"""Tables as people and spreadsheets save them. Words, fragments, leaves and grids all come so."""

import csv
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

PREAMBLE_LINES = 8  # the most lines of titles, down to and with the heading

_COMMENT = re.compile(r'\s*"?(?:#|//|sep=.?"?[\s,;]*$)')
_FIRST_DELIMITER = re.compile(r'(?:"[^"]*")?+[^,;|]*([,;|])')
_NUMBER = re.compile(r"[-+−]?(?:\d[\d.,]*|\.\d+)(?:[eE][-+]?\d+)?[):%]?")
_TOTALS = ("total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "somme", "suma")
_LONGEST_ROW = 1000  # characters that are searched for a delimiter


class TableRow(NamedTuple):
    line: int  # from 1
    cells: list[str]


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def number_in(cell: str) -> float:
    """Read a number, which may have a decimal comma. Raise ValueError if it is none."""
    return float(cell.replace(",", ".").replace("−", "-"))


def delimiter_of(lines: Sequence[str]) -> str | None:
    """Return what divides most of these lines into cells, if anything does."""
    lines = [line[:_LONGEST_ROW] for line in lines if line.strip(" ") and not is_comment(line)]
    if 2 * sum("\t" in line for line in lines) >= len(lines) > 0:
        return "\t"
    firsts = Counter(found[1] for line in lines if (found := _FIRST_DELIMITER.match(line)))
    return next((mark for mark, count in firsts.most_common(1) if 2 * count >= len(lines)), None)


def all_rows(text: str, delimiter: str | None) -> Iterator[TableRow]:
    """Yield each row that is no comment, with its empty cells. With no delimiter, spaces divide."""
    lines = ["\n" if is_comment(line) else f"{line}\n" for line in text.split("\n")]
    rows = _csv_rows(lines, delimiter) if delimiter and '"' in text else None
    if rows is not None:
        return (TableRow(line, [cell.strip() for cell in cells]) for line, cells in rows if cells)
    return (
        TableRow(number, [cell.strip().strip('"') for cell in line.split(delimiter)])
        for number, line in enumerate(lines, 1)
        if line != "\n"
    )


def _csv_rows(lines: list[str], delimiter: str) -> list[TableRow] | None:
    """Return None if the quotes are not a table's, as in a definition that begins with one."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [TableRow(reader.line_num, cells) for cells in reader]
    except csv.Error:
        return None


def filled_rows(text: str, delimiter: str | None) -> Iterator[TableRow]:
    """Yield the rows that hold something, less the empty cells at their ends."""
    for row in all_rows(text, delimiter):
        while row.cells and not row.cells[-1]:
            row.cells.pop()
        if row.cells:
            yield row


def column_named(cells: Sequence[str], names: Collection[str]) -> int | None:
    """Return the column that has the first of these lower-case names, if the row is a heading."""
    if any(map(is_number, cells)):
        return None
    folded = [cell.casefold().rstrip(":") for cell in cells]
    return next((folded.index(name) for name in names if name in folded), None)


def heads_numbers(row: TableRow, below: Sequence[TableRow]) -> bool:
    """Return whether a row has text above a column of numbers, and so is a heading."""
    return not any(map(is_number, row.cells)) and any(
        cell and below and all(is_number("".join(x.cells[index : index + 1])) for x in below)
        for index, cell in enumerate(row.cells)
    )


def has_total_label(row: TableRow) -> bool:
    return any(map(_is_total_label, row.cells))


def _is_total_label(cell: str) -> bool:
    return cell.casefold().rstrip(":") in _TOTALS


def is_total(row: TableRow, above: Sequence[TableRow]) -> bool:
    """Tell a spreadsheet's last row from an entry for TOTAL, by its capital or by its sum."""
    label = next(filter(_is_total_label, row.cells), None)
    numbers = [index for index, cell in enumerate(row.cells) if is_number(cell)]
    if label is None or not numbers or not above:
        return False
    if label[0].isupper() and not any(_is_cased_like(x, label) for x in above[-1].cells):
        return True
    return any(math.isclose(_sum_of([row], x), _sum_of(above, x), rel_tol=1e-3) for x in numbers)


def _is_cased_like(cell: str, label: str) -> bool:
    return cell.isupper() if label.isupper() else len(cell) > 1 and cell.istitle()


def _sum_of(rows: Sequence[TableRow], column: int) -> float:
    try:
        cells = ("".join(row.cells[column : column + 1]) for row in rows)
        return sum(number_in(cell) for cell in cells if is_number(cell))
    except ValueError:
        return math.nan
