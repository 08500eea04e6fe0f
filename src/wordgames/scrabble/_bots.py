"""The built-in Scrabble players."""

from collections.abc import Callable

from wordgames import _checks
from wordgames.scrabble._turns import PASS, Turn, View

Bot = Callable[[View], Turn]


def bot(name: str = "greedy") -> Bot:
    """Return a built-in bot."""
    _checks.choice("bot", name, ["greedy"])
    return lambda view: (view.can_play and view.board.best_move(view.rack)) or PASS
