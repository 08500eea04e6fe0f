"""Word lists: reading them, holding them and searching them."""

from wordgames._core.words.cursor import Cursor
from wordgames._support.naming import publish
from wordgames.lexicon._formats.options import Skipped
from wordgames.lexicon._lexicon import Lexicon

__all__ = ["Cursor", "Lexicon", "Skipped"]

publish(__name__)
