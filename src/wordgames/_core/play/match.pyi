from typing import Self, TypeAlias, final

from wordgames._core.movegen.grid import Grid
from wordgames._core.movegen.plays import _Tiles

_Choice: TypeAlias = tuple[int, _Tiles, bytes, float]

@final
class Seat:
    def __new__(
        cls, grid: Grid, rack: bytes, unseen: bytes, bag_size: int, turns_left: int
    ) -> Self: ...
