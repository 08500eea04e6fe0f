"""KWG files, the word graphs that wolges, MAGPIE and Macondo share."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from wordgames._core.support.errors import Damaged
from wordgames._core.words.builder import Builder
from wordgames._core.words.kwg import END_OF_ENTRY, entries
from wordgames._support.files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._languages import ENGLISH, language_of, tiles_of

_FAULTS = {
    "size": "its size is not that of a list of nodes",
    "arc": "node {:,} points past the end of the file",
    "tile": "node {:,} has a tile number over 63",
    "siblings": "the list at node {:,} is out of order or never ends",
    "cycle": "node {:,} lies on a cycle",
    "depth": "node {:,} lies on a path past the limit of 255 letters a word",
    "dead end": "node {:,} leads to no word",
}


def describe_fault(fault: Damaged) -> str:
    return _FAULTS[fault.fault].format(fault.node)


def refuse_relatives(path: Path) -> None:
    """These have no mark either, and would be read as nonsense."""
    name = path.name.lower().removesuffix(".gz")
    if name.endswith((".kad", "_alpha.kwg")):
        kind = "a KAD file, which holds each word's letters sorted and not the words"
    elif name.endswith(".kbwg"):
        kind = "a KBWG file, whose layout is not read"
    elif name.endswith((".klv", ".klv2", ".klv16")):
        kind = "a file of leave values"
    else:
        return
    raise FormatError(f"{path} is {kind}: give the lexicon's .kwg file or its word list")


def is_kwg(data: bytes, path: Path) -> bool:
    """The format has no mark, but it opens with a bare pointer, and its tiles are not text."""
    if path.suffix.lower() == ".kwg" and b"\0" in data[:8]:
        return True
    tiles = data[11:4096:4]
    return (
        len(data) >= 8
        and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        and (data[2] & 0xC0, data[3]) == (0x40, 0)
        and 2 * tiles.count(0) < len(tiles)
    )


def read_kwg(data: bytes, path: Path, tiles: Sequence[str] | None, limit: int) -> Builder:
    """Return a builder that holds the words. The file's tiles count from 1 in *tiles*."""
    try:
        listed = entries(data, limit)
    except Damaged as fault:
        raise FormatError(f"{path} is not a valid KWG file: {describe_fault(fault)}") from None
    spelling = {**dict(enumerate(_tiles_for(path, tiles), 1)), END_OF_ENTRY: "\n"}
    builder, start = Builder(), 0
    while start < len(listed):
        end = listed.rindex(END_OF_ENTRY, start, start + MIB) + 1
        if unknown := listed[start:end].translate(None, bytes(spelling)):
            raise FormatError(
                f"{path} uses tile number {unknown[0]}, and the alphabet has tiles 1 to"
                f" {len(spelling) - 1}: give the rules of its language, as --rules or as"
                " alphabet=rules.tiles.letters"
            )
        builder.add_lines(listed[start:end].decode("latin-1").translate(spelling), builder.add)
        start = end
    return builder


def _tiles_for(path: Path, given: Sequence[str] | None) -> Sequence[str]:
    """A to Z is what callers fall back on, so it gives way to a name that says otherwise."""
    if given and tuple(given) != tiles_of(ENGLISH):
        return given
    return tiles_of(language_of(path.name) or ENGLISH)
