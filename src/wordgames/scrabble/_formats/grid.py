"""Write a board as a grid of text, and convert a typed grid or a spreadsheet's to CGP."""

import re
import unicodedata
from collections import Counter
from string import ascii_uppercase

from wordgames._core.support.limits import MAX_TILE_LENGTH
from wordgames._support import tables
from wordgames._support.checks import quote
from wordgames.errors import PositionError
from wordgames.scrabble._formats.cgp import LONGEST_CGP, RULES
from wordgames.scrabble._pieces.move import BLANK, Square, tile_text
from wordgames.scrabble._pieces.rules import BUILT_IN, Premium, Rules
from wordgames.scrabble._pieces.rulesets import STANDARD, SUPER, TWELVE
from wordgames.scrabble._pieces.scoring import Placed

HOME = "*"
# Scrabble programs share these marks. None is a letter, so a premium is never taken for a tile.
MARKS = {
    Premium(): ".",
    Premium(letter=2): "'",
    Premium(letter=3): '"',
    Premium(letter=4): "^",
    Premium(word=2): "-",
    Premium(word=3): "=",
    Premium(word=4): "~",
}
# This marks a premium of more than 4x.
HIGHER = "+"

# People type a grid with one of these on every empty square.
_USUAL_MARKS = ".-_*+=~#·•∙–—−□■"
_EMPTY_MARKS = {HOME, HIGHER, *MARKS.values(), *_USUAL_MARKS}
# A mark that occurs less often than this may be the punctuation of a title. It is a guess.
_FEWEST_MARKS = 5
# A comment has a word in lower case, which tells it from a row whose empty squares are #.
_COMMENT = re.compile(r"\s*#+ ?\w*[a-z]{3}")
_USE_DOTS = "In a grid, write a dot for each empty square, since spaces do not count"
_PREMIUM = re.compile("[2-9DTQ][LW]S?")
_CGP_BOARD = re.compile(r"\s*[^\s/]+(/[^\s/]+)+(\s|$)")
# These are the lines between the rows of a drawn table, as in +---+---+ and |---|---|.
_DRAWN_LINE = re.compile(r"\s*(?:\+(?:[-=]+\+)+|\|?(?: ?:?-{2,}:? ?\|){2,}[-: ]*)\s*")
_PLAIN_BORDER = re.compile(r"([-+=_])\1{2,}")


def square_text(rules: Rules, tiles: Placed, home: Square | None, square: Square) -> str:
    """Return what a square shows, padded to the width of the longest tile."""
    if tile := tiles.get(square):
        text = tile_text(tile.letter, tile.blank)
    else:
        text = HOME if square == home else MARKS.get(rules.premium(square), HIGHER)
    return text.ljust(max(map(len, rules.tiles.letters)))


def column_names(rules: Rules) -> str:
    """Return the line of letters that heads the grid."""
    width = max(map(len, rules.tiles.letters))
    names = (str(Square(0, column))[0].ljust(width) for column in range(rules.columns))
    return f"   {' '.join(names)}".rstrip()


def board_text(rules: Rules, tiles: Placed, home: Square | None) -> str:
    """Return the grid, with the names of its columns and the numbers of its rows."""
    lines = [column_names(rules)]
    for row in range(rules.rows):
        squares = (square_text(rules, tiles, home, Square(row, c)) for c in range(rules.columns))
        lines.append(f"{row + 1:2} {' '.join(squares)}".rstrip())
    return "\n".join(lines)


def as_cgp(text: str, rules: Rules | None) -> tuple[str, tuple[int, int] | None]:
    """Return text that is CGP or a grid as CGP, and the home square if a grid marks one."""
    if len(text) > LONGEST_CGP:
        raise PositionError(f"this position is past the limit of {LONGEST_CGP:,} characters")
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))
    lines = _content_lines(text)
    if lines and _CGP_BOARD.match(cgp := lines[0].strip().strip('"').removeprefix("cgp ")):
        if (count := sum(bool(line.strip()) for line in lines)) > 1:
            raise PositionError(f"expected one CGP position, and found {count} lines")
        return cgp, None
    candidates = [rules] if rules else [STANDARD, TWELVE, SUPER]
    lines = _content_lines(dotted := _with_dots(text))
    delimiter = tables.delimiter_of(lines)
    # A vertical bar is the border of a drawn grid, and not a spreadsheet's delimiter.
    is_table = delimiter not in (None, "|")
    if delimiter and is_table:
        rows = _table_rows(dotted, delimiter, [each.rows for each in candidates])
    else:
        rows = _plain_rows(lines)
    if len(rows) < 2:
        raise PositionError(
            f"{quote(text.strip())} is neither a CGP position nor a grid. {_USE_DOTS}"
        )
    tiles = [cell for row in rows for cell in row if cell not in _EMPTY_MARKS]
    fitting = [each for each in candidates if each.rows == len(rows)]
    may_be_full = any(len(tiles) == x.rows * x.columns <= len(x.tiles) for x in fitting)
    if len(tiles) == sum(map(len, rows)) and not may_be_full:
        raise PositionError(f"the grid shows no empty square. {_USE_DOTS}")
    _check_cells(rows)
    # A grid with no capital was typed in lower case, unless it is a printed board of a few blanks.
    is_printed = not is_table and lines[0].isupper() and _names_columns(_squares(lines[0].strip()))
    may_be_blanks = is_printed and any(len(tiles) <= each.tiles.blanks for each in fitting)
    is_lower_case = "".join(tiles).islower() and not may_be_blanks
    home = next(((r, row.index(HOME)) for r, row in enumerate(rows) if HOME in row), None)
    board = "/".join(map(_cgp_row, rows))
    operations = "" if rules or not fitting else _rules_operation(rows)
    return f"{board.upper() if is_lower_case else board} / 0/0 0{operations}", home


