"""Read leave values from CSV and KLV files, and write them as CSV. See docs/formats.md.

KLV, KLV16 and KLV2 are the formats of the engines wolges and MAGPIE. Such a file has four parts,
all little-endian: a 32-bit count of nodes, a word graph (KWG) of that many 4-byte nodes that lists
the leaves, a 32-bit count of values, and the values in the graph's order. KLV2 stores a value as a
32-bit float, and the other two as a 16-bit fixed-point number.
"""

import re
from array import array
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from wordgames._core.scrabble import LeaveTable
from wordgames._core.support.errors import Damaged, Overflow
from wordgames._core.support.limits import MAX_LEAVE_POINTS, MAX_RACK
from wordgames._core.words import END_OF_ENTRY, kwg_entries
from wordgames._support import checks, files, tables
from wordgames._support.checks import quote
from wordgames._support.tables import TableRow
from wordgames.errors import FormatError, LimitError, NotationError
from wordgames.lexicon._formats.kwg import describe_fault
from wordgames.scrabble._formats.stored import check_last_number
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.tiles import TileCodec, TileSet, codec_of

END = bytes([END_OF_ENTRY])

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

# A 16-bit value counts this many units to a point. Only a file's name tells the two formats apart.
_KLV_UNITS_PER_POINT = 256
_KLV16_UNITS_PER_POINT = 8
# Read as KLV, a KLV16 file whose values are under 128 points has only values under this.
_RENAMED_KLV16_POINTS = 4


class PackedLeaves(NamedTuple):
    """Leave values in two flat arrays, since a file may have a million of them.

    Attributes:
        leaves: The tile codes of every leave, with `END` after each leave.
        values: The points of those leaves, in the same order, as 32-bit floats.
        is_additive: Whether a leave is worth the sum of the entries for all the ways to pick tiles
            from it. Otherwise a leave that has an entry is worth that.
        is_partial: Whether a leave that has no entry is split into parts that do. If neither flag
            is set, it is worth 0.
    """

    leaves: bytes
    values: "array[float]"
    is_additive: bool = False
    is_partial: bool = False

    @classmethod
    def of(cls, values: Mapping[bytes, float], *, is_additive: bool = False) -> "PackedLeaves":
        """Pack a mapping from each leave's tile codes to its points."""
        return cls(END.join([*values, b""]), array("f", values.values()), is_additive)

    def as_partial(self) -> "PackedLeaves":
        """Return the same entries as a table in which a leave that has none is split into parts."""
        # With only single tiles, splitting a leave is the same as the faster adding up.
        has_only_single_tiles = all(len(leave) <= 1 for leave in self.leaves.split(END))
        return self._replace(
            is_additive=has_only_single_tiles, is_partial=not has_only_single_tiles
        )

    @property
    def kind(self) -> str:
        """The word for how the entries give a leave's value, as in the header of a file."""
        if self.is_additive:
            return "additive"
        return "partial" if self.is_partial else "whole"

    def items(self) -> Iterator[tuple[bytes, float]]:
        """Return an iterator of each leave's tile codes and its points."""
        # The split has one piece too many, which is the empty one after the last `END`.
        return zip(self.leaves.split(END), self.values, strict=False)

    def table(self) -> LeaveTable:
        """Build the core's hash table of these values."""
        # An array counts its views without a lock, so the core reads a copy that no thread shares.
        return LeaveTable(
            self.leaves, self.values[:], is_additive=self.is_additive, is_partial=self.is_partial
        )


class _Heading(NamedTuple):
    """Which columns a heading row gives to the leave and the value, and how many it names."""

    leave: int
    value: int
    width: int


