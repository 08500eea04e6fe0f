"""The part of `Lexicon` that makes it a set: iteration, equality and the set operations."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

from wordgames._core.support.records import PackedWeights
from wordgames._core.words import (
    Builder,
    WeightedTrie,
    Words,
    canonical,
    frozen,
    has_old_spellings,
    has_weights,
    inherited_weights,
    letters_in,
)
from wordgames._support import checks
from wordgames.lexicon._derived import CachingTrie, derived
from wordgames.lexicon._letters import has_letters_only, limits_explained


class WordSet(CachingTrie, Set[str]):
    """A base class of `Lexicon`.

    A word in the result of an operation keeps its weight from the first side that gives it one.
    """

    __slots__ = ("_letters_only",)
    # This is false if the lexicon was allowed more than letters, whether or not it holds any.
    _letters_only: bool

    if TYPE_CHECKING:

        def __new__(cls, words: Iterable[str] = (), *, letters_only: bool = True) -> Self: ...

        @classmethod
        def _of(
            cls, letters: str, cells: bytes, weights: PackedWeights, *, letters_only: bool = True
        ) -> Self: ...

    def union(self, *others: Iterable[str]) -> Self:
        """Return the words that are in this lexicon or in any of *others*.

        Args:
            *others: Lexicons or other collections of words, in any case.

        Returns:
            A lexicon of those words.

        Raises:
            WordError: If one of *others* holds something that is not a word.
            LimitError: If a word is too long, or there are too many words.
        """
        sides = [self, *map(self._as_lexicon, others)]
        return self._derive(chain(*sides), sides)

    def intersection(self, *others: Iterable[str]) -> Self:
        """Return the words that are also in every one of *others*.

        Args:
            *others: Lexicons or other collections of words, in any case. What is not a word is
                ignored.

        Returns:
            A lexicon of those words.

        >>> Lexicon(["cat", "dog", "emu"]).intersection(["CAT", "emu", "fox"])
        Lexicon(['cat', 'emu'])
        """
        # A word has several spellings: λόγος is stored as λόγοσ, and ﬁn as fin. So the set
        # operations never compare two strings. They ask a lexicon, which knows every spelling.
        common = self._respelled()
        for other in others:
            common = common._shared_with(other)  # noqa: SLF001
        return common

    def difference(self, *others: Iterable[str]) -> Self:
        """Return the words of this lexicon that are in none of *others*.

        Args:
            *others: Lexicons or other collections of words, in any case. Text that is not a word
                is ignored.

        Returns:
            A lexicon of those words.
        """
        listed = chain.from_iterable(checks.several("words", other) for other in others)
        texts = (checks.instance("a word", word, str) for word in listed)
        removed = self._derive(filter(self._respelled().__contains__, texts), [])
        return self._derive((word for word in self if word not in removed), [self])

    def _shared_with(self, other: Iterable[str]) -> Self:
        """Return the intersection with one collection."""
        shared = filter(self.__contains__, checks.several("words", other))
        if isinstance(other, Mapping) and not has_weights(self):
            return self._as_lexicon({word: other[word] for word in shared})
        return self._derive(shared, [self, other])

    def _as_lexicon(self, words: Iterable[str]) -> Self:
        """Return the other side of an operation as a lexicon, which checks its words.

        They may hold more than letters if the words of this lexicon may.
        """
        if isinstance(words, type(self)):
            return words
        listed = words if isinstance(words, Mapping) else checks.several("words", words)
        return type(self)(listed, letters_only=not self._allows_any_text())

    def _allows_any_text(self) -> bool:
        return not (self._letters_only and has_letters_only(letters_in(self)))

    def _derive(self, words: Iterable[str], sides: Iterable[object]) -> Self:
        """Return a lexicon of words that some lexicon holds, with their weights from *sides*."""
        builder = Builder()
        with limits_explained("these words"):
            builder.add_words(words, _stored_form)
            letters, cells, _ = builder.finish()
        with_weights = partial(self._of, letters, cells, letters_only=not self._allows_any_text())
        plain = with_weights(b"")
        weighted = [side for side in sides if isinstance(side, WeightedTrie) and has_weights(side)]
        return with_weights(inherited_weights(plain, weighted)) if weighted else plain

    def _respelled(self) -> Self:
        """Return these words as a new lexicon would store them. An old file may hold a ligature."""
        return self._derive(self, [self]) if has_old_spellings(self) else self

    def __or__(self, other: Iterable[str]) -> Self:  # type: ignore[override]
        return self.union(other)

    def __sub__(self, other: Iterable[Any]) -> Self:
        return self.difference(other)

    def __and__(self, other: Iterable[Any]) -> Self:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self.intersection(other)

    def __rand__(self, other: Iterable[Any]) -> Self:
        if isinstance(other, Mapping):
            ours = self._respelled()
            return self._as_lexicon({word: other[word] for word in other if word in ours}) & self
        return self.__and__(other)

    def __ror__(self, other: Iterable[str]) -> Self:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._as_lexicon(other) | self

    def __xor__(self, other: Iterable[str]) -> Self:  # type: ignore[override]
        if not isinstance(other, Iterable):
            return NotImplemented
        theirs = self._as_lexicon(other)
        return (self - theirs) | (theirs - self)

    def __rsub__(self, other: Iterable[str]) -> Self:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._as_lexicon(other) - self

    __rxor__ = __xor__  # type: ignore[assignment]

    def __iter__(self) -> Iterator[str]:
        return Words(self, "")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        # Two tries with the same nodes hold the same words, unless their alphabets differ.
        if isinstance(other, WordSet) and frozen(other).cells == frozen(self).cells:
            return letters_in(other) == letters_in(self)
        return len(self) == len(other) and all(word in other for word in self)

    def __hash__(self) -> int:
        return derived(self, "hash", self._hash)


def _stored_form(word: object) -> str:
    """Return a word as a lexicon stores it. The caller knows that it is a word."""
    return canonical(checks.plain_text("a word", word))
