from typing import Self, final

from typing_extensions import Buffer

from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.player import Player

@final
class LeaveLearner:
    def __new__(
        cls, player: Player, groups: LeaveTable, *, sums: Buffer, weights: Buffer
    ) -> Self: ...
