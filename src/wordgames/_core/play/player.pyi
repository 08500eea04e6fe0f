from typing import Self

from typing_extensions import disjoint_base

from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Viewpoint
from wordgames._core.support.records import ChosenTurn

@disjoint_base
class Player:
    def __new__(cls, leaves: LeaveTable | None) -> Self: ...
    def turn(self, view: Viewpoint) -> ChosenTurn: ...
    def best_exchange(self, view: Viewpoint, size: int) -> ChosenTurn: ...
    def leave_equity(self, view: Viewpoint, kept: bytes) -> float: ...
