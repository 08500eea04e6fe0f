"""Find the titles in a word list, so that they are not taken for words.

In this module, *head* is the first lines of the list.
"""

import re
import unicodedata
from collections.abc import Sequence

from wordgames.lexicon._formats.lines import (
    content,
    delimiter_of,
    entry_lines,
    fields,
    has_bad_number,
    has_number,
    is_list_item,
    sets_off_first_word,
    word_fields,
)

_ENGLISH_HEADINGS = ("word", "words", "wordlist")
# A column of words may have one of these headings. The likeliest come first.
WORD_HEADINGS = (
    *_ENGLISH_HEADINGS,
    *("wort", "wörter", "mot", "mots", "palabra", "palabras", "paraula", "parola", "woord", "ord"),
    *("słowo", "beseda", "kelime", "λέξη", "слово", "headword", "lemma", "term", "entry"),
    "phrase",
)

_NEARBY_LINES = 50  # A possible title is compared with this many lines.
_NEARBY_CHARACTERS = 1000  # List items and assignments are looked for this near the start.
_RULE_MARKS = "=-~_*─═—"
# A rule is a row of dashes or the like, which in a table has gaps or column marks.
_RULE = re.compile(rf"[\s|+:]*+([{re.escape(_RULE_MARKS)}]) ?\1(?:\1|[\s|+:,;])*+")
# A label has up to three words, perhaps a count in brackets, and a colon. A spreadsheet may add
# quotes and empty cells.
_LABEL = re.compile(r'\s*+"?\w++(?: \w++){0,2}(?: ?\(\d[\w ]*+\))? ?:["\s,;]*+')
# A list in a program begins with a line such as "words = [".
_ASSIGNMENT = re.compile(r"[\w :\[\]]++= ?[\[({]\s*+")
_TEXT_WITH_CELLS = re.compile(r"[^\s,;|]\s*?[\t,;|][\s,;|]*+[^\s,;|]")


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def without_marked_titles(text: str) -> tuple[str, list[str]]:
    """Empty the lines of the titles that end in a colon, are underlined or head a group of items.

    Return the text, which keeps its line numbers, and those titles.
    """
    # These tests only save time. One character is much quicker to look for than two.
    may_have_rules = any(
        mark in text and (2 * mark in text or f"{mark} {mark}" in text) for mark in _RULE_MARKS
    )
    head = text[:_NEARBY_CHARACTERS].split("\n")
    may_have_groups = any(
        is_list_item(line) and len(fields(content(line))) == 1 for line in head[:-1]
    )
    found = {index for index, line in enumerate(head) if _ASSIGNMENT.fullmatch(line)}
    if ":" not in text and not (may_have_rules or may_have_groups or found):
        return text, []
    lines = text.split("\n")
    labels = {index for index, line in enumerate(lines) if ":" in line and _LABEL.fullmatch(line)}
    # If most lines end in a colon, they are the entries.
    if labels and 2 * len(labels) <= sum(bool(line.strip()) for line in lines):
        found |= labels
    underlined, rules = _underlined_titles(lines) if may_have_rules else (set(), set())
    found |= underlined
    if may_have_groups and not found:
        found = _group_titles(lines)
    titles = [content(lines[index]) for index in sorted(found)]
    for index in found | rules:
        lines[index] = ""
    return "\n".join(lines), titles


def _group_titles(lines: list[str]) -> set[int]:
    """Return the indexes of the titles, if every line is a list item or the title of some items."""
    titles: dict[int, str] = {}
    items: list[str] = []
    is_below_title = False
    for index, line in enumerate(lines):
        if not entry_lines([line]):
            continue
        if is_list_item(line):
            items.append(line)
        elif is_below_title:
            return set()
        else:
            titles[index] = content(line)
        is_below_title = index in titles
    # Items that are few or long may be the definitions of the lines above them.
    words = [item for item in entry_lines(items) if len(fields(item)) == 1]
    if is_below_title or len(words) <= len(titles) or 2 * len(words) <= len(items):
        return set()
    # An indent may be a slip, or may mark a word's other forms, so it needs capitals as well.
    has_bullets = all(is_list_item(item.lstrip()) for item in items)
    if has_bullets or all(is_capitalized_unlike(fields(x)[0], words) for x in titles.values()):
        return set(titles)
    return set()


def _underlined_titles(lines: list[str]) -> tuple[set[int], set[int]]:
    """Return the indexes of the underlined titles, and of the rules to be emptied with them."""
    above_rules = [index for index in range(len(lines) - 1) if is_rule(lines[index + 1])]
    titles = {index for index in above_rules if _is_underlined(lines, index)}
    if not titles:
        return set(), set()
    # A rule that also follows plain entries only divides them, unless a line is capitalized
    # unlike those entries. The same holds for all the rules if most lines are above one.
    plain = [index for index in above_rules if index not in titles and content(lines[index])]
    dividers = {_rule_and_case(lines, index) for index in plain}
    others = sum(bool(content(line)) and not is_rule(line) for line in lines) - len(titles)
    if len(titles) > max(others, 1):
        dividers |= {_rule_and_case(lines, index) for index in titles}
    kept = {index for index in titles if _rule_and_case(lines, index) not in dividers}
    # The dividers go too, or an entry below an emptied title would then look underlined.
    entries = [index for index in plain if not _TEXT_WITH_CELLS.search(content(lines[index]))]
    return kept, {index + 1 for index in [*titles, *entries]}


def _rule_and_case(lines: list[str], index: int) -> tuple[str, bool, bool]:
    """Return the rule below a line, and whether the line is in title case or in capitals."""
    text = content(lines[index])
    return lines[index + 1].strip(), text.istitle(), text.isupper()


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


def title_end(head: list[str], *, letters_only: bool) -> int:
    """Return the number of lines up to and including a title at the top, or 0 if there is none.

    A first line of several words is a title if an empty line sets it apart, or if it is unlike all
    the others. If it could be an entry, it must differ from them in two ways. Without
    *letters_only*, a phrase is an entry like any other, so several words do not make a title.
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
    is_above_cells = delimiter_of(rest) and not delimiter_of([first])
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
    elif _are_counted(rest) and (has_number(first) or has_bad_number(head[index])):
        # The line may be an entry with its count, or a title such as "Top 100 words".
        is_phrase = letters_only and len(word_fields(first)) > 1 and not has_bad_number(head[index])
        is_title = sum([stands_apart, is_phrase, is_cased_unlike]) > 1
    elif not letters_only:
        is_title = stands_apart or _lacks_what_entries_have(head[index], following)
    elif sets_off_first_word(first, by_capitals=True):
        is_title = bool(is_unlike) and (stands_apart or is_cased_unlike)
    else:
        is_title = stands_apart or bool(is_unlike)
    return index + 1 if is_title else 0


def _lacks_what_entries_have(line: str, following: list[str]) -> bool:
    """Return whether a line lacks the count or the bullet of all the lines below it."""
    entries = [each for each in following if entry_lines([each])]
    if len(entries) < 2 or is_list_item(line):
        return False
    if all(map(is_list_item, entries)):
        return True
    # A line in lower case may be an entry whose count is missing, unless it names a column.
    names_column = any(field in WORD_HEADINGS for field in fields(line))
    return _are_counted(entry_lines(entries)) and (names_column or not content(line).islower())


def _are_counted(entries: list[str]) -> bool:
    return all(len(fields(entry)) > 1 and has_number(entry) for entry in entries)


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
