from typing import Self, final

from wordgames._core.movegen.grid import Grid
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Viewpoint
from wordgames._core.play.win_model import CoreWinModel
from wordgames._core.support.records import ChosenTurn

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
