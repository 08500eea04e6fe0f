"""What a study runs on: a word list, samples of it, and fragments."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random

from wordgames._support.checks import quote
from wordgames.errors import ArgumentError
from wordgames.ghost._fragments import read_fragments
from wordgames.lexicon import Lexicon

MIN_LENGTH = 3  # of a word that ends a round
FRAGMENTS_PER_DEPTH = 50  # of casual play, from which the fragments of one depth come

_DEFAULT_SIZES = (1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)
_MAX_DEPTH = 6
_SIZE_COUNT_LIMIT = 50


@dataclass
class StudyInputs:
    dictionary: Lexicon
    sizes: list[int]
    given_fragments: list[str] | None
    _samples: dict[int, Lexicon] = field(default_factory=dict)

    @classmethod
    def read(cls, words: str | None, sizes: str | None, fragments: str | None) -> "StudyInputs":
        dictionary = Lexicon.default() if words is None else Lexicon.from_file(words)
        given = None if fragments is None else read_fragments(Path(fragments))
        return cls(dictionary, parse_sizes(sizes, len(dictionary)), given)

    @cached_property
    def depths(self) -> list[int]:
        if self.given_fragments is not None:
            return sorted(set(map(len, self.given_fragments)))
        return [depth for depth in range(_MAX_DEPTH + 1) if self.fragments(self.dictionary, depth)]

    def sample(self, size: int) -> Lexicon:
        if size >= len(self.dictionary):
            return self.dictionary
        if size not in self._samples:
            self._samples[size] = Lexicon(
                self.dictionary[index] for index in self._shuffled_indexes[:size]
            )
        return self._samples[size]

    def fragments(self, lexicon: Lexicon, depth: int) -> list[str]:
        if self.given_fragments is not None:
            return [fragment for fragment in self.given_fragments if len(fragment) == depth]
        rng = Random(depth)
        reached = (_random_fragment(lexicon, depth, rng) for _ in range(20 * FRAGMENTS_PER_DEPTH))
        return [fragment for fragment in reached if fragment is not None][
            : FRAGMENTS_PER_DEPTH if depth else 1
        ]

    @cached_property
    def _shuffled_indexes(self) -> list[int]:
        order = list(range(len(self.dictionary)))
        Random(1).shuffle(order)
        return order


def write_inputs(
    folder: Path, lexicon: Lexicon, sizes: list[int], fragments: Path | None
) -> list[str]:
    """Save a study's inputs in *folder*, and return the options for a pytest that runs there."""
    lexicon.save(folder / "words.wgl")
    options = [f"--sizes={','.join(map(str, sizes))}", "--dictionary=words.wgl"]
    if fragments is not None:
        lines = "".join(f'"{fragment}"\n' for fragment in read_fragments(fragments))
        (folder / "fragments.txt").write_text(lines, "utf-8")
        options.append("--fragments=fragments.txt")
    return options


def parse_sizes(text: str | None, whole: int) -> list[int]:
    """Read a list such as 1000,10000,all. A size past that of the list means all of it."""
    if text is None:
        sizes = [size for size in _DEFAULT_SIZES if size < 0.8 * whole]
        if len(sizes) < 2:  # a curve needs a few points, however short the list
            sizes = [whole // 10, whole // 3]
        return sorted({*filter(None, sizes), whole})
    parts = text.lower().replace(",", " ").split()
    are_sizes = all(re.fullmatch("all|[1-9][0-9_]{0,12}(?<!_)", part) for part in parts)
    if not are_sizes or not 0 < len(parts) <= _SIZE_COUNT_LIMIT:
        raise ArgumentError(
            f"--sizes takes up to {_SIZE_COUNT_LIMIT} numbers of words, as in 1000,10000,all,"
            f" not {quote(text)}"
        )
    asked = (whole if part == "all" else int(part.replace("_", "")) for part in parts)
    return sorted({min(size, whole) for size in asked})


def _random_fragment(lexicon: Lexicon, depth: int, rng: Random) -> str | None:
    """Add letters at random, but none that finishes a word. None if the round ends too soon."""
    fragment = ""
    while len(fragment) < depth:
        longer = [fragment + letter for letter in lexicon.next_letters(fragment)]
        if not (going_on := [x for x in longer if len(x) < MIN_LENGTH or x not in lexicon]):
            return None
        fragment = rng.choice(going_on)
    return fragment if lexicon.next_letters(fragment) else None
