"""What the core hands back. Letters and tiles are given by their numbers, except in Ghost."""

from typing import NamedTuple


class PackedTrie(NamedTuple):
    """All that a trie is made from."""

    letters: str
    cells: bytes


class RankedLetter(NamedTuple):
    """The figures of one option in Ghost, under the names of `ghost.Option`."""

    letter: str
    completes_word: bool
    losses_by_seat: tuple[int, ...]
    safe: bool
    expert_risk: float
    casual_risk: float


class LaidTile(NamedTuple):
    row: int
    column: int
    letter: int
    is_blank: bool


class PlayColumns(NamedTuple):
    """The memory of `scrabble.MoveArrays`, under the same names."""

    points: bytearray
    row: bytearray
    column: bytearray
    across: bytearray
    tiles: bytearray
    leave: bytearray


class ChosenTurn(NamedTuple):
    """A play if it has tiles, an exchange if it gives some up, and else a pass."""

    points: int
    tiles: tuple[LaidTile, ...]
    exchanged: bytes
    equity: float


class SolvedEndgame(NamedTuple):
    spread: int
    turns: list[tuple[LaidTile, ...]]  # with no tiles for a pass
    is_exact: bool
    nodes: int
    depth: int
    first_turn_key: int  # by which to bar its first turn


class EndgameOutcome(NamedTuple):
    lead: int  # of the first seat, at the end of the game
    is_outcome_proven: bool  # its sign, that is
    is_lead_proven: bool
    nodes: int


class PlayedGame(NamedTuple):
    scores: tuple[int, int]  # by seat
    lead_before_racks: int  # of the first seat
    racks: tuple[bytes, bytes]  # at the end
    log: bytes  # of the turns, for arena/logs.pyx to read


class PythonBotView(NamedTuple):
    """What a guest, whose turns come from Python, sees beside the board."""

    seat: int
    rack: bytes
    scores: tuple[int, int]  # the guest's first
    bag_size: int
    turns: list[ChosenTurn]  # since any guest last looked


class ScoreSheetLine(NamedTuple):
    """A turn as it is written down. A play has the whole of its main word."""

    rack: bytes
    points: int
    row: int
    column: int
    is_down: bool
    word: bytes  # with `BLANK_FLAG` added for a blank
    exchanged: bytes
