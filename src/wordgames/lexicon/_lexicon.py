"""`Lexicon`: an immutable set of words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, Literal, Self, SupportsIndex

from wordgames._core.support.errors import Damaged
from wordgames._core.support.records import PackedWeights
from wordgames._core.words import (
    Cursor,
    Words,
    bytes_used,
    count_below,
    cursor_at,
    frozen,
    has_weights,
    index_of,
    root_of,
    weight_at,
    weight_bytes_used,
)
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames._support.pretty import Printer
from wordgames.errors import ArgumentTypeError, MissingWordError
from wordgames.lexicon._derived import CachingTrie, store_derived
from wordgames.lexicon._embedded import VOCABULARIES, Vocabulary, packed_weights, saved_vocabulary
from wordgames.lexicon._formats import saved
from wordgames.lexicon._formats.options import (
    Capitalized,
    Layout,
    Skipped,
    checked_options,
)
from wordgames.lexicon._letters import (
    build_trie,
    checked_lengths,
    is_word,
    prefix_text,
)
from wordgames.lexicon._spelling import RulesLike, Spelling, TileSetLike
from wordgames.lexicon._word_searches import WordSearches

# Python source that rebuilds a lexicon lists its words only if there are at most this many.
_MAX_LISTED = 200
_MAX_LISTED_IN_REPR = 10


class Lexicon(WordSearches, Sequence[str]):
    """An immutable set of words, held in a compiled trie that threads can share.

    A word is a run of letters. Words are compared in lower case with their accents composed,
    and are listed and indexed in lower case, sorted. A search ignores space around its query, but
    ``in``, `has_prefix`, `index`, `weight` and `prefixes` take their text as it is. If the lexicon
    has phrases, a space counts at the end of a prefix, and among the letters of an anagram.

    Args:
        words: The words, in any order and case. They may repeat. If this is a mapping to numbers,
            they are the words' weights. Those of entries that differ only in case are added up.
            Another lexicon is copied as it is, and its words are not checked.
        letters_only: If false, a word may be any text, such as "don't", "mp3" or "new york".

    Raises:
        WordError: If one of them is not a run of letters. Even without *letters_only*, a word may
            not be empty, have a space at either end, or hold a control character.
        ArgumentError: If a weight is negative, infinite or NaN, or only some values are numbers.
        LimitError: If a word is too long, or there are too many words.

    >>> lexicon = Lexicon(["cat", "Dog", "calf"])
    >>> "CAT" in lexicon, lexicon.has_prefix("do"), list(lexicon.words("ca"))
    (True, True, ['calf', 'cat'])
    >>> (lexicon | ["emu"]) - ["calf"]
    Lexicon(['cat', 'dog', 'emu'])
    """

    __slots__ = ("__weakref__", "_notices", "_skipped")
    _notices: tuple[str, ...]
    _skipped: tuple[Skipped, ...]

    def __new__(cls, words: Iterable[str] = (), *, letters_only: bool = True) -> Self:
        letters_only = bool(letters_only)
        if isinstance(words, Lexicon):
            return cls._of(*frozen(words), letters_only=letters_only)
        return cls._of(*build_trie(words, letters_only=letters_only), letters_only=letters_only)

    @classmethod
    def _of(
        cls, letters: str, cells: bytes, weights: PackedWeights, *, letters_only: bool = True
    ) -> Self:
        """Return a lexicon of a packed trie's alphabet, nodes and weights."""
        lexicon = CachingTrie.__new__(cls, letters, cells, weights)
        lexicon._skipped = lexicon._notices = ()  # noqa: SLF001
        lexicon._letters_only = letters_only  # noqa: SLF001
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
        weights: str | int | Literal[False] | None = None,
        letters_only: bool = True,
        memory_map: bool = False,
    ) -> Self:
        """Read a word list, a KWG file or a saved lexicon, told apart by content.

        What cannot be played is left out, and listed in `skipped`. How it was read is in
        `notices`. A count beside each word is its weight. A saved lexicon opens as it was saved,
        whatever the options.

        Args:
            path: The file, which may be gzipped.
            capitalized: ``"keep"`` or ``"skip"`` the words that have a capital. ``"auto"`` skips
                the names and abbreviations of a spelling dictionary, and keeps the rest.
            fold_accents: Read é as e and œ as oe, except for the letters in *alphabet*.
            alphabet: The letters to allow. Words with other letters are skipped. For a KWG
                file they are its tiles, in their order, if its name does not tell them.
            encoding: The text encoding, if it is not UTF-8, UTF-16 or UTF-32.
            layout: ``"lines"`` for an entry to a line, ``"definitions"`` for a word and any text,
                ``"words"`` for a run of them, ``"table"``, ``"json"``, or Hunspell's ``"stems"``.
            column: The words' column in a table, or field in JSON: its heading, or a number from 1.
            weights: The column of the counts, named in the same way, or False to read none. By
                default it is found by its heading or its numbers, unless they may be ranks.
            letters_only: If false, keep entries such as "don't", "mp3" and "new york".
            memory_map: Whether to map a saved lexicon's move index, so that processes share it.
                Python then crashes if another program writes over the file while it is open.

        Returns:
            The lexicon.

        Raises:
            FileError: If the file cannot be read.
            FormatError: If it is damaged, is not text in its encoding, lacks a column, has no
                usable word, has a weight that is missing, negative or infinite, or can be read in
                several ways and no option says which.
            LimitError: If it is too large, or a word is too long.
            ArgumentError: If an option is not valid, or *column* does not go with *layout*.
            WordError: If *alphabet* holds something other than letters.
        """
        # The readers are imported here, so that a program that reads no file starts sooner.
        from wordgames.lexicon._formats.reading import read_lexicon

        options = checked_options(
            capitalized=capitalized,
            fold_accents=fold_accents,
            alphabet=alphabet,
            encoding=encoding,
            layout=layout,
            column=column,
            weights=weights,
            letters_only=letters_only,
        )
        result = read_lexicon(path, options, memory_map=bool(memory_map))
        lexicon = cls._from_data(result.contents, path)
        lexicon._skipped, lexicon._notices = result.skipped, result.notices  # noqa: SLF001
        lexicon._letters_only = options.letters_only  # noqa: SLF001
        return lexicon

    @classmethod
    def _from_data(cls, contents: saved.LexiconData, source: object) -> Self:
        """Return a lexicon of what a file held. *source* names the file in error messages."""
        try:
            lexicon = cls._of(contents.letters, contents.cells, contents.weights)
        except Damaged as damage:
            part = "weights are" if damage.fault == "weights" else "trie is"
            raise saved.damaged(source, f"its {part} not valid") from None
        for label, index in contents.indexes.items():
            store_derived(lexicon, label, index)
        return lexicon

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Open a saved lexicon that is in memory.

        Args:
            data: What `to_bytes` returned, or the content of a file that `save` wrote.

        Returns:
            The lexicon.

        Raises:
            FormatError: If *data* is damaged, or is of a later format version.
        """
        source = "this data"
        return cls._from_data(saved.unpack(checks.instance("data", data, bytes), source), source)

    @classmethod
    def _from_saved(cls, data: bytes, _source: object) -> Self:
        """Open a pickle from the first release, which names this method."""
        return cls.from_bytes(data)

    @staticmethod
    def default(*, vocabulary: Vocabulary = "full") -> "Lexicon":
        """Return the embedded English list, whose weights say how common its words are in books.

        Args:
            vocabulary: ``"basic"``, ``"common"``, ``"large"`` or ``"full"``. Each holds all the
                words of the one before.

        Returns:
            The lexicon. Every call with the same vocabulary returns the same object.

        Raises:
            ArgumentError: If there is no such vocabulary.
        """
        return _default(checks.choice("vocabulary", vocabulary, VOCABULARIES))

    def save(self, path: StrPath, *, index_for: RulesLike | None = None) -> None:
        """Write a file for `from_file` to open. If that fails, an older file stays whole.

        Args:
            path: The file.
            index_for: Scrabble rules whose move index to store as well. It is then read, not
                built, and processes that open the file with ``memory_map=True`` share one copy.

        Raises:
            FileError: If the file cannot be written.
            ArgumentError: If *path* cannot be the name of a file.
        """
        # This is imported here for the same reason as the readers are in `from_file`.
        from wordgames._support.files import write_atomically

        indexes = {}
        if index_for is not None:
            if not isinstance(tiles := getattr(index_for, "tiles", None), TileSetLike):
                raise ArgumentTypeError(f"index_for must be Rules, not {checks.quote(index_for)}")
            spelling = Spelling.of(tiles)
            indexes[spelling.label] = spelling.index(self)
        write_atomically(path, *saved.pack(saved.LexiconData(*frozen(self), indexes)))

    def to_bytes(self) -> bytes:
        """Save the lexicon in memory, for `from_bytes` to open.

        Returns:
            The bytes that `save` would write.
        """
        return b"".join(saved.pack(saved.LexiconData(*frozen(self), {})))

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """What `from_file` left out of this lexicon and why, the most frequent kind first."""
        return self._skipped

    @property
    def notices(self) -> tuple[str, ...]:
        """What `from_file` chose, such as a column, and the option that overrules it."""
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
            ArgumentError: If a length is negative.

        >>> list(Lexicon(["cat", "cats", "cow", "dog"]).words("c", max_length=3))
        ['cat', 'cow']
        """
        shortest, longest = checked_lengths(min_length, max_length)
        return Words(self, prefix_text("prefix", prefix, self), shortest, longest)

    def count_prefix(self, prefix: str) -> int:
        """Count the words that begin with *prefix*, without listing them.

        Args:
            prefix: The letters that the words begin with. A word is a prefix of itself.

        Returns:
            The number of words.
        """
        return count_below(self, prefix_text("prefix", prefix, self))

    def next_letters(self, prefix: str = "") -> str:
        """Return the letters that can follow *prefix* in a word.

        Args:
            prefix: The letters so far.

        Returns:
            The letters, sorted. There are none if no longer word begins with *prefix*.
        """
        cursor = cursor_at(self, prefix_text("prefix", prefix, self))
        return "" if cursor is None else cursor.letters

    def cursor(self, fragment: str = "") -> Cursor | None:
        """Return a cursor, with which to walk the trie letter by letter.

        Args:
            fragment: The letters that lead from the root to the cursor.

        Returns:
            The cursor, or None if no word begins with *fragment*.

        >>> if cursor := Lexicon(["cat", "cow"]).cursor("c"):
        ...     print(cursor.letters, cursor.is_word, cursor.step("x"))
        ao False None
        """
        return cursor_at(self, prefix_text("fragment", fragment, self))

    def index(self, word: str, start: int = 0, stop: int | None = None) -> int:
        """Return the index of *word* in sorted order, so that a list can hold a value for each.

        Args:
            word: The word, in any case.
            start: The first index to consider, as in `list.index`.
            stop: The index at which to stop, or None for the end.

        Returns:
            The index, counted from 0.

        Raises:
            MissingWordError: If *word* is not in the lexicon, or not between *start* and *stop*.

        >>> words = Lexicon(["dog", "cat"])
        >>> words.index("DOG"), words[1]
        (1, 'dog')
        """
        index = index_of(self, word)
        if index < 0:
            raise MissingWordError(f"{checks.quote(word)} is not in the lexicon")
        is_bounded = start != 0 or stop is not None
        if is_bounded and index not in checks.picked(slice(start, stop), len(self), "word"):
            raise MissingWordError(f"{checks.quote(word)} is not in that part of the lexicon")
        return index

    def weight(self, word: str) -> float:
        """Return the weight of *word*, such as its count in a frequency list.

        Args:
            word: The word, in any case.

        Returns:
            The weight, as an int if it is a whole number. It is 0 if the list has no weights.

        Raises:
            MissingWordError: If *word* is not in the lexicon.

        >>> Lexicon({"the": 9000, "The": 500, "tea": 0.5}).weight("the")
        9500
        """
        return weight_at(self, self.index(word))

    def count(self, word: str) -> int:
        """Count the occurrences of *word*, as any sequence does.

        Args:
            word: The word, in any case.

        Returns:
            1 if it is in the lexicon, and otherwise 0.
        """
        return int(word in self)

    def _picked(self, index: SupportsIndex | slice) -> str | list[str]:
        """Handle an index for the core: a slice, another kind of integer, or a mistake."""
        chosen = checks.picked(index, len(self), "word")
        return [self[each] for each in chosen] if isinstance(chosen, range) else self[chosen]

    def __reduce__(self) -> tuple[Any, ...]:
        if self._letters_only:
            return type(self).from_bytes, (self.to_bytes(),)
        # The saved form holds the words, and not the option.
        return partial(type(self), letters_only=False), (self._of(*frozen(self)),)

    def __sizeof__(self) -> int:
        return super().__sizeof__() + bytes_used(self) + weight_bytes_used(self)

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(lexicon_source(self) if len(self) <= _MAX_LISTED else repr(self))

    def __repr__(self) -> str:
        if len(self) <= _MAX_LISTED_IN_REPR:
            return lexicon_source(self)
        return f"<Lexicon of {len(self):,} words>"


