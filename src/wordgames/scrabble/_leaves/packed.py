"""`PackedLeaves` holds leave values in two flat arrays, since a file may have a million of them."""

from array import array
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wordgames._core.play.leaves import LeaveTable
from wordgames._core.words.kwg import END_OF_ENTRY

END = bytes([END_OF_ENTRY])


class PackedLeaves(NamedTuple):
    """Leave values in the form that the file readers make and the core's table is built from.

    Attributes:
        leaves: The tile codes of every leave, with `END` after each leave.
        values: The points of those leaves, in the same order, as 32-bit floats.
        is_additive: Whether a leave is worth the sum of the entries for all the ways to pick tiles
            from it. Otherwise it is worth its own entry, or 0 if it has none.
    """

    leaves: bytes
    values: "array[float]"
    is_additive: bool = False

    @classmethod
    def of(cls, values: Mapping[bytes, float], *, is_additive: bool = False) -> "PackedLeaves":
        """Pack a mapping from each leave's tile codes to its points."""
        return cls(END.join([*values, b""]), array("f", values.values()), is_additive)

    def items(self) -> Iterator[tuple[bytes, float]]:
        """Return an iterator of each leave's tile codes and its points."""
        # The split has one piece too many, which is the empty one after the last `END`.
        return zip(self.leaves.split(END), self.values, strict=False)

    def table(self) -> LeaveTable:
        """Build the core's hash table of these values."""
        # An array counts its views without a lock, so the core reads a copy that no thread shares.
        return LeaveTable(self.leaves, self.values[:], is_additive=self.is_additive)
