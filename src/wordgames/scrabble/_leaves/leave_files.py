"""Read a file of leave values in any format, and write them as CSV. See docs/formats.md."""

import re
from array import array
from typing import NamedTuple

from wordgames._core.support.limits import MAX_LEAVE_POINTS, MAX_RACK
from wordgames._support import checks, files, tables
from wordgames._support.checks import quote
from wordgames._support.tables import TableRow
from wordgames.errors import FormatError, LimitError, NotationError
from wordgames.scrabble._leaves import klv
from wordgames.scrabble._leaves.packed import PackedLeaves
from wordgames.scrabble._pieces.stored import check_last_number
from wordgames.scrabble._pieces.tiles import TileSet

SIZE_LIMIT = 128 * files.MIB

VERSION = 1
_HEADER = "# wordgames leaves, version {}, {}, {} values"
# The pattern allows other punctuation, since a spreadsheet may save the line as several cells.
_HEADER_PATTERN = re.compile(
    r"wordgames leaves\W{1,9}version (\d{1,9})\W{1,9}(\w+)\W{1,9}(\d{1,9}) values"
)
_KINDS = ("partial", "additive", "whole")
# A user writes this shorter header to say which kind a file is.
_SHORT_HEADER = "# wordgames leaves, {}"
_SHORT_HEADER_PATTERN = re.compile(rf"wordgames leaves\W{{1,9}}({'|'.join(_KINDS)})\b")
_LEAVE_HEADINGS = ("leave", "leaves", "tiles", "rack")
_VALUE_HEADINGS = ("value", "values", "equity", "points", "worth")
# A cell looks like a leave, and not a title, if it is in capitals or has only one or two tiles.
_LOOKS_LIKE_A_LEAVE = re.compile(r"[^\s\da-z]{1,12}|[a-z?]{1,2}")
_LOWER_CASE_LEAVE = re.compile(r"[a-z?]{1,7}")
# A spreadsheet may have one of these where a value is missing.
_MISSING_VALUES = ("n/a", "na", "nan", "none", "null", "nil")
# The delimiter is guessed from this many lines. The number is itself a guess.
_SAMPLE_LINES = 200


class _Heading(NamedTuple):
    """Which columns a heading row gives to the leave and the value, and how many it names."""

    leave: int
    value: int
    width: int


def read(path: checks.StrPath, tiles: TileSet) -> PackedLeaves:
    """Return the leave values in a KLV file or a text file."""
    data = files.read_bytes(path, SIZE_LIMIT)
    if klv.is_klv(data, files.as_path(path)):
        return klv.parse(data, path, tiles)
    return parse_csv("".join(files.decode(data, path, None)).removesuffix("\x1a"), path, tiles)


