"""How familiar a word is, going by the embedded list."""

from wordgames.lexicon._embedded import VOCABULARIES
from wordgames.lexicon._lexicon import Lexicon

VULGAR = len(VOCABULARIES) + 1


def familiarity(word: str) -> int:
    """Return a rank, which is lower for a more familiar word."""
    return sum(word not in Lexicon.default(vocabulary=name) for name in VOCABULARIES)
