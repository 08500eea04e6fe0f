"""How familiar a word is, going by the embedded list."""

import codecs
import re

from wordgames.lexicon._embedded import VOCABULARIES
from wordgames.lexicon._lexicon import Lexicon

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
