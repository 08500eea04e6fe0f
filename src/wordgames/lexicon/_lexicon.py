"""`Lexicon`: an immutable set of words."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import chain
from typing import Any, Self, SupportsIndex

from wordgames._core.support.errors import Damaged
from wordgames._core.words import near, search
from wordgames._core.words.cursor import Cursor, cursor_at, root_of
from wordgames._core.words.order import count_below, index_of
from wordgames._core.words.trie import Words, bytes_used, frozen, has_old_spellings, letters_in
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames._support.pretty import Printer
from wordgames.errors import ArgumentError, ArgumentTypeError, MissingWordError
from wordgames.lexicon._derived import CachingTrie, derived, keep
from wordgames.lexicon._embedded import VOCABULARIES, Vocabulary, saved_vocabulary
from wordgames.lexicon._formats import saved
from wordgames.lexicon._formats.options import (
    CAPITALIZED,
    LAYOUTS,
    Capitalized,
    Layout,
    Options,
    Skipped,
)
from wordgames.lexicon._letters import canonical_text, checked_lengths, checked_word, frozen_words
from wordgames.lexicon._patterns import matching_words
from wordgames.lexicon._spelling import Lettered, Spelling, Tiled

_COLUMN_LIMIT = 1000
_LISTED = 200  # words, in source that rebuilds a lexicon


class Lexicon(CachingTrie, Set[str], Sequence[str]):
    """An immutable set of words, held in a compiled trie that threads can share.

    A word is a run of letters. Words are compared in lower case with their accents composed,
    and are listed and indexed in lower case, sorted.

    >>> lexicon = Lexicon(["cat", "Dog", "calf"])
    >>> "CAT" in lexicon, lexicon.has_prefix("do"), list(lexicon.words("ca"))
    (True, True, ['calf', 'cat'])
    >>> (lexicon | ["emu"]) - ["calf"]
    Lexicon(['cat', 'dog', 'emu'])
    """

    __slots__ = ("__weakref__", "_notices", "_skipped")
    _notices: tuple[str, ...]
    _skipped: tuple[Skipped, ...]

    def __new__(cls, words: Iterable[str] = ()) -> Self:
        """Make a lexicon of *words*, which may come in any order and case, and may repeat."""
        if isinstance(words, Lexicon):
            return cls._of(*frozen(words))
        hint = "; to read a file, use Lexicon.from_file"
        return cls._of(*frozen_words(checks.several("words", words, hint)))

    @classmethod
    def _of(cls, letters: str, cells: bytes) -> Self:
        lexicon = super().__new__(cls, letters, cells)
        lexicon._skipped = lexicon._notices = ()
        return lexicon

    @classmethod
    def from_file(
        cls,
        path: StrPath,
        *,
        capitalized: Capitalized = "auto",
        fold_accents: bool = False,
        alphabet: Iterable[str] | None = None,
        encoding: str | None = None,
        layout: Layout = "auto",
        column: str | int | None = None,
    ) -> Self:
        """Read a word list, a KWG file or a saved lexicon, told apart by content.

        What cannot be played is left out, and listed in `skipped`. What had to be guessed is in
        `notices`. A saved lexicon opens as it was saved, whatever the options.

        Args:
            path: The file, which may be gzipped.
            capitalized: ``"keep"`` or ``"skip"`` the words that have a capital. ``"auto"`` skips
                the names and abbreviations of a spelling dictionary, and keeps the rest.
            fold_accents: Read é as e and œ as oe, except for the letters in *alphabet*.
            alphabet: The letters to allow. Words with other letters are skipped. For a KWG
                file they are its tiles, in their order; by default A to Z.
            encoding: The text encoding, if it is not UTF-8, UTF-16 or Windows-1252.
            layout: ``"lines"`` for a word to a line, ``"words"`` for a run of them, ``"table"``
                or ``"json"``.
            column: The words' column in a table, or field in JSON: its heading, or a number from 1.
        """
        # The readers are imported here, so that a program that reads no file starts sooner.
        from wordgames.lexicon._formats.reading import read_lexicon

        checks.choice("capitalized", capitalized, CAPITALIZED)
        tiles = None if alphabet is None else _tiles_of(alphabet)
        checks.choice("layout", layout, LAYOUTS)
        if column is not None and not isinstance(column, str):
            checks.integer("column", column, 1, _COLUMN_LIMIT)
        if column is not None and layout in ("lines", "words"):
            raise ArgumentError(f"a column is part of a table, so not for the layout {layout!r}")
        options = Options(capitalized, fold_accents, tiles, encoding, layout, column)
        opened = read_lexicon(path, options)
        lexicon = cls._opened(opened.contents, path)
        lexicon._skipped, lexicon._notices = opened.skipped, opened.notices
        return lexicon

    @classmethod
    def _opened(cls, contents: saved.Contents, source: object) -> Self:
        try:
            lexicon = cls._of(contents.letters, contents.cells)
        except Damaged:
            raise saved.damaged(source, "its trie is not valid") from None
        for label, index in contents.indexes.items():
            keep(lexicon, label, index)
        return lexicon

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Open a saved lexicon that is in memory, as `to_bytes` gives it."""
        source = "this data"
        return cls._opened(saved.unpack(checks.instance("data", data, bytes), source), source)

    @classmethod
    def _from_saved(cls, data: bytes, _source: object) -> Self:
        """Open a pickle from the first release, which names this method."""
        return cls.from_bytes(data)

    @staticmethod
    def default(*, vocabulary: Vocabulary = "full") -> "Lexicon":
        """Return the embedded English list.

        Args:
            vocabulary: ``"basic"``, ``"common"``, ``"large"`` or ``"full"``. Each holds all the
                words of the one before.
        """
        return _default(checks.choice("vocabulary", vocabulary, VOCABULARIES))

    def save(self, path: StrPath, *, index_for: Tiled | None = None) -> None:
        """Write a file for `from_file` to open. If that fails, an older file stays whole.

        Args:
            path: The file.
            index_for: Scrabble rules whose move index to store as well. It is then mapped, not
                built, and all the processes that open the file share one copy.
        """
        # This is imported here for the same reason as the readers are in `from_file`.
        from wordgames._support.files import write_atomically

        indexes = {}
        if index_for is not None:
            if not isinstance(tiles := getattr(index_for, "tiles", None), Lettered):
                raise ArgumentTypeError(f"index_for must be Rules, not {checks.quote(index_for)}")
            spelling = Spelling.of(tiles)
            indexes[spelling.label] = spelling.index(self)
        write_atomically(path, *saved.pack(saved.Contents(*frozen(self), indexes)))

    def to_bytes(self) -> bytes:
        """Return what `save` would write."""
        return b"".join(saved.pack(saved.Contents(*frozen(self), {})))

    @property
    def alphabet(self) -> str:
        """The letters that the words use, sorted."""
        return letters_in(self)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """What `from_file` left out of this lexicon and why, the most frequent kind first."""
        return self._skipped

    @property
    def notices(self) -> tuple[str, ...]:
        """What `from_file` had to guess, such as a column, and the option that overrules it."""
        return self._notices

    @property
    def root(self) -> Cursor:
        """The cursor of the empty fragment. Even a lexicon with no words has one.

        >>> [child.fragment for child in Lexicon(["cat", "cow", "dog"]).root.children()]
        ['c', 'd']
        """
        return root_of(self)

    def words(
        self, prefix: str = "", *, min_length: int = 1, max_length: int | None = None
    ) -> Iterator[str]:
        """Return the words that begin with *prefix*.

        Args:
            prefix: The letters that the words begin with. A word is a prefix of itself.
            min_length: The fewest letters that a word may have.
            max_length: The most letters that a word may have, or None for no limit.

        Returns:
            A lazy iterator over the words, sorted.

        Raises:
            ArgumentTypeError: If *prefix* is not a string, or a length is not a whole number.
            ArgumentError: If a length is negative.

        >>> list(Lexicon(["cat", "cats", "cow", "dog"]).words("c", max_length=3))
        ['cat', 'cow']
        """
        shortest, longest = checked_lengths(min_length, max_length)
        return Words(self, canonical_text("prefix", prefix), shortest, longest)

    def count_prefix(self, prefix: str) -> int:
        """Return how many words begin with *prefix*, without listing them."""
        return count_below(self, canonical_text("prefix", prefix))

    def next_letters(self, prefix: str = "") -> str:
        """Return the letters with which some word goes on from *prefix*, sorted."""
        cursor = cursor_at(self, canonical_text("prefix", prefix))
        return "" if cursor is None else cursor.letters

    def cursor(self, fragment: str = "") -> Cursor | None:
        """Return a place from which to walk letter by letter, or None if no word begins so.

        >>> at = Lexicon(["cat", "cow"]).cursor("c")
        >>> at.letters, at.step("a").step("t").is_word, at.step("x")
        ('ao', True, None)
        """
        return cursor_at(self, canonical_text("fragment", fragment))

    def index(self, word: str, start: int = 0, stop: int | None = None) -> int:
        """Return the place of *word* in sorted order, so that a list can hold a value for each.

        As for a list, it must lie from *start* to before *stop*.

        >>> words = Lexicon(["dog", "cat"])
        >>> words.index("DOG"), words[1]
        (1, 'dog')
        """
        index = index_of(self, word)
        if index < 0:
            raise MissingWordError(f"{checks.quote(word)} is not in the lexicon")
        if (start != 0 or stop is not None) and index not in checks.picked(
            slice(start, stop), len(self), "word"
        ):
            raise MissingWordError(f"{checks.quote(word)} is not in that part of the lexicon")
        return index

    def count(self, word: str) -> int:
        """Return 1 if *word* is in the lexicon, and else 0, as any sequence counts."""
        return int(word in self)

    def anagrams(
        self,
        letters: str,
        *,
        partial: bool = False,
        min_length: int = 1,
        max_length: int | None = None,
    ) -> list[str]:
        """Return the words that can be made of *letters*.

        Args:
            letters: The letters, each to be used once. ``?`` is a blank, which is any letter.
            partial: Whether a word may leave some of the letters unused.
            min_length: The fewest letters that a word may have.
            max_length: The most letters that a word may have, or None for no limit.

        Returns:
            The words, sorted.

        Raises:
            ArgumentTypeError: If *letters* is not a string, or a length is not a whole number.
            ArgumentError: If a length is negative.

        >>> Lexicon(["act", "at", "cat", "cot"]).anagrams("ta?")
        ['act', 'cat']
        """
        letters = canonical_text("letters", letters)
        shortest, longest = checked_lengths(min_length, max_length)
        return search.anagrams(self, letters, shortest, longest, partial=bool(partial))

    def match(
        self,
        pattern: str,
        *,
        include: str = "",
        exclude: str = "",
        only: str | None = None,
        min_length: int = 1,
        max_length: int | None = None,
    ) -> list[str]:
        """Return the words that fit *pattern*.

        Args:
            pattern: ``?`` is any letter and ``*`` any run of them. ``[aeiou]`` and ``[a-f]`` are
                one of those letters, and ``[^aeiou]`` is any other.
            include: Letters that must each be somewhere in the word.
            exclude: Letters that must be nowhere in it.
            only: The letters that the word may use, each any number of times. None allows all.
            min_length: The fewest letters that a word may have.
            max_length: The most letters that a word may have, or None for no limit.

        Returns:
            The words, sorted.

        Raises:
            ArgumentTypeError: If the pattern or a set of letters is not a string, or a length is
                not a whole number.
            ArgumentError: If a length is negative.

        >>> words = Lexicon(["act", "cat", "cots", "cut", "tact"])
        >>> words.match("c[^u]t*", exclude="s"), words.match("*", only="act", min_length=4)
        (['cat'], ['tact'])
        """
        return matching_words(
            self,
            canonical_text("pattern", pattern),
            include=canonical_text("include", include),
            exclude=canonical_text("exclude", exclude),
            only=self.alphabet if only is None else canonical_text("only", only),
            lengths=checked_lengths(min_length, max_length),
        )

    def near(self, word: str, *, distance: int = 2) -> list[tuple[str, int]]:
        """Return the words that are at most *distance* edits from *word*.

        An edit inserts, deletes or replaces a letter, or swaps two neighbours. No letter is edited
        twice. This is the optimal string alignment distance.

        Args:
            word: Any text. It need not be a word, or use only the lexicon's letters.
            distance: The most edits to allow, from 0 to 15.

        Returns:
            ``(word, distance)`` pairs, nearest first and then sorted. If *word* is in the lexicon,
            it comes first, with a distance of 0.

        Raises:
            ArgumentTypeError: If *word* is not a string, or *distance* is not a whole number.
            ArgumentError: If *distance* is out of range.

        >>> Lexicon(["act", "cart", "cat", "dog"]).near("cta")
        [('cat', 1), ('act', 2)]
        """
        word = str.__str__(checks.instance("word", word, str))
        return near.near(self, word, checks.integer("distance", distance, 0, near.MAX_DISTANCE))

    def hooks(self, word: str) -> tuple[str, str]:
        """Return the letters that make a word in front of *word*, and those that do behind it.

        >>> Lexicon(["at", "ate", "bat", "cat"]).hooks("at")
        ('bc', 'e')
        """
        word = canonical_text("word", word)
        front = "".join(letter for letter in self.alphabet if letter + word in self)
        return front, "".join(letter for letter in self.alphabet if word + letter in self)

    def union(self, *others: Iterable[str]) -> Self:
        """Return a lexicon with the words of *others* added."""
        return type(self)(chain(self, *(checks.several("words", other) for other in others)))

    def intersection(self, *others: Iterable[str]) -> Self:
        """Return the words that are also in every one of *others*.

        Args:
            *others: Lexicons or other collections of words, in any case. What is not a word is
                ignored.

        Returns:
            A lexicon of those words.

        Raises:
            ArgumentTypeError: If one of *others* is a single string, or is not iterable.

        >>> Lexicon(["cat", "dog", "emu"]).intersection(["CAT", "emu", "fox"])
        Lexicon(['cat', 'emu'])
        """
        # A word has several spellings: λόγος is stored as λόγοσ, and ﬁn as fin. So the set
        # operations never compare two strings. They ask a lexicon, which knows every spelling.
        common = self._respelled()
        for other in others:
            common = type(self)(filter(common.__contains__, checks.several("words", other)))
        return common

    def difference(self, *others: Iterable[str]) -> Self:
        """Return a lexicon without the words of *others*."""
        listed = chain.from_iterable(checks.several("words", other) for other in others)
        removed = self.intersection(checks.instance("a word", word, str) for word in listed)
        return type(self)(word for word in self if word not in removed)

    def _respelled(self) -> Self:
        """Return these words as a new lexicon would store them. An old file may hold ﬁn as such."""
        return type(self)(iter(self)) if has_old_spellings(self) else self

    def _picked(self, index: SupportsIndex | slice) -> str | list[str]:
        """Take the indexes that the core does not: slices, other kinds of integer, and mistakes."""
        chosen = checks.picked(index, len(self), "word")
        return [self[each] for each in chosen] if isinstance(chosen, range) else self[chosen]

    def __or__(self, other: Iterable[str]) -> Self:  # type: ignore[override]
        return self.union(other)

    def __sub__(self, other: Iterable[Any]) -> Self:
        return self.difference(other)

    def __and__(self, other: Iterable[Any]) -> Self:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self.intersection(iter(other))

    def __xor__(self, other: Iterable[str]) -> Self:  # type: ignore[override]
        if not isinstance(other, Iterable):
            return NotImplemented
        theirs = type(self)(other)
        return (self - theirs) | (theirs - self)

    def __rsub__(self, other: Iterable[str]) -> Self:
        if not isinstance(other, Iterable):
            return NotImplemented
        ours = self._respelled()
        return type(self)(word for word in checks.several("words", other) if word not in ours)

    __rand__ = __and__
    __rxor__ = __xor__  # type: ignore[assignment]

    def __iter__(self) -> Iterator[str]:
        return Words(self, "")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        if isinstance(other, Lexicon) and frozen(other).cells == frozen(self).cells:
            return other.alphabet == self.alphabet
        return len(self) == len(other) and all(word in other for word in self)

    def __hash__(self) -> int:
        return derived(self, "hash", self._hash)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)

    def __sizeof__(self) -> int:
        return super().__sizeof__() + bytes_used(self)

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(lexicon_source(self) if len(self) <= _LISTED else repr(self))

    def __repr__(self) -> str:
        return f"Lexicon({list(self)})" if len(self) <= 10 else f"<Lexicon of {len(self):,} words>"


def as_lexicon(source: Lexicon | StrPath, name: str = "lexicon") -> Lexicon:
    """Return a lexicon that was given as itself or as the path of a file."""
    if isinstance(source, str) or hasattr(source, "__fspath__"):
        return Lexicon.from_file(source)
    return checks.instance(name, source, Lexicon)


def lexicon_source(lexicon: Lexicon) -> str:
    """Return Python source for a lexicon. A long list of the user's own is just a name."""
    if len(lexicon) <= _LISTED:
        return f"Lexicon({list(lexicon)})"
    for vocabulary in VOCABULARIES:
        if lexicon == _default(vocabulary):
            return f"Lexicon.default(vocabulary={vocabulary!r})"
    return f"your_{len(lexicon)}_words"


@cache
def _default(vocabulary: Vocabulary) -> Lexicon:
    return Lexicon.from_bytes(saved_vocabulary(vocabulary))


def _tiles_of(alphabet: Iterable[str]) -> list[str]:
    tiles = alphabet if isinstance(alphabet, str) else checks.several("alphabet", alphabet)
    return [checked_word(tile) for tile in tiles]
