"""The records that the Scrabble engine returns. Letters and tiles are numbers."""

from typing import NamedTuple


class LaidTile(NamedTuple):
    """A tile on the board. For a blank, `letter` is the letter that it stands for."""

    row: int
    column: int
    letter: int
    is_blank: bool


class PlayColumns(NamedTuple):
    """The buffers behind `scrabble.MoveArrays`, under the same names."""

    points: bytearray
    row: bytearray
    column: bytearray
    across: bytearray
    tiles: bytearray
    leave: bytearray


class ChosenTurn(NamedTuple):
    """A turn: a play if it has `tiles`, an exchange if it has `exchanged`, or else a pass."""

    points: int
    tiles: tuple[LaidTile, ...]
    exchanged: bytes
    equity: float


class SolvedEndgame(NamedTuple):
    """The best line that an endgame search found."""

    spread: int
    turns: list[tuple[LaidTile, ...]]  # A pass has no tiles.
    is_exact: bool
    nodes: int
    depth: int
    first_turn_key: int  # A later search can be given this key to exclude the first turn.


class EndgameOutcome(NamedTuple):
    """The result of an endgame search that asks who wins."""

    lead: int  # The first seat leads by this much at the end of the game.
    is_outcome_proven: bool  # This says whether the sign of the lead is proved.
    is_lead_proven: bool
    nodes: int


class PlayedGame(NamedTuple):
    """A finished game of self-play."""

    scores: tuple[int, int]  # The first seat's score comes first.
    lead_before_racks: int  # The first seat led by this much before the racks were counted.
    racks: tuple[bytes, bytes]  # These tiles were left at the end.
    log: bytes  # This holds the turns, in the format that scrabble/arena/logs.pxi reads.


class PythonBotView(NamedTuple):
    """What a bot that is written in Python sees on its turn, apart from the board."""

    seat: int
    rack: bytes
    scores: tuple[int, int]  # The bot's own score comes first.
    bag_size: int
    turns: list[ChosenTurn]  # These were taken since a Python bot was last given a view.


class ScoreSheetLine(NamedTuple):
    """A turn as it is written down. A play has the whole of its main word."""

    rack: bytes
    points: int
    row: int
    column: int
    is_down: bool
    word: bytes  # A blank has `BLANK_FLAG` added to its letter.
    exchanged: bytes
