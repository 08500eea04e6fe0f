"""Load a user's own function or class from text such as ``module:name`` or ``file.py:name``."""

import importlib
import importlib.util
import os
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from wordgames._support.checks import quote
from wordgames.errors import ArgumentError


class UserCode:
    """Something that a user's module defines. The module may be in the current folder.

    Args:
        noun: What messages call it, such as "bot".
        text: The module or its file, then a colon, and then the name.

    Attributes:
        module: The module.
        value: What the name stands for in that module.
    """

    module: ModuleType
    value: Any

    def __init__(self, noun: str, text: str) -> None:
        source, _, name = text.rpartition(":")
        failure = f"cannot load the {noun} {quote(text, width=len(text))}"
        if not source or not name.isidentifier():
            raise ArgumentError(f"{failure}: write module:name or file.py:name")
        try:
            self.module = _imported(source)
        except (Exception, SystemExit) as error:  # The user's module may raise anything.
            raise ArgumentError(f"{failure}: {_described(error)}") from None
        self.value = getattr(self.module, name, None)
        if self.value is None:
            raise ArgumentError(f"{failure}: its module has no {quote(name)}")

    def describe(self, error: BaseException) -> str:
        """Describe an error, with the last line of the user's own file that it came through."""
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename == getattr(self.module, "__file__", None):
                place = f"line {frame.lineno} of {os.path.basename(frame.filename)}"
                return f"{_described(error)} ({place})"
        return _described(error)


def _imported(source: str) -> ModuleType:
    """Import a .py file, or a module by its name."""
    if source.endswith(".py"):
        return _module_in(Path(source).absolute())
    _search_first(Path.cwd())
    return importlib.import_module(source)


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
