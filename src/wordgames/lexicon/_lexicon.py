"""`Lexicon`: an immutable set of words."""

import re
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar

from wordgames import _checks, _files
from wordgames._core.builder import Builder
from wordgames._core.trie import Damaged, Trie, Words, canonical
from wordgames._files import MIB, StrPath
from wordgames.errors import FormatError
from wordgames.lexicon import _saved
from wordgames.lexicon._embedded import VOCABULARIES, embedded_words
from wordgames.lexicon._letters import canonical_text, checked_word, is_letter, limits_explained
from wordgames.lexicon._wordlist import CAPITALIZED, Skipped, WordListReader

INPUT_LIMIT = 512 * MIB

T = TypeVar("T")


class Lexicon(Trie, Set[str]):
    """An immutable set of words, held in a compiled trie that threads can share.

    A word is a run of letters. Words are compared in lower case with their accents composed,
    and are listed in lower case, sorted.

    >>> lexicon = Lexicon(["cat", "Dog", "calf"])
    >>> "CAT" in lexicon, lexicon.has_prefix("do"), list(lexicon.words("ca"))
    (True, True, ['calf', 'cat'])
    >>> (lexicon | ["emu"]) - ["calf"]
    Lexicon(['cat', 'dog', 'emu'])
    """

    __slots__ = ("__weakref__", "_derivatives", "_lock", "_skipped")
    _derivatives: dict[Hashable, Any]
    _lock: threading.RLock
    _skipped: tuple[Skipped, ...]

    def __new__(cls, words: Iterable[str] = ()) -> Self:
        """Make a lexicon of *words*, which may come in any order and case, and may repeat."""
        if isinstance(words, Lexicon):
            return cls._of(words._letters, words._cells)
        words = _checks.several("words", words, "; to read a file, use Lexicon.from_file")
        builder = Builder()
        with limits_explained("these words"):
            builder.add_words(words, checked_word)
            return cls._of(*builder.finish())

    @classmethod
    def _of(cls, letters: str, cells: bytes) -> Self:
        lexicon = Trie.__new__(cls, letters, cells)
        lexicon._derivatives = {}
        lexicon._lock = threading.RLock()
        lexicon._skipped = ()
        return lexicon

    @classmethod
    def from_file(
        cls,
        path: StrPath,
        *,
        capitalized: str = "auto",
        fold_accents: bool = False,
        alphabet: Iterable[str] | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Read a word list or a saved lexicon, told apart by content.

        What cannot be played is left out, and listed in `skipped`. A saved lexicon opens as it
        was saved, whatever the options.

        Args:
            path: The file, which may be gzipped.
            capitalized: ``"keep"`` or ``"skip"`` the words that have a capital. ``"auto"`` skips
                the names and abbreviations of a spelling dictionary, and keeps the rest.
            fold_accents: Read é as e and œ as oe, except for the letters in *alphabet*.
            alphabet: The letters to allow. Words with other letters are skipped.
            encoding: The text encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        """
        _checks.choice("capitalized", capitalized, CAPITALIZED)
        tiles = None if alphabet is None else _tiles_of(alphabet)
        path = _files.as_path(path)
        data = _files.read_bytes(path, INPUT_LIMIT)
        if _saved.is_saved(data[:8]):
            return cls._from_saved(data, path)
        reader = WordListReader(
            capitalized=capitalized,
            fold_accents=fold_accents,
            letters=None if tiles is None else "".join(tiles),
        )
        with limits_explained(path):
            skipped = reader.read(_files.decode(data, path, encoding or _hunspell_encoding(path)))
            del data  # building is the peak of memory
            if not reader.builder:
                cause = "skipped " + "; ".join(map(str, skipped)) if skipped else "it is empty"
                raise FormatError(f"{path} has no usable word: {cause}")
            lexicon = cls._of(*reader.builder.finish())
        lexicon._skipped = skipped
        return lexicon

    @classmethod
    def _from_saved(cls, data: bytes, source: object) -> Self:
        sections = dict(_saved.unpack(data, source))
        try:
            letters = str(sections[b"letters"], "utf-8")
            if not all(is_letter(letter) and canonical(letter) == letter for letter in letters):
                raise Damaged
            return cls._of(letters, bytes(sections[b"trie"]))
        except (Damaged, KeyError, UnicodeError):
            raise _saved.damaged(source, "its trie is not valid") from None

    @staticmethod
    def default(*, vocabulary: str = "full") -> "Lexicon":
        """Return the embedded English list.

        Args:
            vocabulary: ``"basic"``, ``"common"``, ``"large"`` or ``"full"``. Each holds all the
                words of the one before.
        """
        return _default(_checks.choice("vocabulary", vocabulary, VOCABULARIES))

    def save(self, path: StrPath) -> None:
        """Write a file for `from_file` to open. If that fails, an older file stays whole."""
        _files.write_atomically(path, *self._packed())

    def _packed(self) -> list[bytes | memoryview]:
        letters = self._letters.encode()
        return _saved.pack([(b"letters", memoryview(letters)), (b"trie", memoryview(self._cells))])

    @property
    def alphabet(self) -> str:
        """The letters that the words use, sorted."""
        return self._letters

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """What `from_file` left out of this lexicon and why, the most frequent kind first."""
        return self._skipped

    def words(self, prefix: str = "") -> Iterator[str]:
        """Return a lazy iterator over the words that begin with *prefix*, sorted."""
        return Words(self, canonical_text("prefix", prefix))

    def union(self, *others: Iterable[str]) -> Self:
        """Return a lexicon with the words of *others* added."""
        return type(self)(chain(self, *(_checks.several("words", other) for other in others)))

    def difference(self, *others: Iterable[str]) -> Self:
        """Return a lexicon without the words of *others*."""
        banned = {
            canonical_text("a word", word)
            for other in others
            for word in _checks.several("words", other)
        }
        return type(self)(word for word in self if word not in banned)

    def _derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return something that depends only on these words. One thread makes it, once."""
        if key not in self._derivatives:
            with self._lock:
                if key not in self._derivatives:
                    self._derivatives[key] = make()
        made: T = self._derivatives[key]
        return made

    def __or__(self, other: Iterable[str]) -> Self:  # type: ignore[override]
        return self.union(other)

    def __sub__(self, other: Iterable[Any]) -> Self:
        return self.difference(other)

    def __iter__(self) -> Iterator[str]:
        return Words(self, "")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        if isinstance(other, Lexicon) and other._cells == self._cells:
            return other._letters == self._letters
        return len(self) == len(other) and all(word in other for word in self)

    def __hash__(self) -> int:
        return self._derived("hash", self._hash)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._from_saved, (b"".join(self._packed()), "a pickle")

    def __sizeof__(self) -> int:
        return super().__sizeof__() + self._bytes_used()

    def __repr__(self) -> str:
        return f"Lexicon({list(self)})" if len(self) <= 10 else f"<Lexicon of {len(self):,} words>"


def as_lexicon(source: Lexicon | StrPath) -> Lexicon:
    """Return a lexicon that was given as itself or as the path of a file."""
    if isinstance(source, str) or hasattr(source, "__fspath__"):
        return Lexicon.from_file(source)
    return _checks.instance("lexicon", source, Lexicon)


@cache
def _default(vocabulary: str) -> Lexicon:
    return Lexicon._of(*embedded_words(vocabulary).finish())


def _tiles_of(alphabet: Iterable[str]) -> list[str]:
    tiles = alphabet if isinstance(alphabet, str) else _checks.several("alphabet", alphabet)
    return [checked_word(tile) for tile in tiles]


def _hunspell_encoding(path: Path) -> str | None:
    """A Hunspell dictionary names its encoding in the affix file beside it."""
    if path.suffix != ".dic" or not (affixes := path.with_suffix(".aff")).is_file():
        return None
    named = re.search(rb"(?m)^SET\s+(?:microsoft-)?([\w-]+)", _files.read_bytes(affixes, 64 * MIB))
    return named[1].decode() if named else None
