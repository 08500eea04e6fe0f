"""A board as a grid of text."""

from wordgames.scrabble._pieces.move import Square, tile_text
from wordgames.scrabble._pieces.rules import Premium, Rules
from wordgames.scrabble._pieces.scoring import Placed

HOME = "*"
# Scrabble programs share these marks. None is a letter, so a premium is never taken for a tile.
MARKS = {
    Premium(): ".",
    Premium(letter=2): "'",
    Premium(letter=3): '"',
    Premium(letter=4): "^",
    Premium(word=2): "-",
    Premium(word=3): "=",
    Premium(word=4): "~",
}
# This marks a premium of more than 4x.
HIGHER = "+"


def square_text(rules: Rules, tiles: Placed, home: Square | None, square: Square) -> str:
    """Return what a square shows, padded to the width of the longest tile."""
    if tile := tiles.get(square):
        text = tile_text(tile.letter, tile.blank)
    else:
        text = HOME if square == home else MARKS.get(rules.premium(square), HIGHER)
    return text.ljust(max(map(len, rules.tiles.letters)))


def column_names(rules: Rules) -> str:
    """Return the line of letters that heads the grid."""
    width = max(map(len, rules.tiles.letters))
    names = (str(Square(0, column))[0].ljust(width) for column in range(rules.columns))
    return f"   {' '.join(names)}".rstrip()


def board_text(rules: Rules, tiles: Placed, home: Square | None) -> str:
    """Return the grid, with the names of its columns and the numbers of its rows."""
    lines = [column_names(rules)]
    for row in range(rules.rows):
        squares = (square_text(rules, tiles, home, Square(row, c)) for c in range(rules.columns))
        lines.append(f"{row + 1:2} {' '.join(squares)}".rstrip())
    return "\n".join(lines)
