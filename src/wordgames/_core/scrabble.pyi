from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import IntEnum
from typing import Any, Self, final

from typing_extensions import Buffer

from wordgames._core.support.scrabble_records import (
    ChosenTurn,
    EndgameOutcome,
    LaidTile,
    PlayColumns,
    PlayedGame,
    PythonBotView,
    ScoreSheetLine,
    SolvedEndgame,
)
from wordgames._core.words import Trie

# movegen/wordmap.pxi
BLANK: int

@final
class WordMap:
    buffer: memoryview
    margins: memoryview
    letter_count: int
    def __new__(
        cls, buffer: memoryview, letter_count: int, margins: memoryview | None = None
    ) -> Self: ...

def build_word_map(trie: Trie, tiles: list[str]) -> memoryview: ...

# movegen/grid.pxi
BLANK_FLAG: int
CODE_PATH: str

@final
class Rulebook:
    def __new__(
        cls,
        words: WordMap,
        *,
        premiums: Sequence[Sequence[tuple[int, int]]],
        home: tuple[int, int],
        points: Sequence[int],
        counts: Sequence[int],
        rack_size: int,
        bonus: int,
        exchange_minimum: int,
        exchange_limit: int,
        exchanges_restart_count: bool,
        scoreless_limit: int,
        pass_limit: int,
        ends_when_blocked: bool,
        rack_scoring: int,
    ) -> Self: ...

@final
class Grid:
    rulebook: Rulebook
    def __new__(
        cls, rulebook: Rulebook, tiles: Iterable[LaidTile], before: Grid | None = ...
    ) -> Self: ...

# movegen/plays.pxi
@final
class CandidateFactory:
    def __new__(
        cls,
        *,
        placement_of: Callable[[int, int, int, bool], object],
        move_class: type,
        set_placements: Callable[[Any, Any], None],
        candidate_class: type,
    ) -> Self: ...

@final
class PlayList:
    def __new__(cls, grid: Grid, tiles: bytes) -> Self: ...
    def __len__(self) -> int: ...
    def candidates(self, factory: CandidateFactory, start: int, stop: int) -> list[Any]: ...
    def leave(self, index: int) -> bytes: ...
    def columns(self) -> PlayColumns: ...
    def boards(self, board: bytes, indices: list[int]) -> bytearray: ...
    def points_of(self, tiles: tuple[LaidTile, ...]) -> int | None: ...
    def top(self, factory: CandidateFactory, count: int) -> list[Any]: ...

def is_within_counts(tiles: bytes, counts: tuple[int, ...]) -> bool: ...
def best_plays(factory: CandidateFactory, grids: list[Grid], racks: list[bytes]) -> list[Any]: ...
def any_play(grid: Grid, tiles: bytes) -> bool: ...

# play/match.pxi
@final
class Viewpoint:
    def __new__(
        cls,
        grid: Grid,
        *,
        rack: bytes,
        unseen: bytes,
        bag_size: int,
        turns_left: int,
        passes_left: int,
        exchanges_made: tuple[int, ...] = ...,
    ) -> Self: ...

# play/leaves.pxi
@final
class LeaveTable:
    count: int
    def __new__(
        cls, leaves: Buffer, values: Buffer, *, is_additive: bool, is_partial: bool = False
    ) -> Self: ...
    def __contains__(self, tiles: bytes, /) -> bool: ...
    def get(self, tiles: bytes) -> float: ...
    def values_of(self, moves: PlayList) -> bytearray: ...

# play/win_model.pxi
CALIBRATION_WEIGHTS: int
FEATURES: int
FIRST_BAG_ROW: int
LAYERS: tuple[tuple[int, int], ...]
OUTPUT_UNITS: tuple[float, float]
UTILITY_PER_POINT: float

@final
class CoreWinModel:
    def __new__(
        cls,
        weights: list[float],
        leaves: LeaveTable,
        network: tuple[tuple[float, ...], ...] | None = ...,
    ) -> Self: ...

# play/player.pxi
@final
class Player:
    def __new__(cls, leaves: LeaveTable | None, win_model: CoreWinModel | None = ...) -> Self: ...
    def turn(self, view: Viewpoint, lead: int = ...) -> ChosenTurn: ...
    def best_exchange(self, view: Viewpoint, size: int) -> ChosenTurn: ...
    def leave_equity(self, view: Viewpoint, kept: bytes) -> float: ...
    def win_chance(self, view: Viewpoint, model: CoreWinModel, lead: int) -> float: ...
    def win_chance_keeping(
        self,
        view: Viewpoint,
        model: CoreWinModel,
        lead: int,
        *,
        kept: bytes,
        after: Grid | None,
        points: int,
    ) -> float: ...

# analysis/worlds.pxi
@final
class CandidateTurn:
    @property
    def turn(self) -> ChosenTurn: ...
    @property
    def equity(self) -> float: ...
    @property
    def size(self) -> int: ...
    @property
    def is_play(self) -> bool: ...
    @property
    def public_key(self) -> int: ...

def public_key_of(tiles: Iterable[LaidTile]) -> int: ...
def turns_of(
    view: Viewpoint, leaves: LeaveTable, most: int = ..., with_plays: bool = ...
) -> list[CandidateTurn]: ...
def world_of(view: Viewpoint, *, other: bytes, bag: bytes, lead: int) -> World: ...

