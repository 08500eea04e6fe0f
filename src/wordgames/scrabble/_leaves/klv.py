"""Read KLV, KLV16 and KLV2 files, which hold the leave values of the engines wolges and MAGPIE.

A file has four parts, all little-endian: a 32-bit count of nodes, a word graph (KWG) of that many
4-byte nodes that lists the leaves, a 32-bit count of values, and the values in the graph's order.
KLV2 stores a value as a 32-bit float, and the other two as a 16-bit fixed-point number.
"""

from array import array
from pathlib import Path

from wordgames._core.support.errors import Damaged, Overflow
from wordgames._core.support.limits import MAX_LEAVE_POINTS, MAX_RACK
from wordgames._core.words import kwg_entries
from wordgames._support.checks import StrPath
from wordgames.errors import FormatError
from wordgames.lexicon._formats.kwg import describe_fault
from wordgames.scrabble._leaves.packed import END, PackedLeaves
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.tiles import TileSet

# A 16-bit value counts this many units to a point. Only a file's name tells the two formats apart.
_KLV_UNITS_PER_POINT = 256
_KLV16_UNITS_PER_POINT = 8
# Read as KLV, a KLV16 file whose values are under 128 points has only values under this.
_RENAMED_KLV16_POINTS = 4


def is_klv(data: bytes, path: Path) -> bool:
    """Return whether a file's name or its first bytes show it to be a KLV file, and not text."""
    if path.suffix.lower() in (".klv", ".klv2", ".klv16"):
        return True
    if len(data) < 8:
        return False
    # The count of nodes is at most about 2**22, so its two high bytes are small.
    has_node_count = data[2] <= 0x40 and data[3] == 0
    # The first node only points to the root. It has no tile, and of its two flags only the one for
    # the end of a list is set.
    has_root_pointer = data[6] & 0xC0 == 0x40 and data[7] == 0
    # Text in UTF-16 can pass both tests, but nearly every second byte of it is 0.
    odd_bytes = data[1:64:2]
    is_utf16 = odd_bytes.count(0) >= len(odd_bytes) - 1
    return has_node_count and has_root_pointer and not is_utf16


def parse(data: bytes, path: StrPath, tiles: TileSet) -> PackedLeaves:
    """Return the leave values in the bytes of a KLV file, or raise `FormatError`."""

    def damaged(cause: str) -> FormatError:
        return FormatError(f"{path} is not a valid KLV file: {cause}")

    graph_end = 4 + 4 * int.from_bytes(data[:4], "little")
    count = int.from_bytes(data[graph_end : graph_end + 4], "little")
    value_bytes = data[graph_end + 4 :]
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    # A KLV2 file that is cut in the middle of its values has the size of a whole KLV file.
    sizes = (4 * count,) if suffix == ".klv2" else (4 * count, 2 * count)
    if len(data) < graph_end + 4 or len(value_bytes) not in sizes:
        raise damaged("it is cut short, or its counts do not match its size")
    try:
        # The second argument limits the output to what that many of the longest leaves would need.
        leaves = bytes(kwg_entries(data[4:graph_end], (MAX_RACK + 1) * count))
    except Damaged as fault:
        raise damaged(describe_fault(fault)) from None
    except Overflow:
        raise damaged(f"its graph has more leaves than its {count:,} values") from None
    if leaves.count(END) != count:
        raise damaged(f"it has {leaves.count(END):,} leaves and {count:,} values")
    # The file numbers the blank 0 and the letters from 1. Our codes number the letters from 0.
    file_codes = bytes(range(len(tiles.letters) + 1))
    our_codes = bytes([tiles._codes[BLANK], *range(len(tiles.letters))])
    if unknown := leaves.translate(None, delete=file_codes + END):
        raise damaged(f"it uses tile number {unknown[0]}, so it is for another tile set")
    if len(value_bytes) == 4 * count:
        values = array("f", value_bytes)
    else:
        units_per_point = _KLV16_UNITS_PER_POINT if suffix == ".klv16" else _KLV_UNITS_PER_POINT
        values = array("f", (units / units_per_point for units in array("h", value_bytes)))
        is_named = suffix in (".klv", ".klv16")
        if not is_named and all(abs(value) < _RENAMED_KLV16_POINTS for value in values):
            raise FormatError(
                f"{path} may hold its values in 256ths or in eighths of a point:"
                " name it .klv for the first, or .klv16 for the second"
            )
    if not all(abs(value) <= MAX_LEAVE_POINTS for value in values):
        raise damaged(f"a value is not a number within the limit of ±{MAX_LEAVE_POINTS} points")
    leaves = leaves.translate(bytes.maketrans(file_codes, our_codes))
    return PackedLeaves(leaves, values).as_partial()
