"""Take the lines of a GCG file apart, without yet asking what they mean on a board."""

import re
from dataclasses import dataclass, field

from wordgames._support.checks import quote
from wordgames.errors import NotationError

HEADER = "#character-encoding UTF-8"
# GCG has no line for a resignation, for phonies or for some rules. We write them as notes that
# begin like this, which other programs pass over.
OUR_NOTE = "#note wordgames: "
# Other programs cannot read a note before the first event, so there we use lines that begin so.
_OUR_DESCRIPTION = "#description wordgames: "

_OUR_FILE_START = re.compile(f"{HEADER}\\r?\\n#player1 ")
_OUR_NOTE = re.compile(f"{OUR_NOTE}(resigns|phonies|settings|unknown) (.+)")
_WHOLE_EVENT = re.compile(r">(\S+):\s.*\s[-+][0-9]+\s+-?[0-9]+")
_PRAGMA = re.compile(r"#(?:note|rack[1-4]|incomplete)(?:\s.*)?")
_LONGEST_EVENT = 300
_SIGNED = re.compile(r"(?:\+-|[-+])[0-9]{1,9}")
_TOTAL = re.compile(r"-?[0-9]{1,9}")
_SQUARE = re.compile(r"[A-Za-z][0-9]{1,2}|[0-9]{1,2}[A-Za-z]")
# No file has this mark. It is the text of the entry that our note of a resignation becomes.
_RESIGNS = "(resigns)"
MARK_OF_KIND = {"withdrawn": "--", "challenge-bonus": "(challenge)", "time-penalty": "(time)"}
_MARKS = {mark: kind for kind, mark in MARK_OF_KIND.items()} | {_RESIGNS: "resignation"}
# A pragma that runs over several lines is cut to this many characters.
_LONGEST_PRAGMA = 10_000


@dataclass
class GcgEntry:
    """An event's line, or the start of the file, with the notes and pragmas that follow it.

    Attributes:
        line: The number of the line, from 1. It is 0 for the start of the file.
        nickname: The player, or nothing if the line is not in the form of an event.
        text: The rest of the line.
        notes: The lines of each ``#note``.
        pragmas: The name and the value of every other line that begins with ``#``.
        our_notes: The text of each note that begins with `OUR_NOTE`, by its first word.
    """

    line: int
    nickname: str = ""
    text: str = ""
    notes: list[list[str]] = field(default_factory=list)
    pragmas: list[tuple[str, str]] = field(default_factory=list)
    our_notes: dict[str, str] = field(default_factory=dict)


@dataclass
class EventFields:
    """The fields of an event's line, as they are written.

    Attributes:
        kind: As in `Event`, except that both kinds of line about leftover tiles are "rack".
        rack: The player's rack, if it is given.
        detail: The square and word of a play, or the tiles that were exchanged or left over.
        points: The change in the player's total, if it is given.
        total: The total after the event, if it is given.
    """

    kind: str
    rack: str
    detail: str
    points: int | None
    total: int | None


def is_written_like_ours(text: str) -> bool:
    """Return whether a file begins as ours do."""
    return bool(_OUR_FILE_START.match(text))


def as_description(line: str) -> str:
    """Return a line of a note as a ``#description``, and any other pragma as it is."""
    if line.startswith(OUR_NOTE):
        return _OUR_DESCRIPTION + line.removeprefix(OUR_NOTE)
    if line.startswith("#note "):
        return _OUR_DESCRIPTION + line.removeprefix("#")
    return line if line.startswith("#") else f"{_OUR_DESCRIPTION}more {line}".rstrip()


def _from_description(line: str) -> str:
    """Return the line from which `as_description` made this one."""
    if not line.startswith(_OUR_DESCRIPTION):
        return line
    keyword, _, rest = line.removeprefix(_OUR_DESCRIPTION).partition(" ")
    if keyword == "note":
        return f"#note {rest}"
    if keyword == "more":
        return rest or " "
    noted = f"{OUR_NOTE}{keyword} {rest}"
    return noted if _OUR_NOTE.fullmatch(noted) else line


