"""What the core hands back. Letters and tiles are given by their numbers, except in Ghost."""

from typing import NamedTuple


class Frozen(NamedTuple):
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


class FoundPlay(NamedTuple):
    points: int
    tiles: tuple[LaidTile, ...]


class ChosenTurn(NamedTuple):
    """A play if it has tiles, an exchange if it gives some up, and else a pass."""

    points: int
    tiles: tuple[LaidTile, ...]
    exchanged: bytes
    equity: float


class SimulatedTurn(NamedTuple):
    turn: ChosenTurn
    mean: float
    error: float
    rollouts: int
    is_dropped: bool


class SolvedEndgame(NamedTuple):
    spread: int
    turns: list[ChosenTurn]
    is_exact: bool
    nodes: int


class PlayedGame(NamedTuple):
    scores: tuple[int, int]  # by player, whoever started
    turns: list[ChosenTurn]
