"""The part of `Lexicon` that makes it a set: iteration, equality and the set operations."""

from collections.abc import Iterable, Iterator, Set
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

from wordgames._core.words import Words, frozen, has_old_spellings, letters_in
from wordgames._support import checks
from wordgames.lexicon._derived import CachingTrie, derived


class WordSet(CachingTrie, Set[str]):
    """A base class of `Lexicon`. Each operation passes its words to the subclass's constructor."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __new__(cls, words: Iterable[str] = ()) -> Self: ...

    def union(self, *others: Iterable[str]) -> Self:
        """Return the words that are in this lexicon or in any of *others*.

        Args:
            *others: Lexicons or other collections of words, in any case.

        Returns:
            A lexicon of those words.

        Raises:
            WordError: If one of *others* holds something that is not a word.
            LimitError: If a word is too long, or there are too many words or different letters.
        """
        return type(self)(chain(self, *(checks.several("words", other) for other in others)))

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
            common = type(self)(filter(common.__contains__, checks.several("words", other)))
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
        removed = self.intersection(checks.instance("a word", word, str) for word in listed)
        return type(self)(word for word in self if word not in removed)

    def _respelled(self) -> Self:
        """Return these words as a new lexicon would store them. An old file may hold a ligature."""
        return type(self)(iter(self)) if has_old_spellings(self) else self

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
        # Two tries with the same nodes hold the same words, unless their alphabets differ.
        if isinstance(other, WordSet) and frozen(other).cells == frozen(self).cells:
            return letters_in(other) == letters_in(self)
        return len(self) == len(other) and all(word in other for word in self)

    def __hash__(self) -> int:
        return derived(self, "hash", self._hash)
