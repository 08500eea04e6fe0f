"""Tell how a word list is laid out, and so which part of each line is a word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wordgames.lexicon._letters import is_word

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
_SEPARATOR = re.compile(r"[\s,;|]+")
_COLUMNS = re.compile(r"[\t,;|]")
_FIRST_COLUMN = re.compile(r"[^\s,;|]+ *[\t,;|]")
_NUMBER = re.compile(r"[-+]?[\d.]*\d(?:[eE][-+]?\d+)?[.):%]?")
_PREAMBLE = 6  # lines
_HEADINGS = frozenset({"word", "words", "wordlist", "lemma", "term", "entry"})


def content(line: str) -> str:
    """Return a line without its comment, its padding and any empty columns."""
    return _COMMENT.sub("", line).strip().strip(",;|\x1a\u200b").strip()


def fields(line: str) -> list[str]:
    """Split the content of a line at spaces and column marks, dropping quotes."""
    return [bare for field in _SEPARATOR.split(line) if (bare := field.strip('"“”'))]


def word_fields(line: str) -> list[str]:
    return [field for field in fields(line) if not is_number(field)]


def is_number(field: str) -> bool:
    return _NUMBER.fullmatch(field) is not None


def sets_off_first_word(line: str) -> bool:
    """Return whether the line itself shows that all after its first word is about that word."""
    word, *rest = word_fields(line) or [line]
    after = line.partition(word)[2].lstrip('"” ')
    if "\t" in after:  # what comes before the tab is the entry, and may be a phrase
        return not word_fields(after.partition("\t")[0])
    return (
        not rest
        or word.endswith(":")
        or after.startswith((",", ";", "|", "[", "(", "- ", "= ", ": "))
        or (len(word) > 1 and word.isupper() and not after.isupper())
    )


@dataclass(frozen=True)
class Layout:
    """How to read the lines of one list."""

    titles: tuple[str, ...]  # the first lines, where they are not entries
    all_words: bool  # every field of a line is a word
    annotated: bool  # as a rule, a space and some text follow each word

    @classmethod
    def of(cls, sample: Sequence[str]) -> "Layout":
        """Judge a list by its first lines."""
        lines = [content(line) for line in sample if not line.lstrip().startswith(("#", "//"))]
        entries = [line for line in lines if fields(line)]
        count = _heading_rows(entries)
        if not count and len(entries) > 1:
            gaps = [not lines[lines.index(entry) + 1] for entry in entries[:-1][:2]]
            count = _is_title(entries[0], entries[1:], set_apart=gaps[0] and not any(gaps[1:]))
        titles, entries = tuple(entries[:count]), entries[count:]
        wide = [line for line in entries if len(word_fields(line)) > 1]
        in_columns = sum(bool(_FIRST_COLUMN.match(line)) for line in wide)
        all_words = 2 * len(wide) > len(entries) and _is_run_of_words(entries)
        return cls(titles, all_words, 2 * (len(wide) - in_columns) > len(entries))


def _shape(line: str) -> tuple[bool, bool, bool, bool]:
    """Return what the lines of one list tend to have in common."""
    parts = fields(line)
    return (
        len(parts) > 1,
        "\t" in line,
        any(map(is_number, parts)),
        parts[0].isupper() and len(parts[0]) > 1,
    )


def _heading_rows(entries: Sequence[str]) -> int:
    """Return how many lines come before the first row of a table with named columns."""
    for index, line in enumerate(entries[:-1][:_PREAMBLE]):
        cells = [cell.strip(' "').lower() for cell in _COLUMNS.split(line)]
        if len(cells) > 1 and _HEADINGS.intersection(cells) and not any(map(is_number, cells)):
            # Further down, only a column of numbers tells a heading from the entry for WORD.
            numbers_follow = any(map(is_number, fields(entries[index + 1])))
            is_terse = all(len(cell.split()) <= 2 for cell in cells)
            if numbers_follow or (index == 0 and is_terse and not _is_run_of_words(entries)):
                return index + 1
    return 0


def _is_title(first: str, rest: Sequence[str], *, set_apart: bool) -> bool:
    parts = fields(first)
    if len(parts) == 1:
        # A lone word is an entry, unless it reads like a heading and the list does not.
        odd_case = not first.islower() and not any(line.istitle() for line in rest)
        return first.lower() in _HEADINGS and first.istitle() and odd_case
    if sets_off_first_word(first) and not set_apart:
        return False
    shapes = {_shape(line) for line in rest}
    return _shape(first) not in shapes or (set_apart and not sets_off_first_word(first))


def _is_run_of_words(entries: Sequence[str]) -> bool:
    """Return whether these lines are words and nothing else, many to a line."""
    if len(entries) == 1:
        line = entries[0]
        word, *rest = fields(line)
        defined = word.isupper() and any(field[0] in "[<{" for field in rest)
        return not defined
    rows = [[cell.strip(' "') for cell in _COLUMNS.split(line)] for line in entries]
    widths = {len(row) for row in rows}
    # Rows of one width are a table, with the words in its first column.
    return (
        all(is_word(cell) for row in rows for cell in row if cell)
        and max(widths) > 2
        and (len(widths) > 1 or max(widths) > 4)
    )
