from typing import Self, final

from wordgames._core.arena.learning import LeaveLearner
from wordgames._core.movegen.grid import Grid
from wordgames._core.play.player import Player
from wordgames._core.support.records import LaidTile, PlayedGame, PythonBotView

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
