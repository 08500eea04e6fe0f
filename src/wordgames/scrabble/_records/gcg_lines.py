"""Take the lines of a GCG file apart, without yet asking what they mean on a board."""

import re
from dataclasses import dataclass, field

from wordgames._support.checks import quote
from wordgames.errors import NotationError

HEADER = "#character-encoding UTF-8"
OUR_NOTE = "#note wordgames: "  # begins what GCG has no line for

_OUR_FILE_START = re.compile(f"{HEADER}\\r?\\n#player1 ")
_OUR_NOTE = re.compile(f"{OUR_NOTE}(resigns|phonies|settings) (.+)")
_WHOLE_EVENT = re.compile(r">(\S+):\s.*\s[-+][0-9]+\s+-?[0-9]+")
_PRAGMA = re.compile(r"#(?:note|rack[1-4]|incomplete)(?:\s.*)?")
_LONGEST_EVENT = 300
_SIGNED = re.compile(r"(?:\+-|[-+])[0-9]{1,9}")
_TOTAL = re.compile(r"-?[0-9]{1,9}")
_SQUARE = re.compile(r"[A-Za-z][0-9]{1,2}|[0-9]{1,2}[A-Za-z]")
_MARKS = {"--": "withdrawn", "(challenge)": "challenge-bonus", "(time)": "time-penalty"}
_RESIGNS = "(resigns)"
_MARKS[_RESIGNS] = "resignation"


@dataclass
class GcgEntry:
    """An event's line, or the start of the file, with the remarks that follow it."""

    line: int
    nickname: str = ""
    text: str = ""
    notes: list[list[str]] = field(default_factory=list)
    pragmas: list[tuple[str, str]] = field(default_factory=list)
    our_notes: dict[str, str] = field(default_factory=dict)  # what our own notes say


@dataclass
class EventFields:
    """The fields of an event. `kind` is "rack" for either of the lines about leftover tiles."""

    kind: str
    rack: str
    detail: str
    points: int | None
    total: int | None


def split_entries(text: str) -> list[GcgEntry]:
    """Return the start of the file, and then each event."""
    entries, in_note = [GcgEntry(0)], False
    lines = re.split(r"\r\n?|\n", text)
    indented = _indented_entries(lines, is_ours(text))
    for number, raw in enumerate(lines, 1):
        line, entry = raw.strip(), entries[-1]
        goes_on = raw[:1] not in ("", "#", ">") or raw.startswith("#- ")
        if in_note and goes_on and number not in indented:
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
            entries.append(
                GcgEntry(number, nickname.strip() if colon else "", rest if colon else line)
            )
            in_note = False
        elif line.startswith("#"):
            name, *value = line[1:].split(None, 1) or [""]
            in_note = name.lower() == "note"
            if in_note:
                entry.notes.append(value or [""])
            elif name:
                entry.pragmas.append((name, "".join(value)))
        elif line and (len(entries) > 1 or not entry.pragmas):
            entries.append(GcgEntry(number, "", line))
        elif line:  # a description that runs on
            name, start = entry.pragmas.pop()
            entry.pragmas.append((name, f"{start} {line}"[:10_000]))
    return entries


def is_ours(text: str) -> bool:
    """Return whether a file begins as those that we write do."""
    return _OUR_FILE_START.match(text) is not None


def _indented_entries(lines: list[str], is_ours: bool) -> set[int]:
    """Return the numbers of the indented lines that are events or pragmas, even after a note.

    We indent the lines of a note that look like those. So in a file that may be ours, such a line
    is an event only if without it the same player would take two turns running.
    """
    found, waiting, last = set(), [], None
    for number, raw in enumerate(lines, 1):
        event = _WHOLE_EVENT.fullmatch(line := raw.strip()[:_LONGEST_EVENT])
        if raw[:1].isspace():
            if not is_ours and (event or _PRAGMA.fullmatch(line)):
                found.add(number)
            elif event and event[1] != last:
                waiting.append(number)
        elif event and "(" not in line and " -- " not in line:
            found.update(waiting if event[1] == last else [])
            waiting, last = [], event[1]
    return found


def parse_event_line(entry: GcgEntry) -> EventFields:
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
        points = int(fields.pop(0))  # a score without its sign
    elif fields and _SIGNED.fullmatch(fields[0]):
        points = int(fields.pop(0).removeprefix("+"))
    if fields and _TOTAL.fullmatch(fields[0]):
        total = int(fields.pop(0))
    elif fields and not fields[0][0].isalpha():  # cross-words may follow the figures
        raise NotationError(f"{quote(fields[0])} is not a score")
    return EventFields(kind, "" if rack == "UNKNOWN" else rack, detail, points, total)
