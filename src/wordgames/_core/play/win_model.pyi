from typing import Self, final

from wordgames._core.play.leaves import LeaveTable

CALIBRATION_WEIGHTS: int
FEATURES: int
FIRST_BAG_ROW: int
LAYERS: tuple[tuple[int, int], ...]
OUTPUT_UNITS: tuple[float, float]
UTILITY_PER_POINT: float

@final
class CoreWinModel:
    def __new__(
        cls,
        weights: list[float],
        leaves: LeaveTable,
        network: tuple[tuple[float, ...], ...] | None = ...,
    ) -> Self: ...
