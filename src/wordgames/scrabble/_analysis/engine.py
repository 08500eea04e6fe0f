"""Hand positions to the core's players, and take their choices back."""

from wordgames import _checks
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Seat
from wordgames.errors import PositionError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.legal_moves import CoreTiles, move_of
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._leaves.leaves import Leaves
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._turns import PASS, Exchange

CoreChoice = tuple[int, CoreTiles, bytes, float]


def core_seat(position: Position, lexicon: Lexicon | None = None) -> Seat:
    """Return what the player to move knows."""
    board = _checks.instance("position", position, Position)._board
    if not position._racks[0]:
        raise PositionError("the position has no rack for the player to move")
    tiles, players = board.rules.tiles, len(position._racks)
    return Seat(
        board._grid(lexicon),
        tiles._encode(position._racks[0]),
        tiles._encode(position.unseen),
        position.bag_size,
        board.rules._scoreless_limit(players) - position.scoreless_turns,
    )


def core_leaves(leaves: Leaves | None, rules: Rules) -> LeaveTable:
    chosen = Leaves.default(rules) if leaves is None else _checks.instance("leaves", leaves, Leaves)
    return chosen._table_for(rules)


def turn_of(choice: CoreChoice, rules: Rules) -> Move | Exchange | str:
    _, placed, exchanged, _ = choice
    if placed:
        return move_of(placed, rules.tiles)
    return Exchange(rules.tiles._write(rules.tiles._decode(exchanged))) if exchanged else PASS
