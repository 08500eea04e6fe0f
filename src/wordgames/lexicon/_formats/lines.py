"""One line of a word list, or one cell of a table: which part of it is the entry."""

import re

from wordgames._support.tables import is_number

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
_BULLET = re.compile(r"\A(?:[-–—*+·]\s|[•◦▪‣●○]|\(?\d+\)|\d+\.(?!\d)|[a-z]\)\s)\s*")
_SEPARATOR = re.compile(r"[\s,;|]+")
_QUOTED = re.compile(r"\[?'([^']+)'\]?")  # as Python prints a list


def content(line: str) -> str:
    """Return a line without its comment, its bullet, its padding and any empty columns."""
    return _BULLET.sub("", _COMMENT.sub("", line).strip().strip(",;|\x1a\u200b").strip())


def fields(line: str) -> list[str]:
    """Split the content of a line at spaces and column marks, dropping quotes."""
    return [bare for field in _SEPARATOR.split(line) if (bare := _unquoted(field))]


def _unquoted(field: str) -> str:
    if quoted := _QUOTED.fullmatch(field):
        return quoted[1]
    return field.removeprefix('["').removesuffix('"]').strip('"“”')


def word_fields(line: str) -> list[str]:
    return [field for field in fields(line) if not is_number(field)]


def sets_off_first_word(line: str, *, by_capitals: bool) -> bool:
    """Return whether the line itself shows that all after its first word is about that word.

    Capitals show it only in a list that is in capitals. In any other, BBQ sauce is a phrase.
    """
    word, *rest = word_fields(line) or [line]
    after = line.partition(word)[2].lstrip('"” ')
    if "\t" in after:  # what comes before the tab is the entry, and may be a phrase
        return not word_fields(after.partition("\t")[0])
    return (
        not rest
        or word.endswith(":")
        or after.startswith((",", ";", "|", "[", "(", "- ", "– ", "— ", "= ", ": "))
        or (by_capitals and len(word) > 1 and word.isupper() and not after.isupper())
    )
