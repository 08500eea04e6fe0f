"""Boards and moves as numpy arrays. numpy is imported on first use."""

from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from wordgames._core.support.scrabble_records import PlayColumns
from wordgames._support.extras import imported
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.scoring import Placed
from wordgames.scrabble._pieces.tiles import codec_of

# A type checker sees numpy's type. At run time the alias is Any, so that `typing.get_type_hints`
# can read the annotations without importing numpy, which is optional.
if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any


class MoveArrays(NamedTuple):
    """Legal moves as numpy arrays, with one row for each move.

    Attributes:
        points: What it scores.
        row: The row of its first new tile, from 0.
        column: The column of that tile, from 0.
        across: Whether it runs across, as a single tile is taken to.
        tiles: Its new tiles in order, padded with 0 to the size of a rack. A letter is its place
            in ``rules.tiles.letters`` from 1, and is negated for a blank.
        leave: How many of each letter it keeps, in that order, and last how many blanks.
    """

    points: Array
    row: Array
    column: Array
    across: Array
    tiles: Array
    leave: Array


def array_over(memory: bytearray, kind: str, *row_shape: int) -> Array:
    """Return an array of dtype *kind* that shares *memory*, with rows of the given shape."""
    array: Array = imported("numpy", "numpy").frombuffer(memory, kind)
    return array.reshape(-1, *row_shape) if row_shape else array


def move_arrays(columns: PlayColumns, rules: Rules) -> MoveArrays:
    """Return the core's columns of plays as arrays, without copying them."""
    return MoveArrays(
        points=array_over(columns.points, "int32"),
        row=array_over(columns.row, "int32"),
        column=array_over(columns.column, "int32"),
        across=array_over(columns.across, "bool"),
        tiles=array_over(columns.tiles, "int8", rules.rack_size),
        leave=array_over(columns.leave, "int8", len(rules.tiles.letters) + 1),
    )


def board_codes(rules: Rules, tiles: Placed) -> bytearray:
    """Return a board's squares, row by row, with the tiles numbered as in `MoveArrays.tiles`."""
    codes, width = codec_of(rules.tiles).codes, rules.columns
    memory = bytearray(rules.rows * width)
    signed = memoryview(memory).cast("b")
    for (row, column), letter, blank in tiles.values():
        signed[row * width + column] = -1 - codes[letter] if blank else 1 + codes[letter]
    return memory


def board_array(rules: Rules, tiles: Placed) -> Array:
    """Return a board's `board_codes` as an array of rows."""
    return array_over(board_codes(rules, tiles), "int8", rules.columns)
