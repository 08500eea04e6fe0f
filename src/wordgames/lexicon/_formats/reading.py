"""Open a file of words, whichever kind it is."""

import mmap
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from wordgames import _files
from wordgames._files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._formats import kwg, saved
from wordgames.lexicon._formats.saved import Contents
from wordgames.lexicon._formats.wordlist import Skipped, WordListReader
from wordgames.lexicon._letters import limits_explained

INPUT_LIMIT = 512 * MIB


def read_lexicon(
    path: Path, reader: WordListReader, tiles: Sequence[str] | None, encoding: str | None
) -> tuple[Contents, tuple[Skipped, ...]]:
    """Return what a saved lexicon, KWG file or word list holds, and what was skipped."""
    with _files.explained("read", path), path.open("rb") as file:
        # Windows cannot replace a file that is mapped, and `save` replaces.
        if saved.is_saved(file.peek(8)[:8]) and path.is_file() and sys.platform != "win32":
            return saved.unpack(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), path), ()
        data = _files.read_rest(file, path, INPUT_LIMIT)
    if saved.is_saved(data[:8]):
        return saved.unpack(data, path), ()
    with limits_explained(path):
        if kwg.is_kwg(data, path):
            skipped, builder = tuple[Skipped, ...](), kwg.read_kwg(data, path, tiles, INPUT_LIMIT)
        else:
            skipped = reader.read(_files.decode(data, path, encoding or _hunspell_encoding(path)))
            builder = reader.builder
        del data  # building is the peak of memory
        if not builder:
            cause = "skipped " + "; ".join(map(str, skipped)) if skipped else "it is empty"
            raise FormatError(f"{path} has no usable word: {cause}")
        return Contents(*builder.finish(), {}), skipped


def _hunspell_encoding(path: Path) -> str | None:
    """A Hunspell dictionary names its encoding in the affix file beside it."""
    if path.suffix != ".dic" or not (affixes := path.with_suffix(".aff")).is_file():
        return None
    named = re.search(rb"(?m)^SET\s+(?:microsoft-)?([\w-]+)", _files.read_bytes(affixes, 64 * MIB))
    return named[1].decode() if named else None
