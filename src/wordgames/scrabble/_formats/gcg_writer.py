"""Write the lines of a GCG file."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from wordgames.lexicon._languages import ENGLISH, language_of
from wordgames.scrabble._board.board import Board, tiles_on
from wordgames.scrabble._board.position import unseen_tiles
from wordgames.scrabble._formats.gcg_lines import HEADER, MARK_OF_KIND, OUR_NOTE, as_description
from wordgames.scrabble._game.turns import TURN_KINDS, Event
from wordgames.scrabble._pieces.move import tiles_used
from wordgames.scrabble._pieces.notation import write_move
from wordgames.scrabble._pieces.rules import Rules, is_built_in, rules_to_table
from wordgames.scrabble._pieces.rulesets import (
    SUPER,
    SUPER_BOARD,
    as_others_read,
    rules_for,
    tile_set_name,
)
from wordgames.scrabble._pieces.tiles import TileSet, codec_of

# Other programs can follow a game without these settings. So they go in a note, which every program
# accepts, and not in a pragma of our own.
NOTED_SETTINGS = (
    "name",
    "rack_scoring",
    "breaks_ties",
    "exchanges_stall",
    "exchange_minimum",
    "scoreless_turns",
    "scoreless_per_player",
    "ends_when_blocked",
    "passes_each",
    "withdrawals_are_passes",
    "exchange_limit",
)

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def _on_one_line(name: str) -> str:
    """Return a name with its line breaks and other control characters spelled out."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], name)


def nicknames_for(names: Sequence[str]) -> list[str]:
    """Return a nickname of one token for each player, different for each."""
    tokens = [re.sub(r"[\s:\\]+", "_", _on_one_line(name)) or "player" for name in names]
    if len(set(tokens)) < len(tokens):
        return [f"{token}_{seat}" for seat, token in enumerate(tokens, 1)]
    return tokens


def player_lines(names: Sequence[str], nicknames: Sequence[str]) -> Iterator[str]:
    """Yield the first lines of a file: its encoding and its players."""
    yield HEADER
    for seat, name in enumerate(names):
        yield f"#player{seat + 1} {nicknames[seat]} {_on_one_line(name)}".rstrip(" ")


def rules_lines(
    rules: Rules, pragmas: Iterable[tuple[str, str]], *, can_note: bool
) -> tuple[list[str], list[str]]:
    """Return the pragmas that name the rules, and any note for after the last event.

    Rules that other programs know get their usual pragmas. Any others get our own ``#rules``, as
    do changed settings when *can_note* is False.
    """
    tile_set = tile_set_name(rules)
    base = rules_for(None, tile_set)
    settings = {key: getattr(rules, key) for key in NOTED_SETTINGS}
    changes = {key: value for key, value in settings.items() if value != getattr(base, key)}
    if tile_set is None or rules != base.replace(**changes) or (changes and not can_note):
        text = rules.name if is_built_in(rules) else json.dumps(rules_to_table(rules))
        return [f"#rules {text}"], []
    lines = [f"#board-layout {SUPER_BOARD}"] if base == SUPER else []
    implied = {language_of(value) for name, value in pragmas if name.lower() == "lexicon"}
    if tile_set != ENGLISH or implied - {ENGLISH, None}:
        lines.append(f"#tile-distribution {tile_set}")
    return lines, [f"{OUR_NOTE}settings {json.dumps(changes)}"] if changes else []


def with_racks(events: Iterable[Event], tiles: TileSet) -> Iterator[Event]:
    """Yield the events, with the tiles played as the rack of a play or withdrawal that has none.

    Other programs cannot read those lines without a rack.
    """
    made_up = ""
    for event in events:
        if event.move is not None:
            made_up = "" if event.rack else codec_of(tiles).write_rack(tiles_used(event.move))
        needs_rack = made_up and not event.rack and event.kind in ("play", "withdrawn")
        yield replace(event, rack=made_up) if needs_rack else event


