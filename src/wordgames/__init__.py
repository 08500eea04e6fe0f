"""Ghost and Scrabble for Python, on a compiled trie."""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from wordgames import errors
from wordgames.errors import WordGamesError
from wordgames.lexicon import Lexicon

__all__ = ["Lexicon", "WordGamesError", "__version__", "errors", "ghost", "scrabble"]

__version__ = "0.3.0"

# Each game is imported when it is first used, so that a program pays only for what it needs.
# Type checkers are not shown `__getattr__`, or they would accept any misspelt name.
if TYPE_CHECKING:
    from wordgames import ghost, scrabble
else:

    def __getattr__(name: str) -> ModuleType:
        if name in ("ghost", "scrabble"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
