"""Load a bot from the text that names it on the command line.

The text is a built-in name (``equity``), such a name with a file of leave values (``equity:FILE``),
or a function of the user's own (``module:function`` or ``file.py:function``).
"""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from wordgames._support import checks
from wordgames._support.user_code import UserCode
from wordgames.cli._terminal import warn
from wordgames.cli._workers import is_worker, leave_note
from wordgames.errors import ArgumentError, WordGamesError
from wordgames.scrabble import (
    BOT_NAMES,
    Board,
    Bot,
    Leaves,
    Move,
    Position,
    Rules,
    Turn,
    View,
    WinModel,
    bot,
)
from wordgames.scrabble._arena.bots import BOTS_WITH_LEAVES, BOTS_WITH_WIN_MODEL, BuiltInScrabbleBot
from wordgames.scrabble._arena.pairing import LONGEST_BOT_NAME, name_of, numbered
from wordgames.scrabble._arena.python_bots import position_text
from wordgames.scrabble._pieces.trained import is_untrained

BOT_HELP = (
    f"The built-in bots are {', '.join(BOT_NAMES)}."
    " Write equity:FILE to use your own leave values, or module:function for your own bot."
)
BotsWinModel = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Give the expert and the positional bot the win model in this file.",
        readable=False,
    ),
]


def is_users_own(text: str) -> bool:
    """Return whether *text* names a function of the user's own, and not a built-in bot."""
    return ":" in text and text.partition(":")[0] not in BOT_NAMES


def bot_file(text: str) -> Path | None:
    """Return the file that a bot is loaded from, if any: its code, or its leave values."""
    path = UserCode("bot", text).module.__file__ if is_users_own(text) else text.partition(":")[2]
    return Path(path) if path else None


def load_bots(texts: Collection[str], rules: Rules, win_model: Path | None) -> list[Bot]:
    """Return the bots that *texts* name, and say if any must play without trained values.

    Each of them that uses a win model gets the one in the file *win_model*.
    """
    uses_model = any(text.partition(":")[0] in BOTS_WITH_WIN_MODEL for text in texts)
    if win_model is not None and not uses_model:
        raise ArgumentError("--win-model is only for the expert and the positional bot")
    model = None if win_model is None else WinModel.from_file(win_model)
    bots = [_load_bot(text, rules, model) for text in texts]
    lacks_leaves = any(text in BOTS_WITH_LEAVES for text in texts)
    if is_untrained(rules) and (lacks_leaves or (uses_model and model is None)):
        warn(untrained_note(rules))
    return bots


def untrained_note(rules: Rules) -> str:
    """Say that the default leave values and win model only stand in for trained ones."""
    return (
        "The default leave values and win model are untrained for the rules"
        f" {checks.quote(rules.name)}. Make better ones with: wordgames scrabble train"
    )


def _load_bot(text: str, rules: Rules, model: WinModel | None) -> Bot:
    if is_users_own(text):
        player = _UsersBot(text)
        # The user's module may have made a built-in bot, which plays much faster unwrapped.
        return player.function if isinstance(player.function, BuiltInScrabbleBot) else player
    name = checks.choice("bot", text.partition(":")[0], BOT_NAMES)
    path = bot_file(text)
    leaves = Leaves.from_file(path, rules=rules) if path else None
    return bot(name, leaves=leaves, win_model=model if name in BOTS_WITH_WIN_MODEL else None)


def load_named_bots(texts: Sequence[str], rules: Rules, win_model: Path | None) -> dict[str, Bot]:
    """Return the bots of a match, each under the shortest name that tells it from the others."""
    players = load_bots(texts, rules, win_model)
    choices = [_names_for(text, player) for text, player in zip(texts, players, strict=True)]
    names = []
    for text, own in zip(texts, choices, strict=True):
        others = [each for other, each in zip(texts, choices, strict=True) if other != text]
        taken = {name for each in others for name in each}
        names.append(next((name for name in own if name not in taken), own[0]))
    return dict(zip(numbered(names), players, strict=True))


def _names_for(text: str, player: Bot) -> list[str]:
    """Return what a bot could be called, from its own name to the end of its whole text."""
    first, _, second = text.rpartition(":") if is_users_own(text) else text.partition(":")
    without_folders = ":".join(Path(part).name for part in (first, second) if part)
    longer = [checks.printable(name)[-LONGEST_BOT_NAME:] for name in (without_folders, text)]
    return [name_of(player), *longer]


def short_name(text: str) -> str:
    """Return what to call the bot in a game: its function's name, or its built-in name."""
    return text.rpartition(":")[2] if is_users_own(text) else text.partition(":")[0]


class _UsersBot:
    """A function of the user's own. Whatever it raises becomes an error of one line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.code = UserCode("bot", text)
        function: Bot = self.code.value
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
            cause = f"raised {self.code.describe(error)}"
            position = position_text(view.position)
            raise WordGamesError(f"the bot {self.text} {cause}, {position}") from None
        finally:
            leave_note(None)

    def __reduce__(self) -> tuple[Any, ...]:
        """Let a worker process load the bot for itself, since not every function can be pickled."""
        return type(self), (self.text,)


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
