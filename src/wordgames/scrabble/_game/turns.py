"""The turns that a player can take, and the events that they lead to."""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from wordgames.scrabble._pieces.move import Candidate, Exchange, HasTurn, Move
from wordgames.scrabble._pieces.scoring import Score
from wordgames.scrabble._pieces.tiles import TileSet, codec_of

Turn: TypeAlias = Move | Candidate | Exchange | str | HasTurn
"""A move or an `Exchange`, or the text of either; `PASS` or `CHALLENGE`; a `Candidate`; or an
object with a ``turn`` attribute, such as an `Alternative`."""

TURN_KINDS = ("play", "pass", "exchange")
# Events of these kinds score the racks of a finished game.
RACK_KINDS = ("out-bonus", "rack-penalty")
_OTHER_KINDS = ("withdrawn", "challenge-bonus", "time-penalty")
EVENT_KINDS = (*TURN_KINDS, *_OTHER_KINDS, *RACK_KINDS, "resignation")
# A pass has this note if the turn was lost by a challenge. Macondo writes the same one.
LOST_CHALLENGE_NOTE = "#unsuccessful-challenge"
_MOST_COUNT_DIGITS = 9


def exchanged_count(digits: str) -> int:
    """Return the size of an exchange that a record gives as a number, which may be damaged."""
    return int(digits[:_MOST_COUNT_DIGITS])


@dataclass(frozen=True)
class Event:
    """One line of a game's score sheet.

    Attributes:
        seat: The player, counted from 0 in the order of play.
        kind: ``"play"``, ``"pass"``, ``"exchange"``, ``"withdrawn"``, ``"challenge-bonus"``,
            ``"time-penalty"``, ``"out-bonus"``, ``"rack-penalty"`` or ``"resignation"``.
        rack: What is known of the player's rack before it.
        points: The change in the player's total.
        total: The player's total after it.
        move: The tiles of a play.
        score: The itemised score of a play, by the rules.
        tiles: The tiles that were exchanged (or their number), or left over at the end.
        notes: A record's comments on it.
        pragmas: Any other ``#name value`` lines that follow it in a record.
        phonies: The words for which a play was withdrawn.
    """

    seat: int
    kind: str
    # Two records can be equal although only one shows a rack, so the rack is not hashed.
    rack: str = field(hash=False)
    points: int
    total: int
    move: Move | None = None
    score: Score | None = None
    tiles: str = ""
    notes: tuple[str, ...] = ()
    pragmas: tuple[tuple[str, str], ...] = field(default=(), hash=False)
    phonies: tuple[str, ...] = field(default=(), compare=False)

    @property
    def is_lost_challenge(self) -> bool:
        """Whether a challenge failed here, which cost the challenger a turn or gave a bonus."""
        if self.kind == "pass":
            return LOST_CHALLENGE_NOTE in self.notes
        return self.kind == "challenge-bonus"

    def __eq__(self, other: object) -> bool:
        """A ``#rack`` line that follows an event is about the next turn, so it does not count."""
        if not isinstance(other, Event):
            return NotImplemented
        return self._comparison_key() == other._comparison_key()

    def _comparison_key(self) -> tuple[object, ...]:
        figures = self.seat, self.kind, self.rack, self.points, self.total, self.move, self.score
        return *figures, self.tiles, self.notes, without_rack_pragmas(self.pragmas)


def without_rack_pragmas(pragmas: tuple[tuple[str, str], ...]) -> list[tuple[str, str]]:
    return [pragma for pragma in pragmas if not pragma[0].startswith("rack")]


def as_others_see(event: Event, tiles: TileSet) -> Event:
    """Return an event as the other players saw it: with no rack, and an exchange by its size."""
    if event.kind == "exchange" and not event.tiles.isdecimal():
        return replace(event, rack="", tiles=str(len(codec_of(tiles).pieces_of(event.tiles))))
    return replace(event, rack="")
