"""Find the titles in a word list, so that they are not taken for words.

In this module, *head* is the first lines of the list.
"""

import re
import unicodedata
from collections.abc import Sequence

from wordgames._support import tables
from wordgames.lexicon._formats.lines import (
    content,
    entry_lines,
    fields,
    has_number,
    is_list_item,
    sets_off_first_word,
)

_ENGLISH_HEADINGS = ("word", "words", "wordlist")
# A column of words may have one of these headings. The likeliest come first.
WORD_HEADINGS = (
    *_ENGLISH_HEADINGS,
    *("wort", "wörter", "mot", "mots", "palabra", "palabras", "paraula", "parola", "woord", "ord"),
    *("słowo", "beseda", "kelime", "λέξη", "слово", "headword", "lemma", "term", "entry"),
)

_NEARBY_LINES = 50  # A possible title is compared with this many lines.
_RULE_MARKS = "=-~_*─═—"
# A rule is a row of dashes or the like, which in a table has gaps or column marks.
_RULE = re.compile(rf"[\s|+:]*+([{re.escape(_RULE_MARKS)}]) ?\1(?:\1|[\s|+:,;])*+")
# A label has up to three words and a colon. A spreadsheet may add quotes and empty cells.
_LABEL = re.compile(r'\s*+"?\w++(?: \w++){0,2} ?:["\s,;]*+')
_TEXT_WITH_CELLS = re.compile(r"[^\s,;|]\s*?[\t,;|][\s,;|]*+[^\s,;|]")


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def without_marked_titles(text: str) -> tuple[str, list[str]]:
    """Empty the lines of the titles that end in a colon or are underlined, wherever they stand.

    Return the text, which keeps its line numbers, and those titles.
    """
    # These tests only save time. One character is much quicker to look for than two.
    may_have_rules = any(
        mark in text and (2 * mark in text or f"{mark} {mark}" in text) for mark in _RULE_MARKS
    )
    if ":" not in text and not may_have_rules:
        return text, []
    lines = text.split("\n")
    found = {index for index, line in enumerate(lines) if ":" in line and _LABEL.fullmatch(line)}
    if found and 2 * len(found) > sum(bool(line.strip()) for line in lines):
        found.clear()  # If most lines end in a colon, they are the entries.
    candidates = range(len(lines) - 1 if may_have_rules else 0)
    underlined = {index for index in candidates if _is_underlined(lines, index)}
    titles = [content(lines[index]) for index in sorted(found | underlined)]
    for index in found | underlined | {index + 1 for index in underlined}:
        lines[index] = ""
    return "\n".join(lines), titles


def _is_underlined(lines: list[str], index: int) -> bool:
    """Return whether the rule below a line underlines it, and does not just end a group."""
    if not is_rule(lines[index + 1]):
        return False
    title, rule = content(lines[index]), lines[index + 1].strip()
    # The heading of a table is left in place, because it names the columns.
    if not title or _TEXT_WITH_CELLS.search(title):
        return False
    above = lines[max(index - 2, 0) : index]
    if above and is_rule(above[-1]):
        above.pop()
    starts_a_section = not above or not content(above[-1])
    return starts_a_section or (title.istitle() and len(title) == len(rule))


def title_end(head: list[str]) -> int:
    """Return the number of lines up to and including a title at the top, or 0 if there is none.

    A first line of several words is a title if an empty line sets it apart, or if it is unlike all
    the others. If it could be an entry, it must differ from them in two ways.
    """
    index = _first_entry(head)
    if index is None:
        return 0
    first = content(head[index])
    following = head[index + 1 : index + 1 + _NEARBY_LINES]
    if not (rest := entry_lines(following)):
        return 0
    # An empty line sets nothing apart in a list that has one after every entry.
    is_single_spaced = len(rest) == 1 or all(map(content, following[1:3]))
    stands_apart = not content(following[0]) and is_single_spaced
    is_above_cells = tables.delimiter_of(rest) and not tables.delimiter_of([first])
    is_unlike = is_above_cells or _line_features(first) not in set(map(_line_features, rest))
    first_word, *other_words = (fields(line)[0] for line in [first, *rest])
    if len(rest) == 1:  # The one line may be a run of words.
        other_words = fields(rest[0])
    is_cased_unlike = is_capitalized_unlike(first_word, other_words)
    if len(fields(first)) == 1:
        is_above_longer_lines = all(len(fields(line)) > 1 for line in rest)
        is_title = (
            (is_cased_unlike and (stands_apart or is_above_longer_lines))
            or is_in_another_script(first_word, other_words)
            or _lacks_what_entries_have(head[index], following)
        )
    elif sets_off_first_word(first, by_capitals=True):
        is_title = bool(is_unlike) and (stands_apart or is_cased_unlike)
    else:
        is_title = stands_apart or bool(is_unlike)
    return index + 1 if is_title else 0


def _lacks_what_entries_have(line: str, following: list[str]) -> bool:
    """Return whether a line of one word lacks the count or the bullet of all the lines below it."""
    entries = [each for each in following if entry_lines([each])]
    if len(entries) < 2 or is_list_item(line):
        return False
    if all(map(is_list_item, entries)):
        return True
    has_empty_count = content(line).islower() and line.strip(" ") != content(line)
    are_counted = all(len(fields(x)) > 1 and has_number(x) for x in entry_lines(entries))
    return are_counted and not has_empty_count


def lone_heading_end(head: list[str]) -> int:
    """Return the number of lines up to and including a one-word heading, or 0 if there is none.

    A first line such as WORD is a heading, unless it sorts before all the other entries.
    """
    entries = [entry.strip('"') for entry in entry_lines(head[:_NEARBY_LINES])]
    if len(entries) < 2:
        return 0
    first, *rest = entries
    if first.istitle() and not any(entry.istitle() for entry in rest):
        is_heading = first.casefold() in WORD_HEADINGS
    else:
        sorts_first = first == min(entries, key=str.casefold)
        is_heading = first.casefold() in _ENGLISH_HEADINGS and not sorts_first
    return (_first_entry(head) or 0) + 1 if is_heading else 0


def is_capitalized_unlike(first: str, others: Sequence[str]) -> bool:
    """Return whether *first* has capitals in a way that none of several *others* has."""
    if len(others) < 2 or len(first) < 2:
        return False
    if first.istitle():
        return not any(other.istitle() for other in others)
    return first.isupper() and not any(other.isupper() for other in others)


def is_in_another_script(first: str, others: Sequence[str]) -> bool:
    """Return whether *first* differs from all of several *others* in having Latin letters."""
    if len(others) < 2 or not all(text[:1].isalpha() for text in [first, *others]):
        return False
    return all(_is_latin(other[0]) != _is_latin(first[0]) for other in others)


def _is_latin(letter: str) -> bool:
    return "LATIN" in unicodedata.name(letter, "")


def _first_entry(head: list[str]) -> int | None:
    """Return the index of the first line that is neither a comment nor empty."""
    return next((index for index, line in enumerate(head) if entry_lines([line])), None)


def _line_features(line: str) -> tuple[bool, ...]:
    """Return the features of a line that the entries of one list tend to share."""
    parts = fields(line)
    is_in_capitals = parts[0].isupper() and len(parts[0]) > 1
    return len(parts) > 1, "\t" in line, has_number(line), is_in_capitals
