"""Judge the turns of a position by static equity."""

from dataclasses import dataclass

from wordgames import _checks
from wordgames._core.play.player import Player
from wordgames.scrabble._analysis.engine import turn_of, viewpoint_of
from wordgames.scrabble._board.position import Position, board_of
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._turns import Exchange

CANDIDATE_LIMIT = 10_000


@dataclass(frozen=True)
class Evaluation:
    """A turn, judged without looking ahead.

    Attributes:
        turn: A move, an exchange or `PASS`.
        points: What it scores.
        equity: Its points and the value of the tiles that it keeps.
    """

    turn: Move | Exchange | str
    points: int
    equity: float


def evaluate(
    position: Position, *, candidates: int = 10, leaves: Leaves | None = None
) -> list[Evaluation]:
    """Return the turns of most equity, best first. They include the best exchange if it ranks."""
    _checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    view, rules = viewpoint_of(position), board_of(position).rules
    choices = Player(leave_table(leaves, rules)).top(view, candidates)
    return [Evaluation(turn_of(choice, rules), choice.points, choice.equity) for choice in choices]
