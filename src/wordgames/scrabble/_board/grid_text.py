"""Convert a position that was typed as a grid, or saved from a spreadsheet, to CGP."""

import re
from string import ascii_uppercase

from wordgames._core.support.limits import MAX_TILE_LENGTH
from wordgames._support import tables
from wordgames._support.checks import quote
from wordgames.errors import PositionError
from wordgames.scrabble._board.cgp import LONGEST_CGP
from wordgames.scrabble._board.text import HIGHER, HOME, MARKS
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import STANDARD, SUPER, TWELVE

_EMPTY_MARKS = {HOME, HIGHER, "_", "·", *MARKS.values()}
_USE_DOTS = "In a grid, write a dot for each empty square, since spaces do not count"
_PREMIUM = re.compile("[2-9DTQ][LW]S?")
_CGP_BOARD = re.compile(r"\s*[^\s/]+(/[^\s/]+)+(\s|$)")


def as_cgp(text: str, rules: Rules | None) -> tuple[str, tuple[int, int] | None]:
    """Return text that is CGP or a grid as CGP, and the home square if a grid marks one."""
    if len(text) > LONGEST_CGP:
        raise PositionError(f"this position is past the limit of {LONGEST_CGP:,} characters")
    lines = [line for line in text.split("\n") if line.strip(" ") and not tables.is_comment(line)]
    if lines and _CGP_BOARD.match(cgp := lines[0].strip().strip('"')):
        if (count := sum(bool(line.strip()) for line in lines)) > 1:
            raise PositionError(f"expected one CGP position, and found {count} lines")
        return cgp, None
    if text.count("0") > 2 * len(lines):
        # So many zeros stand for empty squares. Those in a row's number, as in 10, do not.
        text, *lines = (re.sub(r"(?<![1-9])0", ".", each) for each in [text, *lines])
    candidates = [rules] if rules else [STANDARD, TWELVE, SUPER]
    delimiter = tables.delimiter_of(lines)
    # A vertical bar is the border of a drawn grid, and not a spreadsheet's delimiter.
    is_table = delimiter not in (None, "|")
    if delimiter and is_table:
        rows = _table_rows(text, delimiter, [each.rows for each in candidates])
    else:
        rows = _plain_rows(lines)
    if len(rows) < 2:
        raise PositionError(
            f"{quote(text.strip())} is neither a CGP position nor a grid. {_USE_DOTS}"
        )
    tiles = [cell for row in rows for cell in row if cell not in _EMPTY_MARKS]
    fitting = [each for each in candidates if each.rows == len(rows)]
    is_full_board = any(len(tiles) == each.rows * each.columns for each in fitting)
    if len(tiles) == sum(map(len, rows)) and not is_full_board:
        raise PositionError(f"the grid shows no empty square. {_USE_DOTS}")
    # A grid with no capital was typed in lower case, unless it is a printed board of a few blanks.
    is_printed = not is_table and lines[0].isupper() and _names_columns(_squares(lines[0].strip()))
    may_be_blanks = is_printed and any(len(tiles) <= each.tiles.blanks for each in fitting)
    is_lower_case = "".join(tiles).islower() and not may_be_blanks
    home = next(((r, row.index(HOME)) for r, row in enumerate(rows) if HOME in row), None)
    board = "/".join(map(_cgp_row, rows))
    return f"{board.upper() if is_lower_case else board} / 0/0 0", home


def _plain_rows(lines: list[str]) -> list[list[str]]:
    """Return the cells of a typed grid, without its borders and its line of column names."""
    lines = [line.strip() for line in lines if line.strip()]
    rows = [_squares(line) for line in lines if not re.fullmatch(r"[-+]{3,}", line) or "." in line]
    return rows[1:] if rows and _names_columns(rows[0]) else rows


def _table_rows(text: str, delimiter: str, sizes: list[int]) -> list[list[str]]:
    """Return the cells of a spreadsheet, without any title and line of column names."""
    rows = [row.cells for row in tables.all_rows(text, delimiter) if len(row.cells) > 1]
    for index, row in enumerate(rows[: tables.PREAMBLE_LINES]):
        # A row is a title if one of its cells is too long to be a tile.
        if _names_columns(row) or max(map(len, row)) > MAX_TILE_LENGTH:
            body = rows[index + 1 :]
            return _table_squares(body[1:] if body and _names_columns(body[0]) else body, sizes)
    return _table_squares(rows, sizes)


def _table_squares(rows: list[list[str]], sizes: list[int]) -> list[list[str]]:
    """Return a spreadsheet's squares, with a dot for each cell that is empty or names a premium.

    Row numbers are dropped. So are empty last columns and rows, until the grid is square.
    """
    if numbered := [row[1:] for row in rows if row[0].isdigit()]:
        rows = numbered
    width = max(map(len, rows), default=0)
    while width > len(rows) and not any(any(row[width - 1 :]) for row in rows):
        width -= 1
    while len(rows) > width and len(rows) not in sizes and not any(rows[-1]):
        rows = rows[:-1]
    padded = ((row + [""] * width)[:width] for row in rows)
    return [["." if _PREMIUM.fullmatch(cell) else cell or "." for cell in row] for row in padded]


def _names_columns(row: list[str]) -> bool:
    """Return whether a row is the heading A, B, C and so on, with up to two empty cells."""
    names = "".join(row).upper()
    return len(names) > 1 and len(names) >= len(row) - 2 and ascii_uppercase.startswith(names)


def _squares(line: str) -> list[str]:
    """Split a row without its number and borders: at spaces if it has any, or else into tiles."""
    # If each square has a border, then an empty one may hold only spaces.
    line = re.sub(r"(?<=\|) +(?=\|)", ".", line)
    cells = re.sub(r"^\d+|\d+$|\|", " ", line).split()
    return cells if len(cells) > 1 else re.findall(r"\[[^]]*\]|.", "".join(cells))


def _cgp_row(row: list[str]) -> str:
    """Write a row as CGP does, with the length of each run of empty squares."""
    marked = "".join("." if cell in _EMPTY_MARKS else f"[{cell.strip('[]')}]" for cell in row)
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), marked)
