from typing import Self, final

from wordgames._core.movegen.grid import Grid

@final
class Viewpoint:
    def __new__(
        cls,
        grid: Grid,
        *,
        rack: bytes,
        unseen: bytes,
        bag_size: int,
        turns_left: int,
        passes_left: int,
        exchanges_made: tuple[int, ...] = ...,
    ) -> Self: ...
