"""`PackedLeaves` holds leave values in two flat arrays, since a file may have a million of them."""

from array import array
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wordgames._core.scrabble import LeaveTable
from wordgames._core.words import END_OF_ENTRY

END = bytes([END_OF_ENTRY])


class PackedLeaves(NamedTuple):
    """Leave values in the form that the file readers make and the core's table is built from.

    Attributes:
        leaves: The tile codes of every leave, with `END` after each leave.
        values: The points of those leaves, in the same order, as 32-bit floats.
        is_additive: Whether a leave is worth the sum of the entries for all the ways to pick tiles
            from it. Otherwise a leave that has an entry is worth that.
        is_partial: Whether a leave that has no entry is split into parts that do. If neither flag
            is set, it is worth 0.
    """

    leaves: bytes
    values: "array[float]"
    is_additive: bool = False
    is_partial: bool = False

    @classmethod
    def of(cls, values: Mapping[bytes, float], *, is_additive: bool = False) -> "PackedLeaves":
        """Pack a mapping from each leave's tile codes to its points."""
        return cls(END.join([*values, b""]), array("f", values.values()), is_additive)

    def as_partial(self) -> "PackedLeaves":
        """Return the same entries as a table in which a leave that has none is split into parts."""
        # With only single tiles, splitting a leave is the same as the faster adding up.
        has_only_single_tiles = all(len(leave) <= 1 for leave in self.leaves.split(END))
        return self._replace(
            is_additive=has_only_single_tiles, is_partial=not has_only_single_tiles
        )

    @property
    def kind(self) -> str:
        """The word for how the entries give a leave's value, as in the header of a file."""
        if self.is_additive:
            return "additive"
        return "partial" if self.is_partial else "whole"

    def items(self) -> Iterator[tuple[bytes, float]]:
        """Return an iterator of each leave's tile codes and its points."""
        # The split has one piece too many, which is the empty one after the last `END`.
        return zip(self.leaves.split(END), self.values, strict=False)

    def table(self) -> LeaveTable:
        """Build the core's hash table of these values."""
        # An array counts its views without a lock, so the core reads a copy that no thread shares.
        return LeaveTable(
            self.leaves, self.values[:], is_additive=self.is_additive, is_partial=self.is_partial
        )
