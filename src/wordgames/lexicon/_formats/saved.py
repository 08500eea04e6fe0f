"""The saved-lexicon file: a header, a table of sections, and the sections. See docs/formats.md."""

import mmap
import struct
import zlib
from typing import NamedTuple

from wordgames._core.movegen.wordmap import WordMap
from wordgames._core.support.errors import Damaged
from wordgames._core.words.builder import Builder
from wordgames._core.words.trie import Trie, Words, caseless
from wordgames.errors import FormatError
from wordgames.lexicon._letters import JOINED_LETTERS, is_letter, limits_explained

# As in PNG, the first byte is not text, and the line endings show a transfer that mangled them.
MAGIC = b"\x89WGL\r\n\x1a\n"
VERSION = 1

_HEADER = struct.Struct("<8sIIQQ")  # magic, version, CRC-32 of the rest, file size, sections
_CHECKED_FROM = 16
_ENTRY = struct.Struct("<8sQQ")  # name, offset, size
_ALIGNMENT = 64  # sections are used in place, and their arrays should start on a cache line


class Contents(NamedTuple):
    letters: str
    cells: bytes
    indexes: dict[bytes, WordMap]  # at most one, under its `Spelling.label`


def is_saved(head: bytes) -> bool:
    """Return whether a file that begins so is a saved lexicon, whole or not."""
    return head[:4] == MAGIC[:4] or (head != b"" and MAGIC.startswith(head))


def pack(contents: Contents) -> list[bytes | memoryview]:
    """Return the parts of a file that holds a lexicon."""
    sections = [
        (b"letters", memoryview(contents.letters.encode())),
        (b"trie", memoryview(contents.cells)),
    ]
    for label, index in contents.indexes.items():
        sections += [
            (b"tiles", memoryview(label)),
            (b"wordmap", index.buffer),
            (b"margins", index.margins),
        ]
    table = b""
    body: list[bytes | memoryview] = []
    size = _HEADER.size + _ENTRY.size * len(sections)
    for name, data in sections:
        padding = bytes(-size % _ALIGNMENT)
        table += _ENTRY.pack(name, size + len(padding), len(data))
        body += [padding, data]
        size += len(padding) + len(data)
    checksum = zlib.crc32(_HEADER.pack(MAGIC, VERSION, 0, size, len(sections))[_CHECKED_FROM:])
    for part in table, *body:
        checksum = zlib.crc32(part, checksum)
    return [_HEADER.pack(MAGIC, VERSION, checksum, size, len(sections)), table, *body]


def unpack(data: bytes | mmap.mmap, source: object) -> Contents:
    """Return what a file holds. Indexes stay in its buffer; the trie is small, and is copied."""
    sections = dict(_sections(data, source))
    try:
        letters = str(sections[b"letters"], "utf-8")
        if not all(is_letter(x) and (caseless(x) == x or x == "ς") for x in letters):
            raise Damaged
        if "ς" in letters:
            return _with_one_sigma(Trie(letters, bytes(sections[b"trie"])), source)
        indexes = {}
        # An index of version 0.1.0 lacks the words in which a letter such as ĳ is now folded.
        if b"wordmap" in sections and set(letters).isdisjoint(JOINED_LETTERS):
            label = bytes(sections[b"tiles"])
            indexes[label] = WordMap(
                sections[b"wordmap"], min(label.count(b" "), 64), sections.get(b"margins")
            )
        return Contents(letters, bytes(sections[b"trie"]), indexes)
    except (Damaged, KeyError, UnicodeError):
        raise damaged(source, "a section is missing or not valid") from None


def _with_one_sigma(words: Trie, source: object) -> Contents:
    """Version 0.1.0 stored ς as a letter of its own, and left its words out of the index."""
    builder = Builder()
    with limits_explained(source):
        builder.add_words(map(caseless, Words(words, "")), str)
        return Contents(*builder.finish(), {})


def _sections(data: bytes | mmap.mmap, source: object) -> list[tuple[bytes, memoryview]]:
    """Check a file's framing and checksum, and return its sections without copying them."""
    view = memoryview(data)
    if len(view) < _HEADER.size:
        raise damaged(source, "it is cut short")
    magic, version, checksum, size, count = _HEADER.unpack_from(view)
    if magic != MAGIC:
        raise damaged(source, "its header is altered")
    if version != VERSION:
        raise FormatError(
            f"{source} is a saved lexicon of format version {version}, and this release reads"
            f" version {VERSION}: it is damaged, or it needs a newer wordgames"
        )
    if size != len(view):
        cut = "it is cut short: " if len(view) < size else ""
        raise damaged(source, f"{cut}it has {len(view):,} bytes and should have {size:,}")
    if zlib.crc32(view[_CHECKED_FROM:]) != checksum:
        raise damaged(source, "its checksum does not match")
    end = _HEADER.size + _ENTRY.size * count
    if end > size:
        raise damaged(source, "its table of sections is too long")
    sections = []
    for name, offset, length in _ENTRY.iter_unpack(view[_HEADER.size : end]):
        if offset % _ALIGNMENT or offset < end or offset + length > size:
            raise damaged(source, "a section is out of place")
        end = offset + length
        sections.append((name.rstrip(b"\0"), view[offset:end]))
    return sections


def damaged(source: object, reason: str) -> FormatError:
    return FormatError(f"{source} is a damaged saved lexicon ({reason}); save it again")
