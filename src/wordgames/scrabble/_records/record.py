"""`Record`: a game as it was written down."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice

from wordgames import _checks, _files
from wordgames.errors import OutOfRangeError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._pieces.ending import Scoreless, scoreless_limit
from wordgames.scrabble._pieces.move import Square
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._records import gcg_writer
from wordgames.scrabble._turns import Event

TURNS = ("play", "pass", "exchange")


@dataclass(frozen=True)
class Problem:
    """A place where a record disagrees with the rules, or with itself.

    Attributes:
        line: Its line in the file, from 1.
        message: What is wrong.
    """

    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


@dataclass(frozen=True)
class Record:
    """The score sheet of a game, from `read_gcg`, `parse_gcg` or `Game.record`.

    Attributes:
        rules: The rules that it was played under.
        names: The players' full names, by seat.
        events: Its lines, with the points and totals as they were written.
        home: The home square, where the rules fix none.
        nicknames: What the file calls each player on the lines of their events.
        notes: Comments that come before the first event.
        pragmas: The other ``#name value`` lines that come before it, such as the title.
        problems: Where the file disagrees with the rules.
    """

    rules: Rules
    names: tuple[str, ...]
    events: tuple[Event, ...]
    _: KW_ONLY
    home: Square | None = None
    nicknames: tuple[str, ...] = field(default=(), compare=False)
    notes: tuple[str, ...] = ()
    pragmas: tuple[tuple[str, str], ...] = ()
    problems: tuple[Problem, ...] = field(default=(), compare=False)

    @property
    def scores(self) -> tuple[int, ...]:
        """The final totals, by seat."""
        return self._totals(len(self.events))

    def position(
        self, index: int | None = None, *, lexicon: Lexicon | _files.StrPath | None = None
    ) -> Position:
        """Return the position before ``events[index]``, or by default after the last event.

        It holds what the record shows of the rack of the player to move, and no other rack.
        """
        count = len(self.events)
        index = count if index is None else _checks.instance("index", index, int)
        if not -count <= index <= count:
            raise OutOfRangeError(
                f"the record has {count} events, so none is number {_checks.quote(index)}"
            )
        index += count if index < 0 else 0
        seat, scoreless = 0, Scoreless()
        for event in self.events[:index]:
            scoreless = scoreless.after(event.kind)
            seat = (event.seat + 1) % len(self.names) if event.kind in TURNS else seat
        if index < count and self.events[index].kind in TURNS:
            seat, rack = self.events[index].seat, self.events[index].rack
        else:
            pragmas = dict(self.events[index - 1].pragmas if index else self.pragmas)
            rack = pragmas.get(f"rack{seat + 1}", "")
        board = next(islice(self.boards(lexicon=lexicon), index, None))
        totals = self._totals(index)
        return Position(
            board,
            [rack, *[""] * (len(self.names) - 1)],
            scores=totals[seat:] + totals[:seat],
            scoreless_turns=min(scoreless.turns, scoreless_limit(self.rules, len(self.names))),
        )

    def boards(self, *, lexicon: Lexicon | _files.StrPath | None = None) -> Iterator[Board]:
        """Yield a new board as it stands before each event, and one after the last."""
        board = Board(self.rules, home=self.home, lexicon=lexicon)
        for event in self.events:
            yield board.copy()
            if event.move is not None:
                board.play(event.move, check_words=False)
            elif event.kind == "withdrawn":
                board.undo()
        yield board

    def to_gcg(self) -> str:
        """Return the record as GCG text."""
        has_nicknames = len(self.nicknames) == len(self.names)
        nicknames = gcg_writer.tokens_for(self.nicknames if has_nicknames else self.names)
        lines = [
            *gcg_writer.head_lines(self.names, nicknames, self.rules, self.home),
            *gcg_writer.remark_lines(self.notes, self.pragmas),
        ]
        for event, board in zip(self.events, self.boards(), strict=False):
            lines += gcg_writer.event_lines(event, nicknames[event.seat], board)
        return "\n".join(lines) + "\n"

    def save(self, path: _files.StrPath) -> None:
        """Write a GCG file in UTF-8. If that fails, an older file stays whole."""
        _files.write_atomically(path, self.to_gcg().encode(errors="backslashreplace"))

    def _totals(self, index: int) -> tuple[int, ...]:
        latest = {event.seat: event.total for event in self.events[:index]}
        return tuple(latest.get(seat, 0) for seat in range(len(self.names)))

    def __repr__(self) -> str:
        totals = list(zip(self.names, self.scores, strict=True))
        return f"<Record of {len(self.events)} events: {totals}>"
