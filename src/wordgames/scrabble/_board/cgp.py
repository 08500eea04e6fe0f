"""Read and write CGP, the one-line text of a position. See docs/formats.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from wordgames._support import checks
from wordgames._support.checks import quote
from wordgames.errors import ArgumentError, NotationError, PositionError, RackError, RulesError
from wordgames.scrabble._board import cgp_rules
from wordgames.scrabble._board.cgp_rules import read_number
from wordgames.scrabble._pieces.move import BLANK, Placement, Square, write_tile
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import as_others_read

LONGEST_CGP = 10_000

# An operation is one of CGP's optional fields, such as "lex NWL23;". These two are our own.
_PASSES = "passes"
_HOME = "home"
# These operations are written anew from a position's rules, its board and its scoreless turns.
DERIVED_OPERATIONS = (*cgp_rules.RULE_OPERATIONS, _PASSES, _HOME)

_OPERATION = re.compile(r"[^\s;]+")


class CgpFields(NamedTuple):
    """The parts of a CGP line. `passes` and `home` are None unless a reader needs to be told."""

    rules: Rules
    tiles: list[Placement]
    racks: Sequence[str]
    scores: Sequence[int]
    scoreless_turns: int
    operations: Mapping[str, str]
    passes: int | None = None
    home: str | None = None


def read(text: str, rules: Rules | None) -> CgpFields:
    """Take a CGP line apart. If *rules* is None, they are found from the line."""
    if len(checks.instance("text", text, str)) > LONGEST_CGP:
        raise PositionError(f"this CGP position is past the limit of {LONGEST_CGP:,} characters")
    fields = text.lstrip("\ufeff").strip().removeprefix("cgp ").split(None, 4)
    if len(fields) < 4:
        missing = ("board", "racks", "scores", "scoreless turns")[len(fields)]
        raise PositionError(f"the CGP position {quote(text)} ends before its {missing}")
    rows, racks = fields[0].split("/"), fields[1].split("/")
    with errors_in_field("operations"):
        operations = _read_operations("".join(fields[4:]))
        passes = read_number(operations.pop(_PASSES)) if _PASSES in operations else None
        home = operations.pop(_HOME, None)
        if rules is None:
            rules = cgp_rules.rules_named_by(operations, len(rows))
        rules = cgp_rules.changed_by(operations, checks.instance("rules", rules, Rules), len(racks))
        operations.pop(cgp_rules.RULES, None)
    with errors_in_field("board"):
        tiles = list(_read_rows(rows, rules))
    with errors_in_field("scores"):
        scores = [read_number(score) for score in fields[2].split("/")]
    with errors_in_field("scoreless turns"):
        scoreless_turns = read_number(fields[3])
    return CgpFields(rules, tiles, racks, scores, scoreless_turns, operations, passes, home)


def write(fields: CgpFields) -> str:
    """Return the CGP line for these parts."""
    tiles, rows = {tile.square: tile for tile in fields.tiles}, []
    for row in range(fields.rules.rows):
        squares = (tiles.get(Square(row, column)) for column in range(fields.rules.columns))
        rows.append("".join(_write_run(tile, len(list(run))) for tile, run in groupby(squares)))
    lists = ["/".join(rows), "/".join(fields.racks), "/".join(map(str, fields.scores))]
    lists = [as_others_read(text, fields.rules.tiles) for text in lists]
    kept = {key: value for key, value in fields.operations.items() if key not in (_PASSES, _HOME)}
    operations = cgp_rules.with_rules(kept, fields.rules, len(fields.racks))
    if fields.home is not None:
        operations[_HOME] = fields.home
    if fields.passes is not None:
        operations[_PASSES] = str(fields.passes)
    extras = (f"{name} {value}".strip() + ";" for name, value in operations.items())
    return " ".join([*lists, str(fields.scoreless_turns), *extras])


def _read_operations(text: str) -> dict[str, str]:
    """Return the arguments of each operation, by its name."""
    # MAGPIE writes them as options: -lex FRA20 -bb 35.
    if text.startswith("-"):
        text = re.sub(r"(?:^|\s)-(?=[a-z])", ";", text)
    listed = (part.split() for part in text.split(";"))
    return {name: " ".join(arguments) for name, *arguments in filter(None, listed)}


@contextmanager
def errors_in_field(name: str) -> Iterator[None]:
    """Turn an error in the block into a `PositionError` that names this field of the position."""
    try:
        yield
    except (ArgumentError, NotationError, PositionError, RackError, RulesError) as error:
        raise PositionError(f"bad {name}: {error}") from None


def checked_operations(operations: object) -> dict[str, str]:
    """Return a user's operations with single spaces, or raise if CGP cannot hold them."""
    if not isinstance(operations, Mapping):
        raise PositionError(f"bad operations: {quote(operations)} is not a mapping")
    for name, value in operations.items():
        is_text = isinstance(name, str) and isinstance(value, str)
        if not is_text or not _OPERATION.fullmatch(name) or ";" in value:
            raise PositionError(f"bad operations: CGP cannot hold {quote({name: value})}")
    return {name: " ".join(value.split()) for name, value in operations.items()}


def _read_rows(rows: list[str], rules: Rules) -> Iterator[Placement]:
    """Yield the tiles in the rows of a CGP board, where a number is a run of empty squares."""
    if len(rows) != rules.rows:
        raise PositionError(f"it has {len(rows)} rows, and the rules have {rules.rows}")
    tile_set = rules.tiles
    for row, text in enumerate(rows):
        column = 0
        for gap, run in re.findall(r"([0-9]{1,3})|([^0-9]+)", text):
            if gap.startswith("0"):
                reason = "neither a letter nor a number of empty squares"
                raise PositionError(f"row {row + 1} has the digit 0, which is {reason}")
            column += int(gap or 0)
            for piece in tile_set._split(run):
                if piece == BLANK:
                    reason = "a played blank is a small letter"
                    raise PositionError(f"row {row + 1} has ?, but {reason}")
                yield Placement(Square(row, column), tile_set._read_tile(piece), piece.islower())
                column += 1
        if column != rules.columns:
            raise PositionError(f"row {row + 1} has {column} squares, not {rules.columns}")


def _write_run(tile: Placement | None, count: int) -> str:
    """Write one tile or, if *tile* is None, a run of *count* empty squares."""
    return write_tile(tile.letter, tile.blank) if tile else str(count)
