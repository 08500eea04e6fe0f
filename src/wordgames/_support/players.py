"""Checks that both games make: of the players' names, of the seed, and of whose turn it is."""

import os
from collections.abc import Iterable

from wordgames._support import checks
from wordgames.errors import ArgumentError, IllegalMoveError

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


def check_turn(player: str | checks.Omitted, to_move: str, names: tuple[str, ...]) -> None:
    """Refuse a turn if *player* is given, and is not the one of *names* who is to move."""
    if player is not checks.OMITTED and checks.choice("player", player, names) != to_move:
        reason = f"it is the turn of {checks.quote(to_move)}, not of {checks.quote(player)}"
        raise IllegalMoveError(reason, "not-your-turn")


def checked_seed(seed: int | None) -> int:
    """Return *seed* reduced to 64 bits, or a random seed if it is None."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return checks.whole_number("seed", seed) % 2**64
