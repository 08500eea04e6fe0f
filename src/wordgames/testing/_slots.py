"""Places, the sets of squares that a play may fill, and the tiles that can fill them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from random import Random

from wordgames.scrabble import Board, Move, Placement, Square
from wordgames.scrabble._board.position import tiles_showing
from wordgames.scrabble._pieces.move import ACROSS, BLANK, DOWN, Direction, step
from wordgames.scrabble._pieces.scoring import Placed

Slot = tuple[Square, ...]

BLANK_SHARE = 0.2  # of new tiles, while there are blanks left
_FILL_STEPS = 60
_SLOTS_FILLED = 25


def neighbours(squares: Iterable[Square]) -> set[Square]:
    return {
        step(at, direction, side)
        for at in squares
        for direction in (ACROSS, DOWN)
        for side in (-1, 1)
    }


def lines(board: Board, margin: int = 0) -> Iterator[list[Square]]:
    """Yield the empty squares of each row and column, with *margin* more past each end."""
    rules, old_tiles = board.rules, board._tiles
    for row in range(rules.rows):
        line = (Square(row, column) for column in range(-margin, rules.columns + margin))
        yield [square for square in line if square not in old_tiles]
    for column in range(rules.columns):
        line = (Square(row, column) for row in range(-margin, rules.rows + margin))
        yield [square for square in line if square not in old_tiles]


def anchors(board: Board) -> Collection[Square | None]:
    """Return the squares of which a play must fill one."""
    return neighbours(board._tiles) or {board.home}


def slots(board: Board, rng: Random, sizes: range | None = None, margin: int = 0) -> list[Slot]:
    """Return, shuffled, the slots where any letters would be a legal play, but for their size."""
    sizes = sizes or range(1 if board._tiles else 2, board.rules.rack_size + 1)
    anchor_squares, found = anchors(board), []
    for line in lines(board, margin):
        anchor_indexes = [index for index, square in enumerate(line) if square in anchor_squares]
        for size in sizes:
            starts = {start for hit in anchor_indexes for start in range(hit - size + 1, hit + 1)}
            fitting = (start for start in sorted(starts) if 0 <= start <= len(line) - size)
            found += [tuple(line[start : start + size]) for start in fitting]
    rng.shuffle(found)
    return found


def run_from(
    filled: Collection[Square], square: Square, direction: Direction, side: int
) -> list[Square]:
    """Return the filled squares that run on from one side of a square, in reading order."""
    run: list[Square] = []
    while (square := step(square, direction, side)) in filled:
        run.append(square)
    return sorted(run)


def words_formed(board: Board, slot: Iterable[Square]) -> list[Slot]:
    """Return the squares of each word that tiles on a slot would be part of, the longest first."""
    new = set(slot)
    filled = new.union(board._tiles)
    runs = []
    for direction in ACROSS, DOWN:
        left = set(new)
        while left:
            at = left.pop()
            runs.append(
                (*run_from(filled, at, direction, -1), at, *run_from(filled, at, direction, 1))
            )
            left.difference_update(runs[-1])
    return sorted((run for run in runs if len(run) > 1), key=lambda run: (-len(run), run))


def unplayed(board: Board) -> Counter[str]:
    return board.rules.tiles._counts - tiles_showing(board, ())


def moves_on(board: Board, candidates: Iterable[Slot], rng: Random) -> Iterator[Move]:
    """Yield a move for each of the first slots that unplayed tiles can fill with words."""
    for slot in islice(candidates, _SLOTS_FILLED):
        if move := _move_on(board, sorted(slot), rng):
            yield move


def _move_on(board: Board, slot: list[Square], rng: Random) -> Move | None:
    left, laid, steps = unplayed(board), dict(board._tiles), iter(range(_FILL_STEPS))

    def fill_from(index: int) -> bool:
        if index == len(slot):
            return True
        square, letters = slot[index], board.rules.tiles.letters
        fits = _letter_test(board, laid, square, slot[index + 1 :])
        for letter in rng.sample(letters, len(letters)):
            is_blank = not left[letter] or (left[BLANK] > 0 and rng.random() < BLANK_SHARE)
            tile = BLANK if is_blank else letter
            if left[tile] and fits(letter) and next(steps, None) is not None:
                left[tile] -= 1
                laid[square] = Placement(square, letter, is_blank)
                if fill_from(index + 1):
                    return True
                left[tile] += 1
                del laid[square]
        return False

    return Move(laid[square] for square in slot) if fill_from(0) else None


def _letter_test(
    board: Board, laid: Placed, square: Square, later: list[Square]
) -> Callable[[str], bool]:
    """Return a test of whether a letter here ends words, or begins those that go on later."""
    if board.lexicon is None:
        return lambda letter: True
    tile_set = board.rules.tiles
    words = tile_set._spelling.folded(board.lexicon)
    demands: list[tuple[Callable[[str], bool], list[str], list[str]]] = []
    for direction in ACROSS, DOWN:
        before, after = (run_from(laid, square, direction, side) for side in (-1, 1))
        goes_on = step(square, direction, len(after) + 1) in later
        if before or after or goes_on:
            front, back = ([laid[at].letter for at in run] for run in (before, after))
            demands.append((words.has_prefix if goes_on else words.__contains__, front, back))

    def fits(letter: str) -> bool:
        return all(
            holds("".join(tile_set._as_spelled([*front, letter, *back])))
            for holds, front, back in demands
        )

    return fits
