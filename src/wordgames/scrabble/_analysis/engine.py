"""Hand positions to the core's players, and take their choices back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from wordgames._core.analysis.worlds import Option
from wordgames._core.play.match import Viewpoint
from wordgames._core.support.errors import Overflow
from wordgames._core.support.records import ChosenTurn
from wordgames._support import checks
from wordgames.errors import LimitError, PositionError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import grid_of, too_many_moves
from wordgames.scrabble._board.bridge import move_of
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._game.game import Game
from wordgames.scrabble._pieces.ending import pass_limit, scoreless_limit
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._turns.turns import PASS, Exchange, Turn

CANDIDATE_LIMIT = 10_000
SEARCH_WORKER_LIMIT = 64  # each has some tens of megabytes of its own


def viewpoint_of(position: Position, lexicon: Lexicon | None = None) -> Viewpoint:
    """Return what the player to move knows."""
    board, racks = checks.instance("position", position, Position)._board, position._racks
    if not racks[0]:
        raise PositionError("the position has no rack for the player to move")
    tile_set = board.rules.tiles
    return Viewpoint(
        grid_of(board, lexicon),
        rack=tile_set._encode(racks[0]),
        unseen=tile_set._encode(position.unseen),
        bag_size=position.bag_size,
        turns_left=scoreless_limit(board.rules, len(racks)) - position.scoreless_turns,
        passes_left=pass_limit(board.rules, len(racks)) - position.passes,
    )


def turn_of(choice: ChosenTurn, rules: Rules) -> Move | Exchange | str:
    if choice.tiles:
        return move_of(choice.tiles, rules.tiles)
    if choice.exchanged:
        tile_set = rules.tiles
        return Exchange(tile_set._write_rack(tile_set._decode(choice.exchanged)))
    return PASS


def of_two_players(position: Position) -> Position:
    if (players := len(checks.instance("position", position, Position)._racks)) != 2:
        raise PositionError(f"this takes a position of two players, not {players}")
    return position


@contextmanager
def moves_limited() -> Iterator[None]:
    """Put into words the core's refusal to list so many moves."""
    try:
        yield
    except Overflow:
        raise too_many_moves() from None


def checked_turns(name: str, turns: Iterable[Turn]) -> list[Turn]:
    listed = list(islice(checks.several(name, turns), CANDIDATE_LIMIT + 1))
    if len(listed) > CANDIDATE_LIMIT:
        raise LimitError(f"the turns in {name} are past the limit of {CANDIDATE_LIMIT:,}")
    return listed


def chosen_options(
    options: list[Option], turns: Iterable[Turn], position: Position
) -> list[Option]:
    """Pick a user's turns from all the options of a position, or say why one is illegal."""
    rules = position._board.rules
    wanted = [checked_turn(turn, position) for turn in turns]
    by_turn = {turn_of(option.turn, rules): option for option in options} if wanted else {}
    return [by_turn[turn] for turn in dict.fromkeys(wanted)]


def checked_turn(turn: Turn, position: Position) -> Move | Exchange | str:
    """Return a turn in the form that `turn_of` gives, having tried it in a game."""
    game = Game.from_position(position, seed=0)
    if isinstance(turn, str) and turn.lower().split()[:1] == ["exchange"]:
        turn = game.parse_turn(turn)
    event = game.play(turn)[0]
    return event.move or (Exchange(event.tiles) if event.kind == "exchange" else PASS)
