"""`Round`, which records how a round ended, and the letters that lost rounds cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

# The loser of each round takes the next letter of this word.
GHOST = "GHOST"


@dataclass(frozen=True)
class Round:
    """How a round ended.

    Attributes:
        loser: Who lost it.
        reason: ``"word"``, ``"gave-up"``, ``"bluff"`` or ``"wrong-challenge"``.
        fragment: The fragment at the end.
        word: The word that was finished, or that answered a wrong challenge.
    """

    loser: str
    reason: str
    fragment: str
    word: str | None = None


def letters_after(rounds: Iterable[Round], names: Iterable[str]) -> dict[str, str]:
    """Return how much of GHOST each player has spelled."""
    losses = Counter(finished.loser for finished in rounds)
    return {name: GHOST[: losses[name]] for name in names}
