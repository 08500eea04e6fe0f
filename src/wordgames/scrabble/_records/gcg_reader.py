"""Read GCG: find its rules, and make a record of its events."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from wordgames._support import checks, files
from wordgames._support.checks import quote
from wordgames.errors import FormatError, LimitError, RulesError, WordGamesError
from wordgames.lexicon._languages import language_of
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._pieces.move import read_coordinate
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, rules_from_table
from wordgames.scrabble._pieces.rulesets import BOARD_NAMES, STANDARD, SUPER, rules_for
from wordgames.scrabble._pieces.stored import cut_short
from wordgames.scrabble._records.gcg_lines import (
    EventFields,
    GcgEntry,
    is_written_like_ours,
    parse_event_line,
    split_entries,
)
from wordgames.scrabble._records.gcg_replay import PLAYER_PRAGMA, GcgReplay, notes_of
from wordgames.scrabble._records.gcg_writer import NOTED_SETTINGS
from wordgames.scrabble._records.record import Record, seat_to_move

SIZE_LIMIT = 4 * files.MIB

# These pragmas become attributes of the record, and are written anew from those.
_PARSED = {"character-encoding", "board-layout", "tile-distribution", "rules", "home", "position"}
# GCG's default is ISO 8859-1. Windows-1252 has all of its letters, and is what such files hold.
_DEFAULT_ENCODING = "cp1252"
_DECLARED_ENCODING = re.compile(rb"(?i)#character-encoding[ \t]+([\w-]+(?: [0-9-]+)?)")
_ENCODING_REMEDY = f"{files.SAVE_AS_UTF8}, or name its encoding in a #character-encoding line"
_GCG_LINE = re.compile(rb"(?:^|[\r\n])[ \t]*(?:>[^:\r\n]+:|#player[1-4]\b)")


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
        FormatError: It is not GCG, is cut short, or has a line that cannot be followed. The message
            names the line.
        LimitError: It is larger than 4 MiB.
    """
    return record_in(gcg_text(files.read_bytes(path, SIZE_LIMIT), path), path, rules)


def is_gcg(data: bytes, path: checks.StrPath) -> bool:
    """Return whether a file's name or its bytes show it to be a GCG record."""
    return str(path).lower().endswith((".gcg", ".gcg.gz")) or bool(_GCG_LINE.search(data))


def gcg_text(data: bytes, path: checks.StrPath) -> str:
    """Decode a GCG file. Other kinds of file have no default code page, and must not come here."""
    blocks = files.decode(data, path, _encoding_of(data, path), remedy=_ENCODING_REMEDY)
    return "".join(blocks).removesuffix("\x1a")


def _encoding_of(data: bytes, path: checks.StrPath) -> str | None:
    """Return the encoding of a GCG file, or None if `files.decode` is to find which UTF it is.

    The ``#character-encoding`` line counts only if the bytes are not Unicode, because an editor may
    have saved the file again without changing that line.
    """
    declared = _DECLARED_ENCODING.search(data[:1000])
    if b"\0" in data and not declared:
        return None
    is_valid_utf8 = data.decode(errors="replace").encode() == data
    if is_valid_utf8 or data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if not declared:
        return _DEFAULT_ENCODING
    try:
        name = codecs.lookup(declared[1].decode()).name
    except LookupError:
        reason = f"{quote(declared[1].decode())} is not a known text encoding"
        raise FormatError(f"{path}: {reason}; {files.SAVE_AS_UTF8}") from None
    if name.startswith("utf"):
        return "utf-8"
    return _DEFAULT_ENCODING if name in ("ascii", "iso8859-1") else name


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
    record = Record(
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
    if is_written_like_ours(text) and _ends_inside_a_line(text, record, actions):
        raise cut_short(source)
    return record


def _ends_inside_a_line(text: str, record: Record, actions: list[EventFields]) -> bool:
    """Return whether the last line has no line break, and is an event or a rack that lacks its end.

    An editor may drop the last line break of a whole file, so that alone is no sign of a cut.
    """
    last_line = re.split(r"[\r\n]", text)[-1]
    if last_line.startswith("#rack"):
        return len(record.rules.tiles._split(record.rack)) < record.rules.rack_size
    if not last_line.startswith(">"):
        return False
    event, written = record.events[-1], actions[-1]
    if written.points is None or written.total is None:
        return True
    expected = replace(record, events=record.events[:-1]).scores[event.seat] + event.points
    return expected != event.total and str(expected).startswith(str(event.total))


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
    if layout and layout not in BOARD_NAMES:
        raise RulesError(f"no board named {quote(layout)} is built in: give the rules")
    squares = [read_coordinate(a.detail.split()[0])[0] for a in actions if a.kind == "play"]
    # An undeclared large board shows itself by its squares, and by a start on K11's row or column.
    is_wide = any(max(square) >= STANDARD.rows for square in squares)
    is_declared = BOARD_NAMES.get(layout) is SUPER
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
