"""A position's text, which may be CGP or a grid, as CGP."""

import re

from wordgames._checks import quote
from wordgames.errors import PositionError
from wordgames.scrabble._board.cgp import LONGEST_CGP
from wordgames.scrabble._board.text import HIGHER, HOME, MARKS

_EMPTY = {HOME, HIGHER, "_", "·", *MARKS.values()}
CGP_BOARD = re.compile(r"\s*[^\s/]+(/[^\s/]+)+(\s|$)")


def as_cgp(text: str) -> tuple[str, tuple[int, int] | None]:
    """Return a position as CGP, and the home square if a grid marks one."""
    if len(text) > LONGEST_CGP:
        raise PositionError(f"a position is at most the limit of {LONGEST_CGP:,} characters")
    lines = [line.strip() for line in text.split("\n") if line.strip()[:1] not in ("", "#")]
    if lines and CGP_BOARD.match(lines[0]):
        if len(lines) > 1:
            raise PositionError(f"expected one CGP position, and found {len(lines)} lines")
        return lines[0], None
    rows = [_squares(line) for line in lines if not re.fullmatch(r"[-+]{3,}", line) or "." in line]
    if rows and "".join(rows[0]).upper() == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(rows[0])]:
        del rows[0]
    if len(rows) < 2:
        raise PositionError(f"{quote(text.strip())} is neither a CGP position nor a grid")
    # A grid with no capital at all was typed in lower case, and is not a board of blanks.
    is_plain = "".join(map("".join, rows)).islower()
    home = next(((r, row.index(HOME)) for r, row in enumerate(rows) if HOME in row), None)
    board = "/".join(map(_cgp_row, rows))
    return f"{board.upper() if is_plain else board} / 0/0 0", home


def _squares(line: str) -> list[str]:
    """Split a row, less its numbers and borders, at spaces if it has any and else into letters."""
    cells = re.sub(r"^\d+|\d+$|\|", " ", line).split()
    return cells if len(cells) > 1 else re.findall(r"\[[^]]*\]|.", "".join(cells))


def _cgp_row(row: list[str]) -> str:
    marked = "".join("." if cell in _EMPTY else f"[{cell.strip('[]')}]" for cell in row)
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), marked)
