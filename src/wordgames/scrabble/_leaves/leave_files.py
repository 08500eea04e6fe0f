"""Open a file of leave values, and read and write the text form. See docs/formats.md."""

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
_HEADER_PATTERN = re.compile(
    r"wordgames leaves\W{1,9}version (\d{1,9})\W{1,9}(\w+)\W{1,9}(\d{1,9}) values"
)
_LEAVE_HEADINGS = ("leave", "leaves", "tiles", "rack")
_VALUE_HEADINGS = ("value", "values", "equity", "points", "worth")
_LIKE_A_LEAVE = re.compile(r"[^\s\da-z]{1,12}|[a-z?]{1,2}")
_SAMPLE_LINES = 200


def read(path: checks.StrPath, tiles: TileSet) -> PackedLeaves:
    data = files.read_bytes(path, SIZE_LIMIT)
    if klv.is_klv(data, files.as_path(path)):
        return klv.parse(data, path, tiles)
    return parse_csv("".join(files.decode(data, path, None)), path, tiles)


def parse_csv(text: str, source: object, tiles: TileSet) -> PackedLeaves:
    header = _HEADER_PATTERN.search(text)
    if header and (int(header[1]) != VERSION or header[2] not in ("whole", "additive")):
        raise FormatError(
            f"{source} has leave format {header[1]}, and this release reads {VERSION}"
        )
    values: dict[bytes, float] = {}
    rows, columns = _body(text)
    for number, cells in rows:
        try:
            leave, points = _parse_row(cells, columns, tiles)
        except NotationError as error:
            raise FormatError(f"{source}, line {number}: {error}") from None
        if not abs(points) <= MAX_LEAVE_POINTS:
            raise LimitError(
                f"{source}, line {number}: {points} is past the limit of ±{MAX_LEAVE_POINTS}"
            )
        if leave in values:
            raise FormatError(f"{source}, line {number}: this leave is listed twice")
        values[leave] = points
    if header and int(header[3]) != len(values):
        raise FormatError(
            f"{source} has {len(values):,} values, and its first line says {header[3]}"
        )
    if not values and not header:
        raise FormatError(f"{source} holds no leave values")
    return PackedLeaves.of(values, is_additive=bool(header and header[2] == "additive"))


def _body(text: str) -> tuple[list[TableRow], tuple[int, int] | None]:
    """Return the rows of values, and the columns of the leave and value if a heading names them."""
    delimiter = tables.delimiter_of(text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    rows = list(tables.filled_rows(text, delimiter))
    figures = (any(map(tables.is_number, row.cells[1:])) for row in rows[: tables.PREAMBLE_LINES])
    start = next((index for index, has_figure in enumerate(figures) if has_figure), 0)
    columns = None
    for row in rows[:start]:
        leave, value = (
            tables.column_named(row.cells, x) for x in (_LEAVE_HEADINGS, _VALUE_HEADINGS)
        )
        if leave is not None and value is not None:
            columns = leave, value
        elif leave is None and _LIKE_A_LEAVE.fullmatch(row.cells[0]):  # with a mistyped value
            return rows[rows.index(row) :], columns
    # No program writes a leave's tiles in the order T, O, T, A, L.
    if rows and (rows[-1].cells[0].upper() == "TOTAL" or tables.is_total(rows[-1], rows[:-1])):
        rows.pop()
    return rows[start:], columns


def _parse_row(
    cells: list[str], columns: tuple[int, int] | None, tiles: TileSet
) -> tuple[bytes, float]:
    try:
        if columns is not None:
            leave, figure = (cells[column] for column in columns)
        elif len(cells) == 1:  # a row that was typed in with another delimiter
            leave, figure = re.split(r"[\s,;]+", cells[0], maxsplit=1)
        else:
            leave, figure = cells if len(cells) == 2 else filter(None, cells)
        points = tables.number_in(figure)
    except (ValueError, IndexError):
        raise NotationError(
            f"{quote(','.join(cells))} is not a leave and its value, as in ?ES,33.25."
            " With more columns, head those two Leave and Value"
        ) from None
    pieces = tiles._split(leave.rstrip(",;")[: 10 * MAX_RACK])
    if len(pieces) > MAX_RACK:
        raise NotationError(f"a leave has at most {MAX_RACK} tiles")
    return tiles._encode(map(tiles._read_tile, pieces)), points


def text(listing: PackedLeaves, tiles: TileSet) -> str:
    kind = "additive" if listing.is_additive else "whole"
    rows = (
        f"{tiles._write_rack(tiles._decode(leave))},{_shortest(x)}" for leave, x in listing.items()
    )
    return "\n".join([_HEADER.format(VERSION, kind, len(listing.values)), *rows, ""])


def _shortest(value: float) -> str:
    """Write a 32-bit value briefly, but so that it reads back the same."""
    brief = f"{value:.6g}"
    return brief if array("f", [float(brief)])[0] == value else f"{value:.9g}"