def parse_csv(text: str, source: object, tiles: TileSet) -> PackedLeaves:
    """Return the leave values in a table of text. *source* names it in error messages."""
    version, kind, count = VERSION, None, None
    if header := _HEADER_PATTERN.search(text):
        version, kind, count = int(header[1]), header[2], int(header[3])
    elif header := _SHORT_HEADER_PATTERN.search(text):
        kind = header[1]
    if version != VERSION:
        raise FormatError(f"{source} has leave format {version}, and this release reads {VERSION}")
    if kind not in (None, *_KINDS):
        raise FormatError(f"{source} has leaves of the unknown kind {quote(kind)}")
    values: dict[bytes, float] = {}
    delimiter = tables.delimiter_of(text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    rows, heading = _value_rows(text, delimiter)
    for line_number, cells in rows:
        try:
            leave, points = _parse_row(cells, heading, tiles)
        except NotationError as error:
            raise FormatError(f"{source}, line {line_number}: {error}") from None
        if not abs(points) <= MAX_LEAVE_POINTS:  # Written this way, the test refuses NaN too.
            raise LimitError(
                f"{source}, line {line_number}: {points} is past the limit of ±{MAX_LEAVE_POINTS}"
            )
        if leave in values:
            raise FormatError(f"{source}, line {line_number}: this leave is listed twice")
        values[leave] = points
    if count is not None and count != len(values):
        raise FormatError(f"{source} has {len(values):,} values, and its first line says {count}")
    if count is not None:
        check_last_number(text, source, delimiter)
    elif not values:
        raise FormatError(f"{source} holds no leave values")
    if kind is None and _looks_additive(values):
        raise FormatError(
            f"{source} has no header to say which kind of leave values it holds. If a row such as"
            " QU is added to the rows of Q and U, as in a file that `train` wrote, make its first"
            f' line "{_SHORT_HEADER.format("additive")}". If each row is the whole worth of its'
            f' leave, make it "{_SHORT_HEADER.format("partial")}"'
        )
    packed = PackedLeaves.of(values, is_additive=kind == "additive")
    return packed if kind in ("additive", "whole") else packed.as_partial()


def _looks_additive(values: dict[bytes, float]) -> bool:
    """Return whether a table with no header seems to be an additive one that has lost it.

    The worth of a whole leave is near the sum of its single tiles. An entry of an additive table is
    only what that sum misses, so it is nearer to 0.
    """
    singles = [values.get(bytes([code]), 0.0) for code in range(256)]
    distance_from_sums = distance_from_zero = 0.0
    for leave, points in values.items():
        if len(leave) > 1:
            distance_from_sums += abs(points - sum(map(singles.__getitem__, leave)))
            distance_from_zero += abs(points)
    return distance_from_zero < distance_from_sums


def _value_rows(text: str, delimiter: str | None) -> tuple[list[TableRow], _Heading | None]:
    """Return the rows of values, and the columns of the leave and value if a heading names them."""
    rows = list(tables.filled_rows(text, delimiter))
    first_rows = rows[: tables.PREAMBLE_LINES]
    start = next((index for index, row in enumerate(first_rows) if _has_value(row.cells)), 0)
    heading = None
    for index, row in enumerate(rows[:start]):
        leave_column = tables.column_named(row.cells, _LEAVE_HEADINGS)
        value_column = tables.column_named(row.cells, _VALUE_HEADINGS)
        if leave_column is not None and value_column is not None:
            heading = _Heading(leave_column, value_column, len(row.cells))
        elif leave_column is None and _may_be_a_leave(row.cells, rows[start].cells):
            return rows[index:], heading
    # Drop a spreadsheet's last row of totals. TOTAL is not taken for a leave, because programs
    # write a leave's tiles in sorted order.
    if rows and (rows[-1].cells[0].upper() == "TOTAL" or tables.is_total(rows[-1], rows[:-1])):
        rows.pop()
    return rows[start:], heading


def _has_value(cells: list[str]) -> bool:
    """Return whether a row has a number after its first cell, or a number and then a leave."""
    if len(cells) == 2 and tables.is_number(cells[0]) and _LOOKS_LIKE_A_LEAVE.fullmatch(cells[1]):
        return True
    return any(map(tables.is_number, cells[1:]))


def _may_be_a_leave(cells: list[str], first_values: list[str]) -> bool:
    """Return whether a row with no number may be a leave whose value is missing, and no title."""
    first, second = cells[0], tables.cell_at(cells, 1)
    if _LOOKS_LIKE_A_LEAVE.fullmatch(first):
        return True
    if (
        not _LOWER_CASE_LEAVE.fullmatch(first)
        or tables.column_named(cells, _VALUE_HEADINGS) is not None
    ):
        return False
    is_second_a_word = second[:1].isalpha() and second.casefold() not in _MISSING_VALUES
    return first_values[0].islower() or not is_second_a_word


def _parse_row(cells: list[str], heading: _Heading | None, tiles: TileSet) -> tuple[bytes, float]:
    """Return the tile codes of a row's leave, and its points. Raise `NotationError` otherwise."""
    if heading and len(cells) > heading.width and cells[heading.value + 1].isdigit():
        raise NotationError(
            f"{quote(','.join(cells))} has more cells than the heading."
            " If its value has a decimal comma, write a point instead"
        )
    try:
        if heading is not None:
            leave, figure = cells[heading.leave], cells[heading.value]
        elif len(cells) == 1:  # This row was typed in with another delimiter than the rest.
            leave, figure = re.split(r"[\s,;]+", cells[0], maxsplit=1)
        else:
            leave, figure = cells if len(cells) == 2 else filter(None, cells)
        if tables.is_number(leave):
            leave, figure = figure, leave
        points = tables.number_in(figure)
    except (ValueError, IndexError):
        raise NotationError(
            f"{quote(','.join(cells))} is not a leave and its value, as in ?ES,33.25."
            " With more columns, head those two Leave and Value"
        ) from None
    # A huge cell is cut short before it is split. What remains is still too long for a leave.
    pieces = tiles._split(leave.rstrip(",;")[: 10 * MAX_RACK])
    if len(pieces) > MAX_RACK:
        raise NotationError(f"a leave has at most {MAX_RACK} tiles")
    return tiles._encode(map(tiles._read_tile, pieces)), points


def format_csv(packed: PackedLeaves, tiles: TileSet) -> str:
    """Return the text of a leave file: the header, and then a line for each leave."""
    lines = [_HEADER.format(VERSION, packed.kind, len(packed.values))]
    for leave, points in packed.items():
        lines.append(f"{tiles._write_rack(tiles._decode(leave))},{_format_float32(points)}")
    return "\n".join(lines) + "\n"


def _format_float32(value: float) -> str:
    """Return a 32-bit value in six digits if those read back the same, and otherwise in nine."""
    brief = f"{value:.6g}"
    return brief if array("f", [float(brief)])[0] == value else f"{value:.9g}"
