"""`Lexicon`: an immutable set of words."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from functools import cache
from itertools import chain
from typing import Any, Self, TypeVar, cast

from wordgames import _checks, _files
from wordgames._core.movegen import wordmap
from wordgames._core.words import search
from wordgames._core.words.builder import Builder
from wordgames._core.words.trie import Damaged, Trie, Words
from wordgames._files import StrPath
from wordgames.errors import ArgumentTypeError
from wordgames.lexicon._embedded import VOCABULARIES, embedded_words
from wordgames.lexicon._formats import saved
from wordgames.lexicon._formats.reading import read_lexicon
from wordgames.lexicon._formats.wordlist import CAPITALIZED, Skipped, WordListReader
from wordgames.lexicon._letters import canonical_text, checked_word, limits_explained
from wordgames.lexicon._spelling import Spelled, Spelling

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
        """Read a word list, a KWG file or a saved lexicon, told apart by content.

        What cannot be played is left out, and listed in `skipped`. A saved lexicon opens as it
        was saved, whatever the options.

        Args:
            path: The file, which may be gzipped.
            capitalized: ``"keep"`` or ``"skip"`` the words that have a capital. ``"auto"`` skips
                the names and abbreviations of a spelling dictionary, and keeps the rest.
            fold_accents: Read é as e and œ as oe, except for the letters in *alphabet*.
            alphabet: The letters to allow. Words with other letters are skipped. For a KWG
                file they are its tiles, in their order; by default A to Z.
            encoding: The text encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        """
        _checks.choice("capitalized", capitalized, CAPITALIZED)
        tiles = None if alphabet is None else _tiles_of(alphabet)
        reader = WordListReader(
            capitalized=capitalized,
            fold_accents=fold_accents,
            letters=None if tiles is None else "".join(tiles),
        )
        contents, skipped = read_lexicon(_files.as_path(path), reader, tiles, encoding)
        lexicon = cls._opened(contents, path)
        lexicon._skipped = skipped
        return lexicon

    @classmethod
    def _opened(cls, contents: saved.Contents, source: object) -> Self:
        try:
            lexicon = cls._of(contents.letters, contents.cells)
        except Damaged:
            raise saved.damaged(source, "its trie is not valid") from None
        lexicon._derivatives.update(contents.indexes.items())
        return lexicon

    @classmethod
    def _from_saved(cls, data: bytes, source: object) -> Self:
        return cls._opened(saved.unpack(data, source), source)

    @staticmethod
    def default(*, vocabulary: str = "full") -> "Lexicon":
        """Return the embedded English list.

        Args:
            vocabulary: ``"basic"``, ``"common"``, ``"large"`` or ``"full"``. Each holds all the
                words of the one before.
        """
        return _default(_checks.choice("vocabulary", vocabulary, VOCABULARIES))

    def save(self, path: StrPath, *, index_for: Spelled | None = None) -> None:
        """Write a file for `from_file` to open. If that fails, an older file stays whole.

        Args:
            path: The file.
            index_for: Scrabble rules whose move index to store as well. It is then mapped, not
                built, and all the processes that open the file share one copy.
        """
        indexes = {}
        if index_for is not None:
            spelling = getattr(index_for, "_spelling", None)
            if not isinstance(spelling, Spelling):
                raise ArgumentTypeError(f"index_for must be Rules, not {_checks.quote(index_for)}")
            indexes[spelling.label] = self._word_map(spelling)
        _files.write_atomically(
            path, *saved.pack(saved.Contents(self._letters, self._cells, indexes))
        )

    def _packed(self) -> bytes:
        return b"".join(saved.pack(saved.Contents(self._letters, self._cells, {})))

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

    def anagrams(self, letters: str, *, partial: bool = False) -> list[str]:
        """Return the words that use all of *letters*, or with *partial* any of them, sorted.

        >>> Lexicon(["act", "at", "cat", "cot"]).anagrams("ta?")
        ['act', 'cat']
        """
        return search.anagrams(self, canonical_text("letters", letters), bool(partial))

    def match(self, pattern: str) -> list[str]:
        """Return the words that fit *pattern*, sorted: ``?`` is a letter and ``*`` any run.

        >>> Lexicon(["act", "cat", "cots"]).match("c?t*")
        ['cat', 'cots']
        """
        return search.match(self, canonical_text("pattern", pattern))

    def hooks(self, word: str) -> tuple[str, str]:
        """Return the letters that make a word in front of *word*, and those that do behind it.

        >>> Lexicon(["at", "ate", "bat", "cat"]).hooks("at")
        ('bc', 'e')
        """
        word = canonical_text("word", word)
        front = "".join(letter for letter in self._letters if letter + word in self)
        return front, "".join(letter for letter in self._letters if word + letter in self)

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

    def _folded(self, spelling: Spelling) -> "Lexicon":
        """Return these words less the accents that are not played."""
        if not spelling.fold_accents:
            return self

        def fold() -> Lexicon | None:
            table = spelling.folding(self._letters)
            return Lexicon(word.translate(table) for word in self) if table else None

        folded = self._derived(spelling, fold)
        return self if folded is None else folded

    def _unplayable(self, spelling: Spelling) -> list[str]:
        """Return the words that have a letter for which there is no tile."""

        def find() -> list[str]:
            folded = self._folded(spelling)
            foreign = set(folded.alphabet) - set(spelling.tiles)
            suspects = (word for word in folded if not foreign.isdisjoint(word)) if foreign else ()
            return [word for word in suspects if spelling.split(word) is None]

        return self._derived(("unplayable", spelling.label), find)

    def _word_map(self, spelling: Spelling) -> wordmap.WordMap:
        """Return the move generator's index for a set of tiles."""

        if built := self._derivatives.get(spelling.label):  # every search comes through here
            return cast(wordmap.WordMap, built)

        def build() -> wordmap.WordMap:
            tiles = list(spelling.tiles)
            return wordmap.WordMap(wordmap.build(self._folded(spelling), tiles), len(tiles))

        return self._derived(spelling.label, build)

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
        return type(self)._from_saved, (self._packed(), "a pickle")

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
