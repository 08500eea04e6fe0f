"""The turns that place no tile: a pass, a challenge and an exchange."""

from dataclasses import dataclass

PASS = "pass"
"""The turn that does nothing. Under a challenge rule, it also accepts the game's last play."""

CHALLENGE = "challenge"
"""The turn that challenges the last play."""


@dataclass(frozen=True)
class Exchange:
    """The turn that gives up tiles for as many from the bag.

    Attributes:
        tiles: The tiles to give up, written as a rack is.
    """

    tiles: str
