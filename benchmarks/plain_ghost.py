"""Two-player Ghost solvers in plain Python on sets: the peers of the compiled ones."""

from functools import cache
from pathlib import Path


def read(path, min_length):
    return {word for word in Path(path).read_text("utf-8").split() if len(word) >= min_length}


def ghost_openings(path, min_length):
    words = read(path, min_length)
    alphabet = sorted(set().union(*words))
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}

    def is_winning(fragment):
        """Whether the player who makes this fragment wins."""
        return fragment not in words and not any(map(is_winning, options(fragment)))

    def options(fragment):
        return (fragment + letter for letter in alphabet if fragment + letter in prefixes)

    return [letter for letter in options("") if is_winning(letter)]


def variant_openings(path, min_length, variant):
    words = read(path, min_length)
    alphabet = sorted(set().union(*words))
    pieces = {w[i:j] for w in words for i in range(len(w)) for j in range(i + 1, len(w) + 1)}

    @cache
    def is_winning(fragment):
        return fragment not in words and not any(map(is_winning, options(fragment)))

    def options(fragment):
        bases = (fragment, fragment[::-1]) if variant == "superduperghost" else (fragment,)
        turns = (f for base in bases for x in alphabet for f in (base + x, x + base))
        return (longer for longer in turns if longer in pieces)

    return sorted({letter for letter in options("") if is_winning(letter)})
