"""How familiar a word is, going by the embedded list."""

import codecs
import re
import zlib

from wordgames.lexicon._derived import derived
from wordgames.lexicon._embedded import VOCABULARIES, Vocabulary
from wordgames.lexicon._lexicon import Lexicon

# An easy bot's vocabulary, and the share that it knows of a list that is not English.
LEVELS: dict[str, tuple[Vocabulary, float]] = {"easy": ("basic", 0.25), "medium": ("common", 0.5)}

VULGAR = len(VOCABULARIES) + 1

# Model-labelled, and in ROT13 so that nobody meets them by accident. The first are vulgar as any
# part of a word, and the second alone or with an ending.
_PARTS = """
    cvffcbg cvffurnq engfuvg fuvgjbex fuvgsnpr fuvgurnq fuvgxvpx fuvgy juber ncrfuvg nefrubyr
    nffubyr obyybk obyybpx ohyyfuvg ovgpu oybjwbo pbpxfhpx phag puvpxrafuvg qvcfuvg qvpxurnq qvyqb
    shpx tbofuvgr tbqqnz ubefrfuvg wvmm
"""
_WORDS = """
    cevpx chffl chffvrf cvff cvffnag cvffre funt funttre fuvg fuvggl fuvggvarff fuvggvre fuvggvrfg
    fuvgr fyhg fyhggl fyhggvfu fyhggvre fyhggvrfg fznegnff gheq gjng gvg gvggl gvggvrf jnax jnaxre
    jvfrnff nefr nff obare obbo obbovr ohttre ohttrel onfgneq onqnff pbpx penc penccl penccre
    penccvre penccvrfg phz pnaqlnff qhzonff qvpx sneg uneqnff wvirnff xvpxnff
"""
_NOT_VULGAR = {"cocked", "cocking", "craped", "crapes", "craping", "pricked", "pricking"}


def _either(hidden: str) -> str:
    return "|".join(codecs.decode(hidden, "rot13").split())


_VULGAR = re.compile(
    rf"{_either(_PARTS)}|^(?:{_either(_WORDS)})(?:s|es|d|(?:(?<=p)p|(?<=t)t|(?<=g)g)?(?:ed|ing))?$"
)


def familiarity(word: str) -> int:
    """Return a rank, which is lower for a more familiar word, and `VULGAR` for one to avoid."""
    if _VULGAR.search(word) and word not in _NOT_VULGAR:
        return VULGAR
    for rank, name in enumerate(VOCABULARIES):
        if word in Lexicon.default(vocabulary=name):
            return rank
    return len(VOCABULARIES)


def familiar_words(lexicon: Lexicon, level: str) -> Lexicon:
    """Return the words of *lexicon* that a bot of an easy level knows."""
    vocabulary, share = LEVELS[level]

    def select() -> Lexicon:
        known = [word for word in Lexicon.default(vocabulary=vocabulary) if word in lexicon]
        if len(known) < 0.05 * len(lexicon):
            known = [word for word in lexicon if zlib.crc32(word.encode()) < share * 2**32]
        return Lexicon(known)

    return derived(lexicon, ("familiar", level), select)
