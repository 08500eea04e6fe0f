"""The move generator's results, and the conversions between its numbers and our objects."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, overload

from wordgames import _checks
from wordgames._core.movegen.grid import Table
from wordgames._core.movegen.plays import PlayList
from wordgames.errors import ArgumentTypeError, OutOfRangeError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._pieces.move import Move, Placement, Square
from wordgames.scrabble._pieces.rules import RACK_SCORINGS, Rules
from wordgames.scrabble._pieces.tiles import TileSet

CoreTiles = tuple[tuple[int, int, int, bool], ...]


class Candidate(NamedTuple):
    """A legal move.

    Attributes:
        move: The tiles that it places.
        points: What it scores.
    """

    move: Move
    points: int


class LegalMoves(Sequence[Candidate]):
    """Every legal move for a rack, in no set order. Each becomes an object only when asked for.

    `Board.legal_moves` makes one. ``in`` takes a `Move` or a `Candidate`.
    """

    __slots__ = ("_plays", "_tiles")

    def __init__(self, _plays: PlayList, _tiles: TileSet, /) -> None:
        self._plays = _plays
        self._tiles = _tiles

    def top(self, count: int) -> list[Candidate]:
        """Return up to *count* moves with the most points, in the order of `Board.best_move`."""
        count = min(_checks.integer("count", count, 0), len(self))
        return [candidate(play, self._tiles) for play in self._plays.top(count)]

    def __len__(self) -> int:
        return len(self._plays)

    @overload
    def __getitem__(self, index: int) -> Candidate: ...
    @overload
    def __getitem__(self, index: slice) -> list[Candidate]: ...
    def __getitem__(self, index: int | slice) -> Candidate | list[Candidate]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise OutOfRangeError(f"there are {len(self):,} legal moves") from None
        except (TypeError, ValueError):
            raise ArgumentTypeError(f"{_checks.quote(index)} is not an index or a slice") from None
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        return candidate(self._plays.get(chosen), self._tiles)

    def __iter__(self) -> Iterator[Candidate]:
        return (candidate(self._plays.get(index), self._tiles) for index in range(len(self)))

    def __contains__(self, item: object) -> bool:
        move = item.move if isinstance(item, Candidate) else item
        if not isinstance(move, Move) or not move:
            return False
        if any(tile.letter not in self._tiles.letters for tile in move):
            return False
        points = self._plays.points_of(core_tiles(move, self._tiles))
        return points is not None and item in (move, (move, points))

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return f"<{len(self):,} legal moves>"


def core_table(rules: Rules, lexicon: Lexicon, home: Square | None) -> Table:
    points, counts = [0] * 64, [0] * 64
    for tile, code in rules.tiles._order.items():
        points[code], counts[code] = rules.tiles._points[tile], rules.tiles._counts[tile]
    return Table(
        lexicon._word_map(rules._spelling),
        rules._premiums,
        home or (0, 0),
        points,
        counts,
        rules.rack_size,
        rules.bonus,
        rules.exchange_minimum,
        rules._scoreless_limit(2),
        rules.ends_when_blocked,
        RACK_SCORINGS.index(rules.rack_scoring),
    )


def core_tiles(placements: Iterable[Placement], tiles: TileSet) -> CoreTiles:
    return tuple(
        (row, column, tiles._order[letter], blank) for (row, column), letter, blank in placements
    )


@lru_cache(maxsize=32)
def _placement_maker(letters: tuple[str, ...]) -> Callable[[tuple[int, int, int, bool]], Placement]:
    """Placements are remembered, since making them anew would cost a tenth of a whole search."""

    @cache
    def make(tile: tuple[int, int, int, bool]) -> Placement:
        row, column, code, blank = tile
        return Placement(Square(row, column), letters[code], blank)

    return make


def move_of(placed: CoreTiles, tiles: TileSet) -> Move:
    return Move._of(tuple(map(_placement_maker(tiles.letters), placed)))


def candidate(play: tuple[int, CoreTiles], tiles: TileSet) -> Candidate:
    return Candidate(move_of(play[1], tiles), play[0])
