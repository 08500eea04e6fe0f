"""Write the lines of a GCG file."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from wordgames._checks import printable
from wordgames.scrabble._board.board import Board, tiles_on
from wordgames.scrabble._pieces.move import Square
from wordgames.scrabble._pieces.notation import write_move
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, table_of
from wordgames.scrabble._turns import Event


def tokens_for(names: Sequence[str]) -> list[str]:
    """Return a nickname of one token for each player, different for each."""
    tokens = [re.sub(r"[\s:\\]+", "_", printable(name)) or "player" for name in names]
    if len(set(tokens)) < len(tokens):
        return [f"{token}_{seat}" for seat, token in enumerate(tokens, 1)]
    return tokens


def head_lines(
    names: Sequence[str], nicknames: Sequence[str], rules: Rules, home: Square | None
) -> Iterator[str]:
    yield "#character-encoding UTF-8"
    for seat, name in enumerate(names):
        yield f"#player{seat + 1} {nicknames[seat]} {printable(name)}".rstrip()
    yield from _rules_pragmas(rules)
    if home not in (None, rules.home):
        yield f"#home {home}"


def event_lines(event: Event, nickname: str, before: Board) -> Iterator[str]:
    yield f">{nickname}: {_action(event, before)} {event.points:+} {event.total}"
    yield from remark_lines(event.notes, event.pragmas)


def _rules_pragmas(rules: Rules) -> list[str]:
    """Use the pragmas that other programs know, where those can name the rules."""
    if rules.name not in BUILT_IN or rules != Rules.named(rules.name):
        return [f"#rules {json.dumps(table_of(rules))}"]
    known = {
        "standard": [],
        "twelve": ["#rules twelve"],
        "super": ["#board-layout SuperCrosswordGame", "#tile-distribution english_super"],
    }
    return known.get(rules.name, [f"#tile-distribution {rules.name}"])


def _action(event: Event, board: Board) -> str:
    if event.move is not None:
        return " ".join([event.rack, *write_move(event.move, tiles_on(board), dots=True)])
    if event.kind == "out-bonus":
        return f" ({event.tiles})"
    marks = {
        "withdrawn": "--",
        "challenge-bonus": "(challenge)",
        "time-penalty": "(time)",
        "rack-penalty": f"({event.tiles})",
    }
    return f"{event.rack} {marks.get(event.kind, '-' + event.tiles)}"


def remark_lines(notes: Iterable[str], pragmas: Iterable[tuple[str, str]]) -> Iterator[str]:
    for note in notes:
        first, *more = re.split(r"\r\n?|\n", note)
        yield f"#note {first}".rstrip()
        # A leading space keeps a line of a note from being read as an event, or skipped.
        yield from (f" {line}" if line[:1] in "#> " else line for line in more)
    for name, value in pragmas:
        yield f"#{' '.join([*name.split(), *value.splitlines()])}".rstrip()
