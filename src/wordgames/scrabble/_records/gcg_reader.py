"""Read GCG: find its rules, and make a record of its events."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wordgames._support import checks, files
from wordgames._support.checks import quote
from wordgames.errors import FormatError, LimitError, RulesError, WordGamesError
from wordgames.lexicon._languages import language_of
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._pieces.move import read_coordinate
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, rules_from_table
from wordgames.scrabble._pieces.rulesets import STANDARD, SUPER, rules_for
from wordgames.scrabble._records.gcg_lines import (
    EventFields,
    GcgEntry,
    parse_event_line,
    split_entries,
)
from wordgames.scrabble._records.gcg_replay import PLAYER_PRAGMA, GcgReplay, notes_of
from wordgames.scrabble._records.gcg_writer import NOTED_SETTINGS
from wordgames.scrabble._records.record import Record, seat_to_move

SIZE_LIMIT = 4 * files.MIB

# These pragmas become attributes of the record, and are written anew from those.
_PARSED = {"character-encoding", "board-layout", "tile-distribution", "rules", "home", "position"}
_WESTERN_ENCODINGS = ("ascii", "iso8859-1")
_DECLARED_ENCODING = re.compile(rb"(?i)#character-encoding[ \t]+([\w-]+)")


def read_gcg(path: checks.StrPath, *, rules: Rules | None = None) -> Record:
    """Read a GCG file, and score every play again. It needs no lexicon, as phonies may stand.

    Args:
        path: The file.
        rules: The rules of the game. By default they are those that the file names, or the built-in
            ones that fit its letters.

    Returns:
        The record. Scores that disagree with the rules are listed in its `problems`.

    Raises:
        FileError: The file cannot be read.
        FormatError: It is not GCG, or a line of it cannot be followed. The message names the line.
        LimitError: It is larger than 4 MiB.
    """
    return record_in(gcg_text(files.read_bytes(path, SIZE_LIMIT), path), path, rules)


def gcg_text(data: bytes, path: checks.StrPath) -> str:
    """Decode a GCG file.

    Its ``#character-encoding`` line counts only if the bytes are not UTF-8 or another UTF form,
    because an editor may have saved the file again without changing that line.
    """
    try:
        encoding = files.encoding_of(data, path)
    except FormatError:
        # A short record that we wrote looks binary if its notes have control characters.
        if not data.startswith(b"#character-encoding UTF-8"):
            raise
        encoding = "utf-8"
    if encoding == files.LEGACY and (declared := _DECLARED_ENCODING.search(data[:1000])):
        with suppress(LookupError):
            name = codecs.lookup(declared[1].decode()).name
            # Windows-1252 has every letter of ISO 8859-1, and is what such files really hold.
            encoding = encoding if name.startswith("utf") or name in _WESTERN_ENCODINGS else name
    return "".join(files.decode(data, path, encoding)).removesuffix("\x1a")


def parse_gcg(text: str, *, rules: Rules | None = None) -> Record:
    r"""Do as `read_gcg` does with the text of a file.

    Args:
        text: The lines of a GCG record.
        rules: The rules of the game. By default they are found as `read_gcg` finds them.

    Returns:
        The record.

    Raises:
        FormatError: The text is not GCG, or a line of it cannot be followed.
        LimitError: It is larger than 4 MiB.

    >>> record = parse_gcg(">ann: ACT 8G CAT +10 10\n>bo: S 8G CATS +7 7")
    >>> record.scores, str(record.problems[0])
    ((10, 7), 'line 2: 8G CATS scores 6, not 7')
    """
    return record_in(checks.instance("text", text, str).lstrip("\ufeff"), "the record", rules)


def record_in(text: str, source: object, rules: Rules | None) -> Record:
    """Return the record in GCG text. Messages call the text *source*."""
    if len(text) > SIZE_LIMIT:
        raise LimitError(f"{source} is past the limit of {SIZE_LIMIT // files.MIB} MiB")
    head, *entries = split_entries(text)
    actions = []
    for entry in entries:
        with _errors_at(f"{source}, line {entry.line}"):
            actions.append(parse_event_line(entry))
    settings = {name.lower(): value for name, value in head.pragmas}
    if not entries and not any(map(PLAYER_PRAGMA.fullmatch, settings)):
        raise FormatError(f"{source} is not a GCG record: it has no players and no events")
    if rules is not None:
        checks.instance("rules", rules, Rules)
    with _errors_at(str(source)):
        rules = rules or _with_noted_settings(_detect_rules(settings, actions), entries)
        start = None
        if "position" in settings:
            start = Position.from_cgp(settings["position"], rules=rules, home=settings.get("home"))
        # If nothing names the home square, the square on which the first play starts will do.
        starts = (action.detail.split()[0] for action in actions if action.kind == "play")
        home = settings.get("home") or rules.home or next(starts, "A1")
        replay = GcgReplay(start.board if start else Board(rules, home=home), settings, start)
    last = (entries or [head])[-1]
    last_pragmas = {name.lower(): value for name, value in last.pragmas}
    for entry, action in zip(entries, actions, strict=True):
        with _errors_at(f"{source}, line {entry.line}"):
            replay.follow(entry, action)
    nicknames = [name or f"player{seat}" for seat, name in enumerate(replay.nicknames, 1)]
    seat = seat_to_move(replay.events, len(nicknames))
    rack = last_pragmas.get(f"rack{seat + 1}") or last_pragmas.get("incomplete", "")
    return Record(
        rules,
        tuple(replay.names.get(seat) or nickname for seat, nickname in enumerate(nicknames)),
        tuple(replay.events),
        home=replay.board.home,
        nicknames=tuple(nicknames),
        notes=notes_of(head),
        pragmas=tuple(
            (name, value)
            for name, value in head.pragmas
            if name.lower() not in _PARSED and not PLAYER_PRAGMA.fullmatch(name.lower())
        ),
        problems=tuple(replay.problems),
        rack=replay.pending_rack(rack),
        start=start,
    )


@contextmanager
def _errors_at(place: str) -> Iterator[None]:
    """Turn an error in the block into a `FormatError` that begins with the place in the file."""
    try:
        yield
    except WordGamesError as error:
        raise FormatError(f"{place}: {error}") from None


def _with_noted_settings(rules: Rules, entries: list[GcgEntry]) -> Rules:
    """Return the rules with the changes that our note of settings gives, if the file has one."""
    notes = (entry.our_notes["settings"] for entry in entries if "settings" in entry.our_notes)
    try:
        noted = dict(json.loads(next(notes, "{}")))
    except (ValueError, TypeError, RecursionError):
        raise RulesError("the note of its settings is not valid JSON") from None
    changes = {key: noted[key] for key in NOTED_SETTINGS if key in noted}
    return rules.replace(**changes) if changes else rules


def _detect_rules(settings: dict[str, str], actions: list[EventFields]) -> Rules:
    """Return the rules that the pragmas name, or else the built-in ones that the events fit."""
    if (named := settings.get("rules", "")) in BUILT_IN:
        return Rules.named(named)
    if named.startswith("{"):
        try:
            table = json.loads(named)
        except (ValueError, RecursionError):
            raise RulesError("#rules is not valid JSON") from None
        return rules_from_table(table)
    layout = settings.get("board-layout", "").lower()
    if layout not in ("", "crosswordgame", "standard15", "supercrosswordgame", "standard21"):
        raise RulesError(f"no board named {quote(layout)} is built in: give the rules")
    squares = [read_coordinate(a.detail.split()[0])[0] for a in actions if a.kind == "play"]
    # An undeclared large board shows itself by its squares, and by a start on K11's row or column.
    is_wide = any(max(square) >= STANDARD.rows for square in squares)
    is_declared = layout.startswith(("super", "standard21"))
    is_super = is_declared or (is_wide and SUPER.rows // 2 in squares[0])
    tile_set = settings.get("tile-distribution") or language_of(settings.get("lexicon", ""))
    if tile_set is None:
        tiles = "".join(action.rack + action.detail for action in actions).upper()
        foreign = {letter for letter in tiles if letter.isalpha() and not letter.isascii()}
        if re.search(r"\[(?:NY|QU)\]|L·L", tiles):
            tile_set = "catalan"
        elif "[" in tiles:
            tile_set = "spanish"
        elif foreign:
            names = (name for name in BUILT_IN if foreign <= set(Rules.named(name).tiles.letters))
            tile_set = next(names, None)
    return rules_for(SUPER.rows if is_super else None, tile_set)
