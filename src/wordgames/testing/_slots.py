"""Find slots, and fill them with tiles.

A slot is the squares on which one play puts its new tiles. They lie in one row or column, and any
gaps between them hold old tiles.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import filterfalse, islice
from random import Random

from wordgames.scrabble import Board, Move, Placement, Square
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._board.position import tiles_showing
from wordgames.scrabble._pieces.move import ACROSS, BLANK, DOWN, Direction, step
from wordgames.scrabble._pieces.scoring import Placed
from wordgames.scrabble._pieces.tiles import codec_of

Slot = tuple[Square, ...]

# These three numbers are guesses, and were not tuned.
# This share of new tiles are blanks, while there are blanks left.
_BLANK_SHARE = 0.2
# The search for tiles that fill a slot gives up after it has laid this many.
_FILL_STEPS = 60
# `moves_on` tries to fill only this many of the slots that it is given.
_SLOTS_FILLED = 25

# These are the steps to the four squares that share a side with a square.
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))


def neighbours(squares: Iterable[Square]) -> set[Square]:
    """Return every square that shares a side with one of *squares*."""
    return {step(square, side) for square in squares for side in _SIDES}


def lines(board: Board, margin: int = 0) -> Iterator[Slot]:
    """Yield the empty squares of each row and column, with *margin* more past each end."""
    is_filled = tiles_on(board).__contains__
    for line in _whole_lines(board.rules.rows, board.rules.columns, margin):
        yield tuple(filterfalse(is_filled, line))


@cache
def _whole_lines(rows: int, columns: int, margin: int) -> list[list[Square]]:
    """Return all the squares of each row, and then of each column."""
    along_a_row, along_a_column = range(-margin, columns + margin), range(-margin, rows + margin)
    return [
        *([Square(row, column) for column in along_a_row] for row in range(rows)),
        *([Square(row, column) for row in along_a_column] for column in range(columns)),
    ]


def anchors(board: Board) -> set[Square]:
    """Return the squares of which a play must cover one: next to a tile, or else the home square.

    The result may also hold squares that are filled or off the board.
    """
    return neighbours(tiles_on(board)) or ({board.home} if board.home else set())


def windows(line: Slot, size: int) -> list[Slot]:
    """Return every run of *size* consecutive squares of a line."""
    return [line[start : start + size] for start in range(len(line) - size + 1)]


def slots(board: Board, rng: Random, sizes: range | None = None, margin: int = 0) -> list[Slot]:
    """Return every slot that covers an anchor, in a random order.

    *sizes* are the numbers of new tiles, by default those that are legal. With *margin*, a slot
    may reach that many squares past the edge.
    """
    sizes = sizes or range(1 if tiles_on(board) else 2, board.rules.rack_size + 1)
    anchor_squares, found = anchors(board), []
    for line in lines(board, margin):
        if anchor_squares.isdisjoint(line):
            continue
        for size in sizes:
            found += [run for run in windows(line, size) if not anchor_squares.isdisjoint(run)]
    rng.shuffle(found)
    return found


def run_from(
    filled: Collection[Square], square: Square, direction: Direction, side: int
) -> list[Square]:
    """Return, in reading order, the filled squares just before a square or just after it.

    *side* is -1 for those before it, and 1 for those after it.
    """
    run: list[Square] = []
    row_step, column_step = side * direction[0], side * direction[1]
    row, column = square.row + row_step, square.column + column_step
    # Most runs are empty, and a plain pair is much quicker to make than a `Square`.
    while (row, column) in filled:
        run.append(Square(row, column))
        row, column = row + row_step, column + column_step
    return sorted(run)


def words_formed(board: Board, slot: Iterable[Square]) -> list[Slot]:
    """Return the squares of each word that tiles on a slot would be part of, the longest first."""
    new = set(slot)
    filled = new.union(tiles_on(board))
    runs = []
    for direction in ACROSS, DOWN:
        unvisited = set(new)
        while unvisited:
            square = unvisited.pop()
            before, after = (run_from(filled, square, direction, side) for side in (-1, 1))
            runs.append((*before, square, *after))
            unvisited.difference_update(runs[-1])
    return sorted((run for run in runs if len(run) > 1), key=lambda run: (-len(run), run))


def unplayed(board: Board) -> Counter[str]:
    """Count the tiles of each kind that are not on the board."""
    return codec_of(board.rules.tiles).counts - tiles_showing(board, ())


def moves_on(board: Board, candidates: Iterable[Slot], rng: Random) -> Iterator[Move]:
    """Yield a move for each of the first slots that unplayed tiles can fill with words."""
    for slot in islice(candidates, _SLOTS_FILLED):
        if move := _move_on(board, sorted(slot), rng):
            yield move


def _move_on(board: Board, slot: list[Square], rng: Random) -> Move | None:
    """Fill a slot with random unplayed tiles that make words, by backtracking. None if it fails."""
    left, laid, steps_left = unplayed(board), dict(tiles_on(board)), _FILL_STEPS

    def fill_from(index: int) -> bool:
        nonlocal steps_left
        if index == len(slot):
            return True
        square, letters = slot[index], board.rules.tiles.letters
        fits = _letter_test(board, laid, square, slot[index + 1 :])
        for letter in rng.sample(letters, len(letters)):
            is_blank = not left[letter] or (left[BLANK] > 0 and rng.random() < _BLANK_SHARE)
            tile = BLANK if is_blank else letter
            if left[tile] and fits(letter) and steps_left > 0:
                steps_left -= 1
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
    """Return a cross-check for one square: a function that says whether a letter may go there.

    Each word through the square must be in the lexicon. If it goes on into one of the *later*
    squares, which are still to be filled, it need only be a prefix.
    """
    if board.lexicon is None:
        return lambda letter: True
    codec = codec_of(board.rules.tiles)
    words = codec.spelling.folded(board.lexicon)

    def spelled(run: list[Square]) -> str:
        return "".join(codec.as_spelled(laid[at].letter for at in run))

    # Each word through the square gives a test, and the letters before and after the square.
    demands: list[tuple[Callable[[str], bool], str, str]] = []
    for direction in ACROSS, DOWN:
        before, after = (run_from(laid, square, direction, side) for side in (-1, 1))
        goes_on = step(square, direction, len(after) + 1) in later
        if before or after or goes_on:
            front, back = spelled(before), spelled(after)
            demands.append((words.has_prefix if goes_on else words.__contains__, front, back))

    def fits(letter: str) -> bool:
        [middle] = codec.as_spelled([letter])
        return all(holds(front + middle + back) for holds, front, back in demands)

    return fits
