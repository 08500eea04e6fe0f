"""Patterns such as ``[^c]r??e*``, and the words that fit them."""

import re

from wordgames._core.support.limits import MAX_LENGTH
from wordgames._core.words import Trie, letters_in, match
from wordgames._support.checks import quote
from wordgames.errors import ArgumentError
from wordgames.lexicon._letters import is_letter

ANY_LETTER = "?"
ANY_RUN = "*"

# A part of a pattern is a class in brackets, a run of stars, or any other single character.
_PART = re.compile(r"\[[^][]+\]|\*+|.", re.DOTALL)
# An item of a class is a letter, or a range such as a-f.
_RANGE = re.compile(r"(.)(?:-(.))?", re.DOTALL)


def matching_words(
    words: Trie, pattern: str, lengths: tuple[int, int], *, include: str, exclude: str, only: str
) -> list[str]:
    """Return the words that fit a pattern, as `Lexicon.match` does. The texts are canonical.

    *lengths* are the least and the greatest length. A malformed pattern matches nothing.
    """
    alphabet = letters_in(words)
    if not set(include) <= set(alphabet):
        return []
    allowed = _letter_mask(only, alphabet) & ~_letter_mask(exclude, alphabet)
    # The core takes sets of letters as bit masks. Each part other than a star is one place in the
    # word. stars[i] holds the letters that may repeat before place i, and is 0 if no star is there.
    places: list[int] = []
    stars = [0]
    for part in _PART.findall(pattern):
        if part.startswith(ANY_RUN):
            stars[-1] = allowed
            continue
        if len(places) == MAX_LENGTH or _fault_in_part(part):
            return []
        places.append(allowed & _letter_mask(_letters_for(part, alphabet), alphabet))
        stars.append(0)
    return match(words, places, stars, *lengths, required=_letter_mask(include, alphabet))


def check_query(pattern: str, **letter_sets: str) -> None:
    """Raise an error if a canonical pattern is malformed, or a set holds more than letters."""
    if fault := fault_in_pattern(pattern):
        raise ArgumentError(
            f"cannot read the pattern {quote(pattern)}: {fault}."
            " Write ? for any letter, * for any run, and [abc], [a-f] or [^abc] for a choice"
        )
    for name, letters in letter_sets.items():
        if not all(map(is_letter, letters)):
            raise ArgumentError(f"{name} takes letters alone, such as st, not {quote(letters)}")


def fault_in_pattern(pattern: str) -> str | None:
    """Return a description of the first mistake in a canonical pattern, or None if it has none."""
    return next(filter(None, map(_fault_in_part, _PART.findall(pattern))), None)


def _ranges(part: str) -> set[tuple[str, str]]:
    """Return the first and last letter of each item of a class."""
    listed = part[1:-1].removeprefix("^")
    return {(first, last or first) for first, last in _RANGE.findall(listed)}


def _fault_in_part(part: str) -> str | None:
    """Return a description of the mistake in one part of a pattern, or None if it has none."""
    if part == ANY_LETTER or part.startswith(ANY_RUN):
        return None
    if len(part) == 1:
        if part in "[]":
            return f"{part} has no partner, or there is no letter between the two"
        return None if is_letter(part) else f"{part!r} is not a letter"
    if not (ranges := _ranges(part)):
        return f"{part} lists no letter"
    for first, last in sorted(ranges):
        if not (is_letter(first) and is_letter(last)):
            return f"{quote(part)} holds something other than letters and ranges"
        if first > last:
            return f"the range {first}-{last} runs backwards"
    return None


def _letters_for(part: str, alphabet: str) -> str:
    """Return the letters that a part matches. The part is not a star."""
    if part == ANY_LETTER:
        return alphabet
    if len(part) == 1:
        return part
    ranges = _ranges(part)
    listed = {letter for letter in alphabet for first, last in ranges if first <= letter <= last}
    return "".join(set(alphabet) - listed if part.startswith("[^") else listed)


def _letter_mask(letters: str, alphabet: str) -> int:
    """Return a mask in which bit i is set if letter i of *alphabet* is among *letters*."""
    if letters == alphabet:
        return (1 << len(alphabet)) - 1
    return sum(1 << alphabet.index(letter) for letter in set(letters) if letter in alphabet)
