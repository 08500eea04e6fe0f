"""`Round`, which records how a round ended, and the letters that lost rounds cost."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordgames._support import checks
from wordgames._support.documents import typed_field

# The loser of each round takes the next letter of this word.
GHOST = "GHOST"

_REASONS = ("word", "gave-up", "bluff", "wrong-challenge")
_REASONS_WITH_A_WORD = ("word", "wrong-challenge")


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


def round_from_json(value: object, names: Sequence[str]) -> Round:
    """Check a JSON object that has the fields of a round among these players, and return it."""
    fields = checks.instance("a round", value, dict)
    reason = checks.choice("the reason for a round's end", fields.get("reason"), _REASONS)
    return Round(
        loser=checks.choice("a round's loser", fields.get("loser"), names),
        reason=reason,
        fragment=typed_field(fields, "fragment", str),
        word=typed_field(fields, "word", str) if reason in _REASONS_WITH_A_WORD else None,
    )


def letters_after(rounds: Iterable[Round], names: Iterable[str]) -> dict[str, str]:
    """Return how much of GHOST each player has spelled."""
    losses = Counter(finished.loser for finished in rounds)
    return {name: GHOST[: losses[name]] for name in names}
