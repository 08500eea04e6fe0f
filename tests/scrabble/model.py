"""The placement rules on a plain dict of squares, too simple to be wrong."""

from itertools import groupby


def runs(grid, rules):
    """Every run of two or more tiles, as a tuple of squares."""
    rows = [[(r, c) for c in range(rules.columns)] for r in range(rules.rows)]
    groups = (groupby(line, grid.__contains__) for line in [*rows, *zip(*rows, strict=True)])
    found = [tuple(squares) for line in groups for filled, squares in line if filled]
    return [run for run in found if len(run) > 1]


def points(board, move):
    """The score of a move, or None if it is illegal."""
    rules = board.rules
    old = {square: (letter, blank) for square, letter, blank in board}
    new = {square: (letter, blank) for square, letter, blank in move}
    grid = old | new
    words = [run for run in runs(grid, rules) if new.keys() & set(run)]
    legal = (
        len(new) <= rules.rack_size
        and not new.keys() & old.keys()
        and sum(blank for _, blank in grid.values()) <= rules.tiles.blanks
        and any(new.keys() <= set(word) for word in words)
        and (any(old.keys() & set(word) for word in words) if old else board.home in new)
        and all(
            board.lexicon is None or "".join(grid[square][0] for square in word) in board.lexicon
            for word in words
        )
    )
    if not legal:
        return None
    total = rules.bonus if len(new) == rules.rack_size else 0
    for word in words:
        letters, factor = 0, 1
        for square in word:
            letter, blank = grid[square]
            premium = rules.premium(square) if square in new else (1, 1)
            letters += 0 if blank else rules.tiles.points(letter) * premium[0]
            factor *= premium[1]
        total += letters * factor
    return total
