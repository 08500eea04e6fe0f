"""Find the entry in one line of a word list, or in one cell of a table."""

import re

from wordgames._support.tables import is_number

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
# A bullet is a dash, a star or a dot, or a number or letter as in 1. and (1) and a).
_BULLET = re.compile(r"\A(?:[-–—*+·]\s|[•◦▪‣●○]|\(?\d+\)|\d+\.(?!\d)|[a-z]\)\s)\s*")
_SEPARATOR = re.compile(r"[\s,;|]+")
_QUOTED = re.compile(r"\[?'([^']+)'\]?")  # Python prints the items of a list like this.


def content(line: str) -> str:
    """Return a line without its comment, its bullet, its padding and any empty columns."""
    # Padding includes the end-of-file mark of DOS and the zero-width space.
    unpadded = _COMMENT.sub("", line).strip().strip(",;|\x1a\u200b").strip()
    return _BULLET.sub("", unpadded)


def fields(line: str) -> list[str]:
    """Split the content of a line at spaces and column marks, dropping quotes."""
    return [bare for field in _SEPARATOR.split(line) if (bare := _unquoted(field))]


def _unquoted(field: str) -> str:
    """Return a field without its quotes, or the bracket of a list that it begins or ends."""
    if quoted := _QUOTED.fullmatch(field):
        return quoted[1]
    return field.removeprefix('["').removesuffix('"]').strip('"“”')


def word_fields(line: str) -> list[str]:
    """Return the fields of a line that are not numbers."""
    return [field for field in fields(line) if not is_number(field)]


def sets_off_first_word(line: str, *, by_capitals: bool) -> bool:
    """Return whether the line shows that its first word is the entry, and the rest is a note.

    Punctuation or a tab can show it. With *by_capitals*, so can a first word in capitals. That
    suits only a list in capitals, because in any other, "BBQ sauce" is a phrase.
    """
    word, *rest = word_fields(line) or [line]
    after = line.partition(word)[2].lstrip('"” ')
    if "\t" in after:  # All that comes before the tab is the entry, and it may be a phrase.
        return not word_fields(after.partition("\t")[0])
    return (
        not rest
        or word.endswith(":")
        or after.startswith((",", ";", "|", "[", "(", "- ", "– ", "— ", "= ", ": "))
        or (by_capitals and len(word) > 1 and word.isupper() and not after.isupper())
    )
