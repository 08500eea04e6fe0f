"""`Position`: a moment in a game, with no history."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from wordgames._core.scrabble import Viewpoint
from wordgames._support import checks
from wordgames._support.checks import OMITTED, Omitted, StrPath
from wordgames._support.pretty import Printer, call_source, print_lines
from wordgames.errors import PositionError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import (
    Board,
    board_with_tiles,
    grid_of,
    missing_list_of,
    source_of,
    tiles_on,
)
from wordgames.scrabble._formats import cgp
from wordgames.scrabble._formats.cgp import errors_in_field
from wordgames.scrabble._formats.grid import as_cgp
from wordgames.scrabble._pieces.ending import Scoreless, pass_limit, scoreless_limit
from wordgames.scrabble._pieces.move import SquareLike, tiles_used
from wordgames.scrabble._pieces.notation import RackLike, read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

PLAYER_LIMIT = 4
"""The most players that a game or a position can have."""

# No player's total may be further than this from 0.
TOTAL_LIMIT = 999_999_999

# Where the rules limit exchanges, this CGP operation of ours counts those that have been made.
_EXCHANGES = "exchanges"


class Position:
    """The board, the racks and the scores, with the player to move first.

    Args:
        board: The tiles in play. The position keeps a copy.
        racks: What is known of each player's rack, which may be part of it or nothing.
        scores: Each player's total; 0 by default.
        scoreless_turns: How many scoreless turns in a row led here.
        operations: CGP's extra fields, such as ``{"lex": "NWL23"}``.
        passes: How many passes in a row led here, for rules that count them separately. By
            default it is all the scoreless turns, or 0 if so many passes would have ended the game
            earlier.

    Raises:
        PositionError: A field is malformed or out of its range, or more tiles of a kind are in play
            than the set has. The message names the field.

    >>> rows = "15/15/15/15/15/15/15/6ChAT5/15/15/15/15/15/15/15"
    >>> position = Position.from_cgp(f"{rows} ?DEIORS/ 0/10 0")
    >>> position.board["H8"], position.racks, len(position.unseen), position.bag_size
    ('h', ('?DEIORS', ''), 89, 82)
    """

    __slots__ = ("_board", "_operations", "_racks", "_scoreless", "_scores")

    def __init__(
        self,
        board: Board,
        racks: Iterable[RackLike],
        *,
        scores: Iterable[int] | None = None,
        scoreless_turns: int = 0,
        operations: Mapping[str, str] | None = None,
        passes: int | None = None,
    ) -> None:
        self._board = checks.instance("board", board, Board).copy()
        rules = board.rules
        with errors_in_field("racks"):
            given = islice(checks.several("racks", racks), PLAYER_LIMIT + 1)
            self._racks = tuple(tuple(read_rack(rack, rules)) for rack in given)
            if not 2 <= len(self._racks) <= PLAYER_LIMIT:
                raise PositionError(f"give one for each of 2 to {PLAYER_LIMIT} players")
        with errors_in_field("scores"):
            totals = [0] * len(self._racks) if scores is None else checks.several("scores", scores)
            self._scores = tuple(
                checks.integer("a score", total, -TOTAL_LIMIT, TOTAL_LIMIT)
                for total in islice(totals, PLAYER_LIMIT + 1)
            )
            if len(self._scores) != len(self._racks):
                raise PositionError(f"there are {len(self._scores)}, for {len(self._racks)} racks")
        with errors_in_field("scoreless turns"):
            most = scoreless_limit(rules, len(self._racks))
            turns = checks.integer("their number", scoreless_turns, 0, most)
            if passes is None:
                passes = _default_passes(rules, len(self._racks), turns)
            most = min(turns, pass_limit(rules, len(self._racks)))
            self._scoreless = Scoreless(turns, checks.integer("passes", passes, 0, most))
        self._operations = cgp.checked_operations({} if operations is None else operations)
        exchanges_made(self)  # This refuses a count that cannot be read.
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
        lexicon: Lexicon | StrPath | Omitted | None = OMITTED,
        home: SquareLike | None = None,
    ) -> "Position":
        """Read ``BOARD RACKS SCORES SCORELESS-TURNS [operation arguments; ...]``.

        Args:
            text: The position.
            rules: By default, those that the board's size and the operations point to. The
                operations ``bb``, ``etl`` and ``mcnz`` change them.
            lexicon: The words that may be formed from here on. Those on the board need not be.
                None allows any letters. If it is left out, the board has no lexicon, and a bot or
                a game uses the embedded list only if the position is in English.
            home: The home square, which only an empty board needs, if neither the rules nor the
                text give one.

        Returns:
            The position.

        Raises:
            PositionError: The text is malformed or too long, or the position is impossible.
            FileError: *lexicon* is the path of a file that cannot be read.
            FormatError: That file is not a word list.
        """
        fields = cgp.read(text, rules)
        home, list_name = fields.home if home is None else home, fields.operations.get("lex", "")
        with errors_in_field("board"):
            board = board_with_tiles(fields.rules, fields.tiles, home, lexicon, list_name)
        return cls(
            board,
            fields.racks,
            scores=fields.scores,
            scoreless_turns=fields.scoreless_turns,
            operations=fields.operations,
            passes=fields.passes,
        )

    @classmethod
    def from_text(
        cls, text: str, *, rules: Rules | None = None, home: SquareLike | None = None
    ) -> "Position":
        """Read a position as a person gives it: as CGP, or as a grid such as ``str(board)``.

        A grid has a dot for each empty square, or comes from a spreadsheet. It gives a position of
        two players, with no racks and no points. Use `with_lexicon` to give it words.

        Args:
            text: One line of CGP, or a grid.
            rules: The rules. By default they are found as `from_cgp` finds them.
            home: The home square. By default it is the one that a grid marks with ``*``.

        Returns:
            The position.

        Raises:
            PositionError: The text is neither, is too long, or shows an impossible position.
        """
        if rules is not None:
            checks.instance("rules", rules, Rules)
        line, marked_home = as_cgp(checks.instance("text", text, str), rules)
        return cls.from_cgp(line, rules=rules, home=home or marked_home)

    def with_lexicon(self, lexicon: Lexicon | StrPath | None) -> "Position":
        """Return the same position with other words, such as a bot's smaller vocabulary.

        Args:
            lexicon: The words that may be formed from here on, or None to allow any letters.

        Returns:
            A position whose board has that lexicon. This one does not change.

        Raises:
            FileError: *lexicon* is the path of a file that cannot be read.
            FormatError: That file is not a word list.
        """
        old = self._board
        if lexicon is old.lexicon and missing_list_of(old) is None:
            return self
        board = board_with_tiles(old.rules, list(old), old.home, lexicon)
        return trusted_position(board, self._racks, self._scores, self._scoreless, self._operations)

    def to_cgp(self) -> str:
        """Write the position as `from_cgp` reads it.

        Returns:
            One line of CGP, with the operations that give its rules, whatever those are.
        """
        board, usual_home = self._board, self._board.rules.home
        is_home_implied = board.home == usual_home or (
            bool(tiles_on(board)) and (usual_home is None or usual_home in tiles_on(board))
        )
        usual = _default_passes(self._board.rules, len(self._racks), self.scoreless_turns)
        fields = cgp.CgpFields(
            rules=self._board.rules,
            tiles=list(self._board),
            racks=self.racks,
            scores=self._scores,
            scoreless_turns=self.scoreless_turns,
            operations=self._operations,
            passes=None if self.passes == usual else self.passes,
            home=None if is_home_implied else str(board.home),
        )
        return cgp.write(fields)

    @property
    def board(self) -> Board:
        """A board in this position. Each is a new copy, so playing on it changes nothing here."""
        return self._board.copy()

    @property
    def racks(self) -> tuple[str, ...]:
        """What is known of each rack, sorted, with ``?`` for a blank."""
        return tuple(map(codec_of(self._board.rules.tiles).write_rack, self._racks))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's total."""
        return self._scores

    @property
    def scoreless_turns(self) -> int:
        """How many scoreless turns in a row led here."""
        return self._scoreless.turns

    @property
    def passes(self) -> int:
        """How many passes in a row led here.

        Under rules with no separate limit on passes, this is the same as `scoreless_turns`.
        """
        rules, scoreless = self._board.rules, self._scoreless
        are_alike = rules.exchanges_stall and rules.passes_each is None
        return scoreless.turns if are_alike else scoreless.passes

    @property
    def operations(self) -> dict[str, str]:
        """CGP's extra fields."""
        return self._operations.copy()

    @property
    def unseen(self) -> tuple[str, ...]:
        """The tiles that the player to move cannot see: those in the bag and on other racks."""
        return unseen_tiles(self._board, self._racks[0])

    @property
    def bag_size(self) -> int:
        """How many tiles are in the bag, given that racks are full until it is empty."""
        return bag_size_for(self._board, len(self._racks))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._comparison_key() == other._comparison_key() and self._board == other._board

    def __hash__(self) -> int:
        return hash((self._comparison_key(), frozenset(self._board)))

    def _comparison_key(self) -> tuple[object, ...]:
        """Return what equal positions share besides the board, which has the rules."""
        operations = (x for x in self._operations.items() if x[0] not in cgp.DERIVED_OPERATIONS)
        return self.racks, self._scores, self.scoreless_turns, self.passes, frozenset(operations)

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(
            type(self),
            scores=self._scores,
            scoreless_turns=self.scoreless_turns,
            operations=self.operations,
            passes=self.passes,
        )
        return make, (self._board, self.racks)

    def __str__(self) -> str:
        return self.to_cgp()

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        lines = [source_of(self._board), repr(list(self.racks)), f"scores={list(self._scores)}"]
        lines += [f"scoreless_turns={self.scoreless_turns}", f"passes={self.passes}"]
        lines.append(f"operations={self._operations}")
        print_lines(printer, call_source("Position", lines))

    def __repr__(self) -> str:
        return f"<Position {self.to_cgp()}>"


