"""Leave values in files: KLV2, KLV and CSV. See docs/formats.md."""

import re
from array import array
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wordgames import _files
from wordgames._checks import quote
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.support.errors import Damaged, Overflow
from wordgames._core.support.limits import MAX_LEAVE_POINTS, MAX_RACK
from wordgames._core.words.kwg import END_OF_ENTRY, entries
from wordgames.errors import FormatError, LimitError, NotationError
from wordgames.lexicon._formats.kwg import describe_fault
from wordgames.scrabble._pieces.distribution import Distribution
from wordgames.scrabble._pieces.move import BLANK

SIZE_LIMIT = 128 * _files.MIB
END = bytes([END_OF_ENTRY])

VERSION = 1
_HEADER = "# wordgames leaves, version {}, {}, {} values"
_HEADER_PATTERN = re.compile(r"\W*wordgames leaves\W+version (\d{1,9})\W+(\w+)\W+(\d{1,9}) values")
_ROW = re.compile(r'"?([^\s,;"]*)"?\s*[,;\s]\s*"?([^\s;"]+?)"?[\s,;]*')


class Listing(NamedTuple):
    """Leaves as tile numbers with `END` after each, and their values in the same order."""

    leaves: bytes
    values: "array[float]"
    is_additive: bool = False

    @classmethod
    def of(cls, values: Mapping[bytes, float], *, is_additive: bool = False) -> "Listing":
        return cls(END.join([*values, b""]), array("f", values.values()), is_additive)

    def items(self) -> Iterator[tuple[bytes, float]]:
        return zip(self.leaves.split(END), self.values, strict=False)

    def table(self) -> LeaveTable:
        return LeaveTable(self.leaves, self.values, is_additive=self.is_additive)


def read(path: _files.StrPath, tiles: Distribution) -> Listing:
    data = _files.read_bytes(path, SIZE_LIMIT)
    # A KLV opens with a count of nodes, under 2**24, and then a bare pointer node.
    is_graph = (
        len(data) >= 8 and (data[3], data[6] & 0xC0, data[7]) == (0, 0x40, 0) and data[2] <= 0x40
    )
    named = _files.as_path(path).suffix.lower() in (".klv", ".klv2")
    if named or (is_graph and data[1:64:2].count(0) < len(data[1:64:2]) - 1):
        return _parse_klv(data, path, tiles)
    return parse_csv("".join(_files.decode(data, path, None)), path, tiles)


def _parse_klv(data: bytes, path: object, tiles: Distribution) -> Listing:
    def damaged(cause: str) -> FormatError:
        return FormatError(f"{path} is not a valid KLV file: {cause}")

    end = 4 + 4 * int.from_bytes(data[:4], "little")
    count, numbers = int.from_bytes(data[end : end + 4], "little"), data[end + 4 :]
    if len(data) < end + 4 or len(numbers) not in (4 * count, 2 * count):
        raise damaged("it is cut short, or its counts do not match its size")
    try:
        leaves = bytes(entries(data[4:end], (MAX_RACK + 1) * count))
    except Damaged as fault:
        raise damaged(describe_fault(fault)) from None
    except Overflow:
        raise damaged(f"its graph has more leaves than its {count:,} values") from None
    if leaves.count(END) != count:
        raise damaged(f"it has {leaves.count(END):,} leaves and {count:,} values")
    known = bytes(range(len(tiles.letters) + 1))
    if unknown := leaves.translate(None, known + END):
        raise damaged(f"it uses tile number {unknown[0]}, so it is for another tile set")
    if len(numbers) == 4 * count:
        values = array("f", numbers)
    else:
        values = array("f", (number / 256 for number in array("h", numbers)))
    if not all(abs(value) <= MAX_LEAVE_POINTS for value in values):
        raise damaged(f"a value is not a number within the limit of ±{MAX_LEAVE_POINTS} points")
    return Listing(
        leaves.translate(bytes.maketrans(known, bytes([tiles.codes[BLANK]]) + known[:-1])), values
    )


def parse_csv(text: str, source: object, tiles: Distribution) -> Listing:
    header = _HEADER_PATTERN.match(text)
    if header and (int(header[1]) != VERSION or header[2] not in ("whole", "additive")):
        raise FormatError(
            f"{source} has leave format {header[1]}, and this release reads {VERSION}"
        )
    values: dict[bytes, float] = {}
    may_be_heading = True
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.strip()).strip(",;") or line.lstrip('"').startswith(("#", "sep=")):
            continue
        try:
            leave, points = _parse_row(line, tiles)
        except NotationError as error:
            if may_be_heading and not re.search(r"\d", line):
                may_be_heading = False
                continue
            raise FormatError(f"{source}, line {number}: {error}") from None
        if not abs(points) <= MAX_LEAVE_POINTS:
            raise LimitError(
                f"{source}, line {number}: {points} is past the limit of ±{MAX_LEAVE_POINTS}"
            )
        if leave in values:
            raise FormatError(f"{source}, line {number}: this leave is listed twice")
        values[leave], may_be_heading = points, False
    if header and int(header[3]) != len(values):
        raise FormatError(
            f"{source} has {len(values):,} values, and its first line says {header[3]}"
        )
    if not values and not header:
        raise FormatError(f"{source} holds no leave values")
    return Listing.of(values, is_additive=bool(header and header[2] == "additive"))


def _parse_row(line: str, tiles: Distribution) -> tuple[bytes, float]:
    row = _ROW.fullmatch(line) if len(line) < 200 else None
    try:
        # A decimal comma is told from a third column by the semicolon or quotes around it.
        figure = row[2].replace(",", ".") if row and re.search('[;"\t]', line) else row and row[2]
        points = float((figure or "").replace("−", "-"))
    except ValueError:
        raise NotationError(
            f"{quote(line)} is not a leave and its value, as in ?ES,33.25"
        ) from None
    pieces = tiles.split(row[1] if row else "")
    if len(pieces) > MAX_RACK:
        raise NotationError(f"a leave has at most {MAX_RACK} tiles")
    return tiles.encode(map(tiles.read, pieces)), points


def text(listing: Listing, tiles: Distribution) -> str:
    kind = "additive" if listing.is_additive else "whole"
    rows = (f"{tiles.write(tiles.decode(leave))},{_shortest(x)}" for leave, x in listing.items())
    return "\n".join([_HEADER.format(VERSION, kind, len(listing.values)), *rows, ""])


def _shortest(value: float) -> str:
    """Write a 32-bit value briefly, but so that it reads back the same."""
    brief = f"{value:.6g}"
    return brief if array("f", [float(brief)])[0] == value else f"{value:.9g}"
