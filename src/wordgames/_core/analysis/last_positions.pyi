from typing import Self, final

from wordgames._core.play.match import Viewpoint

@final
class LastPositions:
    def __new__(
        cls, view: Viewpoint, *, count: int, board: bytes, opponents_score: int
    ) -> Self: ...
    @property
    def count(self) -> int: ...
    @property
    def buffers(self) -> dict[str, bytearray]: ...
