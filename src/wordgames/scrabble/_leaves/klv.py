"""KLV, KLV16 and KLV2, the leave files of wolges and MAGPIE. See docs/formats.md."""

from array import array
from pathlib import Path

from wordgames._core.support.errors import Damaged, Overflow
from wordgames._core.support.limits import MAX_LEAVE_POINTS, MAX_RACK
from wordgames._core.words.kwg import entries
from wordgames._support.checks import StrPath
from wordgames.errors import FormatError
from wordgames.lexicon._formats.kwg import describe_fault
from wordgames.scrabble._leaves.packed import END, PackedLeaves
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.tiles import TileSet

# Of a point, in the two formats of 16-bit values. Only a file's name tells them apart.
_KLV_PARTS = 256
_KLV16_PARTS = 8


def is_klv(data: bytes, path: Path) -> bool:
    # A KLV opens with a count of nodes, under 2**24, and then a bare pointer node.
    is_graph = (
        len(data) >= 8 and (data[3], data[6] & 0xC0, data[7]) == (0, 0x40, 0) and data[2] <= 0x40
    )
    named = path.suffix.lower() in (".klv", ".klv2", ".klv16")
    return named or (is_graph and data[1:64:2].count(0) < len(data[1:64:2]) - 1)


def parse(data: bytes, path: StrPath, tiles: TileSet) -> PackedLeaves:
    def damaged(cause: str) -> FormatError:
        return FormatError(f"{path} is not a valid KLV file: {cause}")

    end = 4 + 4 * int.from_bytes(data[:4], "little")
    count, numbers = int.from_bytes(data[end : end + 4], "little"), data[end + 4 :]
    if len(data) < end + 4 or len(numbers) not in (4 * count, 2 * count):
        raise damaged("it is cut short, or its counts do not match its size")
    try:
        leaves = bytes(entries(data[4:end], (MAX_RACK + 1) * count))
    except Damaged as fault:
        raise damaged(describe_fault(fault)) from None
    except Overflow:
        raise damaged(f"its graph has more leaves than its {count:,} values") from None
    if leaves.count(END) != count:
        raise damaged(f"it has {leaves.count(END):,} leaves and {count:,} values")
    known = bytes(range(len(tiles.letters) + 1))
    if unknown := leaves.translate(None, known + END):
        raise damaged(f"it uses tile number {unknown[0]}, so it is for another tile set")
    if len(numbers) == 4 * count:
        values = array("f", numbers)
    else:
        is_klv16 = Path(path).name.lower().removesuffix(".gz").endswith(".klv16")
        parts = _KLV16_PARTS if is_klv16 else _KLV_PARTS
        values = array("f", (number / parts for number in array("h", numbers)))
    if not all(abs(value) <= MAX_LEAVE_POINTS for value in values):
        raise damaged(f"a value is not a number within the limit of ±{MAX_LEAVE_POINTS} points")
    return PackedLeaves(
        leaves.translate(bytes.maketrans(known, bytes([tiles._codes[BLANK]]) + known[:-1])), values
    )
