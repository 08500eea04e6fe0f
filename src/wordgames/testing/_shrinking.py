"""Edits that make a case simpler, so that a failure shows only what matters to it."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial

from wordgames.errors import WordGamesError
from wordgames.scrabble import Move, Placement, Square, TileSet
from wordgames.scrabble._board.position import tiles_showing
from wordgames.scrabble._pieces.move import ACROSS, DOWN, Direction, step
from wordgames.scrabble._pieces.scoring import run_through
from wordgames.scrabble._pieces.tiles import codec_of
from wordgames.testing._cases import Case
from wordgames.testing._faults import broken_rules
from wordgames.testing._slots import neighbours

Edit = Callable[[Case], Case]
MoveEdit = Callable[[tuple[Placement, ...]], tuple[Placement, ...]]

# These keep the first half of a move, its second half, all but its last tile, or all but its first.
_SHORTENINGS: list[MoveEdit] = [
    lambda tiles: tiles[: (len(tiles) + 1) // 2],
    lambda tiles: tiles[len(tiles) // 2 :],
    lambda tiles: tiles[:-1],
    lambda tiles: tiles[1:],
]


def move_edits(first_letter: str) -> list[MoveEdit]:
    """Return the edits to try on a move: shorten it, drop its blanks, and use only one letter."""
    # Each shortening is tried twice, so that a long move can shrink further.
    return [*_SHORTENINGS * 2, *_letter_edits(first_letter)]


def _letter_edits(first_letter: str) -> list[MoveEdit]:
    """Return the edits that keep a move's squares, and so suit the earlier moves of a case too."""
    return [
        lambda tiles: tuple(tile._replace(blank=False) for tile in tiles),
        lambda tiles: tuple(tile._replace(letter=first_letter) for tile in tiles),
    ]


def edits(case: Case, *, are_rules_fixed: bool) -> list[Edit]:
    """Return the edits to try on a case, in their order."""
    may_move_home = not are_rules_fixed or case.rules.home is None
    letter = case.rules.tiles.letters[0]
    last_first = reversed(range(len(case.history)))
    found: list[Edit] = [partial(_without_move, index, may_move_home) for index in last_first]
    if case.move:
        found += [partial(_with_move_edited, change) for change in move_edits(letter)]
    # A tile can be removed only after the tiles that it connects, so both orders are tried.
    squares = [tile.square for move in case.history for tile in move]
    found += [partial(_without_tile, at, may_move_home) for at in [*squares[::-1], *squares]]
    found += [partial(_with_history_edited, change) for change in _letter_edits(letter)]
    return found if are_rules_fixed else [*found, *_rule_edits(case)]


def edited(case: Case, edit: Edit) -> Case:
    """Return a case after an edit, or unchanged if the edit is not allowed.

    An edit is not allowed if it makes the history illegal, or changes the result of `_legality`.
    """
    try:
        simpler = edit(case)
        return simpler if simpler != case and _legality(simpler) == _legality(case) else case
    except WordGamesError:
        return case


@lru_cache(maxsize=256)
def _legality(case: Case) -> object:
    """Return whether the board has more of a tile than the set does, and the move's faults."""
    board = case.board()
    is_overdrawn = bool(tiles_showing(board, ()) - codec_of(case.rules.tiles).counts)
    return is_overdrawn, broken_rules(board, case.move)


def _with_move_edited(change: MoveEdit, case: Case) -> Case:
    return case._replace(move=Move(change(case.move.placements)))


def _without_move(index: int, may_move_home: bool, case: Case) -> Case:
    """Remove one move from the history."""
    shorter = case._replace(history=case.history[:index] + case.history[index + 1 :])
    return _with_home_under_first_move(shorter) if may_move_home and shorter != case else shorter


def _with_history_edited(change: MoveEdit, case: Case) -> Case:
    return case._replace(history=tuple(Move(change(tuple(move))) for move in case.history))


