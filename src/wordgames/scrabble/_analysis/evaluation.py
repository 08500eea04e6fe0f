"""Judge the turns of a position by static equity."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordgames._core.movegen.plays import best_plays
from wordgames._core.play.player import Player
from wordgames._support import checks
from wordgames._support.batches import WORKER_LIMIT, batches, run_batches
from wordgames.errors import ArgumentError
from wordgames.scrabble._analysis.candidates import CANDIDATE_LIMIT
from wordgames.scrabble._board.board import grid_of
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.legal_moves import Candidate, candidate_factory
from wordgames.scrabble._board.position import Position, viewpoint_of
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.non_plays import Exchange

_BATCH = 256  # positions: some milliseconds, so that Ctrl-C is prompt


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
    checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    view, rules = viewpoint_of(position), position._board.rules
    with moves_limited():
        choices = Player(leave_table(leaves, rules)).top(view, candidates)
    return [Evaluation(turn_of(choice, rules), choice.points, choice.equity) for choice in choices]


def best_moves(positions: Iterable[Position], *, workers: int = 1) -> list[Candidate | None]:
    """Return `Board.best_move` for the player to move in each of many positions.

    The searches run in batches without the GIL, so *workers* threads share them well.
    """
    checks.integer("workers", workers, 1, WORKER_LIMIT)
    given = [
        checks.instance("a position", x, Position) for x in checks.several("positions", positions)
    ]
    if not given:
        return []
    tiles = given[0]._board.rules.tiles
    if any(position._board.rules.tiles.letters != tiles.letters for position in given):
        raise ArgumentError("the positions must all have the same letters")
    factory, encode = candidate_factory(tiles.letters), tiles._encode

    def search(numbers: range) -> list[Candidate | None]:
        part = given[numbers.start : numbers.stop]
        grids = [grid_of(position._board) for position in part]
        return best_plays(factory, grids, [encode(position._racks[0]) for position in part])

    found = run_batches(search, batches(len(given), _BATCH), workers)
    return [best for batch in found for best in batch]
