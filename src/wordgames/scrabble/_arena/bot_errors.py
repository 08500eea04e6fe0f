"""Say which bot failed, and in what position, so that its author can try it there again."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordgames._support.checks import printable, quote
from wordgames.errors import WordGamesError
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._game.view import View
from wordgames.scrabble._pieces.move import Move


def position_text(position: Position) -> str:
    """Return the end of a message, which gives what a bot saw as CGP."""
    return f"in the position {position.to_cgp()}"


@contextmanager
def blaming_bot(name: str, turn: object, view: View) -> Iterator[None]:
    """Add a bot's name, its turn and its position to the error of a block that takes that turn."""
    try:
        yield
    except WordGamesError as error:
        chosen = quote(str(turn) if isinstance(turn, Move) else turn)
        message = f"the bot {name} chose {chosen}, which is refused ({error})"
        error.args = (printable(f"{message}, {position_text(view.position)}"),)
        raise
