"""The built-in rules, and which of them a record or a position means."""

from wordgames._support.checks import quote
from wordgames.errors import RulesError
from wordgames.lexicon._languages import ENGLISH, language_of
from wordgames.scrabble._pieces.rules import BUILT_IN, LANGUAGES, Rules
from wordgames.scrabble._pieces.tiles import TileSet, codec_of

STANDARD = Rules.named("standard")
"""The usual game: 15x15 with premiums, 100 tiles and racks of 7."""

TWELVE = Rules.named("twelve")
"""A plain 12x12 board with a random home square, 144 tiles and racks of 12."""

SUPER = Rules.named("super")
"""21x21 with premiums up to 4x, 200 tiles and racks of 7."""


# These are other programs' names for two boards and for the tiles of `SUPER`, in GCG and CGP.
STANDARD_BOARD = "CrosswordGame"
SUPER_BOARD = "SuperCrosswordGame"
SUPER_TILES = "english_super"
# This gives the rules that have a board, by each of its names in lower case.
BOARD_NAMES = {
    STANDARD_BOARD.lower(): STANDARD,
    "standard15": STANDARD,
    SUPER_BOARD.lower(): SUPER,
    "standard21": SUPER,
}


def rules_for(side: int | None, tile_set: str | None, lexicon: str | None = None) -> Rules:
    """Return the rules for a size of board, a tile set's name and a lexicon's, where known."""
    # The lexicon's name tells the language, but only the standard board comes in other languages.
    if not tile_set and side not in (SUPER.rows, TWELVE.rows):
        tile_set = language_of(lexicon or "")
    name = (tile_set or ENGLISH).lower()
    if name not in (ENGLISH, SUPER_TILES):
        if name not in BUILT_IN:
            raise RulesError(f"no tile set named {quote(name)} is built in: give the rules")
        return Rules.named(name)
    if side == SUPER.rows or (side is None and name == SUPER_TILES):
        return SUPER
    return TWELVE if side == TWELVE.rows else STANDARD


def tile_set_name(rules: Rules) -> str | None:
    """Return what other programs call these tiles, if they know them."""
    if rules.tiles in (STANDARD.tiles, SUPER.tiles):
        return ENGLISH if rules.tiles == STANDARD.tiles else SUPER_TILES
    return next((name for name in LANGUAGES if Rules.named(name).tiles == rules.tiles), None)


def upgraded(rules: Rules) -> Rules:
    """Return `TWELVE` for the 12x12 rules as the first release stored them, and others unchanged.

    That release had no `exchanges_stall`, so its rules load with the default, which is True.
    """
    return TWELVE if rules == TWELVE.replace(exchanges_stall=True) else rules


def with_former_ending(rules: Rules) -> Rules:
    """Return built-in rules as they were when every language ended its games as English does."""
    if rules.name not in LANGUAGES:
        return rules
    return rules.replace(
        scoreless_turns=STANDARD.scoreless_turns,
        exchanges_stall=True,
        passes_each=None,
        withdrawals_are_passes=False,
        exchange_limit=None,
    )


def as_others_read(text: str, tiles: TileSet) -> str:
    """Return a rack, a word or a board as Macondo and Woogles read it.

    They take Catalan's long tiles without brackets, since none can be mistaken for two tiles.
    """
    if codec_of(tiles).has_long_tiles and tiles.letters == Rules.named("catalan").tiles.letters:
        return text.replace("[", "").replace("]", "")
    return text
