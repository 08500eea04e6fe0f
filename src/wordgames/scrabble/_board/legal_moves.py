"""`LegalMoves`: the move generator's results, as a sequence of `Candidate` records."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, SupportsIndex, overload

from wordgames._core.scrabble import CandidateFactory, PlayList
from wordgames._support import checks
from wordgames.errors import LimitError, WordGamesError
from wordgames.scrabble._board.arrays import Array, MoveArrays, array_over, board_codes, move_arrays
from wordgames.scrabble._board.bridge import laid_tiles, placement_factory
from wordgames.scrabble._pieces.move import Candidate, Move
from wordgames.scrabble._pieces.notation import as_move
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.scoring import Placed
from wordgames.scrabble._pieces.tiles import codec_of

# Iteration makes this many candidates in each call to the core. The number is a guess.
_BATCH_SIZE = 64
# One call of `LegalMoves.boards` makes at most this many, which take up to 441 MB.
BOARD_LIMIT = 1_000_000


class LegalMoves(Sequence[Candidate]):
    """Every legal move for a rack, in no set order. Each becomes an object only when asked for.

    `Board.legal_moves` makes one. ``in`` takes whatever `Board.play` does.
    """

    __slots__ = ("_factory", "_placed", "_plays", "_rules")

    def __init__(self, _plays: PlayList, _rules: Rules, _placed: Placed, /) -> None:
        self._plays = _plays
        self._rules = _rules
        self._placed = _placed
        self._factory = candidate_factory(_rules.tiles.letters)

    def top(self, count: int) -> list[Candidate]:
        """Return the moves with the most points.

        Args:
            count: The most moves to return.

        Returns:
            The moves, best first, with ties broken as in `Board.best_move`.

        Raises:
            ArgumentError: *count* is negative.
        """
        return self._plays.top(self._factory, min(checks.integer("count", count, 0), len(self)))

    def leave(self, index: int) -> str:
        """Return the tiles that a move keeps.

        Args:
            index: The move's place in this sequence.

        Returns:
            The tiles, written as a rack is.

        Raises:
            OutOfRangeError: There is no move at that index.
        """
        codes = self._plays.leave(checks.picked(index, len(self), "legal move"))
        return codec_of(self._rules.tiles).rack_of_codes(codes)

    def arrays(self) -> MoveArrays:
        """Return all the moves as numpy arrays, with no object made for each.

        Returns:
            Arrays with one row for each move, in the order of this sequence.

        Raises:
            ImportError: numpy is not installed.
        """
        return move_arrays(self._plays.columns(), self._rules)

    def boards(self, indices: Iterable[SupportsIndex] | None = None) -> Array:
        """Return the board after each of some moves, as one numpy array.

        Args:
            indices: The moves' places in this sequence. By default, all the moves in order.

        Returns:
            An array of shape (moves, rows, columns). Each board is as ``numpy.asarray(board)``
            would give it after that move.

        Raises:
            OutOfRangeError: There is no move at an index.
            LimitError: There are more than 1,000,000 indices.
            ImportError: numpy is not installed.
        """
        rules, count = self._rules, len(self)
        given = range(count) if indices is None else checks.several("indices", indices)
        listed = list(islice(given, BOARD_LIMIT + 1))
        if len(listed) > BOARD_LIMIT:
            raise LimitError(f"the boards are past the limit of {BOARD_LIMIT:,} for one call")
        numbers = (checks.whole_number("an index", index) for index in listed)
        chosen = [checks.picked(number, count, "legal move") for number in numbers]
        memory = self._plays.boards(bytes(board_codes(rules, self._placed)), chosen)
        return array_over(memory, "int8", rules.rows, rules.columns)

    def __len__(self) -> int:
        return len(self._plays)

    @overload
    def __getitem__(self, index: int) -> Candidate: ...
    @overload
    def __getitem__(self, index: slice) -> list[Candidate]: ...
    def __getitem__(self, index: int | slice) -> Candidate | list[Candidate]:
        chosen = checks.picked(index, len(self), "legal move")
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        made: list[Candidate] = self._plays.candidates(self._factory, chosen, chosen + 1)
        return made[0]

    def __iter__(self) -> Iterator[Candidate]:
        plays, starts = self._plays, range(0, len(self), _BATCH_SIZE)
        return chain.from_iterable(
            plays.candidates(self._factory, start, start + _BATCH_SIZE) for start in starts
        )

    def __contains__(self, item: Any) -> bool:
        try:
            move = as_move(item, self._rules, self._placed)
        except WordGamesError:
            return False
        if not move or any(tile.letter not in self._rules.tiles.letters for tile in move):
            return False
        points = self._plays.points_of(laid_tiles(move, self._rules.tiles))
        return points is not None and (not isinstance(item, Candidate) or item.points == points)

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return f"<{len(self):,} legal moves>"


def plays_and_rules(moves: LegalMoves) -> tuple[PlayList, Rules]:
    """Return the core's list of some moves, and the rules that they were found under."""
    return moves._plays, moves._rules


@lru_cache(maxsize=32)
def candidate_factory(letters: tuple[str, ...]) -> CandidateFactory:
    """Return the object with which the core makes a `Candidate`, for a tile set's letters."""
    return CandidateFactory(
        placement_of=placement_factory(letters),
        move_class=Move,
        set_placements=vars(Move)["placements"].__set__,
        candidate_class=Candidate,
    )
