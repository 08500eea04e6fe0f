from typing import Self, final

from typing_extensions import Buffer

from wordgames._core.movegen.plays import PlayList

@final
class LeaveTable:
    count: int
    def __new__(
        cls, leaves: Buffer, values: Buffer, *, is_additive: bool, is_partial: bool = False
    ) -> Self: ...
    def __contains__(self, tiles: bytes, /) -> bool: ...
    def get(self, tiles: bytes) -> float: ...
    def values_of(self, moves: PlayList) -> bytearray: ...
