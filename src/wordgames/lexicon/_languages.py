"""Which language a lexicon's name stands for, and that language's tiles."""

import re
from functools import cache

from wordgames.lexicon._letters import tile_spellings

ENGLISH = "english"

# Each pattern matches the start of the names of a language's lexicons. A name that any file might
# have, such as FILE or DISC, counts only if the number of an edition follows it.
_LEXICON_NAMES = {
    ENGLISH: "NWL|NSWL|CSW|TWL|OTCWL|OWL|OSPD|OSW|CEL|ECWL|ENABLE|SOWPODS|COLLINS|WOW[0-9]+",
    "french": "FRA|ODS",
    "german": "RD[0-9]+|CGL|DEUTSCH",
    "spanish": "FISE|FILE[0-9]{4}",
    "polish": "OSPS",
    "catalan": "DISC[0-9]+",
    "dutch": "DSW|OPENTAAL",
    "norwegian": "NSF",
    "swedish": "SAOL",
    "slovene": "SLV",
    "greek": "GREEK",
    "turkish": "TURKISH",
}


def language_of(lexicon_name: str) -> str | None:
    """Return the language of a lexicon such as FRA20, or None if the name is not known.

    A language is the name of built-in rules, except that English has several.

    >>> language_of("DISC2"), language_of("csw21_small.kwg"), language_of("fragments")
    ('catalan', 'english', None)
    """
    for language, names in _LEXICON_NAMES.items():
        # No letter may follow the name, so that "fragments" is not taken for FRA.
        if re.match(rf"\s*(?:{names}|{language})(?![^\W\d_])", lexicon_name, re.IGNORECASE):
            return language
    return None


@cache
def tiles_of(language: str) -> tuple[str, ...]:
    """Return a language's tiles as words spell them, in the order that engines number them."""
    # These are imported here, because every command imports this module and few need them.
    import tomllib
    from importlib.resources import files

    # The order is defined only in Scrabble's rules files. This package may not import Scrabble, so
    # it reads the file as data.
    name = "standard" if language == ENGLISH else language
    text = (files("wordgames") / "scrabble" / "data" / f"{name}.toml").read_text("utf-8")
    return tile_spellings(tomllib.loads(text)["tiles"])


@cache
def long_tiles() -> frozenset[str]:
    """Return the tiles of more than one letter, such as ch, from all the built-in languages."""
    tiles = (tile for language in _LEXICON_NAMES for tile in tiles_of(language))
    return frozenset(tile for tile in tiles if len(tile) > 1)