def _content_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip(" ") and not tables.is_comment(line)]


def _with_dots(text: str) -> str:
    """Return a grid without its drawn lines, and with dots for its own mark of an empty square."""
    lines = [line for line in text.split("\n") if not _DRAWN_LINE.fullmatch(line)]
    text = "\n".join(lines)
    if text.count("0") > 2 * len(_content_lines(text)):
        # So many zeros stand for empty squares. Those in a row's number, as in 10, do not.
        return re.sub(r"(?<![1-9])0", ".", text)
    # A line of one mark may be a border, so the rows that hold tiles are asked first.
    with_letters = "".join(line for line in lines if any(map(str.isalpha, line)))
    for sample in with_letters, text:
        marks = Counter(x for x in sample if x in _USUAL_MARKS)
        if marks and max(marks.values()) >= _FEWEST_MARKS:
            return _dotted(lines, max(marks, key=marks.__getitem__))
    return text


def _dotted(lines: list[str], mark: str) -> str:
    """Join the lines, with dots in place of a mark. Comments and Catalan's L·L stay as they are."""
    pattern = re.compile(r"(?<![Ll])·|·(?![Ll])" if mark == "·" else re.escape(mark))
    return "\n".join(x if _COMMENT.match(x) else pattern.sub(".", x) for x in lines)


def _check_cells(rows: list[list[str]]) -> None:
    """Raise for the first cell that is neither a tile nor an empty square."""
    for number, row in enumerate(rows, 1):
        for cell in row:
            place = f"row {number} of the grid has {quote(cell)}"
            if cell == BLANK:
                raise PositionError(f"{place}, but a played blank is a small letter")
            if cell not in _EMPTY_MARKS and not re.sub(r"[][·]", "", cell).isalpha():
                what = "a digit" if cell.isdigit() else "not a letter"
                raise PositionError(
                    f"{place}, which is {what}: write a letter for a tile, or a dot for an empty"
                    " square"
                )


def _rules_operation(rows: list[list[str]]) -> str:
    """Return the CGP operation for a printed board whose premiums are not the usual ones."""
    shown = {cell for row in rows for cell in row}
    if not shown >= {MARKS[Premium(letter=2)], MARKS[Premium(word=2)]}:
        return ""
    if any(len(row) != len(rows) for row in rows):
        return ""
    for rules in map(Rules.named, BUILT_IN):
        if rules.rows == len(rows) and _has_premiums_of(rules, rows):
            return "" if rules in (STANDARD, SUPER) else f" {RULES} {rules.name};"
    raise PositionError("the grid's premium squares are those of no built-in board: give the rules")


def _has_premiums_of(rules: Rules, rows: list[list[str]]) -> bool:
    """Return whether every premium that a grid marks is on the board of these rules."""
    return all(
        cell == MARKS[rules.premium((r, c))]
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if cell != "." and cell in MARKS.values()
    )


def _plain_rows(lines: list[str]) -> list[list[str]]:
    """Return the cells of a typed grid, without its title, borders and line of column names."""
    lines = [line.strip() for line in lines if line.strip()]
    rows = [_squares(line) for line in lines if not _PLAIN_BORDER.fullmatch(line)]
    # A title or a heading has letters, and unlike the rows below it has no empty square.
    start = next((i for i, row in enumerate(rows) if _EMPTY_MARKS.intersection(row)), 0)
    if any(len(row) == len(rows[start]) and not _names_columns(row) for row in rows[:start]):
        start = 0
    rows = [row for row in rows[start:] if not _names_columns(row)]
    # Borders that are drawn with the mark of an empty square look like two rows too many.
    is_framed = len(rows) > 2 and len(rows) == len(rows[1]) + 2 and {*rows[0], *rows[-1]} == {"."}
    return rows[1:-1] if is_framed else rows


def _table_rows(text: str, delimiter: str, sizes: list[int]) -> list[list[str]]:
    """Return the cells of a spreadsheet, without any title and line of column names."""
    rows = [row.cells for row in tables.all_rows(text, delimiter) if len(row.cells) > 1]
    for index, row in enumerate(rows[: tables.PREAMBLE_LINES]):
        # A row is a title if one of its cells is too long to be a tile, and none is a letter.
        has_tile = any(len(cell) == 1 and cell.isalpha() for cell in row)
        if _names_columns(row) or (max(map(len, row)) > MAX_TILE_LENGTH and not has_tile):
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
    cells = re.sub(r"^[1-9]\d*(?![LW]\b)|[1-9]\d*$|\|", " ", line).split()
    if len(cells) > 1 and not any(".." in cell for cell in cells):
        return ["." if _PREMIUM.fullmatch(cell) else cell for cell in cells]
    return re.findall(r"\[[^]]*\]|.", "".join(cells))


def _cgp_row(row: list[str]) -> str:
    """Write a row as CGP does, with the length of each run of empty squares."""
    marked = "".join("." if cell in _EMPTY_MARKS else f"[{cell.strip('[]')}]" for cell in row)
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), marked)
