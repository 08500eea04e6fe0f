"""Read and write CGP, the one-line text of a position and its rules. See docs/formats.md."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import NamedTuple

from wordgames._support import checks
from wordgames._support.checks import quote
from wordgames.errors import ArgumentError, NotationError, PositionError, RackError, RulesError
from wordgames.lexicon._languages import ENGLISH, language_of
from wordgames.scrabble._pieces.ending import scoreless_limit
from wordgames.scrabble._pieces.move import BLANK, Placement, Square, write_tile
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, rules_from_table, rules_to_table
from wordgames.scrabble._pieces.rulesets import (
    BOARD_NAMES,
    STANDARD,
    STANDARD_BOARD,
    SUPER,
    SUPER_BOARD,
    as_others_read,
    rules_for,
    tile_set_name,
)
from wordgames.scrabble._pieces.tiles import codec_of

# This operation is our own. It holds, as JSON, the rules that the others cannot express.
RULES = "rules"
_RULE_OPERATIONS = ("bdn", "ld", "bb", "etl", "mcnz", RULES)

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
# Macondo gives these names to the usual game, on each of its two boards.
_CLASSIC_VARIANTS = ("classic", "classic_super")
# A reader assumes these where a line does not have the operation.
_DEFAULTS = {"bdn": STANDARD_BOARD, "ld": ENGLISH, "bb": "50", "etl": "7", "mcnz": "6"}
# No program has a board or tiles of this name, so none takes them for the standard ones.
_CUSTOM = "custom"
# These built-in rules have both a board and tiles that other programs do not know.
_OUR_OWN = ("twelve", "wordfeud", "words-with-friends")

LONGEST_CGP = 10_000

# An operation is one of CGP's optional fields, such as "lex NWL23;". These two are our own.
_PASSES = "passes"
_HOME = "home"
# These operations are written anew from a position's rules, its board and its scoreless turns.
DERIVED_OPERATIONS = (*_RULE_OPERATIONS, _PASSES, _HOME)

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
        passes = _read_number(operations.pop(_PASSES)) if _PASSES in operations else None
        home = operations.pop(_HOME, None)
        if rules is None:
            rules = _rules_named_by(operations, len(rows))
        rules = _changed_by(operations, checks.instance("rules", rules, Rules), len(racks))
        operations.pop(RULES, None)
    if "oru" in operations:  # This operation says that the opponent's rack is to be ignored.
        racks = [racks[0], *[""] * (len(racks) - 1)]
    with errors_in_field("board"):
        tiles = list(_read_rows(rows, rules))
    with errors_in_field("scores"):
        scores = [_read_number(score) for score in fields[2].split("/")]
    with errors_in_field("scoreless turns"):
        scoreless_turns = _read_number(fields[3])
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
    operations = _with_rules(kept, fields.rules, len(fields.racks))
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
    codec = codec_of(rules.tiles)
    for row, text in enumerate(rows):
        column = 0
        for gap, run in re.findall(r"([0-9]{1,3})|([^0-9]+)", text):
            if gap.startswith("0"):
                reason = "neither a letter nor a number of empty squares"
                raise PositionError(f"row {row + 1} has the digit 0, which is {reason}")
            column += int(gap or 0)
            for piece in codec.pieces_of(run):
                if piece == BLANK:
                    reason = "a played blank is a small letter"
                    raise PositionError(f"row {row + 1} has ?, but {reason}")
                yield Placement(Square(row, column), codec.read_tile(piece), piece.islower())
                column += 1
        if column != rules.columns:
            raise PositionError(f"row {row + 1} has {column} squares, not {rules.columns}")


def _write_run(tile: Placement | None, count: int) -> str:
    """Write one tile or, if *tile* is None, a run of *count* empty squares."""
    return write_tile(tile.letter, tile.blank) if tile else str(count)


def _read_number(text: str) -> int:
    """Return the whole number that is a field or an argument."""
    if not _NUMBER.fullmatch(text):
        raise PositionError(f"{quote(text)} is not a whole number of up to nine digits")
    return int(text)


def _rules_named_by(operations: Mapping[str, str], rows: int) -> Rules:
    """Return the rules of a line that has these operations, and a board of so many rows."""
    if RULES in operations:
        return _rules_in_json(operations[RULES])
    variant = operations.get("var", "classic")
    if variant.lower() not in _CLASSIC_VARIANTS:
        raise RulesError(f"the variant {quote(variant)} is not built in")
    board_name = operations.get("bdn", "").lower()
    own = next((name for name in _OUR_OWN if name == board_name), None)
    rules = rules_for(rows, operations.get("ld") or own, operations.get("lex"))
    if not board_name:
        return rules
    if board_name not in BOARD_NAMES and own is None:
        raise RulesError(f"no board named {quote(operations['bdn'])} is built in: give the rules")
    owner = BOARD_NAMES.get(board_name) or rules_for(None, own)
    if owner.board == rules.board:
        return rules
    return rules.replace(board=owner.board, home=owner.home)


def _changed_by(operations: Mapping[str, str], rules: Rules, players: int) -> Rules:
    """Return the rules with the numbers that ``bb``, ``etl`` and ``mcnz`` give."""
    settings = {"bb": "bonus", "etl": "exchange_minimum", "mcnz": "scoreless_turns"}
    current = _numbers(rules, players)
    given = {name: _read_number(operations[name]) for name in settings if name in operations}
    changes = {settings[name]: number for name, number in given.items() if number != current[name]}
    return rules.replace(**changes) if changes else rules


def _with_rules(given: Mapping[str, str], rules: Rules, players: int) -> dict[str, str]:
    """Return the operations, added to and corrected so that a reader finds these rules."""
    operations = {name: value for name, value in given.items() if name != RULES}
    needed = {"bdn": _board_name(rules), "ld": _tiles_name(rules)}
    needed |= {name: str(number) for name, number in _numbers(rules, players).items()}
    for name, value in needed.items():
        if name in operations or value != _DEFAULTS[name]:
            operations[name] = value
    if language_of(operations.get("lex", "")) not in (None, ENGLISH):
        operations["ld"] = needed["ld"]
    with suppress(RulesError):
        if _changed_by(operations, _rules_named_by(operations, rules.rows), players) == rules:
            return operations
    return operations | {RULES: _rules_as_json(rules)}


def _numbers(rules: Rules, players: int) -> dict[str, int]:
    limit = scoreless_limit(rules, players)
    return {"bb": rules.bonus, "etl": rules.exchange_minimum, "mcnz": limit}


def _board_name(rules: Rules) -> str:
    known = {STANDARD.board: STANDARD_BOARD, SUPER.board: SUPER_BOARD}
    own = (name for name in _OUR_OWN if rules_for(None, name).board == rules.board)
    return known.get(rules.board) or next(own, _CUSTOM)


def _tiles_name(rules: Rules) -> str:
    own = (name for name in _OUR_OWN if rules_for(None, name).tiles == rules.tiles)
    return tile_set_name(rules) or next(own, _CUSTOM)


def _rules_as_json(rules: Rules) -> str:
    """Return the keys of a rules file that differ from the built-in rules with the same tiles."""
    bases = (name for name in BUILT_IN if Rules.named(name).tiles == rules.tiles)
    base = Rules.named(next(bases, "standard"))
    table, usual = rules_to_table(rules), rules_to_table(base)
    changes = {key: value for key, value in table.items() if value != usual[key]}
    if rules.tiles != base.tiles:  # The comparison above overlooks the order of the tiles.
        changes["tiles"] = table["tiles"]
    text = json.dumps({"base": base.name} | changes, separators=(",", ":"))
    # A name may have a semicolon, which would end the operation, or a run of spaces.
    return text.replace(";", r"\u003b").replace("  ", r" \u0020")


def _rules_in_json(text: str) -> Rules:
    """Return the rules that `_rules_as_json` wrote. The name of built-in rules will do too."""
    if text in BUILT_IN:
        return Rules.named(text)
    try:
        changes = {**json.loads(text)}
    except (ValueError, TypeError, RecursionError):
        raise RulesError(f"{quote(text)} is neither built-in rules nor a JSON object") from None
    base = rules_from_table({"base": changes.pop("base", "standard")})
    return rules_from_table(rules_to_table(base) | changes)
