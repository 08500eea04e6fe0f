"""Bots as the commands name them: ``equity``, ``equity:FILE`` or ``module:function``."""

import importlib
import os
import sys
from pathlib import Path

from wordgames import scrabble
from wordgames._support import checks
from wordgames.errors import ArgumentError
from wordgames.scrabble import Leaves, Rules
from wordgames.scrabble._arena.bots import BOT_NAMES

BOT_HELP = f"{', '.join(BOT_NAMES)}, equity:FILE for other leaves, or your own as module:function."


def is_users_own(text: str) -> bool:
    return ":" in text and text.partition(":")[0] not in BOT_NAMES


def leave_file(text: str) -> Path | None:
    path = text.partition(":")[2]
    return Path(path) if path and not is_users_own(text) else None


def load_bot(text: str, rules: Rules) -> scrabble.Bot:
    if is_users_own(text):
        return _imported_bot(text)
    name = checks.choice("bot", text.partition(":")[0], BOT_NAMES)
    path = leave_file(text)
    return scrabble.bot(name, leaves=Leaves.from_file(path, rules=rules) if path else None)


def short_name(text: str) -> str:
    return text.rpartition(":")[2] if is_users_own(text) else text.partition(":")[0]


def _imported_bot(text: str) -> scrabble.Bot:
    module, _, function = text.rpartition(":")
    folder = os.getcwd()
    if module.endswith(".py"):
        folder, module = os.path.split(os.path.abspath(module.removesuffix(".py")))
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        found = getattr(importlib.import_module(module), function)
    except Exception as error:  # the module is the user's, and may raise anything
        reason = f"{type(error).__name__}: {error}"
        raise ArgumentError(f"cannot load the bot {checks.quote(text)}: {reason}") from None
    if not callable(found):
        raise ArgumentError(f"the bot {checks.quote(text)} is not a function")
    player: scrabble.Bot = found
    return player
