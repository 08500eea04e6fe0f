"""Squares, moves as sets of tiles on squares, and the turns that place no tile."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, SupportsIndex, runtime_checkable

from wordgames._support import checks
from wordgames._support.checks import quote
from wordgames._support.pretty import Printer
from wordgames.errors import ArgumentTypeError, IllegalMoveError, NotationError
from wordgames.lexicon._letters import DOTLESS_I, capitals, is_word, lower_case

BLANK = "?"

PASS = "pass"
"""The turn that does nothing. Under a challenge rule, it also accepts the game's last play."""

CHALLENGE = "challenge"
"""The turn that challenges the last play."""

# A direction is the change in the row and in the column from one square of a word to the next.
Direction = tuple[int, int]
ACROSS: Direction = (0, 1)
DOWN: Direction = (1, 0)

_COORDINATE = re.compile(r"([A-Za-z])([0-9]{1,3})|([0-9]{1,3})([A-Za-z])")


class Square(NamedTuple):
    """A square, counted from 0 at the top left. Any call also takes its name, such as H8.

    Attributes:
        row: The row; 0 is the row that is named 1.
        column: The column; 0 is the column that is named A.
    """

    row: int
    column: int

    @staticmethod
    def named(name: str) -> "Square":
        """Return the square that a name such as ``H8`` or ``8h`` stands for.

        Args:
            name: A column and a row, in either order and either case.

        Returns:
            The square, which need not be on any particular board.

        Raises:
            NotationError: The text is not the name of a square.

        >>> Square.named("h8")
        Square(row=7, column=7)
        """
        return read_coordinate(checks.instance("name", name, str))[0]

    def __str__(self) -> str:
        if 0 <= self.column < 26 and self.row >= -1:
            return f"{chr(ord('A') + self.column)}{self.row + 1}"
        return f"({self.row}, {self.column})"


SquareLike = str | tuple[int, int]


class Placement(NamedTuple):
    """One tile on one square.

    Attributes:
        square: Where it lies.
        letter: The letter that it shows or stands for, in upper case.
        blank: Whether it is a blank.
    """

    square: Square
    letter: str
    blank: bool = False


def step(square: Square, direction: Direction, count: int = 1) -> Square:
    """Return the square that is *count* squares on in a direction. It may be off the board."""
    return Square(square.row + direction[0] * count, square.column + direction[1] * count)


def read_coordinate(text: str) -> tuple[Square, Direction]:
    """Read where a word starts: ``8H`` runs across and ``H8`` down."""
    if not (match := _COORDINATE.fullmatch(text.strip())):
        raise NotationError(f"{quote(text)} is not a square: write a column and a row, such as H8")
    column, row = match[1] or match[4], match[2] or match[3]
    return Square(int(row) - 1, ord(column.upper()) - ord("A")), DOWN if match[1] else ACROSS


def write_coordinate(square: Square, direction: Direction) -> str:
    """Write where a word starts, as `read_coordinate` reads it. A nameless square is a pair."""
    name = str(square)
    return name if direction == DOWN or name.startswith("(") else name[1:] + name[0]


def as_square(square: object) -> Square:
    """Return a square that was given by name or as (row, column)."""
    if isinstance(square, str):
        return read_coordinate(square)[0]
    if not isinstance(square, tuple | list) or len(square) != 2:
        raise ArgumentTypeError(f"a square is a name or (row, column), not {quote(square)}")
    return Square(*(checks.integer("a row or column", index, -999, 999) for index in square))


def as_letter(letter: object) -> str:
    """Return a letter as a tile shows it. It may be given in either case, and in brackets."""
    text = unicodedata.normalize("NFC", checks.instance("a letter", letter, str)).strip("[]")
    if not is_word(text):
        raise NotationError(f"{quote(letter)} is not a letter")
    return DOTLESS_I if letter is DOTLESS_I or text == "ı" else capitals(text)


def tile_text(letter: str, blank: bool = False) -> str:
    """Return what a tile shows: a blank is in lower case."""
    return lower_case(letter.lower() if letter is DOTLESS_I else letter) if blank else letter


def write_tile(letter: str, blank: bool = False) -> str:
    """Write a tile as notation has it: a blank in lower case, and a long tile in brackets."""
    text = tile_text(letter, blank)
    return f"[{text}]" if len(letter) > 1 else text