def as_lexicon(source: Lexicon | StrPath, name: str = "lexicon") -> Lexicon:
    """Return a lexicon that was given as itself or as the path of a file."""
    if isinstance(source, str) or hasattr(source, "__fspath__"):
        return Lexicon.from_file(source)
    return checks.instance(name, source, Lexicon)


def lexicon_source(lexicon: Lexicon) -> str:
    """Return Python source that rebuilds a lexicon, or a placeholder name for a long list."""
    if len(lexicon) <= _MAX_LISTED:
        option = "" if all(map(is_word, lexicon)) else ", letters_only=False"
        if has_weights(lexicon):
            return f"Lexicon({ {word: lexicon.weight(word) for word in lexicon} }{option})"
        return f"Lexicon({list(lexicon)}{option})"
    if vocabulary := vocabulary_of(lexicon):
        return f"Lexicon.default(vocabulary={vocabulary!r})"
    return f"your_{len(lexicon)}_words"


def vocabulary_of(lexicon: Lexicon) -> Vocabulary | None:
    """Return the embedded vocabulary that has exactly the words of a lexicon, if one does."""
    return next((name for name in reversed(VOCABULARIES) if lexicon == _default(name)), None)


@cache
def _default(vocabulary: Vocabulary) -> Lexicon:
    source = "the embedded list"
    contents = saved.unpack(saved_vocabulary(vocabulary), source)
    weighted = contents._replace(weights=partial(packed_weights, vocabulary))
    return Lexicon._from_data(weighted, source)  # noqa: SLF001
