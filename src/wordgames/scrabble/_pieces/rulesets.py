"""The built-in rules, and which of them a record or a position means."""

from wordgames._checks import quote
from wordgames.errors import RulesError
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules

STANDARD = Rules.named("standard")
"""The usual game: 15x15 with premiums, 100 tiles and racks of 7."""

TWELVE = Rules.named("twelve")
"""A plain 12x12 board with a random home square, 144 tiles and racks of 12."""

SUPER = Rules.named("super")
"""21x21 with premiums up to 4x, 200 tiles and racks of 7."""


def rules_for(side: int | None, tile_set: str | None) -> Rules:
    """Return the rules for a size of board and a tile set's name, where either is known."""
    name = (tile_set or "english").lower()
    if name not in ("english", "english_super"):
        if name not in BUILT_IN:
            raise RulesError(f"no tile set named {quote(name)} is built in: give the rules")
        return Rules.named(name)
    if side == SUPER.rows or (side is None and name == "english_super"):
        return SUPER
    return TWELVE if side == TWELVE.rows else STANDARD