@dataclass(frozen=True, init=False, slots=True)
class Move:
    """The new tiles of one play. Two moves with the same tiles on the same squares are equal.

    `Board.parse_move` makes one from text.

    Args:
        placements: A ``(square, letter)`` or ``(square, letter, is_blank)`` for each tile.

    Raises:
        NotationError: A square's name or a letter cannot be read.
        ArgumentError: A row or a column is not from -999 to 999.
        IllegalMoveError: Two different tiles are on one square.

    >>> move = Move([("I8", "O", True), ("H8", "D", False), ("J8", "G", False)])
    >>> str(move), len(move)
    ('8H DoG', 3)

    Attributes:
        placements: The tiles, from the top left to the bottom right.
    """

    placements: tuple[Placement, ...]

    def __init__(
        self, placements: Iterable[tuple[SquareLike, str, bool] | tuple[SquareLike, str]]
    ) -> None:
        tiles: dict[Square, Placement] = {}
        for item in checks.several("placements", placements, "; Board.parse_move reads text"):
            if not isinstance(item, tuple | list) or len(item) not in (2, 3):
                raise ArgumentTypeError(f"expected (square, letter, is-blank), not {quote(item)}")
            tile = Placement(as_square(item[0]), as_letter(item[1]), any(item[2:]))
            if tiles.setdefault(tile.square, tile) != tile:
                where = str(tile.square)
                raise IllegalMoveError(f"a move cannot put two tiles on {where}", "clash", where)
        object.__setattr__(self, "placements", tuple(sorted(tiles.values())))

    def __iter__(self) -> Iterator[Placement]:
        return iter(self.placements)

    def __len__(self) -> int:
        return len(self.placements)

    def __str__(self) -> str:
        """Write the move with a dot for each square that it skips."""
        if not self.placements:
            return "no tiles"
        direction = direction_of(self)
        if direction is None:
            return ", ".join(str(trusted_move((tile,))) for tile in self)
        first, last = self.placements[0].square, self.placements[-1].square
        tiles = {tile.square: write_tile(tile.letter, tile.blank) for tile in self}
        length = (last.row - first.row) + (last.column - first.column) + 1
        word = "".join(tiles.get(step(first, direction, i), ".") for i in range(length))
        return f"{write_coordinate(first, direction)} {word}"

    def __repr__(self) -> str:
        tiles = self._constructor_tuples()
        return f"Move({[(_name_or_pair(at), letter, blank) for at, letter, blank in tiles]})"

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(repr(self))

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if any(tile.letter is DOTLESS_I for tile in self):
            return type(self), (self._constructor_tuples(),)
        return object.__reduce_ex__(self, protocol)

    def _constructor_tuples(self) -> list[tuple[Square, str, bool]]:
        """Return the argument that makes this move again.

        The Turkish I is given in lower case, because only that tells it from the usual I.
        """
        return [(at, "ı" if letter is DOTLESS_I else letter, blank) for at, letter, blank in self]


class Candidate(NamedTuple):
    """A legal move.

    Attributes:
        move: The tiles that it places.
        points: What it scores.
    """

    move: Move
    points: int


@dataclass(frozen=True)
class Exchange:
    """The turn that gives up tiles for as many from the bag.

    Attributes:
        tiles: The tiles to give up, written as a rack is.
    """

    tiles: str

    def __str__(self) -> str:
        return f"exchange {self.tiles}"


@runtime_checkable
class HasTurn(Protocol):
    """Anything that names a turn, as an `Alternative` does. It will do in place of that turn."""

    @property
    def turn(self) -> Move | Exchange | str: ...


MoveLike = Move | Candidate | HasTurn | str


def _name_or_pair(square: Square) -> SquareLike:
    """Return a square's name, or its row and column if it has none."""
    return (square.row, square.column) if str(square).startswith("(") else str(square)


def trusted_move(placements: tuple[Placement, ...]) -> Move:
    """Make a move of placements that are already checked and sorted."""
    move = object.__new__(Move)
    object.__setattr__(move, "placements", placements)
    return move


def tiles_used(placements: Iterable[Placement]) -> list[str]:
    """Return the tiles as they were on the rack."""
    return [BLANK if tile.blank else tile.letter for tile in placements]


def direction_of(move: Move) -> Direction | None:
    """Return a move's direction, or None if it is not in one line. One tile runs across."""
    if len({tile.square.row for tile in move}) == 1:
        return ACROSS
    return DOWN if len({tile.square.column for tile in move}) == 1 else None
