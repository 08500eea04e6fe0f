"""The placement rules on a plain dict of squares, too simple to be wrong."""

from collections import Counter
from itertools import groupby, product

from wordgames.scrabble import Move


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


def legal_moves(board, rack):
    """Every legal move with its points: try each word in each place, with each choice of blanks."""
    rules, taken, found = board.rules, {square: letter for square, letter, _ in board}, {}
    starts = product(range(rules.rows), range(rules.columns), [(0, 1), (1, 0)], board.lexicon)
    for row, column, (down, across), word in starts:
        laid = {(row + down * i, column + across * i): x for i, x in enumerate(word.upper())}
        if max(laid)[0] >= rules.rows or max(laid)[1] >= rules.columns:
            continue
        new = [(square, letter) for square, letter in laid.items() if square not in taken]
        for blanks in product([False, True], repeat=len(new)):
            tiles = [(*tile, blank) for tile, blank in zip(new, blanks, strict=True)]
            if Counter("?" if blank else letter for _, letter, blank in tiles) <= Counter(rack):
                found[Move(tiles)] = points(board, tiles)
    return {move: total for move, total in found.items() if total is not None}
