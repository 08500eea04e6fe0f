from typing import Self, final

from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Viewpoint

FEATURES: int
FIRST_BAG_ROW: int

@final
class CoreWinModel:
    def __new__(cls, weights: list[float], leaves: LeaveTable) -> Self: ...
    def chance(self, view: Viewpoint, leaves: LeaveTable, lead: int) -> float: ...
    def chance_keeping(
        self,
        view: Viewpoint,
        leaves: LeaveTable,
        lead: int,
        *,
        kept: bytes,
        is_play: bool,
        points: int,
    ) -> float: ...
