"""CGP, the one-line text of a position. See docs/formats.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from wordgames import _checks
from wordgames._checks import quote
from wordgames.errors import ArgumentError, NotationError, PositionError, RackError, RulesError
from wordgames.scrabble._pieces.move import BLANK, Placement, Square, write_tile
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import rules_for
from wordgames.scrabble._pieces.tiles import distribution_of

LONGEST_CGP = 10_000

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_OPERATION = re.compile(r"[^\s;]+")
_RULE_OPERATIONS = {"bb": "bonus", "etl": "exchange_minimum", "mcnz": "scoreless_turns"}


class Fields(NamedTuple):
    rules: Rules
    tiles: list[Placement]
    racks: Sequence[str]
    scores: Sequence[int]
    scoreless_turns: int
    operations: Mapping[str, str]


def read(text: str, rules: Rules | None) -> Fields:
    if len(_checks.instance("text", text, str)) > LONGEST_CGP:
        raise PositionError(f"a CGP position is at most the limit of {LONGEST_CGP:,} characters")
    fields = text.lstrip("\ufeff").split(None, 4)
    if len(fields) < 4:
        missing = ("board", "racks", "scores", "scoreless turns")[len(fields)]
        raise PositionError(f"the CGP position {quote(text)} ends before its {missing}")
    rows = fields[0].split("/")
    with in_field("operations"):
        listed = (part.split() for part in "".join(fields[4:]).split(";"))
        operations = {name: " ".join(arguments) for name, *arguments in filter(None, listed)}
        if rules is None:
            rules = rules_for(len(rows), operations.get("ld"))
        _checks.instance("rules", rules, Rules)
        for name in operations.keys() & _RULE_OPERATIONS.keys():
            rules = rules.replace(**{_RULE_OPERATIONS[name]: _number(operations[name])})
    with in_field("board"):
        tiles = list(_read_rows(rows, rules))
    with in_field("scores"):
        scores = [_number(score) for score in fields[2].split("/")]
    with in_field("scoreless turns"):
        scoreless_turns = _number(fields[3])
    return Fields(rules, tiles, fields[1].split("/"), scores, scoreless_turns, operations)


def write(fields: Fields) -> str:
    tiles, rows = {tile.square: tile for tile in fields.tiles}, []
    for row in range(fields.rules.rows):
        squares = (tiles.get(Square(row, column)) for column in range(fields.rules.columns))
        rows.append("".join(_write_run(tile, len(list(run))) for tile, run in groupby(squares)))
    lists = ["/".join(rows), "/".join(fields.racks), "/".join(map(str, fields.scores))]
    extras = (f"{name} {value}".strip() + ";" for name, value in fields.operations.items())
    return " ".join([*lists, str(fields.scoreless_turns), *extras])


@contextmanager
def in_field(name: str) -> Iterator[None]:
    try:
        yield
    except (ArgumentError, NotationError, PositionError, RackError, RulesError) as error:
        raise PositionError(f"bad {name}: {error}") from None


def checked_operations(operations: object) -> dict[str, str]:
    if not isinstance(operations, Mapping):
        raise PositionError(f"bad operations: {quote(operations)} is not a mapping")
    for name, value in operations.items():
        is_text = isinstance(name, str) and isinstance(value, str)
        if not is_text or not _OPERATION.fullmatch(name) or ";" in value:
            raise PositionError(f"bad operations: CGP cannot hold {quote({name: value})}")
    return {name: " ".join(value.split()) for name, value in operations.items()}


def _number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise PositionError(f"{quote(text)} is not a whole number of up to nine digits")
    return int(text)


def _read_rows(rows: list[str], rules: Rules) -> Iterator[Placement]:
    if len(rows) != rules.rows:
        raise PositionError(f"it has {len(rows)} rows, and the rules have {rules.rows}")
    distribution = distribution_of(rules.tiles)
    for row, text in enumerate(rows):
        column = 0
        for gap, run in re.findall(r"([0-9]{1,3})|([^0-9]+)", text):
            column += int(gap or 0)
            for piece in distribution.split(run):
                if piece == BLANK:
                    raise PositionError(
                        f"row {row + 1} has ?, but a played blank is a small letter"
                    )
                yield Placement(Square(row, column), distribution.read(piece), piece.islower())
                column += 1
        if column != rules.columns:
            raise PositionError(f"row {row + 1} has {column} squares, not {rules.columns}")


def _write_run(tile: Placement | None, count: int) -> str:
    return write_tile(tile.letter, tile.blank) if tile else str(count)
