"""What a player can do, what they see, and what is written down about it."""

from dataclasses import dataclass, field
from typing import TypeAlias

from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.legal_moves import Candidate
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.scoring import Score

PASS = "pass"
"""The turn that does nothing. Under a challenge rule, it also accepts the game's last play."""

CHALLENGE = "challenge"
"""The turn that challenges the last play."""


@dataclass(frozen=True)
class Exchange:
    """The turn that gives up tiles for as many from the bag.

    Attributes:
        tiles: The tiles to give up, written as a rack is.
    """

    tiles: str


Turn: TypeAlias = Move | Candidate | Exchange | str
"""A move, as an object or as text, an `Exchange`, `PASS` or `CHALLENGE`."""


@dataclass(frozen=True)
class Event:
    """One line of a game's score sheet.

    Attributes:
        seat: The player, counted from 0 in the order of play.
        kind: ``"play"``, ``"pass"``, ``"exchange"``, ``"withdrawn"``, ``"challenge-bonus"``,
            ``"time-penalty"``, ``"out-bonus"`` or ``"rack-penalty"``.
        rack: What is known of the player's rack before it.
        points: The change in the player's total.
        total: The player's total after it.
        move: The tiles of a play.
        score: The itemised score of a play, by the rules.
        tiles: The tiles that were exchanged (or their number), or left over at the end.
        notes: A record's comments on it.
        pragmas: Any other ``#name value`` lines that follow it in a record.
    """

    seat: int
    kind: str
    rack: str
    points: int
    total: int
    move: Move | None = None
    score: Score | None = None
    tiles: str = ""
    notes: tuple[str, ...] = ()
    pragmas: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class View:
    """All that one player may know of a game, and nothing else.

    Attributes:
        player: Whose view it is.
        to_move: Whose turn it is.
        position: The board, this player's rack and the scores, with this player first.
        names: The players, in the order of the position's scores.
        bag_size: The number of tiles in the bag.
        can_exchange: Whether the bag holds enough tiles for an exchange.
        can_challenge: Whether the last play is open to a challenge.
        can_play: False when the last play ends the game, and can only be accepted or challenged.
        seed: A number for this turn, from which a bot can draw its random choices.
    """

    player: str
    to_move: str
    position: Position = field(repr=False)
    names: tuple[str, ...]
    bag_size: int
    can_exchange: bool
    can_challenge: bool
    can_play: bool
    seed: int

    @property
    def board(self) -> Board:
        """A copy of the board, to try moves on."""
        return self.position.board

    @property
    def rack(self) -> str:
        """This player's tiles."""
        return self.position.racks[0]

    @property
    def scores(self) -> dict[str, int]:
        """Every player's total."""
        return dict(zip(self.names, self.position.scores, strict=True))
