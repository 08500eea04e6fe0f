"""Solve a position once the bag is empty."""

import math
from collections import Counter
from dataclasses import dataclass

from wordgames import _checks
from wordgames._core.analysis import endgame
from wordgames._files import MIB
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.engine import moves_limited, of_two_players, viewpoint_of
from wordgames.scrabble._board.bridge import move_of
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    check_in_play,
    racks_of,
    scoreless_of,
)
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.move import Move, tiles_used
from wordgames.scrabble._turns.turns import PASS


@dataclass(frozen=True)
class Endgame:
    """The best line of an endgame.

    Attributes:
        spread: The mover's points from now to the end, less the opponent's, with the racks scored.
        moves: The turns of both players, each a move or `PASS`.
        exact: False if time ran out. The spread is then an estimate, and the line may stop short.
    """

    spread: int
    moves: tuple[Move | str, ...]
    exact: bool


def solve_endgame(
    position: Position, *, seconds: float | None = 10, table_megabytes: int = 32
) -> Endgame:
    """Find the best play for both sides once the bag is empty.

    Args:
        position: A position of two players. The opponent's rack may be left out, since it is all
            that is unseen.
        seconds: When to stop and return the best line so far; None for no limit.
        table_megabytes: The size of the transposition table.
    """
    budget = math.inf if seconds is None else _checks.duration("seconds", seconds)
    _checks.integer("table_megabytes", table_megabytes, 1, 32_768)
    rules, unseen = board_of(of_two_players(position)).rules, position.unseen
    if position.bag_size:
        raise PositionError(f"this is no endgame: the bag still holds {position.bag_size} tiles")
    if len(unseen) > rules.rack_size:
        raise PositionError("an endgame needs the whole rack of the player to move")
    check_in_play(position)
    with moves_limited():
        solved = endgame.run(
            viewpoint_of(position), table_bytes=table_megabytes * MIB, seconds=budget
        )
    moves = [move_of(turn.tiles, rules.tiles) if turn.tiles else PASS for turn in solved.turns]
    return Endgame(solved.spread, _to_the_end(position, moves, solved.is_exact), solved.is_exact)


def _to_the_end(position: Position, moves: list[Move | str], exact: bool) -> tuple[Move | str, ...]:
    """The search ends a game at two passes. Give the line as many as the rules take."""
    if not exact or moves[-1] != PASS:
        return tuple(moves)
    board, racks = position.board, [Counter(racks_of(position)[0]), Counter(position.unseen)]
    while moves and moves[-1] == PASS:
        moves.pop()
    for ply, move in enumerate(moves):
        if isinstance(move, Move):
            board.play(move)
            racks[ply % 2] -= Counter(tiles_used(move))
    if board.rules.ends_when_blocked and not any(board.has_move(rack.elements()) for rack in racks):
        return tuple(moves)
    scoreless = Scoreless() if moves else scoreless_of(position)
    return (*moves, *[PASS] * scoreless.passes_to_end(board.rules, 2))
