"""Positions as the Scrabble commands take them: CGP or a grid, in an argument or a file."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial

from wordgames import Lexicon, _files
from wordgames._checks import quote
from wordgames.errors import PositionError
from wordgames.scrabble import Position, Rules
from wordgames.scrabble._board.cgp import LONGEST_CGP
from wordgames.scrabble._board.text import HIGHER, HOME, MARKS

POSITION_LIMIT = _files.MIB

_EMPTY = {HOME, HIGHER, "_", "·", *MARKS.values()}
_CGP = re.compile(r"\s*[^\s/]+(/[^\s/]+)+(\s|$)")


def is_record(argument: str) -> bool:
    return argument.lower().endswith((".gcg", ".gcg.gz"))


def read_position(
    argument: str,
    rules: Rules | None,
    home: str | None,
    load_lexicon: Callable[[Rules], Lexicon] | None = None,
) -> Position:
    """Read a position, and then the words, which depend on its rules."""
    cgp, marked_home = _as_cgp(_position_text(argument))
    read = partial(Position.from_cgp, cgp, rules=rules, home=home or marked_home)
    return read(lexicon=load_lexicon(read().board.rules)) if load_lexicon else read()


def _position_text(argument: str) -> str:
    """Return the text that an argument is, or names: a file, or - for standard input."""
    if argument == "-":
        return sys.stdin.read(POSITION_LIMIT)
    is_inline = (
        "\n" in argument or (_CGP.match(argument) and argument.count("/") > 9) or " " in argument
    )
    if is_inline and not os.path.exists(argument):
        return argument
    return _files.read_text(argument, POSITION_LIMIT)


def _as_cgp(text: str) -> tuple[str, tuple[int, int] | None]:
    """Return a position as CGP, and the home square if a grid marks one."""
    if len(text) > LONGEST_CGP:
        raise PositionError(f"a position is at most the limit of {LONGEST_CGP:,} characters")
    lines = [line.strip() for line in text.split("\n") if line.strip()[:1] not in ("", "#")]
    if lines and _CGP.match(lines[0]):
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
