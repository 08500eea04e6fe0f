"""Patterns such as ``[^c]r??e*``, and the words that fit them."""

import re
from collections.abc import Iterator

from wordgames._core.support.limits import MAX_LENGTH
from wordgames._core.words import search
from wordgames._core.words.trie import Trie, letters_in
from wordgames._support.checks import quote
from wordgames.lexicon._letters import is_letter

ANY_LETTER = "?"
ANY_RUN = "*"

_PART = re.compile(r"\[[^][]+\]|\*+|.", re.DOTALL)
_RANGE = re.compile(r"(.)(?:-(.))?", re.DOTALL)


def matching_words(
    words: Trie, pattern: str, *, include: str, exclude: str, only: str, lengths: tuple[int, int]
) -> list[str]:
    """Do the work of `Lexicon.match`, with texts that are already canonical.

    *lengths* are the least and the greatest length. What is not understood matches nothing.
    """
    alphabet = letters_in(words)
    if not set(include) <= set(alphabet):
        return []
    allowed = _bits(only, alphabet) & ~_bits(exclude, alphabet)
    places: list[int] = []
    stars = [0]
    for part in _parts(pattern):
        if part.startswith(ANY_RUN):
            stars[-1] = allowed
            continue
        if len(places) == MAX_LENGTH or _fault_in(part):
            return []
        places.append(allowed & _bits(_letters_for(part, alphabet), alphabet))
        stars.append(0)
    return search.match(words, places, stars, *lengths, required=_bits(include, alphabet))


def fault_in_pattern(pattern: str) -> str | None:
    """Say what cannot be understood in a canonical pattern, if anything."""
    return next(filter(None, map(_fault_in, _parts(pattern))), None)


def _parts(pattern: str) -> Iterator[str]:
    return (part[0] for part in _PART.finditer(pattern))


def _ranges(part: str) -> set[tuple[str, str]]:
    """Return the first and last letter of each item of a class."""
    listed = part[1:-1].removeprefix("^")
    return {(first, last or first) for first, last in _RANGE.findall(listed)}


def _fault_in(part: str) -> str | None:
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
    if part == ANY_LETTER:
        return alphabet
    if len(part) == 1:
        return part
    ranges, is_negated = _ranges(part), part.startswith("[^")
    return "".join(
        letter
        for letter in alphabet
        if any(first <= letter <= last for first, last in ranges) != is_negated
    )


def _bits(letters: str, alphabet: str) -> int:
    if letters == alphabet:
        return (1 << len(alphabet)) - 1
    return sum(1 << alphabet.index(letter) for letter in set(letters) if letter in alphabet)
