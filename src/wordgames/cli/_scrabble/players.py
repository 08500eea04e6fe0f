"""Load a bot from the text that names it on the command line.

The text is a built-in name (``equity``), such a name with a file of leave values (``equity:FILE``),
or a function of the user's own (``module:function`` or ``file.py:function``).
"""

import importlib
import os
import sys
from pathlib import Path

from wordgames._support import checks
from wordgames.errors import ArgumentError
from wordgames.scrabble import BOT_NAMES, Bot, Leaves, Rules, bot

BOT_HELP = (
    f"The built-in bots are {', '.join(BOT_NAMES)}."
    " Write equity:FILE to use your own leave values, or module:function for your own bot."
)


def is_users_own(text: str) -> bool:
    """Return whether *text* names a function of the user's own, and not a built-in bot."""
    return ":" in text and text.partition(":")[0] not in BOT_NAMES


def leave_file(text: str) -> Path | None:
    """Return the file of leave values that *text* names, if it names one."""
    path = text.partition(":")[2]
    return Path(path) if path and not is_users_own(text) else None


def load_bot(text: str, rules: Rules) -> Bot:
    """Return the bot that *text* names. A file of leave values is read for these rules."""
    if is_users_own(text):
        return _imported_bot(text)
    name = checks.choice("bot", text.partition(":")[0], BOT_NAMES)
    path = leave_file(text)
    return bot(name, leaves=Leaves.from_file(path, rules=rules) if path else None)


def short_name(text: str) -> str:
    """Return what to call the bot in a game: its function's name, or its built-in name."""
    return text.rpartition(":")[2] if is_users_own(text) else text.partition(":")[0]


def _imported_bot(text: str) -> Bot:
    """Import the user's function, from a .py file or a module, which may be in this folder."""
    module, _, function = text.rpartition(":")
    folder = os.getcwd()
    if module.endswith(".py"):
        folder, module = os.path.split(os.path.abspath(module.removesuffix(".py")))
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        player: Bot = getattr(importlib.import_module(module), function)
    except Exception as error:  # The module is the user's, and may raise anything.
        reason = f"{type(error).__name__}: {error}"
        raise ArgumentError(f"cannot load the bot {checks.quote(text)}: {reason}") from None
    if not callable(player):
        raise ArgumentError(f"the bot {checks.quote(text)} is not a function")
    return player
