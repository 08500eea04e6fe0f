"""Open a file of words, whichever kind it is."""

import mmap
import sys
from pathlib import Path
from typing import NamedTuple

from wordgames._core.words import Builder
from wordgames._support import files
from wordgames._support.checks import StrPath
from wordgames._support.files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._formats import kwg, saved
from wordgames.lexicon._formats.entries import EntryCollector
from wordgames.lexicon._formats.hunspell import Affixes
from wordgames.lexicon._formats.options import ReadOptions, Skipped
from wordgames.lexicon._formats.saved import LexiconData
from wordgames.lexicon._formats.wordlist import WordListReader
from wordgames.lexicon._letters import limits_explained

INPUT_LIMIT = 512 * MIB
# An entry that was skipped for one of these reasons is kept if words may hold more than letters.
_KEPT_AS_ANY_TEXT = ("phrases", "entries with more than letters")


class ReadResult(NamedTuple):
    """The lexicon in a file, what was left out of it, and what had to be guessed."""

    contents: LexiconData
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()


def read_lexicon(name: StrPath, options: ReadOptions, *, memory_map: bool) -> ReadResult:
    """Open a saved lexicon, a KWG file or a word list."""
    path = files.as_path(name)
    with files.explained("read", path), path.open("rb") as file:
        # Windows cannot replace a file that is mapped, and `save` replaces.
        can_map = memory_map and path.is_file() and sys.platform != "win32"
        if can_map and saved.is_saved(file.peek(8)[:8]):
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return ReadResult(saved.unpack(mapped, path))
        data = files.read_rest(file, path, INPUT_LIMIT)
    if saved.is_saved(data[:8]):
        return ReadResult(saved.unpack(data, path))
    kwg.refuse_related_formats(path)
    with limits_explained(path):
        if kwg.is_kwg(data, path):
            builder = kwg.read_kwg(data, path, options, INPUT_LIMIT)
            skipped: tuple[Skipped, ...] = ()
            notices: list[str] = []
        else:
            builder, skipped, notices = _read_word_list(data, path, options)
        del data  # Finishing the trie takes the most memory, so the file's bytes are freed first.
        if not builder:
            cause = "skipped " + "; ".join(map(str, skipped)) if skipped else "it is empty"
            if any(kind.reason in _KEPT_AS_ANY_TEXT for kind in skipped):
                notices.append("--no-letters-only (letters_only=False) keeps more than letters")
            raise FormatError(f"{path} has no usable word: {'; '.join([cause, *notices])}")
        return ReadResult(LexiconData(*builder.finish(), {}), skipped, tuple(notices))


def _read_word_list(
    data: bytes, path: Path, options: ReadOptions
) -> tuple[Builder, tuple[Skipped, ...], list[str]]:
    """Read a text list. Return a builder with its words, what was skipped, and the notices."""
    affixes = Affixes.beside(path, options.encoding)
    encoding = affixes.encoding if affixes else options.encoding
    entries = EntryCollector(options, affixes)
    reader = WordListReader(entries, options, lambda: data.count(b"\n") or data.count(b"\r"))
    reader.read(files.decode(data, path, encoding, remedy=files.SAVE_OR_GIVE_ENCODING), path)
    return entries.builder, entries.finish(path), reader.notices
