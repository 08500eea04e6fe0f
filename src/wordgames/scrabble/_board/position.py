"""`Position`: a moment in a game, with no history, and its CGP text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby, islice

from wordgames import _checks
from wordgames._checks import quote
from wordgames._files import StrPath
from wordgames.errors import ArgumentError, NotationError, PositionError, RackError, RulesError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._pieces.move import BLANK, Placement, Square, SquareLike, write_tile
from wordgames.scrabble._pieces.rack import RackLike, read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import rules_for

PLAYER_LIMIT = 4
TOTAL_LIMIT = 999_999_999

LONGEST_CGP = 10_000
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_OPERATION = re.compile(r"[^\s;]+")
_RULE_OPERATIONS = {"bb": "bonus", "etl": "exchange_minimum", "mcnz": "scoreless_turns"}


class Position:
    """The board, the racks and the scores, with the player to move first.

    Args:
        board: The tiles in play. The position keeps a copy.
        racks: What is known of each player's rack, which may be part of it or nothing.
        scores: Each player's total; 0 by default.
        scoreless_turns: How many scoreless turns running led here.
        operations: CGP's extra fields, such as ``{"lex": "NWL23"}``.

    >>> rows = "15/15/15/15/15/15/15/6ChAT5/15/15/15/15/15/15/15"
    >>> position = Position.from_cgp(f"{rows} ?DEIORS/ 0/10 0")
    >>> position.board["H8"], position.racks, len(position.unseen), position.bag_size
    ('h', ('?DEIORS', ''), 89, 82)
    """

    __slots__ = ("_board", "_operations", "_racks", "_scoreless_turns", "_scores")

    def __init__(
        self,
        board: Board,
        racks: Iterable[RackLike],
        *,
        scores: Iterable[int] | None = None,
        scoreless_turns: int = 0,
        operations: Mapping[str, str] | None = None,
    ) -> None:
        self._board = _checks.instance("board", board, Board).copy()
        rules = board.rules
        with _field("racks"):
            given = islice(_checks.several("racks", racks), PLAYER_LIMIT + 1)
            self._racks = tuple(tuple(read_rack(rack, rules)) for rack in given)
            if not 2 <= len(self._racks) <= PLAYER_LIMIT:
                raise PositionError(f"give one for each of 2 to {PLAYER_LIMIT} players")
        with _field("scores"):
            totals = [0] * len(self._racks) if scores is None else _checks.several("scores", scores)
            self._scores = tuple(
                _checks.integer("a score", total, -TOTAL_LIMIT, TOTAL_LIMIT)
                for total in islice(totals, PLAYER_LIMIT + 1)
            )
            if len(self._scores) != len(self._racks):
                raise PositionError(f"there are {len(self._scores)}, for {len(self._racks)} racks")
        with _field("scoreless turns"):
            most = rules._scoreless_limit(len(self._racks))
            self._scoreless_turns = _checks.integer("their number", scoreless_turns, 0, most)
        self._operations = _checked_operations({} if operations is None else operations)
        for field, shown in ("board", ()), ("racks", self._racks):
            for tile, count in tiles_showing(board, shown).items():
                if count > (held := rules.tiles.count(tile)):
                    raise PositionError(
                        f"bad {field}: {count} of {tile} are in play, and the tile set has {held}"
                    )

    @classmethod
    def from_cgp(
        cls,
        text: str,
        *,
        rules: Rules | None = None,
        lexicon: Lexicon | StrPath | None = None,
        home: SquareLike | None = None,
    ) -> "Position":
        """Read ``BOARD RACKS SCORES SCORELESS-TURNS [operation arguments; ...]``.

        Args:
            text: The position.
            rules: By default, the built-in rules that the board's size and ``ld`` point to. The
                operations ``bb``, ``etl`` and ``mcnz`` change them.
            lexicon: The words that may be formed from here on. Those on the board need not be.
            home: The home square, which only an empty board needs, if the rules fix none.
        """
        if len(_checks.instance("text", text, str)) > LONGEST_CGP:
            raise PositionError(
                f"a CGP position is at most the limit of {LONGEST_CGP:,} characters"
            )
        fields = text.lstrip("\ufeff").split(None, 4)
        if len(fields) < 4:
            missing = ("board", "racks", "scores", "scoreless turns")[len(fields)]
            raise PositionError(f"the CGP position {quote(text)} ends before its {missing}")
        rows = fields[0].split("/")
        with _field("operations"):
            listed = (part.split() for part in "".join(fields[4:]).split(";"))
            operations = {name: " ".join(arguments) for name, *arguments in filter(None, listed)}
            if rules is None:
                rules = rules_for(len(rows), operations.get("ld"))
            _checks.instance("rules", rules, Rules)
            for name in operations.keys() & _RULE_OPERATIONS.keys():
                rules = rules.replace(**{_RULE_OPERATIONS[name]: _number(operations[name])})
        with _field("board"):
            board = Board._holding(rules, list(_read_rows(rows, rules)), home, lexicon)
        with _field("scores"):
            scores = [_number(score) for score in fields[2].split("/")]
        with _field("scoreless turns"):
            scoreless = _number(fields[3])
        racks = fields[1].split("/")
        return cls(board, racks, scores=scores, scoreless_turns=scoreless, operations=operations)

    def to_cgp(self) -> str:
        """Write the position as `from_cgp` reads it."""
        tiles, rules = self._board._tiles, self._board.rules
        rows = []
        for row in range(rules.rows):
            squares = (tiles.get(Square(row, column)) for column in range(rules.columns))
            rows.append("".join(_write_run(tile, len(list(run))) for tile, run in groupby(squares)))
        fields = ["/".join(rows), "/".join(self.racks), "/".join(map(str, self._scores))]
        extras = (f"{name} {value}".strip() + ";" for name, value in self._operations.items())
        return " ".join([*fields, str(self._scoreless_turns), *extras])

    @property
    def board(self) -> Board:
        """A board in this position. Each is a new copy, so playing on it changes nothing here."""
        return self._board.copy()

    @property
    def racks(self) -> tuple[str, ...]:
        """What is known of each rack, sorted, with ``?`` for a blank."""
        return tuple(map(self._board.rules.tiles._write, self._racks))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's total."""
        return self._scores

    @property
    def scoreless_turns(self) -> int:
        """How many scoreless turns running led here."""
        return self._scoreless_turns

    @property
    def operations(self) -> dict[str, str]:
        """CGP's extra fields."""
        return self._operations.copy()

    @property
    def unseen(self) -> tuple[str, ...]:
        """The tiles that the player to move cannot see: those in the bag and on other racks."""
        return tuple(
            (
                self._board.rules.tiles._counts - tiles_showing(self._board, self._racks[:1])
            ).elements()
        )

    @property
    def bag_size(self) -> int:
        """How many tiles are in the bag, given that racks are full until it is empty."""
        rules = self._board.rules
        return max(
            0, len(rules.tiles) - len(self._board._tiles) - rules.rack_size * len(self._racks)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self.to_cgp() == other.to_cgp() and self._board == other._board

    def __hash__(self) -> int:
        return hash(self.to_cgp())

    def __str__(self) -> str:
        return self.to_cgp()

    def __repr__(self) -> str:
        return f"<Position {self.to_cgp()}>"


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except (ArgumentError, NotationError, PositionError, RackError, RulesError) as error:
        raise PositionError(f"bad {name}: {error}") from None


def tiles_showing(board: Board, racks: Iterable[Iterable[str]]) -> Counter[str]:
    tiles = Counter(BLANK if tile.blank else tile.letter for tile in board._tiles.values())
    tiles.update(tile for rack in racks for tile in rack)
    return tiles


def _number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise PositionError(f"{quote(text)} is not a whole number of up to nine digits")
    return int(text)


def _checked_operations(operations: object) -> dict[str, str]:
    if not isinstance(operations, Mapping):
        raise PositionError(f"bad operations: {quote(operations)} is not a mapping")
    for name, value in operations.items():
        is_text = isinstance(name, str) and isinstance(value, str)
        if not is_text or not _OPERATION.fullmatch(name) or ";" in value:
            raise PositionError(f"bad operations: CGP cannot hold {quote({name: value})}")
    return {name: " ".join(value.split()) for name, value in operations.items()}


def _read_rows(rows: list[str], rules: Rules) -> Iterator[Placement]:
    if len(rows) != rules.rows:
        raise PositionError(f"it has {len(rows)} rows, and the rules have {rules.rows}")
    for row, text in enumerate(rows):
        column = 0
        for gap, run in re.findall(r"([0-9]{1,3})|([^0-9]+)", text):
            column += int(gap or 0)
            for piece in rules.tiles._split(run):
                if piece == BLANK:
                    raise PositionError(
                        f"row {row + 1} has ?, but a played blank is a small letter"
                    )
                yield Placement(Square(row, column), rules.tiles._known(piece), piece.islower())
                column += 1
        if column != rules.columns:
            raise PositionError(f"row {row + 1} has {column} squares, not {rules.columns}")


def _write_run(tile: Placement | None, count: int) -> str:
    return write_tile(tile.letter, tile.blank) if tile else str(count)
