from enum import IntEnum
from typing import Self, final

from typing_extensions import Buffer

from wordgames._core.analysis.worlds import Option
from wordgames._core.play.chances import WinTable
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Viewpoint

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
        leaves: LeaveTable,
        chances: WinTable,
        racks: list[bytes],
        weights: list[float],
        plies: int,
        plays_to_win: bool,
        lead: int,
        seed: int,
    ) -> Self: ...
    def run(
        self, options: list[Option], outcomes: Buffer, *, first: int, share: int, shares: int
    ) -> None: ...
    def first_guess(self, option: Option) -> float: ...

def mean_and_error(values: Buffer, less: Buffer | None = ...) -> tuple[float, float]: ...
