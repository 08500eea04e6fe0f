"""Read a file of leave values in any format, and write them as CSV. See docs/formats.md."""

import re
from array import array

from wordgames._core.support.limits import MAX_LEAVE_POINTS, MAX_RACK
from wordgames._support import checks, files, tables
from wordgames._support.checks import quote
from wordgames._support.tables import TableRow
from wordgames.errors import FormatError, LimitError, NotationError
from wordgames.scrabble._leaves import klv
from wordgames.scrabble._leaves.packed import PackedLeaves
from wordgames.scrabble._pieces.tiles import TileSet

SIZE_LIMIT = 128 * files.MIB

VERSION = 1
_HEADER = "# wordgames leaves, version {}, {}, {} values"
# The pattern allows other punctuation, since a spreadsheet may save the line as several cells.
_HEADER_PATTERN = re.compile(
    r"wordgames leaves\W{1,9}version (\d{1,9})\W{1,9}(\w+)\W{1,9}(\d{1,9}) values"
)
_LEAVE_HEADINGS = ("leave", "leaves", "tiles", "rack")
_VALUE_HEADINGS = ("value", "values", "equity", "points", "worth")
# A cell looks like a leave, and not a title, if it is in capitals or has only one or two tiles.
_LOOKS_LIKE_A_LEAVE = re.compile(r"[^\s\da-z]{1,12}|[a-z?]{1,2}")
# The delimiter is guessed from this many lines. The number is itself a guess.
_SAMPLE_LINES = 200


def read(path: checks.StrPath, tiles: TileSet) -> PackedLeaves:
    """Return the leave values in a KLV file or a text file."""
    data = files.read_bytes(path, SIZE_LIMIT)
    if klv.is_klv(data, files.as_path(path)):
        return klv.parse(data, path, tiles)
    return parse_csv("".join(files.decode(data, path, None)), path, tiles)


def parse_csv(text: str, source: object, tiles: TileSet) -> PackedLeaves:
    """Return the leave values in a table of text. *source* names it in error messages."""
    # Only a file that `format_csv` wrote has the header. Any other lists whole leaves.
    header = _HEADER_PATTERN.search(text)
    version, kind, count = header.groups() if header else (VERSION, "whole", None)
    if int(version) != VERSION or kind not in ("whole", "additive"):
        raise FormatError(f"{source} has leave format {version}, and this release reads {VERSION}")
    values: dict[bytes, float] = {}
    rows, columns = _value_rows(text)
    for line_number, cells in rows:
        try:
            leave, points = _parse_row(cells, columns, tiles)
        except NotationError as error:
            raise FormatError(f"{source}, line {line_number}: {error}") from None
        if not abs(points) <= MAX_LEAVE_POINTS:  # Written this way, the test refuses NaN too.
            raise LimitError(
                f"{source}, line {line_number}: {points} is past the limit of ±{MAX_LEAVE_POINTS}"
            )
        if leave in values:
            raise FormatError(f"{source}, line {line_number}: this leave is listed twice")
        values[leave] = points
    if count is not None and int(count) != len(values):
        raise FormatError(f"{source} has {len(values):,} values, and its first line says {count}")
    if not values and not header:
        raise FormatError(f"{source} holds no leave values")
    return PackedLeaves.of(values, is_additive=kind == "additive")


def _value_rows(text: str) -> tuple[list[TableRow], tuple[int, int] | None]:
    """Return the rows of values, and the columns of the leave and value if a heading names them."""
    delimiter = tables.delimiter_of(text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    rows = list(tables.filled_rows(text, delimiter))
    # The values start at the first row that has a number. Titles and headings may come before it.
    first_rows = rows[: tables.PREAMBLE_LINES]
    has_number = [any(map(tables.is_number, row.cells[1:])) for row in first_rows]
    start = has_number.index(True) if any(has_number) else 0
    columns = None
    for index, row in enumerate(rows[:start]):
        leave_column = tables.column_named(row.cells, _LEAVE_HEADINGS)
        value_column = tables.column_named(row.cells, _VALUE_HEADINGS)
        if leave_column is not None and value_column is not None:
            columns = leave_column, value_column
        elif leave_column is None and _LOOKS_LIKE_A_LEAVE.fullmatch(row.cells[0]):
            # This is a leave whose value is mistyped. Keep the row, so that the error is reported.
            return rows[index:], columns
    # Drop a spreadsheet's last row of totals. TOTAL is not taken for a leave, because programs
    # write a leave's tiles in sorted order.
    if rows and (rows[-1].cells[0].upper() == "TOTAL" or tables.is_total(rows[-1], rows[:-1])):
        rows.pop()
    return rows[start:], columns


def _parse_row(
    cells: list[str], columns: tuple[int, int] | None, tiles: TileSet
) -> tuple[bytes, float]:
    """Return the tile codes of a row's leave, and its points. Raise `NotationError` otherwise."""
    try:
        if columns is not None:
            leave, figure = (cells[column] for column in columns)
        elif len(cells) == 1:  # This row was typed in with another delimiter than the rest.
            leave, figure = re.split(r"[\s,;]+", cells[0], maxsplit=1)
        else:
            leave, figure = cells if len(cells) == 2 else filter(None, cells)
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
    kind = "additive" if packed.is_additive else "whole"
    lines = [_HEADER.format(VERSION, kind, len(packed.values))]
    for leave, points in packed.items():
        lines.append(f"{tiles._write_rack(tiles._decode(leave))},{_format_float32(points)}")
    return "\n".join(lines) + "\n"


def _format_float32(value: float) -> str:
    """Return a 32-bit value in six digits if those read back the same, and otherwise in nine."""
    brief = f"{value:.6g}"
    return brief if array("f", [float(brief)])[0] == value else f"{value:.9g}"
