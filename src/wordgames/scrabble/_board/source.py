"""Python source that rebuilds a board, with a picture of it in comments.

Hypothesis shows this for a failing example, and IPython for a value.
"""

import textwrap
from collections.abc import Sequence
from string import ascii_uppercase

from wordgames._support.pretty import call_source
from wordgames.lexicon import Lexicon
from wordgames.lexicon._lexicon import lexicon_source
from wordgames.scrabble._board import cgp
from wordgames.scrabble._pieces.move import Move, Square, tile_text
from wordgames.scrabble._pieces.rules import Rules, rules_source
from wordgames.scrabble._pieces.scoring import Placed

_COMMENT_WIDTH = 76


def board_source(
    rules: Rules,
    tiles: Placed,
    home: Square | None,
    lexicon: Lexicon | None,
    moves: Sequence[Move] | None,
) -> str:
    """Return the source for a board.

    *moves* are the legal plays that placed all its tiles. If they are None, the source uses CGP.
    """
    options = [] if home is None else [f"home={str(home)!r}"]
    if lexicon is not None:
        options.append(f"lexicon={lexicon_source(lexicon)}")
    picture = picture_lines(rules, tiles, home)
    if moves is None:
        text = cgp.write(cgp.CgpFields(rules, list(tiles.values()), ["", ""], [0, 0], 0, {}))
        lines = [*picture, repr(text), f"rules={rules_source(rules)}", *options]
        return call_source("Position.from_cgp", lines) + ".board"
    if moves:
        options.append(f"moves={[str(move) for move in moves]}")
    return call_source("Board", [*picture, rules_source(rules), *options])


def picture_lines(rules: Rules, tiles: Placed, home: Square | None) -> list[str]:
    """Return comments that show each tile and premium, the home square and the tiles' points."""

    def cell(square: Square, mark: str) -> str:
        if square not in tiles:
            return mark
        text = tile_text(tiles[square].letter, tiles[square].blank)
        return text if mark == "." else f"{text}:{mark}"

    grid = [["", *ascii_uppercase[: rules.columns]]]
    for row, line in enumerate(rules.board):
        grid.append([str(row + 1), *(cell(Square(row, c), x) for c, x in enumerate(line.split()))])
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    lines = [" ".join(map(str.ljust, row, widths)).rstrip() for row in grid]
    points = " ".join(f"{letter}={rules.tiles.points(letter)}" for letter in rules.tiles.letters)
    facts = f"Home {home}, racks of {rules.rack_size}, bonus {rules.bonus}, points {points}"
    return [f"# {line}" for line in [*lines, *textwrap.wrap(facts, _COMMENT_WIDTH)]]