def _default_passes(rules: Rules, players: int, scoreless_turns: int) -> int:
    """Return how many of the scoreless turns are taken to be passes, if a position does not say."""
    most = pass_limit(rules, players)
    if rules.passes_each is not None:
        # Under these rules, a run this long may include exchanges and need not end the game. So it
        # is taken to be all passes only if that leaves the game in play.
        most -= 1
    return scoreless_turns if scoreless_turns <= most else 0


def exchanges_made(position: Position) -> tuple[int, ...]:
    """Return how often each player has exchanged, the mover first, if the rules limit that."""
    players, limit = len(position._racks), position._board.rules.exchange_limit
    if limit is None or _EXCHANGES not in position._operations:
        return (0,) * players
    counts = position._operations[_EXCHANGES].split("/")
    if len(counts) != players or not set(counts) <= set(map(str, range(limit + 1))):
        raise PositionError(
            f"bad exchanges: give one number up to {limit} for each player, as in 1/0"
        )
    return tuple(map(int, counts))


def exchanges_operation(rules: Rules, made: Sequence[int], seat: int) -> dict[str, str]:
    """Return the CGP operation that says how often each seat has exchanged, from *seat* on."""
    if rules.exchange_limit is None or not any(made):
        return {}
    counts = (min(count, rules.exchange_limit) for count in [*made[seat:], *made[:seat]])
    return {_EXCHANGES: "/".join(map(str, counts))}


