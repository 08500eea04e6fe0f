"""Word lists: reading them, holding them and searching them."""

from wordgames._core.words import Cursor
from wordgames._support.pickling import pickle_by_public_names
from wordgames.lexicon._embedded import Vocabulary
from wordgames.lexicon._formats.options import Capitalized, Layout, Skipped
from wordgames.lexicon._lexicon import Lexicon
from wordgames.lexicon._text_searches import Edit

__all__ = ["Capitalized", "Cursor", "Edit", "Layout", "Lexicon", "Skipped", "Vocabulary"]

pickle_by_public_names(__name__)