def _without_tile(square: Square, may_move_home: bool, case: Case) -> Case:
    """Remove one tile from the board, and make a new history that lays the rest word by word."""
    tiles = {tile.square: tile for move in case.history for tile in move}
    if tiles.pop(square, None) is None or not tiles:
        return case
    reached = {min(tiles) if may_move_home else case.home}
    history: list[Move] = []
    laid: set[Square] = set()
    while starts := (reached & tiles.keys()) - laid:
        start = min(starts)
        runs = (run_through(tiles, start, direction) for direction in (ACROSS, DOWN))
        word = max(([tile for tile in run if tile.square not in laid] for run in runs), key=len)
        # If the word is longer than a rack, the tiles nearest to the start are laid first.
        word.sort(key=lambda tile: abs(sum(tile.square) - sum(start)))
        history.append(Move(word[: case.rules.rack_size]))
        laid.update(tile.square for tile in history[-1])
        reached = neighbours(laid)
    changed = case._replace(history=tuple(history))
    return _with_home_under_first_move(changed) if may_move_home else changed


def _with_home_under_first_move(case: Case) -> Case:
    """Move the home square under the first move, unless it is there already."""
    first = case.history[0] if case.history else case.move
    if not first or any(tile.square == case.home for tile in first):
        return case
    home = first.placements[0].square
    rules = case.rules if case.rules.home is None else case.rules.replace(home=home)
    return case._replace(rules=rules, home=home)


def _rule_edits(case: Case) -> Iterator[Edit]:
    """Yield the edits that simplify the rules: fewer premiums, a smaller board, plainer tiles."""
    yield partial(_with_premiums_only_under, lambda case: [])
    yield partial(_with_premiums_only_under, lambda case: [case.move])
    yield partial(_with_premiums_only_under, lambda case: case.history)
    yield partial(_with_premiums_only_under, lambda case: [*case.history, case.move])
    for direction, size in (DOWN, case.rules.rows), (ACROSS, case.rules.columns):
        yield from [partial(_cropped, direction, False)] * (size - 1)
        yield from [partial(_cropped, direction, True)] * (size - 1)
    yield partial(_with_tiles, points=1)
    yield partial(_with_tiles, blanks=0)
    yield lambda case: case._replace(rules=case.rules.replace(bonus=0))
    yield _with_usual_ending


def _with_premiums_only_under(moves: Callable[[Case], Collection[Move]], case: Case) -> Case:
    """Remove every premium that is not under one of the moves that *moves* picks from the case."""
    kept = {tile.square for move in moves(case) for tile in move}
    board = [
        " ".join(mark if (row, column) in kept else "." for column, mark in enumerate(line.split()))
        for row, line in enumerate(case.rules.board)
    ]
    return case._replace(rules=case.rules.replace(board=board))


def _cropped(direction: Direction, is_first: bool, case: Case) -> Case:
    """Cut off the first or the last row, if *direction* is down, or else column."""
    rest = slice(1, None) if is_first else slice(-1)
    rows = [line.split() for line in case.rules.board]
    rows = rows[rest] if direction == DOWN else [row[rest] for row in rows]

    def shifted(square: Square) -> Square:
        return step(square, direction, -1) if is_first else square

    def moved(move: Move) -> Move:
        return Move(tile._replace(square=shifted(tile.square)) for tile in move)

    rules = case.rules.replace(board=list(map(" ".join, rows)), home=shifted(case.home))
    history = tuple(map(moved, case.history))
    return Case(rules, shifted(case.home), case.lexicon, history, moved(case.move))


def _with_tiles(case: Case, *, points: int | None = None, blanks: int | None = None) -> Case:
    """Give every letter the same *points*, or change the number of *blanks*."""
    old = case.rules.tiles
    figures = {x: (old.count(x), points or old.points(x)) for x in old.letters}
    tiles = TileSet(figures, blanks=old.blanks if blanks is None else blanks)
    return case._replace(rules=case.rules.replace(tiles=tiles))


def _with_usual_ending(case: Case) -> Case:
    """Restore the standard rules for exchanging and for ending the game."""
    usual = {"exchange_minimum": 7, "scoreless_turns": 6, "rack_scoring": "tournament"}
    return case._replace(
        rules=case.rules.replace(ends_when_blocked=False, exchanges_stall=True, **usual)
    )