def split_entries(text: str) -> list[GcgEntry]:
    """Return an entry for the start of the file, and then one for each event."""
    entries, in_note = [GcgEntry(0)], False
    lines = re.split(r"\r\n?|\n", text)
    indented = _indented_entries(lines, is_ours=is_written_like_ours(text))
    for number, raw in enumerate(map(_from_description, lines), 1):
        line, entry = raw.strip(), entries[-1]
        can_continue_note = raw[:1] not in ("", "#", ">") or raw.startswith("#- ")
        if in_note and can_continue_note and number not in indented:
            entry.notes[-1].append(raw.removeprefix("#-").removeprefix(" ").rstrip())
        elif ours := _OUR_NOTE.fullmatch(line):
            if ours[1] == "resigns":
                entries.append(GcgEntry(number, ours[2], _RESIGNS))
            else:
                entry.our_notes[ours[1]] = ours[2]
            in_note = False
        elif line.startswith(">"):
            # A nickname may hold a colon, so one that a space follows is looked for first.
            nickname, colon, rest = line[1:].partition(": " if ": " in line else ":")
            if not colon:
                nickname, rest = "", line
            entries.append(GcgEntry(number, nickname.strip(), rest))
            in_note = False
        elif line.startswith("#"):
            name, *value = line[1:].split(None, 1) or [""]
            in_note = name.lower() == "note"
            if in_note:
                entry.notes.append(value or [""])
            elif name:
                entry.pragmas.append((name, "".join(value)))
        elif line and (len(entries) > 1 or not entry.pragmas):
            # This line means nothing. It becomes an entry so that `parse_event_line` refuses it.
            entries.append(GcgEntry(number, "", line))
        elif line:
            # Before the first event, a pragma such as #description may run on over several lines.
            name, start = entry.pragmas.pop()
            entry.pragmas.append((name, f"{start} {line}"[:_LONGEST_PRAGMA]))
    return entries


def _indented_entries(lines: list[str], is_ours: bool) -> set[int]:
    """Return the numbers of the indented lines that are events or pragmas, even after a note.

    We indent the lines of a note that look like those. So in a file that may be ours, such a line
    is an event only if without it the same player would take two turns in a row.
    """
    found, undecided, last_player = set(), [], None
    for number, raw in enumerate(lines, 1):
        event = _WHOLE_EVENT.fullmatch(line := raw.strip()[:_LONGEST_EVENT])
        if raw[:1].isspace():
            if not is_ours and (event or _PRAGMA.fullmatch(line)):
                found.add(number)
            elif event and event[1] != last_player:
                undecided.append(number)
        elif event and "(" not in line and " -- " not in line:
            # This event is a turn, and not a bonus, a penalty or a withdrawal.
            found.update(undecided if event[1] == last_player else [])
            undecided, last_player = [], event[1]
    return found


def parse_event_line(entry: GcgEntry) -> EventFields:
    """Split an event's text into its fields: ``[RACK] TURN [POINTS] [TOTAL]``."""
    if not entry.nickname:
        raise NotationError(f"{quote(entry.text)} is neither a #pragma nor a >player: event")
    fields = entry.text.split()
    rack = ""
    if fields and fields[0][0] not in "-(" and not _SQUARE.fullmatch(fields[0]):
        rack = fields.pop(0)
    if not fields:
        raise NotationError(f"the event {quote(entry.text.strip())} has no turn after its rack")
    head = detail = fields.pop(0)
    if head.lower() in _MARKS:
        kind, detail = _MARKS[head.lower()], ""
    elif head.startswith("-"):
        kind, detail = ("pass", "") if head in ("-", "-0") else ("exchange", head[1:])
    elif head.startswith("(") and head.endswith(")"):
        kind, detail = "rack", head[1:-1]
    elif _SQUARE.fullmatch(head) and fields:
        kind, detail = "play", f"{head} {fields.pop(0)}"
    else:
        raise NotationError(f"{quote(head)} is not a square, a pass or any other kind of turn")
    points = total = None
    if len(fields) > 1 and _TOTAL.fullmatch(fields[0]) and _TOTAL.fullmatch(fields[1]):
        # Some files leave out the sign of the points.
        points = int(fields.pop(0))
    elif fields and _SIGNED.fullmatch(fields[0]):
        points = int(fields.pop(0).removeprefix("+"))
    if fields and _TOTAL.fullmatch(fields[0]):
        total = int(fields.pop(0))
    elif fields and not fields[0][0].isalpha():
        # Only words, such as a play's cross-words, may follow the numbers.
        raise NotationError(f"{quote(fields[0])} is not a score")
    return EventFields(kind, "" if rack == "UNKNOWN" else rack, detail, points, total)
