from typing import Self, final

from typing_extensions import Buffer

from wordgames._core.movegen.grid import Grid
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.player import Player
from wordgames._core.support.records import PlayedGame

@final
class Arena:
    def __new__(
        cls,
        grid: Grid,
        *,
        draws_home: bool,
        first: Player,
        first_grid: Grid,
        second: Player,
        second_grid: Grid,
    ) -> Self: ...
    def play(self, numbers: range, *, seed: int, wants_turns: bool) -> list[PlayedGame]: ...
    def learn(self, groups: LeaveTable, *, sums: Buffer, weights: Buffer) -> None: ...
