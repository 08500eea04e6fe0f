"""The part of `Lexicon` that finds words by their letters: anagrams, patterns and hooks."""

from collections.abc import Iterable

from wordgames._core.words import anagrams, hooks, letters_in
from wordgames._support import checks
from wordgames.errors import ArgumentError
from wordgames.lexicon._letters import (
    canonical_text,
    checked_lengths,
    first_non_letter,
    has_letters_only,
    search_letters,
)
from wordgames.lexicon._patterns import Query
from wordgames.lexicon._text_searches import TextSearches


class WordSearches(TextSearches):
    """A base class of `Lexicon`."""

    __slots__ = ()

    @property
    def alphabet(self) -> str:
        """The letters that the words use, sorted."""
        return letters_in(self)

    def anagrams(
        self,
        letters: Iterable[str],
        *,
        partial: bool = False,
        min_length: int = 1,
        max_length: int | None = None,
        limit: int | None = None,
    ) -> list[str]:
        """Return the words that can be made of *letters*.

        Args:
            letters: The letters, each to be used once. ``?`` is a blank, which is any letter.
            partial: Whether a word may leave some of the letters unused.
            min_length: The fewest letters that a word may have.
            max_length: The most letters that a word may have, or None for no limit.
            limit: The most words to return, or None for all. The search stops at the last.

        Returns:
            The words, sorted.

        Raises:
            ArgumentError: If a number is negative, or *letters* has more than letters and blanks.

        >>> Lexicon(["act", "at", "cat", "cot"]).anagrams("ta?")
        ['act', 'cat']
        """
        letters = search_letters("letters", letters, self.alphabet)
        if (stray := first_non_letter(letters, allowed="?")) and has_letters_only(self.alphabet):
            raise ArgumentError(f"{checks.quote(letters)} has {stray!r}: give letters and ? alone")
        shortest, longest = checked_lengths(min_length, max_length)
        most = checks.result_limit(limit)
        return anagrams(self, letters, shortest, longest, partial=bool(partial), limit=most)

    def match(
        self,
        pattern: str,
        *,
        include: Iterable[str] = "",
        exclude: Iterable[str] = "",
        only: Iterable[str] | None = None,
        min_length: int = 1,
        max_length: int | None = None,
        limit: int | None = None,
        strict: bool = True,
    ) -> list[str]:
        """Return the words that fit *pattern*.

        Args:
            pattern: ``?`` is any letter and ``*`` any run of them. ``[aeiou]`` and ``[a-f]`` are
                one of those letters, and ``[^aeiou]`` is any other.
            include: Letters that the word must have, each at least as often as it is given.
            exclude: Letters that it must not have, beyond those of *include*. So a letter that is
                given once in each must be there exactly once.
            only: The letters that the word may use, each any number of times. None allows all.
            min_length: The fewest letters that a word may have.
            max_length: The most letters that a word may have, or None for no limit.
            limit: The most words to return, or None for all. The search stops at the last.
            strict: Whether to check the query. If not, a malformed pattern matches nothing.

        Returns:
            The words, sorted.

        Raises:
            ArgumentError: If a number is negative, or the query has a mistake.

        >>> words = Lexicon(["act", "cat", "cots", "cut", "tact"])
        >>> words.match("c[^u]t*", exclude="s"), words.match("*", only="act", min_length=4)
        (['cat'], ['tact'])
        >>> words.match("*", include="tt"), words.match("*", include="t", exclude="t", limit=2)
        (['tact'], ['act', 'cat'])
        """
        query = Query.read(self.alphabet, pattern, include, exclude, only)
        if strict:
            query.check(self.alphabet)
        lengths = checked_lengths(min_length, max_length)
        return query.search(self, lengths, limit=checks.result_limit(limit))[1]

    def count_matches(
        self,
        pattern: str,
        *,
        include: Iterable[str] = "",
        exclude: Iterable[str] = "",
        only: Iterable[str] | None = None,
        min_length: int = 1,
        max_length: int | None = None,
        strict: bool = True,
    ) -> int:
        """Count the words that `match` would return, without listing them.

        Args:
            pattern: A pattern, as for `match`.
            include: Letters that the word must have, each at least as often as it is given.
            exclude: Letters that it must not have, beyond those of *include*.
            only: The letters that the word may use, each any number of times. None allows all.
            min_length: The fewest letters that a word may have.
            max_length: The most letters that a word may have, or None for no limit.
            strict: Whether to check the query. If not, a malformed pattern matches nothing.

        Returns:
            The number of words.

        Raises:
            ArgumentError: If a length is negative, or the query has a mistake.

        >>> Lexicon(["act", "cat", "cots", "cut", "tact"]).count_matches("c*")
        3
        """
        query = Query.read(self.alphabet, pattern, include, exclude, only)
        if strict:
            query.check(self.alphabet)
        lengths = checked_lengths(min_length, max_length)
        return query.search(self, lengths, limit=len(self), counts_only=True)[0]

    def hooks(self, word: str) -> tuple[str, str]:
        """Return the hooks of *word*: the letters that make a word when added to one of its ends.

        Args:
            word: Any letters. They need not be a word.

        Returns:
            The front hooks and the back hooks, each sorted.

        >>> Lexicon(["at", "ate", "bat", "cat"]).hooks("at")
        ('bc', 'e')
        """
        return hooks(self, canonical_text("word", word).strip())
