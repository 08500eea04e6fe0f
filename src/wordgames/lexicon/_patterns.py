"""Patterns such as ``[^c]r??e*``, and the words that fit them."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from wordgames._core.support.limits import MAX_LENGTH
from wordgames._core.words import Trie, letters_in, match
from wordgames._support.checks import quote
from wordgames.errors import ArgumentError
from wordgames.lexicon._letters import (
    first_non_letter,
    has_letters_only,
    search_letters,
    search_text,
)

ANY_LETTER = "?"
ANY_RUN = "*"

# A part of a pattern is a class in brackets, a run of stars, or any other single character.
_PART = re.compile(r"\[[^][]+\]|\*+|.", re.DOTALL)
# An item of a class is a letter, or a range such as a-f.
_RANGE = re.compile(r"(.)(?:-(.))?", re.DOTALL)


class Query(NamedTuple):
    """The texts of a call to `Lexicon.match`. `read` gives them in canonical form."""

    pattern: str
    include: str
    exclude: str
    only: str | None

    @classmethod
    def read(
        cls, alphabet: str, pattern: object, include: object, exclude: object, only: object
    ) -> "Query":
        return cls(
            search_text("pattern", pattern, alphabet),
            search_letters("include", include, alphabet),
            search_letters("exclude", exclude, alphabet),
            None if only is None else search_letters("only", only, alphabet),
        )

    def check(self, alphabet: str) -> None:
        """Raise an error if the pattern is malformed, or a set holds what no word could."""
        faults = (_fault_in_part(part, alphabet) for part in _PART.findall(self.pattern))
        if fault := next(filter(None, faults), None):
            raise ArgumentError(
                f"cannot read the pattern {quote(self.pattern)}: {fault}."
                " Write ? for any letter, * for any run, and [abc], [a-f] or [^abc] for a choice"
            )
        letter_sets = {"include": self.include, "exclude": self.exclude, "only": self.only or ""}
        for name, letters in letter_sets.items():
            if _has_stray(letters, alphabet):
                raise ArgumentError(f"{name} takes letters alone, such as st, not {quote(letters)}")

    def search(
        self, words: Trie, lengths: tuple[int, int], *, limit: int, counts_only: bool = False
    ) -> tuple[int, list[str]]:
        """Return how many words fit, up to *limit*, and a list of them unless *counts_only*.

        *lengths* are the least and the greatest length. A malformed pattern matches nothing.
        """
        alphabet = letters_in(words)
        required = []
        if len(self.include) > MAX_LENGTH:
            return 0, []
        for letter in set(self.include):
            if letter not in alphabet:
                return 0, []
            count = self.include.count(letter)
            required.append((alphabet.index(letter), count, letter in self.exclude))
        # The core takes sets of letters as bit masks.
        allowed = (1 << len(alphabet)) - 1 if self.only is None else _mask(self.only, alphabet)
        allowed &= ~_mask(self.exclude, alphabet) | _mask(self.include, alphabet)
        # Each part other than a star is one place in the word. stars[i] holds the letters that may
        # repeat before place i, and is 0 if no star is there.
        places: list[int] = []
        stars = [0]
        for part in _PART.findall(self.pattern):
            if part.startswith(ANY_RUN):
                stars[-1] = allowed
                continue
            if len(places) == MAX_LENGTH or _fault_in_part(part, alphabet):
                return 0, []
            places.append(allowed & _mask_of_part(part, alphabet))
            stars.append(0)
        return match(words, places, stars, required, *lengths, limit=limit, counts_only=counts_only)


def _has_stray(text: str, alphabet: str) -> bool:
    """Return whether *text* has something other than letters, though the alphabet does not."""
    if not text or text.isalpha():
        return False
    return first_non_letter(text) is not None and has_letters_only(alphabet)


def _ranges(part: str) -> set[tuple[str, str]]:
    """Return the first and last letter of each item of a class."""
    listed = part[1:-1].removeprefix("^")
    return {(first, last or first) for first, last in _RANGE.findall(listed)}


def _fault_in_part(part: str, alphabet: str) -> str | None:
    """Return a description of the mistake in one part of a pattern, or None if it has none."""
    if part == ANY_LETTER or part.startswith(ANY_RUN):
        return None
    if len(part) == 1:
        if part in "[]":
            return f"{part} has no partner, or there is no letter between the two"
        return f"{part!r} is not a letter" if _has_stray(part, alphabet) else None
    if not (ranges := _ranges(part)):
        return f"{part} lists no letter"
    for first, last in sorted(ranges):
        if _has_stray(first + last, alphabet):
            return f"{quote(part)} holds something other than letters and ranges"
        if first > last:
            return f"the range {first}-{last} runs backwards"
    return None


def _mask_of_part(part: str, alphabet: str) -> int:
    """Return a mask of the letters that a part other than a star matches. It may be negative."""
    if part == ANY_LETTER:
        return -1
    if len(part) == 1:
        return _mask(part, alphabet)
    listed = 0
    for first, last in _ranges(part):
        listed |= (1 << bisect_right(alphabet, last)) - (1 << bisect_left(alphabet, first))
    return ~listed if part.startswith("[^") else listed


def _mask(letters: str, alphabet: str) -> int:
    """Return a mask in which bit i is set if letter i of *alphabet* is among *letters*."""
    return sum(1 << alphabet.index(letter) for letter in set(letters) if letter in alphabet)
