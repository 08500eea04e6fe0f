"""Judge the turns of a position by static evaluation, which does not look ahead."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordgames._core.analysis.worlds import turns_of
from wordgames._core.movegen.plays import best_plays
from wordgames._support import checks
from wordgames._support.batches import WORKER_LIMIT, batches, run_batches
from wordgames.errors import ArgumentError
from wordgames.scrabble._analysis.turns import CANDIDATE_LIMIT
from wordgames.scrabble._analysis.win_model import estimated_win_share
from wordgames.scrabble._board.board import grid_of
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.legal_moves import candidate_factory
from wordgames.scrabble._board.position import Position, board_of, racks_of, rules_of, viewpoint_of
from wordgames.scrabble._leaves import Leaves, leave_table
from wordgames.scrabble._pieces.move import Candidate, Exchange, Move
from wordgames.scrabble._pieces.tiles import codec_of

# A batch of this many positions takes some milliseconds, so Ctrl-C is noticed soon.
_BATCH_SIZE = 256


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
    """Find the turns of most equity, which is a turn's points plus the value of its leave.

    Args:
        position: A position of any number of players.
        candidates: How many turns to return, at most.
        leaves: Leave values in place of the built-in ones.

    Returns:
        The turns, best first. The best exchange is among them if its equity is high enough.

    Raises:
        ArgumentError: *candidates* is out of range, the board has no lexicon, or *leaves* are for
            other tiles.
        PositionError: The position has no rack for the player to move.
        LimitError: The rack has too many moves to list.
    """
    candidates = checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    view, rules = viewpoint_of(position), rules_of(position)
    with moves_limited():
        choices = [each.turn for each in turns_of(view, leave_table(leaves, rules), candidates)]
    return [Evaluation(turn_of(choice, rules), choice.points, choice.equity) for choice in choices]


def unsearched_estimate(
    position: Position, best_spread: float, best_chance: float, equity_gap: float
) -> tuple[float, float]:
    """Return a spread and a win chance for a turn that a search had no time to reach.

    The turn is taken to be behind the search's best turn by as much as it is behind in equity.
    """
    spread = best_spread - max(0, equity_gap)
    lead = position.scores[0] - position.scores[1]
    return spread, min(best_chance, estimated_win_share(lead + spread))


def best_moves(positions: Iterable[Position], *, workers: int = 1) -> list[Candidate | None]:
    """Return `Board.best_move` for the player to move in each of many positions.

    The searches run in batches without the GIL, so *workers* threads share them well.

    Args:
        positions: Positions whose tile sets have the same letters.
        workers: How many threads to use.

    Returns:
        For each position, the move with the most points, or None if it has no move.

    Raises:
        ArgumentError: The letters differ, a board has no lexicon, or *workers* is out of range.
    """
    workers = checks.integer("workers", workers, 1, WORKER_LIMIT)
    listed = checks.several("positions", positions)
    given = [checks.instance("a position", each, Position) for each in listed]
    if not given:
        return []
    tiles = rules_of(given[0]).tiles
    if any(rules_of(position).tiles.letters != tiles.letters for position in given):
        raise ArgumentError("the positions must all have the same letters")
    factory, encode = candidate_factory(tiles.letters), codec_of(tiles).encode

    def search(numbers: range) -> list[Candidate | None]:
        part = given[numbers.start : numbers.stop]
        grids = [grid_of(board_of(position)) for position in part]
        return best_plays(factory, grids, [encode(racks_of(position)[0]) for position in part])

    found = run_batches(search, batches(len(given), _BATCH_SIZE), workers)
    return [best for batch in found for best in batch]
