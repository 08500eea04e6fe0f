"""Open a file of words, whichever kind it is."""

import mmap
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wordgames._core.support.errors import Overflow
from wordgames._core.support.limits import MAX_LETTERS
from wordgames._core.words.builder import Builder
from wordgames._core.words.trie import canonical
from wordgames._support import files
from wordgames._support.checks import StrPath
from wordgames._support.files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._formats import kwg, saved
from wordgames.lexicon._formats.entries import Entries
from wordgames.lexicon._formats.hunspell import Affixes
from wordgames.lexicon._formats.options import Options, Skipped
from wordgames.lexicon._formats.saved import Contents
from wordgames.lexicon._formats.wordlist import WordListReader
from wordgames.lexicon._letters import is_letter, limits_explained, unaccented

INPUT_LIMIT = 512 * MIB

_STRAY_SHARE = 0.001  # of all the letters in a list


class Opened(NamedTuple):
    contents: Contents
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()


def read_lexicon(name: StrPath, options: Options) -> Opened:
    """Open a saved lexicon, a KWG file or a word list."""
    path = files.as_path(name)
    with files.explained("read", path), path.open("rb") as file:
        # Windows cannot replace a file that is mapped, and `save` replaces.
        if saved.is_saved(file.peek(8)[:8]) and path.is_file() and sys.platform != "win32":
            return Opened(saved.unpack(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), path))
        data = files.read_rest(file, path, INPUT_LIMIT)
    if saved.is_saved(data[:8]):
        return Opened(saved.unpack(data, path))
    kwg.refuse_relatives(path)
    with limits_explained(path):
        if kwg.is_kwg(data, path):
            words = _WordsRead(kwg.read_kwg(data, path, options.tiles, INPUT_LIMIT), (), [])
        else:
            words = _read_list(data, path, options)
        del data  # building is the peak of memory
        builder, skipped, notices = words
        if not builder:
            cause = "skipped " + "; ".join(map(str, skipped)) if skipped else "it is empty"
            raise FormatError(f"{path} has no usable word: {'; '.join([cause, *notices])}")
        return Opened(Contents(*builder.finish(), {}), skipped, tuple(notices))


class _WordsRead(NamedTuple):
    builder: Builder
    skipped: tuple[Skipped, ...]
    notices: list[str]


def _read_list(data: bytes, path: Path, options: Options) -> _WordsRead:
    affixes = Affixes.beside(path, options.encoding)
    encoding, notices = affixes.encoding if affixes else options.encoding, []
    if encoding is None and (encoding := files.encoding_of(data, path)) == files.LEGACY:
        notices.append(
            "its encoding was guessed to be Windows-1252 (cp1252); if its letters are wrong,"
            " give --encoding (encoding=), such as cp1250, cp1251 or utf-8"
        )

    def read(tiles: Sequence[str] | None) -> _WordsRead:
        entries = Entries(options.capitalized, options.fold_accents, tiles, affixes)
        reader = WordListReader(entries, options.layout, options.column)
        reader.read(files.decode(data, path, encoding), path)
        return _WordsRead(entries.builder, entries.finish(), notices + reader.notices)

    try:
        return read(options.tiles)
    except Overflow as overflow:
        if overflow.limit != "letters" or options.tiles is not None:
            raise
        blocks = files.decode(data, path, encoding)
        if not (letters := _all_but_strays(blocks, options.fold_accents)):
            raise
    notices.append(
        f"it has over {MAX_LETTERS} different letters, so words with the rarest are left out"
        " (--fold-accents, or fold_accents=True, keeps more)"
    )
    return read(letters)


def _all_but_strays(blocks: Iterator[str], fold_accents: bool) -> list[str]:
    """Return as many of the commonest letters as fit, if they are nearly all of the text."""
    counts: Counter[str] = Counter()
    for character, count in Counter(canonical("".join(islice(blocks, 4)).lower())).items():
        for letter in filter(is_letter, unaccented(character) if fold_accents else character):
            counts[letter] += count
    kept = dict(counts.most_common(MAX_LETTERS))
    return list(kept) if sum(kept.values()) >= (1 - _STRAY_SHARE) * counts.total() else []
