"""Rank words by how familiar they are, and choose the words that the weaker bots know.

A word is the more familiar, the smaller the first embedded vocabulary that holds it.
"""

import codecs
import math
import re
import zlib
from itertools import islice

from wordgames._core.words import has_weights
from wordgames.lexicon._derived import derived
from wordgames.lexicon._embedded import VOCABULARIES, Vocabulary
from wordgames.lexicon._formats.english import SAMPLE_SIZE, is_plainly_english
from wordgames.lexicon._lexicon import Lexicon, vocabulary_of

# Each level gives the vocabulary that its bot knows, and the share of the words that it knows in a
# list that has weights or is not English. The shares are guesses.
LEVELS: dict[str, tuple[Vocabulary, float]] = {"easy": ("basic", 0.25), "medium": ("common", 0.5)}

# A list counts as English if a bot's vocabulary covers this share of it. The share is a guess.
_MIN_VOCABULARY_SHARE = 0.05

# This is the rank of a vulgar word, which comes after that of every other word.
VULGAR = len(VOCABULARIES) + 1

# These lists are model-labelled. They are in ROT13, so that nobody reads them by accident. The
# first holds what is vulgar as any part of a word. The second holds what is vulgar only as a whole
# word, with or without an inflection.
_VULGAR_PARTS = """
    cvffcbg cvffurnq engfuvg fuvgjbex fuvgsnpr fuvgurnq fuvgxvpx fuvgy juber ncrfuvg nefrubyr
    nffubyr obyybk obyybpx ohyyfuvg ovgpu oybjwbo pbpxfhpx phag puvpxrafuvg qvcfuvg qvpxurnq qvyqb
    shpx tbofuvgr tbqqnz ubefrfuvg wvmm
"""
_VULGAR_WORDS = """
    cevpx chffl chffvrf cvff cvffnag cvffre funt funttre fuvg fuvggl fuvggvarff fuvggvre fuvggvrfg
    fuvgr fyhg fyhggl fyhggvfu fyhggvre fyhggvrfg fznegnff gheq gjng gvg gvggl gvggvrf jnax jnaxre
    jvfrnff nefr nff obare obbo obbovr ohttre ohttrel onfgneq onqnff pbpx penc penccl penccre
    penccvre penccvrfg phz pnaqlnff qhzonff qvpx sneg uneqnff wvirnff xvpxnff
"""
_NOT_VULGAR = {"cocked", "cocking", "craped", "crapes", "craping", "pricked", "pricking"}


def _any_of(rot13_words: str) -> str:
    """Return a regular expression that matches any word of a list in ROT13."""
    return "|".join(codecs.decode(rot13_words, "rot13").split())


# A final p, t or g may be doubled before -ed and -ing.
_INFLECTION = r"(?:s|es|d|(?:(?<=p)p|(?<=t)t|(?<=g)g)?(?:ed|ing))"
_VULGAR = re.compile(rf"{_any_of(_VULGAR_PARTS)}|^(?:{_any_of(_VULGAR_WORDS)}){_INFLECTION}?$")


def familiarity(word: str) -> int:
    """Return a rank, which is lower for a more familiar word, and `VULGAR` for one to avoid."""
    if _VULGAR.search(word) and word not in _NOT_VULGAR:
        return VULGAR
    for rank, name in enumerate(VOCABULARIES):
        if word in Lexicon.default(vocabulary=name):
            return rank
    return len(VOCABULARIES)


def is_english(lexicon: Lexicon) -> bool:
    """Return whether an evenly spread sample of a lexicon's words is plainly English."""
    sample = islice(lexicon, 0, None, len(lexicon) // SAMPLE_SIZE + 1)
    return derived(lexicon, "is English", lambda: is_plainly_english(list(sample)))


def familiar_words(lexicon: Lexicon, level: str) -> Lexicon:
    """Return the words of *lexicon* that a bot knows at one of the `LEVELS`."""
    vocabulary, share = LEVELS[level]

    def select() -> Lexicon:
        known = [word for word in Lexicon.default(vocabulary=vocabulary) if word in lexicon]
        has_english_words = len(known) >= _MIN_VOCABULARY_SHARE * len(lexicon)
        if has_weights(lexicon) and vocabulary_of(lexicon) is None:
            count = math.ceil(share * len(lexicon))
            # The bot knows no more English words than its vocabulary would give it.
            known = _heaviest(lexicon, min(count, len(known)) if has_english_words else count)
        elif not has_english_words:
            known = [word for word in lexicon if _hash(word) < share * 2**32]
        return Lexicon(known, letters_only=False)

    return derived(lexicon, ("familiar", level), select)


def _heaviest(lexicon: Lexicon, count: int) -> list[str]:
    """Return the *count* words of most weight. Ties are not broken in the alphabet's order."""
    return sorted(sorted(lexicon, key=_hash), key=lexicon.weight, reverse=True)[:count]


def _hash(word: str) -> int:
    """Return a number below 2**32 that looks random, and is the same in every run."""
    return zlib.crc32(word.encode())
