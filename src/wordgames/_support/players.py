"""Checks of what both games are started with: the players' names and the seed."""

import os
from collections.abc import Iterable

from wordgames._support import checks
from wordgames.errors import ArgumentError

NAME_LIMIT = 100


def checked_names(names: Iterable[str], most: int) -> tuple[str, ...]:
    """Return *names* as a tuple, after checking that they name 2 to *most* different players."""
    accepted: list[str] = []
    for name in checks.several("names", names):
        if not checks.instance("a name", name, str).strip() or len(name) > NAME_LIMIT:
            raise ArgumentError(
                f"a name has 1 to {NAME_LIMIT} characters, not {checks.quote(name)}"
            )
        if name in accepted:
            raise ArgumentError(f"two players are named {checks.quote(name)}")
        if len(accepted) == most:
            raise ArgumentError(f"the game takes 2 to {most} players, and more were named")
        accepted.append(name)
    if len(accepted) < 2:
        raise ArgumentError(f"the game takes 2 to {most} players, not {len(accepted)}")
    return tuple(accepted)


def checked_seed(seed: int | None) -> int:
    """Return *seed* reduced to 64 bits, or a random seed if it is None."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return checks.whole_number("seed", seed) % 2**64
