"""Read KWG (Kurnia Word Graph) files, the lexicons that wolges, MAGPIE and Macondo share."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from wordgames._core.support.errors import Damaged
from wordgames._core.words import END_OF_ENTRY, Builder, kwg_entries
from wordgames._support.files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._formats.english import SAMPLE_SIZE, is_plainly_english
from wordgames.lexicon._formats.options import ReadOptions
from wordgames.lexicon._languages import ENGLISH, language_of, tiles_of

_TILES_ADVICE = (
    "give the rules of its language, as --rules or as alphabet=rules.tiles.letters in"
    " Lexicon.from_file, or rename it after its language, as in catalan.kwg or english.kwg"
)
_MAX_TILE = 63
_FIRST_NODES = 16  # So early in a file, every node is in use.
_FAULTS = {
    "size": "its size is not that of a list of nodes",
    "arc": "node {:,} points past the end of the file",
    "tile": f"node {{:,}} has a tile number over {_MAX_TILE}",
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
    # In other text, some would be letters, whose codes are too high for a tile.
    has_text = any(tile > _MAX_TILE for tile in tiles[:_FIRST_NODES])
    return starts_with_pointer and 2 * tiles.count(0) < len(tiles) and not has_text


def read_kwg(data: bytes, path: Path, options: ReadOptions, limit: int) -> Builder:
    """Return a builder that holds the words of a KWG file, which may total *limit* bytes."""
    try:
        codes = kwg_entries(data, limit)
    except Damaged as fault:
        raise FormatError(f"{path} is not a valid KWG file: {describe_fault(fault)}") from None
    tile_text = {**dict(enumerate(_tiles_for(codes, path, options), 1)), END_OF_ENTRY: "\n"}
    builder, start = Builder(), 0
    # The words are turned into text about a megabyte at a time, to save memory.
    while start < len(codes):
        end = codes.rindex(END_OF_ENTRY, start, start + MIB) + 1
        if unknown := codes[start:end].translate(None, bytes(tile_text)):
            raise FormatError(
                f"{path} uses tile number {unknown[0]}, and the alphabet has tiles 1 to"
                f" {len(tile_text) - 1}: {_TILES_ADVICE}"
            )
        builder.add_lines(codes[start:end].decode("latin-1").translate(tile_text), builder.add)
        start = end
    return builder


def _tiles_for(codes: bytearray, path: Path, options: ReadOptions) -> Sequence[str]:
    """Return the tiles that the file numbers from 1, or refuse a file whose tiles are not known.

    An alphabet other than A to Z is used as it is given. Otherwise the tiles are A to Z if the name
    or the words are English, and else those of the language that the name gives.
    """
    a_to_z, language = tiles_of(ENGLISH), language_of(path.name)
    if options.tiles and tuple(options.tiles) != a_to_z:
        return options.tiles
    if not codes or language == ENGLISH or is_plainly_english(_sample_in(codes, a_to_z)):
        return a_to_z
    if language:
        return tiles_of(language)
    if options.knows_language:
        return a_to_z
    raise FormatError(
        f"{path} is a KWG file that does not seem to be English, and its name does not say which"
        f" tiles it uses: {_TILES_ADVICE}"
    )


def _sample_in(codes: bytearray, tiles: Sequence[str]) -> list[str]:
    """Return entries from all through *codes*, spelled with *tiles*."""
    offsets = range(0, len(codes), len(codes) // SAMPLE_SIZE + 1)
    starts = {codes.rfind(END_OF_ENTRY, 0, offset) + 1 for offset in offsets}
    sample = (codes[start : codes.index(END_OF_ENTRY, start)] for start in starts)
    tile_text = dict(enumerate(tiles, 1))
    return ["".join(tile_text.get(code, "?") for code in entry) for entry in sample]
