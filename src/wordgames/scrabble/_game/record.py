"""`Record`: a game as it was written down."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import Any

from wordgames._support import checks, files
from wordgames._support.checks import OMITTED, Omitted, StrPath
from wordgames._support.lazy import Lazy, evaluated_state
from wordgames.errors import OutOfRangeError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import Board, board_with_tiles
from wordgames.scrabble._board.position import (
    Position,
    exchanges_made,
    exchanges_operation,
    scoreless_at_start,
    unseen_tiles,
)
from wordgames.scrabble._board.word_list import OWN_LIST
from wordgames.scrabble._formats import gcg_writer
from wordgames.scrabble._formats.cgp import errors_in_field
from wordgames.scrabble._game.knowledge import Observer, known_tiles, other_racks
from wordgames.scrabble._game.turns import TURN_KINDS, Event, without_rack_pragmas
from wordgames.scrabble._pieces.ending import Scoreless, pass_limit, scoreless_limit
from wordgames.scrabble._pieces.move import Square
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import as_others_read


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
        rack: In an unfinished game, what is known of the rack of the player to move.
        start: The position that the game began from, if that was not an empty board.
        has_own_words: Whether the game was given a word list, for which the embedded one then never
            stands in. GCG does not keep this.
    """

    rules: Rules
    names: tuple[str, ...]
    events: Lazy[tuple[Event, ...]] = Lazy()  # noqa: RUF009
    _: KW_ONLY
    home: Square | None = None
    nicknames: tuple[str, ...] = field(default=(), compare=False)
    notes: tuple[str, ...] = ()
    pragmas: tuple[tuple[str, str], ...] = field(default=(), hash=False)
    problems: tuple[Problem, ...] = field(default=(), compare=False)
    rack: str = field(default="", compare=False)
    start: Position | None = field(default=None, compare=False)
    has_own_words: bool = field(default=False, compare=False)

    @property
    def scores(self) -> tuple[int, ...]:
        """The final totals, by seat."""
        # `with_known_scores` stores the totals, so that asking for them does not make the events.
        return vars(self).get("_scores") or self._totals(len(self.events))

    @property
    def seat_to_move(self) -> int:
        """The seat whose turn follows the last event, if the game goes on."""
        return seat_to_move(self.events, len(self.names))

    def position(
        self, index: int | None = None, *, lexicon: Lexicon | StrPath | Omitted | None = OMITTED
    ) -> Position:
        """Return the position before ``events[index]``, or by default after the last event.

        It holds what the record shows of the rack of the player to move. Of the other racks it has
        only what that player could be certain of, from a withdrawn play or by counting.

        Args:
            index: The number of an event, from 0, or from the end if it is negative.
            lexicon: The words for the position's board, as in `Position.from_cgp`.

        Returns:
            The position, with the player to move first.

        Raises:
            OutOfRangeError: The record has too few events.
            PositionError: The record shows a rack or a board that the tile set cannot produce.
            FileError: *lexicon* is the path of a file that cannot be read.
            FormatError: That file is not a word list.
        """
        count = len(self.events)
        index = count if index is None else checks.whole_number("index", index)
        if not -count <= index <= count:
            number = checks.quote(index)
            raise OutOfRangeError(f"the record has {count} events, so there is no event {number}")
        if index < 0:
            index += count
        scoreless = scoreless_at_start(self.start) if self.start else Scoreless()
        exchanges = list(exchanges_made(self.start)) if self.start else [0] * len(self.names)
        for event in self.events[:index]:
            exchanges[event.seat] += event.kind == "exchange"
            scoreless = scoreless.after(event.kind, self.rules)
        if index < count and self.events[index].kind in TURN_KINDS:
            seat, rack = self.events[index].seat, self.events[index].rack
        else:
            seat = seat_to_move(self.events[:index], len(self.names))
            pragmas = dict(self.events[index - 1].pragmas if index else self.pragmas)
            rack = pragmas.get(f"rack{seat + 1}") or (self.rack if index == count else "")
        board = next(islice(self.boards(lexicon=lexicon), index, None))
        totals, players = self._totals(index), len(self.names)
        with errors_in_field("racks"):
            own_rack = read_rack(rack, self.rules)
        observer = Observer(
            self.rules, players, seat, own_rack, unseen_tiles(board, own_rack), is_rack_whole=False
        )
        _, known = known_tiles(observer, self.events[:index])
        return Position(
            board,
            [own_rack, *other_racks(known, seat, observer)],
            scores=totals[seat:] + totals[:seat],
            scoreless_turns=min(scoreless.turns, scoreless_limit(self.rules, players)),
            operations=exchanges_operation(self.rules, exchanges, seat),
            passes=min(scoreless.passes, pass_limit(self.rules, players)),
        )

    def boards(self, *, lexicon: Lexicon | StrPath | Omitted | None = OMITTED) -> Iterator[Board]:
        """Replay the record on a board.

        Args:
            lexicon: The words for the boards. The record's own plays are not checked against it.

        Yields:
            A new board as it stands before each event, and one after the last.

        Raises:
            FileError: *lexicon* is the path of a file that cannot be read.
            FormatError: That file is not a word list.
        """
        tiles = list(self.start.board) if self.start else []
        board = board_with_tiles(self.rules, tiles, self.home, lexicon, list_named_in(self))
        for event in self.events:
            yield board.copy()
            if event.move is not None:
                board.play(event.move, check_words=False)
            elif event.kind == "withdrawn":
                board.undo()
        yield board

    def to_gcg(self, *, lexicon: str | None = None) -> str:
        """Write the record as GCG.

        Args:
            lexicon: A name for the ``#lexicon`` line, in place of any that the record has.

        Returns:
            The text, which `parse_gcg` reads.
        """
        has_nicknames = len(self.nicknames) == len(self.names)
        nicknames = gcg_writer.nicknames_for(self.nicknames if has_nicknames else self.names)
        pragmas = self.pragmas
        if lexicon is not None:
            others = (pragma for pragma in pragmas if pragma[0].lower() != "lexicon")
            pragmas = (("lexicon", checks.instance("lexicon", lexicon, str)), *others)
        can_note = bool(self.events) and self.start is None
        rules_pragmas, rules_notes = gcg_writer.rules_lines(self.rules, pragmas, can_note=can_note)
        lines = [*gcg_writer.player_lines(self.names, nicknames), *rules_pragmas]
        if self.home not in (None, self.rules.home):
            lines.append(f"#home {self.home}")
        if self.start:
            lines.append(f"#position {self.start}")
        lines += gcg_writer.remark_lines(self.notes, pragmas)
        events = list(gcg_writer.with_racks(self.events, self.rules.tiles))
        stand_ins = gcg_writer.stand_in_racks(events)
        for event, board, rack in zip(events, self.boards(), stand_ins, strict=False):
            lines += gcg_writer.event_lines(event, nicknames[event.seat], board, rack)
        lines += rules_notes
        last_pragmas = dict(self.events[-1].pragmas if self.events else pragmas)
        name = f"rack{self.seat_to_move + 1}"
        if self.rack and name not in last_pragmas and not last_pragmas.get("incomplete"):
            lines.append(f"#{name} {as_others_read(self.rack, self.rules.tiles)}")
        return "\n".join(gcg_writer.without_opening_notes(lines)) + "\n"

    def save(self, path: StrPath, *, lexicon: str | None = None) -> None:
        """Write a GCG file in UTF-8. If that fails, an older file stays whole.

        Args:
            path: The file to write.
            lexicon: A name for the ``#lexicon`` line, in place of any that the record has.

        Raises:
            FileError: The file cannot be written.
        """
        text = self.to_gcg(lexicon=lexicon)
        files.write_atomically(path, text.encode(errors="backslashreplace"))

    def _totals(self, index: int) -> tuple[int, ...]:
        """Return the totals before ``events[index]``, by seat."""
        latest = {event.seat: event.total for event in self.events[:index]}
        first = self.start.scores if self.start else [0] * len(self.names)
        return tuple(latest.get(seat, total) for seat, total in enumerate(first))

    def _comparison_key(self) -> tuple[object, ...]:
        """Return what equal records share. A rack of just the tiles played is the same as none."""
        events = tuple(gcg_writer.with_racks(self.events, self.rules.tiles))
        pragmas = without_rack_pragmas(self.pragmas)
        return self.rules, self.names, events, self.home, self.notes, pragmas

    def __eq__(self, other: object) -> bool:
        """Records are equal if they tell the same game, whether or not they show the next rack."""
        if not isinstance(other, Record):
            return NotImplemented
        return self._comparison_key() == other._comparison_key()

    def __getstate__(self) -> dict[str, Any]:
        return evaluated_state(self)

    def __repr__(self) -> str:
        totals = list(zip(self.names, self.scores, strict=True))
        return f"<Record of {len(self.events)} events: {totals}>"


def list_named_in(record: Record) -> str:
    """Return what a record calls its word list, or "" if it names none."""
    if record.has_own_words:
        return OWN_LIST
    named = (value for pragma, value in record.pragmas if pragma.lower() == "lexicon")
    return next(named, record.start.operations.get("lex", "") if record.start else "")


def seat_to_move(events: Sequence[Event], players: int) -> int:
    """Return the seat whose turn follows these events. Players who have resigned are skipped."""
    seat = next((event.seat + 1 for event in reversed(events) if event.kind in TURN_KINDS), 0)
    resigned = {event.seat for event in events if event.kind == "resignation"}
    seats = ((seat + later) % players for later in range(players))
    return next((each for each in seats if each not in resigned), 0)


def with_known_scores(record: Record, scores: tuple[int, ...]) -> Record:
    """Give its totals to a new record whose events are worked out only when they are first read."""
    vars(record)["_scores"] = scores
    return record
