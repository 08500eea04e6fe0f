"""Open a file of leave values, and read and write the text form. See docs/formats.md."""

import re
from array import array

from wordgames import _files
from wordgames._checks import quote
from wordgames._core.support.limits import MAX_LEAVE_POINTS, MAX_RACK
from wordgames.errors import FormatError, LimitError, NotationError
from wordgames.scrabble._leaves import klv
from wordgames.scrabble._leaves.listing import Listing
from wordgames.scrabble._pieces.distribution import Distribution

SIZE_LIMIT = 128 * _files.MIB

VERSION = 1
_HEADER = "# wordgames leaves, version {}, {}, {} values"
_HEADER_PATTERN = re.compile(r"\W*wordgames leaves\W+version (\d{1,9})\W+(\w+)\W+(\d{1,9}) values")
_ROW = re.compile(r'"?([^\s,;"]*)"?\s*[,;\s]\s*"?([^\s;"]+?)"?[\s,;]*')


def read(path: _files.StrPath, tiles: Distribution) -> Listing:
    data = _files.read_bytes(path, SIZE_LIMIT)
    if klv.is_klv(data, _files.as_path(path)):
        return klv.parse(data, path, tiles)
    return parse_csv("".join(_files.decode(data, path, None)), path, tiles)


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