def trusted_position(
    board: Board,
    racks: tuple[tuple[str, ...], ...],
    scores: tuple[int, ...],
    scoreless: Scoreless,
    operations: dict[str, str] | None = None,
) -> Position:
    """Make a position from a game's own parts, without checking or copying them.

    The caller must not play on the board afterwards.
    """
    position = object.__new__(Position)
    position._board = board
    position._racks, position._scores, position._scoreless = racks, scores, scoreless
    position._operations = operations or {}
    return position


def board_of(position: Position) -> Board:
    """Return the position's own board, which is quicker than a copy. Nobody may play on it."""
    return position._board


def rules_of(position: Position) -> Rules:
    return position._board.rules


def racks_of(position: Position) -> tuple[tuple[str, ...], ...]:
    """Return the known tiles of each rack, where `Position.racks` gives text."""
    return position._racks


def scoreless_of(position: Position) -> Scoreless:
    """Return the run of scoreless turns that led to a position."""
    return position._scoreless


def scoreless_at_start(position: Position) -> Scoreless:
    """Return the run of scoreless turns for a game that starts here, with no play to withdraw."""
    return Scoreless(position.scoreless_turns, position.passes)


def is_in_play(position: Position) -> bool:
    """Return whether the game goes on: tiles are unseen, and scoreless turns have not ended it."""
    rules, players = position._board.rules, len(position._racks)
    return bool(position.unseen and position._scoreless.passes_to_end(rules, players))


