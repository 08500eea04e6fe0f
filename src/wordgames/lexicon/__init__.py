"""Word lists: reading them, holding them and searching them."""

from wordgames._core.words import Cursor
from wordgames._support.naming import publish
from wordgames.lexicon._embedded import Vocabulary
from wordgames.lexicon._formats.options import Capitalized, Layout, Skipped
from wordgames.lexicon._lexicon import Lexicon

__all__ = ["Capitalized", "Cursor", "Layout", "Lexicon", "Skipped", "Vocabulary"]

publish(__name__)
