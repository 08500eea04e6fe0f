"""Two-player Ghost solvers in plain Python on sets: the peers of the compiled ones."""

from pathlib import Path
from string import ascii_lowercase


def read(path, min_length):
    return {word for word in Path(path).read_text().split() if len(word) >= min_length}


def ghost_openings(path, min_length):
    words = read(path, min_length)
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}

    def is_winning(fragment):
        """Whether the player who makes this fragment wins."""
        return fragment not in words and not any(map(is_winning, options(fragment)))

    def options(fragment):
        return (fragment + letter for letter in ascii_lowercase if fragment + letter in prefixes)

    return [letter for letter in options("") if is_winning(letter)]
