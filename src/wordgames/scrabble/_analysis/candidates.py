"""Check the turns that a user asks to have analysed, and find them among the core's."""

from collections.abc import Iterable
from itertools import islice

from wordgames._core.analysis.worlds import CandidateTurn
from wordgames._support import checks
from wordgames.errors import LimitError
from wordgames.scrabble._board.bridge import turn_of
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._game.game import Game
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.non_plays import PASS, Exchange
from wordgames.scrabble._turns.turns import Turn

CANDIDATE_LIMIT = 10_000


def checked_turns(name: str, turns: Iterable[Turn]) -> list[Turn]:
    listed = list(islice(checks.several(name, turns), CANDIDATE_LIMIT + 1))
    if len(listed) > CANDIDATE_LIMIT:
        raise LimitError(f"the turns in {name} are past the limit of {CANDIDATE_LIMIT:,}")
    return listed


def chosen_options(
    options: list[CandidateTurn], turns: Iterable[Turn], position: Position
) -> list[CandidateTurn]:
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
