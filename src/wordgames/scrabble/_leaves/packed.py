"""Leave values as flat arrays, between their files and the core's table."""

from array import array
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wordgames._core.play.leaves import LeaveTable
from wordgames._core.words.kwg import END_OF_ENTRY

END = bytes([END_OF_ENTRY])


class PackedLeaves(NamedTuple):
    """Leaves as tile numbers with `END` after each, and their values in the same order."""

    leaves: bytes
    values: "array[float]"
    is_additive: bool = False

    @classmethod
    def of(cls, values: Mapping[bytes, float], *, is_additive: bool = False) -> "PackedLeaves":
        return cls(END.join([*values, b""]), array("f", values.values()), is_additive)

    def items(self) -> Iterator[tuple[bytes, float]]:
        return zip(self.leaves.split(END), self.values, strict=False)

    def table(self) -> LeaveTable:
        return LeaveTable(self.leaves, self.values, is_additive=self.is_additive)
