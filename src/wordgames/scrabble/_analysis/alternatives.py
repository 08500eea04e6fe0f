"""`Alternative`, the one type for a judged turn, and `Analysis`, which lists the best of them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from wordgames.scrabble._pieces.move import Exchange, Move

# A chance that is not proved is kept this far from 0 and 1, and its error is at least this.
MIN_DOUBT = 0.001
# This is the error of an even chance that has no samples to measure its error by. It is a guess.
_UNMEASURED_ERROR = 0.06


@dataclass(frozen=True)
class Alternative:
    """A turn that a player could take, and what it is worth.

    Any call that takes a turn also takes an alternative. A figure that the method did not work out
    is None, 0 or empty.

    Attributes:
        turn: A move, an exchange, `PASS` or `CHALLENGE`.
        points: What it scores.
        spread: What it gains on the opponent, as far as the method looks ahead. With no looking
            ahead, that is its equity. A rollout also counts the values of the last leaves.
        win_chance: The player's chance to win after it, with a tie as half. It is None from
            `evaluate`, and with over two players. From `analyze` and `review`, it is exactly 0 or
            1 only if that is proved.
        leave: The tiles that it keeps, written as a rack.
        exact: Whether `win_chance` and `spread` are proved. `solve_preendgame` proves the chance
            first, and sets this as soon as it has.
        win_error: The standard error of `win_chance`. A simulation measures it from its rollouts.
            For the other methods it is 0 if the chance is proved, and otherwise a rough guess.
        line: In an endgame, the turns of both players to the end of the game, starting with this
            one. It is empty if there was no time to search the turn.
        equity: Its points and the value of its leave. The endgame solver does not work it out.
        spread_error: In a simulation, the standard error of `spread`.
        exact_spread: Whether `spread` is proved. In a pre-endgame, that needs a turn that empties
            the bag or ends the game.
        iterations: How many rollouts it had. If a simulation ran out of time first, this is 0, and
            the figures are the turn's equity and the win model's chance.
        dropped: Whether a simulation gave it up early, as too far behind or for lack of time.
        wins: In a pre-endgame, the draws that are proved to win. It maps each bag, in the order of
            drawing, to how many of the equally likely orders that stands for. The tiles that the
            turn draws at once come first, sorted.
        ties: The draws that are proved to tie, in the same form.
        losses: The draws that are proved to lose, in the same form.
        untrained: Whether its figures rest on leave values or a win model that only stand in for
            trained ones, as the defaults do under rules of your own.
    """

    turn: Move | Exchange | str
    points: int
    spread: float
    win_chance: float | None = None
    leave: str = field(default="", compare=False)
    exact: bool = field(default=False, compare=False)
    win_error: float | None = field(default=None, compare=False)
    line: tuple[Move | str, ...] = field(default=(), compare=False, repr=False)
    equity: float | None = field(default=None, compare=False)
    spread_error: float | None = field(default=None, compare=False, repr=False)
    exact_spread: bool = field(default=False, compare=False, repr=False)
    iterations: int = field(default=0, compare=False, repr=False)
    dropped: bool = field(default=False, compare=False, repr=False)
    wins: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    ties: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    losses: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    untrained: bool = field(default=False, compare=False, repr=False, kw_only=True)

    @property
    def moves(self) -> tuple[Move | str, ...]:
        """The turns of `line`, each a move or `PASS`."""
        return self.line

    def __repr__(self) -> str:
        shown = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
        return f"Alternative({', '.join(shown)}{', untrained=True' if self.untrained else ''})"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Load a pickle. One from an earlier release lacks the later fields."""
        defaults = vars(Alternative(state["turn"], state["points"], state["spread"]))
        vars(self).update(defaults | {"exact_spread": state.get("exact", False)} | state)


@dataclass(frozen=True)
class Analysis:
    """The best turns of a position.

    Attributes:
        method: ``"equity"``, ``"simulation"``, ``"pre-endgame"`` or ``"endgame"``.
        alternatives: The best turns and those that were asked about, best first.
    """

    method: str
    alternatives: tuple[Alternative, ...]

    @property
    def best(self) -> Alternative:
        """The first of the alternatives."""
        return self.alternatives[0]

    @property
    def untrained(self) -> bool:
        """Whether any of the alternatives is `untrained`."""
        return any(each.untrained for each in self.alternatives)


def revised(judged: Alternative, **changes: object) -> Alternative:
    """Return a copy with some fields changed. It is much faster than `dataclasses.replace`."""
    changed = object.__new__(type(judged))
    vars(changed).update(vars(judged), **changes)
    return changed


def unproved_chance(chance: float, error: float | None = None) -> tuple[float, float]:
    """Return a chance that is kept from 0 and 1, and its error, which is guessed if not given."""
    chance = min(max(chance, MIN_DOUBT), 1 - MIN_DOUBT)
    if error is None:
        error = 2 * _UNMEASURED_ERROR * math.sqrt(chance * (1 - chance))
    return chance, max(error, MIN_DOUBT)


def as_unproved(judged: Alternative) -> Alternative:
    """Return a turn with figures that cannot be mistaken for proved ones."""
    measured_error = judged.win_error if judged.iterations else None
    chance, error = unproved_chance(judged.win_chance or 0, measured_error)
    return revised(judged, win_chance=chance, win_error=error, exact=False, exact_spread=False)
