"""The one place that decides which word list a game, a view or a position gets, if none is given.

The embedded list is English. It stands in for a list that was not given only if the tiles are
English, and nothing says that the game had other words.
"""

import warnings
from functools import lru_cache
from string import ascii_uppercase

from wordgames._support.checks import quote
from wordgames.errors import ArgumentError
from wordgames.lexicon._languages import ENGLISH, language_of
from wordgames.lexicon._lexicon import Lexicon
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import TWELVE, tile_set_name
from wordgames.scrabble._pieces.tiles import codec_of

# A saved game or a view does not hold its own list, and has no name for it. This is used instead.
OWN_LIST = "<own>"
# A lexicon gets a warning if the tiles cannot spell more than this share of it. It is a guess.
_UNPLAYABLE_SHARE = 0.05


def has_english_tiles(rules: Rules) -> bool:
    """Return whether the tiles are A to Z. French and Dutch have those too, but fold accents."""
    return set(rules.tiles.letters) == set(ascii_uppercase) and not rules.tiles.fold_accents


def needed_list(rules: Rules, named: str = "") -> str | None:
    """Describe the list that a game needs. Return None if the embedded one can stand in for it.

    *named* is what the game's record, position or view calls its list.
    """
    if named == OWN_LIST:
        return "the word list that it was played with"
    if (language := language_of(named)) not in (None, ENGLISH):
        return f"the {str(language).title()} word list {quote(named.strip())}"
    if has_english_tiles(rules):
        return None
    if named:
        return f"the word list {quote(named.strip())}"
    if (language := tile_set_name(rules)) is not None:
        return f"a {language.title()} word list"
    return f"a word list for the tiles of the rules {quote(rules.name)}"


def stand_in_words(rules: Rules, named: str = "", remedy: str = "pass it as lexicon=") -> Lexicon:
    """Return the embedded list for a game that was given none, or say which list is needed."""
    if (needed := needed_list(rules, named)) is not None:
        raise ArgumentError(f"this game needs {needed}: {remedy}")
    return Lexicon.default()


def words_for_new_game(rules: Rules, named: str = "", *, has_challenges: bool) -> Lexicon | None:
    """Return the words of a `Game` that was given none. None means that any letters are a word."""
    if rules.tiles == TWELVE.tiles and not named and not has_challenges:
        return None
    return stand_in_words(rules, named)


def without_words(lexicon: Lexicon, rules: Rules, excluded: tuple[str, ...]) -> Lexicon:
    """Return a lexicon without some words, nor any other that is played with the same tiles."""
    return _without_words(lexicon, rules, excluded) if excluded else lexicon


# The words and their move index are made once for all the games of a review.
@lru_cache(maxsize=1)
def _without_words(lexicon: Lexicon, rules: Rules, excluded: tuple[str, ...]) -> Lexicon:
    codec = codec_of(rules.tiles)
    struck = []
    for word in excluded:
        tiles = codec.tiles_for(word.strip())
        if tiles and codec.spells_word(tiles, lexicon):
            struck.append(tiles)
        else:
            warnings.warn(f"{quote(word)} is excluded, but was not in the word list", stacklevel=4)
    # Where accents are dropped, the list may spell the word in several ways.
    spellings = lexicon if rules.tiles.fold_accents else map(str.strip, excluded)
    return lexicon.difference(word for word in spellings if codec.tiles_for(word) in struck)


def warn_of_unplayable_words(lexicon: Lexicon, rules: Rules) -> None:
    """Warn if the tiles cannot spell many of the words, which suggests the wrong word list."""
    unplayable = codec_of(rules.tiles).spelling.unplayable(lexicon)
    if len(unplayable) > _UNPLAYABLE_SHARE * len(lexicon):
        warnings.warn(
            f"the tiles of the rules {rules.name!r} cannot spell {len(unplayable):,} of the"
            f" lexicon's {len(lexicon):,} words, such as {unplayable[0]!r}",
            stacklevel=3,
        )
