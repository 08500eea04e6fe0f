"""Word lists: reading them, holding them and searching them."""

from wordgames.lexicon._lexicon import Lexicon
from wordgames.lexicon._wordlist import Skipped

__all__ = ["Lexicon", "Skipped"]
