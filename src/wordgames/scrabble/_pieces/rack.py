"""Racks, which users give as text such as ``AEINRS?`` or as a list of tiles."""

from collections.abc import Iterable
from itertools import islice

from wordgames._support import checks
from wordgames._support.checks import quote
from wordgames.errors import NotationError, RackError
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.rules import Rules

RackLike = str | Iterable[str]

# No rack is written this long, so nothing after it needs to be read.
_LONGEST_TEXT = 200
# Other programs write a blank on a rack in these ways.
_OTHER_BLANKS = ("_", "*")


def read_rack(rack: RackLike, rules: Rules) -> list[str]:
    """Return the tiles of a rack, or raise `RackError` if the rules cannot produce it."""
    tile_set, counts = rules.tiles, rules.tiles._counts
    if isinstance(rack, str) and len(rack) <= rules.rack_size and tile_set._is_plain_rack(rack):
        return list(rack)
    if not isinstance(rack, str):
        pieces = rack = list(islice(checks.several("rack", rack), _LONGEST_TEXT))
    else:
        pieces = [piece for piece in tile_set._split(rack[:_LONGEST_TEXT]) if not piece.isspace()]
    if len(pieces) > rules.rack_size:
        size = rules.rack_size
        raise RackError(f"the rack {quote(rack)} has more than the {size} tiles it holds")
    try:
        tiles = [
            tile_set._read_tile(BLANK if piece in _OTHER_BLANKS else piece) for piece in pieces
        ]
    except NotationError as error:
        raise RackError(f"cannot read the rack {quote(rack)}: {error}") from None
    for tile in tiles:
        if tiles.count(tile) > counts[tile]:
            excess = f"{tiles.count(tile)} of {tile}, and the tile set has {counts[tile]}"
            raise RackError(f"the rack {quote(rack)} has {excess}")
    return tiles
