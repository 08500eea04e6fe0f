"""Find the bug in a small Scrabble referee. Run it: python examples/referee_bug.py"""

from wordgames import testing
from wordgames.scrabble import TWELVE, Board, Move

Spot = tuple[int, int]  # a row and a column


def word_through(grid: dict[Spot, str], square: Spot, down: int, across: int) -> tuple[Spot, ...]:
    """The squares of the run of tiles that goes through a square in one direction."""
    row, column = square
    while (row - down, column - across) in grid:
        row, column = row - down, column - across
    word = []
    while (row, column) in grid:
        word.append((row, column))
        row, column = row + down, column + across
    return tuple(word)


def referee(board: Board, move: Move) -> int | None:
    """The points of a move in the 12x12 game, or None if it is illegal."""
    old: dict[Spot, str] = {tile.square: tile.letter for tile in board}
    new: dict[Spot, str] = {tile.square: tile.letter for tile in move}
    tiles = board.rules.tiles
    if not all(0 <= row < 12 and 0 <= column < 12 for row, column in new):
        return None
    if len(new) > 12 or new.keys() & old.keys():
        return None
    if any(tile.blank or tile.letter not in tiles.letters for tile in move):
        return None
    grid = old | new
    runs = {word_through(grid, square, *step) for square in new for step in [(0, 1), (1, 0)]}
    words = [run for run in runs if len(run) > 1]
    if not any(new.keys() <= set(word) for word in words):
        return None
    touches = any(abs(r - row) <= 1 and abs(c - column) <= 1 for r, c in new for row, column in old)
    if not (touches if old else board.home in new):
        return None
    return sum(tiles.points(grid[square]) for word in words for square in word)


def main() -> None:
    try:
        testing.check_referee(referee, rules=TWELVE)
    except AssertionError as failure:
        print(failure)


if __name__ == "__main__":
    main()
