"""The operations by which a CGP line names its rules. See docs/formats.md."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from wordgames._support.checks import quote
from wordgames.errors import PositionError, RulesError
from wordgames.lexicon._languages import ENGLISH, language_of
from wordgames.scrabble._pieces.ending import scoreless_limit
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, rules_from_table, rules_to_table
from wordgames.scrabble._pieces.rulesets import (
    BOARD_NAMES,
    STANDARD,
    STANDARD_BOARD,
    SUPER,
    SUPER_BOARD,
    rules_for,
    tile_set_name,
)

# This operation is our own. It holds, as JSON, the rules that the others cannot express.
RULES = "rules"
RULE_OPERATIONS = ("bdn", "ld", "bb", "etl", "mcnz", RULES)

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
# A reader assumes these where a line does not have the operation.
_DEFAULTS = {"bdn": STANDARD_BOARD, "ld": ENGLISH, "bb": "50", "etl": "7", "mcnz": "6"}
# No program has a board or tiles of this name, so none takes them for the standard ones.
_CUSTOM = "custom"
# These built-in rules have both a board and tiles that other programs do not know.
_OUR_OWN = ("twelve", "wordfeud", "words-with-friends")


def read_number(text: str) -> int:
    """Return the whole number that is a field or an argument."""
    if not _NUMBER.fullmatch(text):
        raise PositionError(f"{quote(text)} is not a whole number of up to nine digits")
    return int(text)


def rules_named_by(operations: Mapping[str, str], rows: int) -> Rules:
    """Return the rules of a line that has these operations, and a board of so many rows."""
    if RULES in operations:
        return _rules_in_json(operations[RULES])
    variant = operations.get("var", "classic")
    if not variant.lower().startswith("classic"):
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


def changed_by(operations: Mapping[str, str], rules: Rules, players: int) -> Rules:
    """Return the rules with the numbers that ``bb``, ``etl`` and ``mcnz`` give."""
    settings = {"bb": "bonus", "etl": "exchange_minimum", "mcnz": "scoreless_turns"}
    current = _numbers(rules, players)
    given = {name: read_number(operations[name]) for name in settings if name in operations}
    changes = {settings[name]: number for name, number in given.items() if number != current[name]}
    return rules.replace(**changes) if changes else rules


def with_rules(given: Mapping[str, str], rules: Rules, players: int) -> dict[str, str]:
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
        if changed_by(operations, rules_named_by(operations, rules.rows), players) == rules:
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
