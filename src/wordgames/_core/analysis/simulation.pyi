from enum import IntEnum
from typing import Self, final

from typing_extensions import Buffer

from wordgames._core.analysis.last_positions import LastPositions
from wordgames._core.analysis.worlds import CandidateTurn
from wordgames._core.play.match import Viewpoint
from wordgames._core.play.player import Player
from wordgames._core.play.win_model import CoreWinModel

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
    ) -> Self: ...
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
