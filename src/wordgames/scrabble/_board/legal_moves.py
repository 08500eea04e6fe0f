"""The move generator's results."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, overload

from wordgames import _checks
from wordgames._core.movegen.plays import PlayList
from wordgames._core.support.records import FoundPlay
from wordgames.scrabble._board.bridge import laid_tiles, move_of
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.tiles import TileSet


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
        chosen = _checks.picked(index, len(self), "legal move")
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
        points = self._plays.points_of(laid_tiles(move, self._tiles))
        return points is not None and item in (move, (move, points))

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return f"<{len(self):,} legal moves>"


def candidate(play: FoundPlay, tiles: TileSet) -> Candidate:
    return Candidate(move_of(play.tiles, tiles), play.points)
