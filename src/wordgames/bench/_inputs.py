"""The inputs of a study: a word list, samples of it, Ghost fragments, and a user's class."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from wordgames._support.checks import printable, quote
from wordgames.bench._user_class import UserClass, with_one_sigma
from wordgames.errors import ArgumentError, WordGamesError
from wordgames.ghost._fragments import read_fragments
from wordgames.lexicon import Lexicon
from wordgames.lexicon._letters import canonical_text, has_letters_only, is_word

# These are the plugin's options, in the order in which `StudyInputs.read` takes them.
OPTIONS = ("dictionary", "sizes", "fragments", "against")

# A word needs this many letters to end a round. It is the default of `WordTree`.
MIN_LENGTH = 3

# The numbers below are guesses, and were not tuned.
# This many random rounds supply the fragments of one length.
FRAGMENTS_PER_DEPTH = 50
# Many random rounds end too soon, so up to this many are tried.
_ROUNDS_TRIED = 1000
# Fragments have up to this many letters, unless the user gives their own.
_MAX_DEPTH = 6
_DEFAULT_SIZES = (1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)
# A default size is left out if it is more than this share of the whole list.
_LARGEST_SAMPLE_SHARE = 0.8
# The option --sizes takes at most this many sizes.
_SIZE_COUNT_LIMIT = 50
# A lookup is timed on this many words, and on as many texts that are no word.
WORDS_LOOKED_UP = 500


@dataclass
class StudyInputs:
    """The inputs that the plugin's options name.

    Attributes:
        dictionary: The whole word list.
        sizes: The numbers of words in the samples, in rising order.
        given_fragments: The user's fragments, or None if random ones are to be used.
        user_class: The class to compare with ours, if there is one.
    """

    dictionary: Lexicon
    sizes: list[int]
    given_fragments: list[str] | None
    user_class: UserClass | None
    _samples: dict[int, Lexicon] = field(default_factory=dict)

    @classmethod
    def read(
        cls, words: str | None, sizes: str | None, fragments: str | None, against: str | None
    ) -> "StudyInputs":
        """Read the values of the plugin's options."""
        dictionary = Lexicon.default() if words is None else playable(Lexicon.from_file(words))
        given = None if fragments is None else _fragments_in(Path(fragments))
        user_class = None if against is None else UserClass(against)
        return cls(dictionary, parse_sizes(sizes, len(dictionary)), given, user_class)

    @cached_property
    def depths(self) -> list[int]:
        """The lengths for which there are fragments."""
        if self.given_fragments is not None:
            return sorted(set(map(len, self.given_fragments)))
        return [depth for depth in range(_MAX_DEPTH + 1) if self.fragments(self.dictionary, depth)]

    def sample(self, size: int) -> Lexicon:
        """Return *size* random words of the list. A sample contains every smaller sample."""
        if size >= len(self.dictionary):
            return self.dictionary
        if size not in self._samples:
            indexes = self._shuffled_indexes[:size]
            self._samples[size] = Lexicon(self.dictionary[index] for index in indexes)
        return self._samples[size]

    def fragments(self, lexicon: Lexicon, depth: int) -> list[str]:
        """Return fragments of *depth* letters: the user's, or else those of random rounds."""
        if self.given_fragments is not None:
            return [fragment for fragment in self.given_fragments if len(fragment) == depth]
        rng = Random(depth)
        rounds = (_random_fragment(lexicon, depth, rng) for _ in range(_ROUNDS_TRIED))
        found = (fragment for fragment in rounds if fragment is not None)
        return list(islice(found, FRAGMENTS_PER_DEPTH))

    @cached_property
    def calls_per_depth(self) -> int:
        """The most fragments that there are of any one length."""
        if self.given_fragments is not None:
            return max(Counter(map(len, self.given_fragments)).values())
        return FRAGMENTS_PER_DEPTH

    def checked_class(self, lexicon: Lexicon) -> UserClass:
        """Return the user's class, once it has given right answers on a lexicon."""
        if self.user_class is None:
            pytest.skip("--against names no class")
        fragments = (x for depth in self.depths for x in self.fragments(lexicon, depth))
        self.user_class.check(lexicon, fragments)
        return self.user_class

    @cached_property
    def _shuffled_indexes(self) -> list[int]:
        order = list(range(len(self.dictionary)))
        Random(1).shuffle(order)
        return order


_INPUTS_KEY = pytest.StashKey[StudyInputs]()


def inputs_of(config: pytest.Config) -> StudyInputs:
    """Return the inputs that the options name. They are read once in a session."""
    if _INPUTS_KEY not in config.stash:
        try:
            config.stash[_INPUTS_KEY] = StudyInputs.read(*map(config.getoption, OPTIONS))
        except WordGamesError as error:
            raise pytest.UsageError(printable(str(error))) from None
    return config.stash[_INPUTS_KEY]


def playable(lexicon: Lexicon) -> Lexicon:
    """Return a lexicon without entries such as "mp3", which Ghost cannot play."""
    if has_letters_only(lexicon.alphabet):
        return lexicon
    if not (words := Lexicon(filter(is_word, lexicon))):
        raise ArgumentError("a study needs words that are made of letters, and the list has none")
    return words


def write_inputs(
    folder: Path, lexicon: Lexicon, sizes: list[int], fragments: Path | None
) -> list[str]:
    """Save a study's inputs in *folder*, and return the options that name them to pytest."""
    lexicon.save(folder / "words.wgl")
    options = [f"--sizes={','.join(map(str, sizes))}", f"--dictionary={folder / 'words.wgl'}"]
    if fragments is not None:
        lines = "".join(f'"{fragment}"\n' for fragment in read_fragments(fragments))
        (folder / "fragments.txt").write_text(lines, "utf-8")
        options.append(f"--fragments={folder / 'fragments.txt'}")
    return options


def lookups(lexicon: Lexicon) -> list[str]:
    """Return random words, each followed by a text that is much like it but is no word."""
    rng, alphabet, texts = Random(1), lexicon.alphabet, []
    for word in rng.choices(lexicon, k=WORDS_LOOKED_UP):
        at = rng.randrange(len(word))
        miss = word[:at] + rng.choice(alphabet) + word[at + 1 :]
        while miss in lexicon:
            miss += rng.choice(alphabet)
        texts += [word, miss]
    return list(map(with_one_sigma, texts))


def parse_sizes(text: str | None, whole: int) -> list[int]:
    """Return the sizes in text such as "1000,10000,all", or with no text, the default sizes.

    *whole* is the size of the list, and any larger size is reduced to it.
    """
    if text is None:
        sizes = [size for size in _DEFAULT_SIZES if size < _LARGEST_SAMPLE_SHARE * whole]
        if len(sizes) < 2:  # A curve needs a few points, however short the list is.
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
    """Return a random fragment that finishes no word and can go on, or None at a dead end."""
    fragment = ""
    while len(fragment) < depth:
        longer = [fragment + letter for letter in lexicon.next_letters(fragment)]
        if not (going_on := [x for x in longer if len(x) < MIN_LENGTH or x not in lexicon]):
            return None
        fragment = rng.choice(going_on)
    return fragment if lexicon.next_letters(fragment) else None


def _fragments_in(path: Path) -> list[str]:
    """Return the fragments of a file in lower case, as a user's class expects them."""
    return [canonical_text("a fragment", fragment) for fragment in read_fragments(path)]