def two_players_in_play(position: Position) -> bool:
    """Return whether a position is of two players, in a game that is not over."""
    return len(position._racks) == 2 and is_in_play(position)


def check_in_play(position: Position) -> None:
    """Refuse a position whose game is over."""
    if not is_in_play(position):
        raise PositionError("this game is already over")


def bag_size_for(board: Board, players: int) -> int:
    """Return how many tiles are in the bag, given that racks are full until it is empty."""
    rules = board.rules
    return max(0, len(rules.tiles) - len(tiles_on(board)) - players * rules.rack_size)


def unseen_tiles(board: Board, rack: Iterable[str]) -> tuple[str, ...]:
    """Return the tiles that are neither on the board nor on this rack, in the tile set's order."""
    left = dict(codec_of(board.rules.tiles).counts)
    for tile in [*tiles_used(tiles_on(board).values()), *rack]:
        left[tile] -= 1
    return tuple([tile for tile, count in left.items() for _ in range(count)])


def tiles_showing(board: Board, racks: Iterable[Iterable[str]]) -> Counter[str]:
    """Count the tiles that are on the board and on these racks."""
    tiles = Counter(tiles_used(tiles_on(board).values()))
    tiles.update(tile for rack in racks for tile in rack)
    return tiles


def viewpoint_of(position: Position, lexicon: Lexicon | None = None) -> Viewpoint:
    """Return what the player to move knows, as the core takes it."""
    board, racks = checks.instance("position", position, Position)._board, position._racks
    if not racks[0]:
        raise PositionError("the position has no rack for the player to move")
    codec = codec_of(board.rules.tiles)
    return Viewpoint(
        grid_of(board, lexicon),
        rack=codec.encode(racks[0]),
        unseen=codec.encode(position.unseen),
        bag_size=position.bag_size,
        turns_left=scoreless_limit(board.rules, len(racks)) - position.scoreless_turns,
        passes_left=pass_limit(board.rules, len(racks)) - position.passes,
        exchanges_made=exchanges_made(position)[:2],
    )


def of_two_players(position: Position) -> Position:
    """Return the position, or raise if it does not have exactly two players."""
    if (players := len(checks.instance("position", position, Position)._racks)) != 2:
        raise PositionError(f"this takes a position of two players, not {players}")
    return position


def shows_whole_rack(position: Position) -> bool:
    """Return whether the mover's rack is full, or is short only because the bag is empty."""
    rack, size = racks_of(position)[0], rules_of(position).rack_size
    is_bag_empty = len(position.unseen) <= (len(position.scores) - 1) * size
    return len(rack) == size or (bool(rack) and is_bag_empty)
