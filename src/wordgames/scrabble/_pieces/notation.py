"""Read and write the text of a move, such as ``8H DOG``, given the tiles on the board."""

import re

from wordgames._support.checks import quote
from wordgames.errors import NotationError
from wordgames.scrabble._pieces.move import (
    ACROSS,
    DOWN,
    Move,
    Placement,
    Square,
    direction_of,
    read_coordinate,
    step,
    write_coordinate,
    write_tile,
)
from wordgames.scrabble._pieces.rules import Rules, is_on_board
from wordgames.scrabble._pieces.scoring import Placed, refuse_move, run_through

LONGEST_MOVE = 500
# Parentheses mark tiles that are on the board. They must be paired, and not nested or empty.
_PARENTHESES = re.compile(r"[^()]*(?:\([^()]+\)[^()]*)*")


def read_move(text: str, rules: Rules, tiles: Placed) -> Move:
    """Return the new tiles that *text* puts on a board, without checking that the play is legal.

    Commas separate the parts of a move that is not in one line, as ``str(move)`` writes it.
    """
    shown = quote(text.strip())
    if len(text) > LONGEST_MOVE:
        raise NotationError(f"{shown} is past the limit of {LONGEST_MOVE} characters a move")
    placements = []
    for run in text.split(","):
        try:
            placements += _read_run(run, shown, rules, tiles)
        except NotationError as error:
            raise NotationError(f"cannot read the move {shown}: {error}") from None
    return rules.tiles._with_own_letters(Move(placements))


def _read_run(text: str, shown: str, rules: Rules, tiles: Placed) -> list[Placement]:
    """Return the new tiles of one square and word. *shown* is the whole move, for messages."""
    if len(parts := text.split()) != 2 or not _PARENTHESES.fullmatch(parts[1]):
        raise NotationError("write a square and a word, as in 8H DOG (across) or H8 DOG (down)")
    start, direction = read_coordinate(parts[0])
    square, placements, in_parentheses = start, [], False
    for piece in rules.tiles._split(parts[1]):
        if piece in "()":
            in_parentheses = piece == "("
            continue
        if piece == "?":
            raise NotationError("write a blank as the lower-case letter that it stands for")
        letter = None if piece == "." else rules.tiles._read_tile(piece)
        if not is_on_board(rules, square):
            refuse_move(shown, "off-board", square, f"{square} is off the board")
        if square in tiles:
            if letter not in (None, held := tiles[square].letter):
                refuse_move(shown, "clash", square, f"{square} already holds {held}, not {letter}")
        elif letter is None or in_parentheses:
            refuse_move(shown, "gap", square, f"it leaves a gap at {square}, which holds no tile")
        else:
            placements.append(Placement(square, letter, piece.islower() and rules.tiles.blanks > 0))
        square = step(square, direction)
    if not placements:
        refuse_move(shown, "no-new-tile", start, f"it adds no new tile to those from {start}")
    return placements


def write_move(move: Move, tiles: Placed, *, dots: bool = False) -> tuple[str, str]:
    """Return the coordinate and the whole main word of a move that is about to be played.

    With *dots*, each tile that is already on the board is written as a dot.
    """
    after = {**tiles, **{tile.square: tile for tile in move}}
    first: Square = move.placements[0].square
    direction = direction_of(move) or ACROSS
    if len(run_through(after, first, direction)) == 1:
        direction = DOWN
    run = run_through(after, first, direction)
    word = ("." if dots and at in tiles else write_tile(letter, blank) for at, letter, blank in run)
    return write_coordinate(run[0].square, direction), "".join(word)
