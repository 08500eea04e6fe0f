"""What both games need to know about their players: names, seeds and familiar words."""

import os
import zlib
from collections.abc import Iterable

from wordgames import _checks
from wordgames.errors import ArgumentError
from wordgames.lexicon import Lexicon
from wordgames.lexicon._derived import derived
from wordgames.lexicon._embedded import Vocabulary

# An easy bot's vocabulary, and the share that it knows of a list that is not English.
LEVELS: dict[str, tuple[Vocabulary, float]] = {"easy": ("basic", 0.25), "medium": ("common", 0.5)}

NAME_LIMIT = 100


def checked_names(names: Iterable[str], most: int) -> tuple[str, ...]:
    """Return the names of from two to *most* different players."""
    seated: list[str] = []
    for name in _checks.several("names", names):
        if not _checks.instance("a name", name, str).strip() or len(name) > NAME_LIMIT:
            raise ArgumentError(
                f"a name has 1 to {NAME_LIMIT} characters, not {_checks.quote(name)}"
            )
        if name in seated:
            raise ArgumentError(f"two players are named {_checks.quote(name)}")
        if len(seated) == most:
            raise ArgumentError(f"the game takes 2 to {most} players, and more were named")
        seated.append(name)
    if len(seated) < 2:
        raise ArgumentError(f"the game takes 2 to {most} players, not {len(seated)}")
    return tuple(seated)


def checked_seed(seed: int | None) -> int:
    """Return a seed of 64 bits: a fresh one if none is given."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return _checks.instance("seed", seed, int) % 2**64


def familiar_words(lexicon: Lexicon, level: str) -> Lexicon:
    """Return the words of *lexicon* that a bot of an easy level knows."""
    vocabulary, share = LEVELS[level]

    def select() -> Lexicon:
        known = [word for word in Lexicon.default(vocabulary=vocabulary) if word in lexicon]
        if len(known) < 0.05 * len(lexicon):
            known = [word for word in lexicon if zlib.crc32(word.encode()) < share * 2**32]
        return Lexicon(known)

    return derived(lexicon, ("familiar", level), select)