def read(path: checks.StrPath, tiles: TileSet) -> PackedLeaves:
    """Return the leave values in a KLV file or a text file."""
    data = files.read_bytes(path, SIZE_LIMIT)
    if _is_klv(data, files.as_path(path)):
        return _parse_klv(data, path, tiles)
    return parse_csv(files.text_in(data, path), path, tiles)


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
    codec = codec_of(tiles)
    delimiter = tables.delimiter_of(text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    rows, heading = _value_rows(text, delimiter)
    for line_number, cells in rows:
        try:
            leave, points = _parse_row(cells, heading, codec)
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


def _parse_row(cells: list[str], heading: _Heading | None, codec: TileCodec) -> tuple[bytes, float]:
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
    pieces = codec.pieces_of(leave.rstrip(",;")[: 10 * MAX_RACK])
    if len(pieces) > MAX_RACK:
        raise NotationError(f"a leave has at most {MAX_RACK} tiles")
    return codec.encode(map(codec.read_tile, pieces)), points


def format_csv(packed: PackedLeaves, tiles: TileSet) -> str:
    """Return the text of a leave file: the header, and then a line for each leave."""
    codec = codec_of(tiles)
    lines = [_HEADER.format(VERSION, packed.kind, len(packed.values))]
    for leave, points in packed.items():
        lines.append(f"{codec.rack_of_codes(leave)},{_format_float32(points)}")
    return "\n".join(lines) + "\n"


def _format_float32(value: float) -> str:
    """Return a 32-bit value in six digits if those read back the same, and otherwise in nine."""
    brief = f"{value:.6g}"
    return brief if array("f", [float(brief)])[0] == value else f"{value:.9g}"


def _is_klv(data: bytes, path: Path) -> bool:
    """Return whether a file's name or its first bytes show it to be a KLV file, and not text."""
    if path.suffix.lower() in (".klv", ".klv2", ".klv16"):
        return True
    if len(data) < 8:
        return False
    # The count of nodes is at most about 2**22, so its two high bytes are small.
    has_node_count = data[2] <= 0x40 and data[3] == 0
    # The first node only points to the root. It has no tile, and of its two flags only the one for
    # the end of a list is set.
    has_root_pointer = data[6] & 0xC0 == 0x40 and data[7] == 0
    # Text in UTF-16 can pass both tests, but nearly every second byte of it is 0.
    odd_bytes = data[1:64:2]
    is_utf16 = odd_bytes.count(0) >= len(odd_bytes) - 1
    return has_node_count and has_root_pointer and not is_utf16


def _parse_klv(data: bytes, path: checks.StrPath, tiles: TileSet) -> PackedLeaves:
    """Return the leave values in the bytes of a KLV file, or raise `FormatError`."""

    def damaged(cause: str) -> FormatError:
        return FormatError(f"{path} is not a valid KLV file: {cause}")

    graph_end = 4 + 4 * int.from_bytes(data[:4], "little")
    count = int.from_bytes(data[graph_end : graph_end + 4], "little")
    value_bytes = data[graph_end + 4 :]
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    # A KLV2 file that is cut in the middle of its values has the size of a whole KLV file.
    sizes = (4 * count,) if suffix == ".klv2" else (4 * count, 2 * count)
    if len(data) < graph_end + 4 or len(value_bytes) not in sizes:
        raise damaged("it is cut short, or its counts do not match its size")
    try:
        # The second argument limits the output to what that many of the longest leaves would need.
        leaves = bytes(kwg_entries(data[4:graph_end], (MAX_RACK + 1) * count))
    except Damaged as fault:
        raise damaged(describe_fault(fault)) from None
    except Overflow:
        raise damaged(f"its graph has more leaves than its {count:,} values") from None
    if leaves.count(END) != count:
        raise damaged(f"it has {leaves.count(END):,} leaves and {count:,} values")
    # The file numbers the blank 0 and the letters from 1. Our codes number the letters from 0.
    file_codes = bytes(range(len(tiles.letters) + 1))
    our_codes = bytes([codec_of(tiles).codes[BLANK], *range(len(tiles.letters))])
    if unknown := leaves.translate(None, delete=file_codes + END):
        raise damaged(f"it uses tile number {unknown[0]}, so it is for another tile set")
    if len(value_bytes) == 4 * count:
        values = array("f", value_bytes)
    else:
        units_per_point = _KLV16_UNITS_PER_POINT if suffix == ".klv16" else _KLV_UNITS_PER_POINT
        values = array("f", (units / units_per_point for units in array("h", value_bytes)))
        is_named = suffix in (".klv", ".klv16")
        if not is_named and all(abs(value) < _RENAMED_KLV16_POINTS for value in values):
            raise FormatError(
                f"{path} may hold its values in 256ths or in eighths of a point:"
                " name it .klv for the first, or .klv16 for the second"
            )
    if not all(abs(value) <= MAX_LEAVE_POINTS for value in values):
        raise damaged(f"a value is not a number within the limit of ±{MAX_LEAVE_POINTS} points")
    leaves = leaves.translate(bytes.maketrans(file_codes, our_codes))
    return PackedLeaves(leaves, values).as_partial()
