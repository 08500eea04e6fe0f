"""Judged turns, and what decides whether one of them is clearly worse than another."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from wordgames.scrabble._analysis.simulation.simulate import is_decided
from wordgames.scrabble._analysis.turns import CanonicalTurn, kept_after
from wordgames.scrabble._board.position import Position, rules_of
from wordgames.scrabble._pieces.move import Exchange, Move
from wordgames.scrabble._pieces.tiles import codec_of

# A chance that is not proved is kept this far from 0 and 1, and its error is at least this.
_MIN_DOUBT = 0.001
# This is the error of an even chance that has no samples to measure its error by. It is a guess.
_UNMEASURED_ERROR = 0.06


@dataclass(frozen=True)
class Alternative:
    """A turn that a player could take, and what it is worth.

    Attributes:
        turn: A move, an exchange, `PASS` or `CHALLENGE`.
        points: What it scores.
        spread: What it gains on the opponent: its equity, or the mean spread as far as the method
            looks ahead.
        win_chance: The player's chance to win after it, or None if there are over two players. It
            is exactly 0 or 1 only if that is proved.
        leave: The tiles that it keeps, written as a rack.
        exact: Whether `spread` and `win_chance` are both proved.
        win_error: The standard error of `win_chance`, which is 0 only if that is proved. A
            simulation measures it from its rollouts. For the other methods it is a rough guess.
        line: In an endgame, the turns to the end of the game, starting with this one. It is empty
            if there was no time to search the turn.
    """

    turn: Move | Exchange | str
    points: int
    spread: float
    win_chance: float | None
    leave: str = field(default="", compare=False)
    exact: bool = field(default=False, compare=False)
    win_error: float | None = field(default=None, compare=False)
    line: tuple[Move | str, ...] = field(default=(), compare=False, repr=False)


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


class Tolerance(NamedTuple):
    """How far a turn may seem to be behind the best one, and yet be as good."""

    win_chance: float
    spread: float


class Ranking(NamedTuple):
    """The turns that one method judged, best first.

    Each has a tolerance, within which it counts as equal to the best.
    """

    method: str
    tolerances: dict[Alternative, Tolerance]
    is_best_proved: bool = False

    @property
    def win_chance(self) -> float | None:
        """The chance with the best of all turns. A loss is certain only if no turn can avoid it."""
        chance = self.best.win_chance
        return _MIN_DOUBT if chance == 0 and not self.is_best_proved else chance

    @property
    def best(self) -> Alternative:
        """The first of the turns."""
        return next(iter(self.tolerances))

    def find(self, turn: CanonicalTurn) -> Alternative:
        """Return the alternative that takes this turn."""
        return next(each for each in self.tolerances if each.turn == turn)

    def is_loss_exact(self, other: Alternative) -> bool:
        """Return whether it is proved how much final spread a turn loses against the best."""
        return self.is_best_proved and other.exact

    def is_clearly_worse(self, other: Alternative) -> bool:
        """Return whether a turn is behind the best by more than its tolerance.

        The spread counts only once the game is as good as won or lost.
        """
        best, tolerance = self.best, self.tolerances[other]
        if best.win_chance is None or other.win_chance is None:
            return False
        if best.win_chance - other.win_chance > tolerance.win_chance:
            return True
        return is_decided(best.win_chance) and best.spread - other.spread > tolerance.spread


def estimated_alternative(
    position: Position,
    turn: CanonicalTurn,
    points: int,
    spread: float,
    win_chance: float | None,
    win_error: float | None = None,
) -> Alternative:
    """Return a turn whose chance is not proved. If no error is given, one is guessed."""
    if win_chance is not None:
        win_chance = min(max(win_chance, _MIN_DOUBT), 1 - _MIN_DOUBT)
        if win_error is None:
            win_error = 2 * _UNMEASURED_ERROR * math.sqrt(win_chance * (1 - win_chance))
        win_error = max(win_error, _MIN_DOUBT)
    leave = codec_of(rules_of(position).tiles).write_rack(kept_after(position, turn))
    return Alternative(turn, points, spread, win_chance, leave, win_error=win_error)
