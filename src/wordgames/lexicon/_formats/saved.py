"""The saved-lexicon file: a header, a table of sections, and the sections.

Its numbers are little-endian. The first two of these sections are required:

    letters: The alphabet in UTF-8, in Unicode order.
    trie: The trie, as _core/words.pxd describes it.
    weights: A weight for each word, as _core/words/packed_weights.pxi describes it.
    tiles: "plain" or "fold", and then the tiles of the move index, separated by spaces.
    wordmap: The move index, as _core/scrabble/movegen/wordmap.pxi describes it.
    margins: The index's table of affix lengths, which is built on opening if it is absent.
"""

import mmap
import struct
import zlib
from typing import TYPE_CHECKING, NamedTuple

from wordgames._core.support.errors import Damaged
from wordgames._core.support.limits import MAX_LETTERS
from wordgames._core.support.records import PackedWeights
from wordgames._core.words import Builder, Trie, Words, caseless
from wordgames.errors import FormatError
from wordgames.lexicon._letters import (
    JOINED_LETTERS,
    JOINERS,
    has_letters_only,
    is_control,
    limits_explained,
)

if TYPE_CHECKING:
    from wordgames._core.scrabble import WordMap

# As in PNG, the first byte is not text, and the line endings show a transfer that mangled them.
MAGIC = b"\x89WGL\r\n\x1a\n"
VERSION = 2

# The header holds the magic bytes, the version, a CRC-32, the file's size and the section count.
_HEADER = struct.Struct("<8sIIQQ")
# The CRC-32 covers everything that follows it, which begins at this offset.
_CHECKSUM_START = 16
# An entry in the table of sections holds the section's name, offset and size.
_SECTION_ENTRY = struct.Struct("<8sQQ")
# Sections are used in place, so each starts on a cache line.
_ALIGNMENT = 64


class LexiconData(NamedTuple):
    """What a saved lexicon holds.

    Attributes:
        letters: The alphabet of the trie.
        cells: The packed nodes of the trie.
        weights: The packed weights of the words, which are empty if it has none.
        indexes: At most one move index, under the `Spelling.label` of its tiles.
    """

    letters: str
    cells: bytes
    weights: PackedWeights
    indexes: dict[bytes, "WordMap"]


def is_saved(head: bytes) -> bool:
    """Return whether a file that begins with *head* is a saved lexicon, even a damaged one."""
    return head[:4] == MAGIC[:4] or (head != b"" and MAGIC.startswith(head))


def _version_for(contents: LexiconData) -> int:
    """Return the first version of the format that holds all of *contents*."""
    letters = contents.letters
    has_new_characters = not has_letters_only(letters) or any(x in letters for x in JOINERS)
    return 2 if contents.weights or has_new_characters or len(letters) > MAX_LETTERS else 1


def pack(contents: LexiconData) -> list[bytes | memoryview]:
    """Return the pieces that, written one after another, make a saved lexicon."""
    sections = [
        (b"letters", memoryview(contents.letters.encode())),
        (b"trie", memoryview(contents.cells)),
    ]
    if weights := contents.weights:
        sections.append((b"weights", memoryview(weights() if callable(weights) else weights)))
    for label, index in contents.indexes.items():
        sections += [
            (b"tiles", memoryview(label)),
            (b"wordmap", index.buffer),
            # This section holds the index's affix lengths.
            (b"margins", index.margins),
        ]
    table = b""
    body: list[bytes | memoryview] = []
    size = _HEADER.size + _SECTION_ENTRY.size * len(sections)
    for name, data in sections:
        padding = bytes(-size % _ALIGNMENT)
        table += _SECTION_ENTRY.pack(name, size + len(padding), len(data))
        body += [padding, data]
        size += len(padding) + len(data)
    version = _version_for(contents)
    checksum = zlib.crc32(_HEADER.pack(MAGIC, version, 0, size, len(sections))[_CHECKSUM_START:])
    for part in table, *body:
        checksum = zlib.crc32(part, checksum)
    return [_HEADER.pack(MAGIC, version, checksum, size, len(sections)), table, *body]


def unpack(data: bytes | mmap.mmap, source: object) -> LexiconData:
    """Return what a saved lexicon holds. *source* names it in error messages.

    A move index keeps using the memory of *data*. The trie is small, so it is copied.
    """
    version, sections = _read_sections(data, source)
    try:
        letters = str(sections[b"letters"], "utf-8")
        if any(is_control(x) or (caseless(x) != x and x != "ς") for x in letters):
            raise Damaged
        if "ς" in letters and version == 1:
            return _rebuilt_without_final_sigma(Trie(letters, bytes(sections[b"trie"])), source)
        indexes = {}
        # The first release left words with a joined letter such as ĳ out of its index. So the index
        # of a lexicon that has such a letter is ignored, and is built again when it is needed.
        if b"wordmap" in sections and set(letters).isdisjoint(JOINED_LETTERS):
            # The Scrabble engine is loaded only by programs that need it.
            from wordgames._core.scrabble import WordMap

            label = bytes(sections[b"tiles"])
            # The label has a space before each tile. A count of 64 is already too many to be valid.
            tile_count = min(label.count(b" "), 64)
            indexes[label] = WordMap(sections[b"wordmap"], tile_count, sections.get(b"margins"))
        weights = bytes(sections.get(b"weights", b""))
        contents = LexiconData(letters, bytes(sections[b"trie"]), weights, indexes)
    except (Damaged, KeyError, UnicodeError):
        raise damaged(source, "a section is missing or not valid") from None
    # The checksum does not cover the version.
    if version != _version_for(contents):
        raise damaged(source, "its version does not fit its content")
    return contents


def _rebuilt_without_final_sigma(words: Trie, source: object) -> LexiconData:
    """Return the words in a new trie that has one letter for both sigmas, and with no move index.

    The first release stored ς as a letter of its own, and left its words out of the index.
    """
    builder = Builder()
    with limits_explained(source):
        builder.add_words(map(caseless, Words(words, "")), str)
        return LexiconData(*builder.finish(), {})


def _read_sections(data: bytes | mmap.mmap, source: object) -> tuple[int, dict[bytes, memoryview]]:
    """Check a file's framing and checksum, and return its version and views of its sections."""
    view = memoryview(data)
    if len(view) < _HEADER.size:
        raise damaged(source, "it is cut short")
    magic, version, checksum, size, count = _HEADER.unpack_from(view)
    if magic != MAGIC:
        raise damaged(source, "its header is altered")
    if not 1 <= version <= VERSION:
        raise FormatError(
            f"{source} is a saved lexicon of format version {version}, and this release reads"
            f" versions up to {VERSION}: it is damaged, or it needs a newer wordgames"
        )
    if size != len(view):
        cut = "it is cut short: " if len(view) < size else ""
        raise damaged(source, f"{cut}it has {len(view):,} bytes and should have {size:,}")
    if zlib.crc32(view[_CHECKSUM_START:]) != checksum:
        raise damaged(source, "its checksum does not match")
    end = _HEADER.size + _SECTION_ENTRY.size * count
    if end > size:
        raise damaged(source, "its table of sections is too long")
    sections = {}
    for name, offset, length in _SECTION_ENTRY.iter_unpack(view[_HEADER.size : end]):
        if offset % _ALIGNMENT or offset < end or offset + length > size:
            raise damaged(source, "a section is out of place")
        end = offset + length
        sections[name.rstrip(b"\0")] = view[offset:end]
    return version, sections


def damaged(source: object, reason: str) -> FormatError:
    """Return the error for a saved lexicon that cannot be used."""
    return FormatError(f"{source} is a damaged saved lexicon ({reason}); save it again")
