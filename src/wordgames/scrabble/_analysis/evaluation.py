"""Judge the turns of a position by static evaluation, which does not look ahead."""

from collections.abc import Iterable, Iterator, Mapping

from wordgames._core.scrabble import best_plays, turns_of
from wordgames._support import checks
from wordgames._support.batches import WORKER_LIMIT, batches, run_batches
from wordgames.errors import ArgumentError
from wordgames.scrabble._analysis.alternatives import Alternative, unproved_chance
from wordgames.scrabble._analysis.turns import (
    CANDIDATE_LIMIT,
    CanonicalTurn,
    Options,
    by_turn,
    leave_after,
)
from wordgames.scrabble._analysis.untrained import marked
from wordgames.scrabble._analysis.win_model import win_share_of_unproved_lead
from wordgames.scrabble._board.board import grid_of
from wordgames.scrabble._board.bridge import moves_limited
from wordgames.scrabble._board.legal_moves import candidate_factory
from wordgames.scrabble._board.position import Position, board_of, racks_of, rules_of, viewpoint_of
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.move import Candidate
from wordgames.scrabble._pieces.tiles import codec_of

# A batch of this many positions takes some milliseconds, so Ctrl-C is noticed soon.
_BATCH_SIZE = 256


def evaluate(
    position: Position, *, candidates: int = 10, leaves: Leaves | None = None
) -> list[Alternative]:
    """Find the turns of most equity, which is a turn's points plus the value of its leave.

    Args:
        position: A position of any number of players.
        candidates: How many turns to return, at most.
        leaves: Leave values in place of the built-in ones.

    Returns:
        The turns, best first, each with its `equity`. The best exchange is among them if its
        equity is high enough.

    Raises:
        ArgumentError: *candidates* is out of range, the board has no lexicon, or *leaves* are for
            other tiles.
        PositionError: The position has no rack for the player to move.
        LimitError: The rack has too many moves to list.
    """
    candidates = checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    judged = by_equity(position, top_by_equity(position, leaves, candidates), chances={})
    return marked(judged, rules_of(position), leaves)


def by_equity(
    position: Position, options: Options, chances: Mapping[CanonicalTurn, float]
) -> list[Alternative]:
    """Return some turns with their equity as their spread, and any *chances* that are known."""
    judged = []
    for turn, option in options.items():
        chance, error = unproved_chance(chances[turn]) if chances else (None, None)
        points, equity, leave = option.turn.points, option.equity, leave_after(position, turn)
        judged.append(
            Alternative(turn, points, equity, chance, leave, win_error=error, equity=equity)
        )
    return judged


def top_by_equity(position: Position, leaves: Leaves | None, count: int) -> Options:
    """Return the *count* turns of most equity, best first."""
    view, board = viewpoint_of(position), board_of(position)
    with moves_limited():
        return by_turn(position, turns_of(view, leave_table(leaves, board), count))


def unsearched(
    position: Position, options: Options, best: Alternative, most_equity: float
) -> Iterator[Alternative]:
    """Yield an estimate of each turn that a search had no time to reach.

    A turn is taken to be behind the search's *best* by as much as it is behind in equity.
    """
    lead = position.scores[0] - position.scores[1]
    for turn, option in options.items():
        spread = best.spread - max(0, most_equity - option.equity)
        chance = min(best.win_chance or 0, win_share_of_unproved_lead(lead + spread))
        leave = leave_after(position, turn)
        _, error = unproved_chance(chance)
        yield Alternative(
            turn, option.turn.points, spread, chance, leave, win_error=error, equity=option.equity
        )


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