def stand_in_racks(events: Sequence[Event]) -> list[str]:
    """Return, for each event, tiles that the record shows to be on the player's rack before it.

    A pass leaves the rack as it is, so the player's next turn or leftover tiles tell of it.
    """
    racks: list[str] = []
    later: dict[int, str] = {}
    has_two_players = all(event.seat < 2 for event in events)
    for event in reversed(events):
        if event.kind == "out-bonus" and has_two_players:
            later[1 - event.seat] = event.tiles
        elif event.kind == "pass":
            later[event.seat] = event.rack or later.get(event.seat, "")
        elif event.kind in (*TURN_KINDS, "rack-penalty"):
            later[event.seat] = event.rack or ("" if event.tiles.isdecimal() else event.tiles)
        racks.append(later.get(event.seat, ""))
    return racks[::-1]


def _plentiful_tiles(event: Event, board: Board) -> str:
    """Return enough tiles for a pass or an exchange, of the kinds that are most plentiful."""
    count = int(event.tiles[:2]) if event.tiles.isdecimal() else 1
    kinds = Counter(unseen_tiles(board, ())).most_common()
    tiles = [tile for tile, copies in kinds for _ in range(copies)]
    return codec_of(board.rules.tiles).write_rack(tiles[:count])


def event_lines(event: Event, nickname: str, before: Board, stand_in: str) -> Iterator[str]:
    """Yield an event's line, and then its notes and pragmas. *before* is the board before it.

    Other programs need a rack on a pass, an exchange and a rack penalty. One that has none gets
    *stand_in*, or else any possible tiles, and a note that tells our reader to ignore them.
    """
    lacks_rack = not event.rack and event.kind in ("pass", "exchange", "rack-penalty")
    if lacks_rack:
        event = replace(event, rack=stand_in or _plentiful_tiles(event, before))
    if event.kind == "resignation":
        yield f"{OUR_NOTE}resigns {nickname}"
    else:
        is_loss = event.kind in ("withdrawn", "time-penalty", "rack-penalty")
        points = "-0" if is_loss and not event.points else f"{event.points:+}"
        action = as_others_read(_action(event, before), before.rules.tiles)
        yield f">{nickname}: {action} {points} {event.total}"
    if lacks_rack:
        yield f"{OUR_NOTE}unknown rack"
    if event.phonies:
        yield f"{OUR_NOTE}phonies {' '.join(event.phonies)}"
    yield from remark_lines(event.notes, event.pragmas)


def _action(event: Event, board: Board) -> str:
    """Return the rack and the turn of an event, which come between the player and the points."""
    if event.move is not None:
        return " ".join([event.rack, *write_move(event.move, tiles_on(board), dots=True)])
    if event.kind == "out-bonus":
        return f" ({event.tiles})"
    if event.kind == "rack-penalty":
        return f"{event.rack} ({event.tiles})"
    return f"{event.rack} {MARK_OF_KIND.get(event.kind, '-' + event.tiles)}"


def without_opening_notes(lines: list[str]) -> list[str]:
    """Return the lines of a file, with the notes before its first event turned into descriptions.

    MAGPIE refuses any note there, and Macondo fails on one of several lines.
    """
    opening = list(takewhile(lambda line: not line.startswith(">"), lines))
    return [*map(as_description, opening), *lines[len(opening) :]]


def remark_lines(notes: Iterable[str], pragmas: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yield the lines of some notes, and then of some pragmas. MAGPIE refuses an empty note."""
    for note in filter(str.strip, notes):
        first, *more = re.split(r"\r\n?|\n", note.lstrip())
        line = f"#note {first}".rstrip()
        # A second space keeps a user's note from being read as one of ours.
        yield line.replace(" ", "  ", 1) if line.startswith(OUR_NOTE) else line
        # A leading space keeps a line of a note from being read as an event, or skipped.
        for line in more:
            yield f" {line}" if not line or line.startswith(("#", ">", " ")) else line
    for name, value in pragmas:
        yield f"#{' '.join([*name.split(), *value.splitlines()])}".rstrip()