@final
class World:
    rulebook: Rulebook
    @property
    def seat(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def bag_size(self) -> int: ...
    @property
    def bag(self) -> bytes: ...
    @property
    def key(self) -> Hashable: ...
    def rack(self, seat: int) -> bytes: ...
    def redealt(self, other: bytes, bag: bytes) -> World: ...
    @property
    def passes_to_end(self) -> int: ...
    def options(
        self, leaves: LeaveTable, most: int = ..., with_plays: bool = ...
    ) -> list[CandidateTurn]: ...
    def after(self, option: CandidateTurn) -> World: ...
    def played_to_empty_bag(self, player: Player, *, credits_planning: bool = False) -> World: ...

# analysis/last_positions.pxi
@final
class LastPositions:
    def __new__(
        cls, view: Viewpoint, *, count: int, board: bytes, opponents_score: int
    ) -> Self: ...
    @property
    def count(self) -> int: ...
    @property
    def buffers(self) -> dict[str, bytearray]: ...

# analysis/simulation.pxi
class Measure(IntEnum):
    SPREAD = 0
    WIN = 1
    MEASURES = 2

@final
class Simulation:
    def __new__(
        cls,
        view: Viewpoint,
        *,
        player: Player,
        model: CoreWinModel,
        racks: list[bytes],
        weights: list[float],
        plies: int,
        plays_to_win: bool,
        lead: int,
        seed: int,
        deals_per_shuffle: int,
    ) -> Self: ...
    def world(self, number: int) -> World: ...
    def run(
        self,
        options: list[CandidateTurn],
        outcomes: Buffer,
        *,
        first: int,
        share: int,
        shares: int,
        last: LastPositions | None = ...,
    ) -> None: ...
    def measure_usual_leave(self, option: CandidateTurn) -> None: ...
    def static_utilities(self, options: list[CandidateTurn]) -> list[float]: ...

def mean_and_error(values: Buffer, less: Buffer | None = ...) -> tuple[float, float]: ...

# analysis/transposition_table.pxi
@final
class TranspositionTable:
    def __new__(cls, size: int) -> Self: ...
    def set_done(self, is_done: bool) -> None: ...

# analysis/endgame.pxi
MAX_VARIATIONS: int

@final
class Solver:
    def __new__(
        cls, rulebook: Rulebook, table: TranspositionTable, *, shares_table: bool
    ) -> Self: ...
    def solve(
        self, world: World, *, excluded: list[int], nodes: int, seconds: float, wants_proof: bool
    ) -> SolvedEndgame | None: ...
    def solve_against_stuck_tile(
        self, world: World, *, nodes: int, seconds: float
    ) -> SolvedEndgame | None: ...
    def solve_outcome(
        self, world: World, *, wants_spread: bool, nodes: int, seconds: float
    ) -> EndgameOutcome: ...
    def forget(self) -> None: ...

# arena/logs.pxi
class LogColumn(IntEnum):
    GAME = 0
    OUR_SCORE = 1
    THEIR_SCORE = 2
    BAG_SIZE = 3
    KIND = 4
    POINTS = 5
    ROW = 6
    COLUMN = 7
    IS_ACROSS = 8
    FINAL_SPREAD = 9
    COLUMN_COUNT = 10

def turns_in(log: bytes) -> list[ChosenTurn]: ...
def score_sheet_of(log: bytes) -> list[ScoreSheetLine]: ...
def columns_of(rulebook: Rulebook, games: list[PlayedGame]) -> dict[str, bytearray]: ...
def win_model_samples(
    rulebook: Rulebook, table: CoreWinModel, games: list[PlayedGame]
) -> bytearray: ...

# arena/learning.pxi
@final
class LeaveLearner:
    def __new__(
        cls, player: Player, groups: LeaveTable, *, sums: Buffer, weights: Buffer
    ) -> Self: ...

# arena/selfplay.pxi
@final
class GameRunner:
    def __new__(
        cls,
        grid: Grid,
        *,
        has_random_home: bool,
        first: Player | None,
        first_grid: Grid,
        second: Player | None,
        second_grid: Grid,
        learner: LeaveLearner | None = ...,
    ) -> Self: ...
    def begin(self, seed: int, is_second_to_start: bool) -> None: ...
    def advance(self) -> PythonBotView | None: ...
    def board(self) -> Grid: ...
    def take(self, tiles: tuple[LaidTile, ...], exchanged: bytes) -> bool: ...
    def result(self, wants_log: bool) -> PlayedGame: ...

# arena/turn_sampling.pxi
SAMPLES_PER_TURN: int

class Figure(IntEnum):
    LOGIT = 0
    SLOPE = 1
    CHANCE = 2
    GAIN = 3
    REPLY = 4
    FIGURES = 5

@final
class TurnSampler:
    def __new__(
        cls, grid: Grid, *, has_random_home: bool, leaves: LeaveTable, model: CoreWinModel
    ) -> Self: ...
    def network_samples(self, seed: int) -> bytearray: ...
    def calibration_samples(self, seed: int) -> bytearray: ...
