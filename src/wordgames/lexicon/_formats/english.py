"""Tell whether some words are English, by looking them up in the embedded list."""

from collections.abc import Sequence

from wordgames._core.words import Trie
from wordgames.lexicon._embedded import saved_vocabulary
from wordgames.lexicon._formats import saved

# A sample of this many words is enough to judge a list.
SAMPLE_SIZE = 1000

# Shorter words are too often English by chance.
_MIN_TELLING_LENGTH = 4
# The embedded list has over half of the words of any English list that was tried, and under a
# tenth of those of any other.
_MIN_ENGLISH_SHARE = 1 / 3


def is_plainly_english(sample: Sequence[str]) -> bool:
    """Return whether the embedded list has enough of these words to show that they are English."""
    embedded = saved.unpack(saved_vocabulary("full"), "the embedded list")
    english = Trie(embedded.letters, embedded.cells)
    telling = [word for word in sample if len(word) >= _MIN_TELLING_LENGTH] or sample
    return sum(word in english for word in telling) > _MIN_ENGLISH_SHARE * len(telling)
