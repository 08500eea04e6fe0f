"""Write a record as GCG."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wordgames._checks import printable
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._pieces.notation import write_move
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules
from wordgames.scrabble._turns import Event

if TYPE_CHECKING:
    from wordgames.scrabble._records.record import Record


def gcg_text(record: "Record") -> str:
    nicknames = _nicknames(record)
    lines = ["#character-encoding UTF-8"]
    for seat, name in enumerate(record.names):
        lines.append(f"#player{seat + 1} {nicknames[seat]} {printable(name)}".rstrip())
    lines += _rules_pragmas(record.rules)
    if record.home not in (None, record.rules.home):
        lines.append(f"#home {record.home}")
    lines += _remarks(record.notes, record.pragmas)
    for event, board in zip(record.events, record._boards(), strict=False):
        lines.append(
            f">{nicknames[event.seat]}: {_action(event, board)} {event.points:+} {event.total}"
        )
        lines += _remarks(event.notes, event.pragmas)
    return "\n".join(lines) + "\n"


def _nicknames(record: "Record") -> list[str]:
    """Return one token for each player, different for each."""
    given = record.nicknames if len(record.nicknames) == len(record.names) else record.names
    tokens = [re.sub(r"[\s:\\]+", "_", printable(name)) or "player" for name in given]
    if len(set(tokens)) < len(tokens):
        return [f"{token}_{seat}" for seat, token in enumerate(tokens, 1)]
    return tokens


def _rules_pragmas(rules: Rules) -> list[str]:
    """Use the pragmas that other programs know, where those can name the rules."""
    if rules.name not in BUILT_IN or rules != Rules.named(rules.name):
        return [f"#rules {json.dumps(rules._to_table())}"]
    known = {
        "standard": [],
        "twelve": ["#rules twelve"],
        "super": ["#board-layout SuperCrosswordGame", "#tile-distribution english_super"],
    }
    return known.get(rules.name, [f"#tile-distribution {rules.name}"])


def _action(event: Event, board: Board) -> str:
    if event.move is not None:
        return " ".join([event.rack, *write_move(event.move, board._tiles, dots=True)])
    if event.kind == "out-bonus":
        return f" ({event.tiles})"
    marks = {
        "withdrawn": "--",
        "challenge-bonus": "(challenge)",
        "time-penalty": "(time)",
        "rack-penalty": f"({event.tiles})",
    }
    return f"{event.rack} {marks.get(event.kind, '-' + event.tiles)}"


def _remarks(notes: Iterable[str], pragmas: Iterable[tuple[str, str]]) -> Iterator[str]:
    for note in notes:
        first, *more = re.split(r"\r\n?|\n", note)
        yield f"#note {first}".rstrip()
        # A leading space keeps a line of a note from being read as an event, or skipped.
        yield from (f" {line}" if line[:1] in "#> " else line for line in more)
    for name, value in pragmas:
        yield f"#{' '.join([*name.split(), *value.splitlines()])}".rstrip()
