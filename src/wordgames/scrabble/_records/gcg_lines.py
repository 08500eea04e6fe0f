"""Take the lines of a GCG file apart, without yet asking what they mean on a board."""

import re
from dataclasses import dataclass, field

from wordgames._checks import quote
from wordgames.errors import NotationError

_SIGNED = re.compile(r"(?:\+-|[-+])[0-9]{1,9}")
_TOTAL = re.compile(r"-?[0-9]{1,9}")
_SQUARE = re.compile(r"[A-Za-z][0-9]{1,2}|[0-9]{1,2}[A-Za-z]")
_MARKS = {"--": "withdrawn", "(challenge)": "challenge-bonus", "(time)": "time-penalty"}


@dataclass
class Entry:
    """An event's line, or the start of the file, with the remarks that follow it."""

    line: int
    nickname: str = ""
    text: str = ""
    notes: list[list[str]] = field(default_factory=list)
    pragmas: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Action:
    """The fields of an event. `kind` is "rack" for either of the lines about leftover tiles."""

    kind: str
    rack: str
    detail: str
    points: int | None
    total: int | None


def split_entries(text: str) -> list[Entry]:
    """Return the start of the file, and then each event."""
    entries, in_note = [Entry(0)], False
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line, entry = raw.strip(), entries[-1]
        if in_note and raw and (raw[0] not in "#>" or raw.startswith("#- ")):
            entry.notes[-1].append(raw.removeprefix("#-").removeprefix(" ").rstrip())
        elif line.startswith(">"):
            # A nickname may hold a colon, so one that a space follows is looked for first.
            nickname, colon, rest = line[1:].partition(": " if ": " in line else ":")
            entries.append(
                Entry(number, nickname.strip() if colon else "", rest if colon else line)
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
            entries.append(Entry(number, "", line))
        elif line:  # a description that runs on
            name, start = entry.pragmas.pop()
            entry.pragmas.append((name, f"{start} {line}"[:10_000]))
    return entries


def parse_action(entry: Entry) -> Action:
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
    return Action(kind, "" if rack == "UNKNOWN" else rack, detail, points, total)
