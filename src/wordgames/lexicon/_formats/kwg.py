"""Read KWG (Kurnia Word Graph) files, the lexicons that wolges, MAGPIE and Macondo share."""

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
    """Return the wording of a fault that the core found in a word graph."""
    return _FAULTS[fault.fault].format(fault.node)


def refuse_related_formats(path: Path) -> None:
    """Refuse a file whose name shows that it has one of the formats related to KWG.

    Like KWG they have no signature, so they would be taken for it and read as nonsense.
    """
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
    """Return whether *data* looks like a KWG file, which has no signature.

    The file is a list of 4-byte nodes. A node's last byte is its tile, and the top two bits of its
    third byte say that it ends a word (0x80) or a list of siblings (0x40).
    """
    if path.suffix.lower() == ".kwg" and b"\0" in data[:8]:
        return True
    if len(data) < 8 or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    # The first node only points to the root, so it ends its list and has no tile.
    starts_with_pointer = data[2] & 0xC0 == 0x40 and data[3] == 0
    # Most nodes from the third on have a tile. In UTF-16 text, those bytes would mostly be zero.
    tiles = data[11:4096:4]
    return starts_with_pointer and 2 * tiles.count(0) < len(tiles)


def read_kwg(data: bytes, path: Path, tiles: Sequence[str] | None, limit: int) -> Builder:
    """Return a builder that holds the words of a KWG file, which may total *limit* bytes.

    The file's tile number 1 is the first of *tiles*.
    """
    try:
        codes = entries(data, limit)
    except Damaged as fault:
        raise FormatError(f"{path} is not a valid KWG file: {describe_fault(fault)}") from None
    tile_text = {**dict(enumerate(_tiles_for(path, tiles), 1)), END_OF_ENTRY: "\n"}
    builder, start = Builder(), 0
    # The words are turned into text about a megabyte at a time, to save memory.
    while start < len(codes):
        end = codes.rindex(END_OF_ENTRY, start, start + MIB) + 1
        if unknown := codes[start:end].translate(None, bytes(tile_text)):
            raise FormatError(
                f"{path} uses tile number {unknown[0]}, and the alphabet has tiles 1 to"
                f" {len(tile_text) - 1}: give the rules of its language, as --rules or as"
                " alphabet=rules.tiles.letters"
            )
        builder.add_lines(codes[start:end].decode("latin-1").translate(tile_text), builder.add)
        start = end
    return builder


def _tiles_for(path: Path, given: Sequence[str] | None) -> Sequence[str]:
    """Return the tiles that the file numbers: those given, or else those of its name's language.

    Callers give A to Z when the user chose no rules, so the file's name overrules that alphabet.
    """
    if given and tuple(given) != tiles_of(ENGLISH):
        return given
    return tiles_of(language_of(path.name) or ENGLISH)
