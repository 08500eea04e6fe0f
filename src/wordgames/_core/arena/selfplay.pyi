from typing import Self, final

from typing_extensions import Buffer

from wordgames._core.movegen.grid import Grid
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import _Choice
from wordgames._core.play.player import Player

@final
class Arena:
    def __new__(
        cls, grid: Grid, draws_home: bool, first: tuple[Player, Grid], second: tuple[Player, Grid]
    ) -> Self: ...
    def play(
        self, seed: int, start: int, stop: int, wants_turns: bool
    ) -> list[tuple[int, int, list[_Choice]]]: ...
    def learn(self, groups: LeaveTable, sums: Buffer, weights: Buffer) -> None: ...
