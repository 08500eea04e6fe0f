"""Ghost and Scrabble for Python, on a compiled trie."""

from wordgames import _old_pickles, errors, ghost, scrabble
from wordgames.errors import WordGamesError
from wordgames.lexicon import Lexicon

__all__ = ["Lexicon", "WordGamesError", "__version__", "errors", "ghost", "scrabble"]

__version__ = "0.1.0"

_old_pickles.install()
