"""Word lists: reading them, holding them and searching them."""

from wordgames._naming import publish
from wordgames.lexicon._formats.wordlist import Skipped
from wordgames.lexicon._lexicon import Lexicon

__all__ = ["Lexicon", "Skipped"]

publish(__name__)
