"""Find the entry in one line of a word list, or in one cell of a table."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from wordgames._support import tables
from wordgames._support.tables import is_comment, is_number

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
# A bullet is a dash, a star or a dot, or a number or letter as in 1. and (1) and a).
_BULLET = re.compile(r"\A(?:[-–—*+·]\s|[•◦▪‣●○]|\(?\d+\)|\d+\.(?!\d)|[a-z]\)\s)\s*")
_SEPARATOR = re.compile(r"[\s,;|]+")
_QUOTED = re.compile(r"\[?'([^']+)'\]?")  # Python prints the items of a list like this.
# These marks come between an entry and its note.
_NOTE_MARKS = ("[", "(", "- ", "– ", "— ", "= ", ": ")
_COLUMN_MARKS = (",", ";", "|")
# A Scrabble list gives a part of speech or a root word in brackets, as in [n -S] or <aah=v>.
_BRACKETED_NOTE = re.compile(r"\s[\[<{]")
_NOTE_START = re.compile(r"\s[\[(]|\s[-–—=]\s|:\s")
_NUMBER_WITH_COMMAS = re.compile(r"(?<![\w.])\d[\d.]*+(?:,\d++)++")
# A cell such as n/a, #DIV/0! or "about 12" stands where a number should be.
_BAD_NUMBER = re.compile(
    r"n/?a|nan|null|none|[-+]?(?:inf|infinity|∞)|[-?]|#[\w/]+[!?]?|(?:about|approx\.?|[~<>]) ?\d.*",
    re.IGNORECASE,
)


def content(line: str) -> str:
    """Return a line without its comment, its bullet, its padding and any empty columns."""
    # Padding includes the end-of-file mark of DOS.
    unpadded = _COMMENT.sub("", line).strip().strip(",;|\x1a").strip()
    return _BULLET.sub("", unpadded)


def fields(line: str) -> list[str]:
    """Split the content of a line at spaces and column marks, dropping quotes."""
    return [bare for field in _SEPARATOR.split(line) if (bare := unquoted(field))]


def unquoted(field: str) -> str:
    """Return a field without its quotes, or the bracket of a list that it begins or ends."""
    if quoted := _QUOTED.fullmatch(field):
        return quoted[1]
    return field.removeprefix('["').removesuffix('"]').strip('"“”')


def word_fields(line: str) -> list[str]:
    """Return the fields of a line that are not numbers."""
    return [field for field in fields(line) if not is_number(field)]


def entry_lines(lines: Iterable[str]) -> list[str]:
    """Return the content of each line that is neither a comment nor empty."""
    contents = (content(line) for line in lines if not is_comment(line))
    return [text for text in contents if fields(text)]


def is_list_item(line: str) -> bool:
    """Return whether a line has a bullet, a number such as 1., or an indent."""
    return line[:1].isspace() or _BULLET.match(line) is not None


def has_number(line: str) -> bool:
    return any(map(is_number, fields(line)))


def is_bad_number(cell: str) -> bool:
    return _BAD_NUMBER.fullmatch(cell) is not None


def has_bad_number(line: str) -> bool:
    """Return whether a line has an entry, and a value such as n/a before or after it."""
    parts = line.split("\t") if "\t" in line else fields(line)
    return len(parts) > 1 and (is_bad_number(parts[0]) or is_bad_number(parts[-1]))


def delimiter_of(lines: Sequence[str]) -> str | None:
    """Return the character that divides most lines into cells. The comma of 1,234 does not."""
    return tables.delimiter_of([_NUMBER_WITH_COMMAS.sub("0", line) for line in lines])


def before_note(line: str) -> str:
    """Return a line up to the punctuation that may begin a note, as in "ice cream: a sweet"."""
    return _NOTE_START.split(line, maxsplit=1)[0]


def has_bracketed_note(line: str) -> bool:
    return _BRACKETED_NOTE.search(line) is not None


def sets_off_first_word(line: str, *, by_capitals: bool, by_commas: bool = True) -> bool:
    """Return whether the line shows that its first word is the entry, and the rest is a note.

    Punctuation or a tab can show it. With *by_commas*, so can a comma or another column mark. With
    *by_capitals*, so can a first word in capitals. Each suits only a list in which it is usual,
    because in any other, "Washington, DC" and "BBQ sauce" are phrases.
    """
    word, *rest = word_fields(line) or [line]
    after = line.partition(word)[2].lstrip('"” ')
    if "\t" in after:  # All that comes before the tab is the entry, and it may be a phrase.
        return not word_fields(after.partition("\t")[0])
    if not rest or word.endswith(":") or after.startswith(_NOTE_MARKS):
        return True
    if by_commas and after.startswith(_COLUMN_MARKS):
        return True
    if not by_capitals or not _is_in_capitals(word) or after.isupper():
        return False
    return has_bracketed_note(line) or not _is_in_capitals(rest[0])


def may_define_a_phrase(line: str) -> bool:
    """Return whether nothing shows where a line's entry ends, as in "AD HOC for this purpose"."""
    words = word_fields(line)
    capitals = list(takewhile(_is_in_capitals, words))
    if not 1 < len(capitals) < len(words) or line.isupper():
        return False
    after = line.partition(" ".join(capitals))[2].lstrip(" ")
    return not capitals[-1].endswith(":") and not after.startswith(("\t", *_NOTE_MARKS))


def _is_in_capitals(word: str) -> bool:
    return len(word) > 1 and word.isupper()
