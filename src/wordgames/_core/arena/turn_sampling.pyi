from enum import IntEnum
from typing import Self, final

from wordgames._core.movegen.grid import Grid
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.win_model import CoreWinModel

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
