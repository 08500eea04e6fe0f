"""Load a bot from the text that names it on the command line.

The text is a built-in name (``equity``), such a name with a file of leave values (``equity:FILE``),
or a function of the user's own (``module:function`` or ``file.py:function``).
"""

import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from wordgames._support import checks
from wordgames.cli._workers import is_worker, leave_note
from wordgames.errors import ArgumentError, WordGamesError
from wordgames.scrabble import BOT_NAMES, Board, Bot, Leaves, Move, Position, Rules, Turn, View, bot
from wordgames.scrabble._arena.python_bots import position_text

BOT_HELP = (
    f"The built-in bots are {', '.join(BOT_NAMES)}."
    " Write equity:FILE to use your own leave values, or module:function for your own bot."
)


def is_users_own(text: str) -> bool:
    """Return whether *text* names a function of the user's own, and not a built-in bot."""
    return ":" in text and text.partition(":")[0] not in BOT_NAMES


def bot_file(text: str) -> Path | None:
    """Return the file that a bot is loaded from, if any: its code, or its leave values."""
    path = _module_of(text).__file__ if is_users_own(text) else text.partition(":")[2]
    return Path(path) if path else None


def load_bot(text: str, rules: Rules) -> Bot:
    """Return the bot that *text* names. A file of leave values is read for these rules."""
    if is_users_own(text):
        player = _UsersBot(text)
        # The user's module may have made a built-in bot, which plays much faster unwrapped.
        return player.function if isinstance(player.function, type(bot())) else player
    name = checks.choice("bot", text.partition(":")[0], BOT_NAMES)
    path = bot_file(text)
    return bot(name, leaves=Leaves.from_file(path, rules=rules) if path else None)


def short_name(text: str) -> str:
    """Return what to call the bot in a game: its function's name, or its built-in name."""
    return text.rpartition(":")[2] if is_users_own(text) else text.partition(":")[0]


class _UsersBot:
    """A function of the user's own. Whatever it raises becomes an error of one line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.module = _module_of(text)
        function: Bot | None = getattr(self.module, short_name(text), None)
        if function is None:
            reason = f"its module has no {checks.quote(short_name(text))}"
            raise ArgumentError(f"cannot load the bot {checks.quote(text)}: {reason}")
        if not callable(function):
            raise ArgumentError(f"the bot {checks.quote(text)} is not a function")
        self.function = function
        self.__name__ = getattr(function, "__name__", type(function).__name__)

    def __call__(self, view: View) -> Turn:
        if is_worker():
            leave_note((self.text, _plain_position(view)))
        try:
            return self.function(view)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # This includes a call of sys.exit.
            cause = f"raised {_described(error)}{self._place_of(error)}"
            position = position_text(view.position)
            raise WordGamesError(f"the bot {self.text} {cause}, {position}") from None
        finally:
            leave_note(None)

    def __reduce__(self) -> tuple[Any, ...]:
        """Let a worker process load the bot for itself, since not every function can be pickled."""
        return type(self), (self.text,)

    def _place_of(self, error: BaseException) -> str:
        """Name the last line of the bot's own file that an error came through, if there is one."""
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename == self.module.__file__:
                return f" (line {frame.lineno} of {os.path.basename(frame.filename)})"
        return ""


def _plain_position(view: View) -> tuple[Any, ...]:
    """Return a position as plain values. Writing CGP on every turn would slow a quick bot down."""
    position, board = view.position, view.board
    moves = [[(*square, letter, blank) for square, letter, blank in move] for move in board.moves]
    home = board.home and tuple(board.home)
    return moves, home, position.racks, position.scores, position.scoreless_turns, position.passes


def describe_work(rules: Rules, names: Sequence[str], note: tuple[str, Any] | None) -> str:
    """Say what a worker process was doing, given the note that a user's bot left there, if any."""
    if note is None:
        return f"playing the games of {', '.join(names)}"
    text, (moves, home, racks, scores, scoreless_turns, passes) = note
    board = Board(rules, home=home)
    for tiles in moves:
        move = Move(((row, column), letter, blank) for row, column, letter, blank in tiles)
        board.play(move, check_words=False)
    position = Position(board, racks, scores=scores, scoreless_turns=scoreless_turns, passes=passes)
    return f"the bot {text} was choosing {position_text(position)}"


def _module_of(text: str) -> ModuleType:
    """Import the module of the user's bot: a .py file, or a module that may be in this folder."""
    name = text.rpartition(":")[0]
    try:
        if name.endswith(".py"):
            return _module_in(Path(name).absolute())
        _search_first(Path.cwd())
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:  # The module is the user's, and may raise anything.
        reason = _described(error)
        raise ArgumentError(f"cannot load the bot {checks.quote(text)}: {reason}") from None


def _module_in(path: Path) -> ModuleType:
    """Import exactly this file, even if its name is taken, as by old/bot.py beside new/bot.py."""
    _search_first(path.parent)
    name = path.stem
    while name in sys.modules:
        if getattr(sys.modules[name], "__file__", None) == str(path):
            return sys.modules[name]
        name += "_"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} cannot be imported")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _search_first(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")
