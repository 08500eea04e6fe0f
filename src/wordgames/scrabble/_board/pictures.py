"""Show a board as an SVG picture, or as Python source with a picture in its comments.

Hypothesis shows the source for a failing example, and IPython for a value.
"""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from html import escape
from string import ascii_uppercase

from wordgames._support.pretty import call_source
from wordgames.lexicon import Lexicon
from wordgames.lexicon._letters import MIDDLE_DOT
from wordgames.lexicon._lexicon import lexicon_source
from wordgames.scrabble._formats import cgp
from wordgames.scrabble._pieces.move import Move, Placement, Square, tile_text
from wordgames.scrabble._pieces.rules import Premium, Rules, rules_source
from wordgames.scrabble._pieces.scoring import Placed

_COMMENT_WIDTH = 76

# These are the side of a square, and the room for the names of rows and columns, in pixels.
CELL = 32
MARGIN = 22

_LETTER_COLOURS = {2: "#bfe0f2", 3: "#6db3de", 4: "#4b8fd0"}
_WORD_COLOURS = {2: "#f6c9c4", 3: "#ea8577", 4: "#d9604f"}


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


def board_svg(rules: Rules, tiles: Placed, home: Square | None, latest: Collection[Square]) -> str:
    """Return the SVG text of a board, with the tiles on the *latest* squares highlighted."""
    width, height = (MARGIN + CELL * count + 6 for count in (rules.columns, rules.rows))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="#fbfaf6"/>',
    ]
    for column in range(rules.columns):
        parts.append(_text(MARGIN + CELL * column + CELL // 2, 15, 11, str(Square(0, column))[0]))
    for row in range(rules.rows):
        parts.append(_text(MARGIN // 2, MARGIN + CELL * row + 20, 11, str(row + 1)))
        for column in range(rules.columns):
            square, x, y = Square(row, column), MARGIN + CELL * column, MARGIN + CELL * row
            if square in tiles:
                parts += _tile(x, y, tiles[square], rules, square in latest)
            else:
                parts += _empty(x, y, rules.premium(square), square == home)
    return "\n".join([*parts, "</svg>"])


def _empty(x: int, y: int, premium: Premium, is_home: bool) -> Iterator[str]:
    """Yield the elements of an empty square whose top left corner is at *x* and *y*."""
    colour, label = "#e6e2d6", ""
    if premium.word > 1:
        colour, label = _WORD_COLOURS[min(premium.word, 4)], f"{premium.word}W"
    elif premium.letter > 1:
        colour, label = _LETTER_COLOURS[min(premium.letter, 4)], f"{premium.letter}L"
    yield _square(x, y, colour, "none")
    if is_home:
        yield _text(x + CELL // 2, y + 23, 20, "★")
    elif label:
        yield _text(x + CELL // 2, y + 20, 10, label)


def _tile(x: int, y: int, tile: Placement, rules: Rules, is_latest: bool) -> Iterator[str]:
    """Yield the elements of a tile. A blank has a red small letter, and shows no points."""
    fill, stroke = ("#ffd54a", "#8a5a00") if is_latest else ("#f3d9a4", "#b99a5b")
    yield _square(x, y, fill, stroke)
    size = 19 if len(tile.letter) == 1 else 26 // len(tile.letter.replace(MIDDLE_DOT, ""))
    if tile.blank:
        yield _text(x + CELL // 2, y + 22, size, tile_text(tile.letter, blank=True), "#b3261e")
    else:
        yield _text(x + CELL // 2 - 2, y + 22, size, tile.letter, "#1c1b18")
        yield _text(x + CELL - 7, y + CELL - 4, 8, str(rules.tiles.points(tile.letter)), "#1c1b18")


def _square(x: int, y: int, fill: str, stroke: str) -> str:
    size = f'width="{CELL - 2}" height="{CELL - 2}"'
    return f'<rect x="{x + 1}" y="{y + 1}" {size} rx="3" fill="{fill}" stroke="{stroke}"/>'


def _text(x: int, y: int, size: int, text: str, fill: str = "#444") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{escape(text)}</text>'
