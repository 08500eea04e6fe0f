"""Guess from a sample how a word list is laid out: in lines, as a run of words, or as a table.

In this module, *head* is the first lines of the list. A "run of words" has several entries on each
line, and an "annotated" list follows each word with a definition or another note.

Every threshold here is a guess, which the examples in tests/lexicon/formats/test_layouts.py check.
"""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from wordgames._support import tables
from wordgames._support.checks import counted, quote
from wordgames._support.tables import PREAMBLE_LINES, TableRow, cell_at, is_number
from wordgames.errors import FormatError
from wordgames.lexicon._formats.lines import content, fields, sets_off_first_word, word_fields
from wordgames.lexicon._formats.options import Column, Layout
from wordgames.lexicon._letters import is_word

_ENGLISH_HEADINGS = ("word", "words", "wordlist")
# A column of words may have one of these headings. The likeliest come first.
WORD_HEADINGS = (
    *_ENGLISH_HEADINGS,
    *("wort", "wörter", "mot", "mots", "palabra", "palabras", "paraula", "parola", "woord", "ord"),
    *("słowo", "beseda", "kelime", "λέξη", "слово", "headword", "lemma", "term", "entry"),
)
# A row that has one of these beside such a heading is a heading row, even with nothing below it.
_OTHER_HEADINGS = ("count", "frequency", "freq", "rank", "id", "score", "length", "definition")
COLUMN_ADVICE = "--column (column=) picks another"

_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 2000
_LONGEST_PHRASE = 3  # A phrase has at most this many words, and most definitions have more.
_NEARBY_LINES = 50  # A possible title or heading is compared with this many lines.


class ReadingPlan(NamedTuple):
    """How to read one list.

    Attributes:
        layout: ``"lines"``, ``"words"`` or ``"table"``.
        start: The number of lines of titles and headings that come before the entries.
        delimiter: The character between cells, or None if spaces divide them.
        column: The column of a table that holds the words, counted from 0.
        is_annotated: Whether most lines are a word followed by a space and a note.
        is_in_capitals: Whether most lines begin with a word in capitals.
        notice: What to tell the user about the guess, if anything.
    """

    layout: Layout
    start: int = 0
    delimiter: str | None = None
    column: int = 0
    is_annotated: bool = False
    is_in_capitals: bool = False
    notice: str = ""


def plan_for(text: str, layout: Layout, column: Column) -> ReadingPlan:
    """Return the plan for a list that begins with *text*. The other arguments are the user's."""
    head = [line[:_SAMPLE_WIDTH] for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    if layout == "auto" and column is None and not any(mark in text for mark in " \t,;|"):
        return ReadingPlan("lines", start=_lone_heading_end(head))
    if layout == "lines":
        return _plan_lines(text, head, may_have_heading=False)._replace(notice="")
    delimiter = tables.delimiter_of(head[_title_end(head) :])
    if layout == "words":
        return _plan_words(head, delimiter)
    is_table = layout == "table" or column is not None
    if (delimiter or is_table) and (plan := _plan_cells(head, delimiter, column, is_table)):
        return plan
    entries = _entry_lines(head[_title_end(head) :])
    if len(entries) == 1 and not _has_definition(entries[0]):
        return _plan_words(head, None)
    rows = list(map(fields, entries))
    has_wide_rows = len(rows) > 1 and len(rows[0]) > 2
    if has_wide_rows and _are_mostly_words(rows) and _is_sorted_across_rows(rows):
        return _plan_words(head, None)._replace(notice=_guess_notice("a run of words", "lines"))
    return _plan_lines(text, head, may_have_heading=True)


def _guess_notice(reading: str, other: Layout) -> str:
    """Return a notice that says how the list was read, and what the *other* layout would do."""
    effect = "every word" if other == "words" else "one word a line"
    return f'read as {reading}; --layout {other} (layout="{other}") takes {effect}'


def _entry_lines(lines: Sequence[str]) -> list[str]:
    """Return the content of each line that is neither a comment nor empty."""
    contents = (content(line) for line in lines if not tables.is_comment(line))
    return [text for text in contents if fields(text)]


def _plan_lines(text: str, head: list[str], *, may_have_heading: bool) -> ReadingPlan:
    """Return the plan for one entry on each line, judging by lines from all through *text*."""
    start = _title_end(head) or (_lone_heading_end(head) if may_have_heading else 0)
    lines = text.split("\n")[start:]
    sample = lines[:: len(lines) // _SAMPLE_LINES + 1]
    entries = _entry_lines([line[:_SAMPLE_WIDTH] for line in sample])
    rows = [words for entry in entries if (words := word_fields(entry))]
    is_in_capitals = 2 * sum(words[0].isupper() for words in rows) > len(rows)
    # The list is annotated if nearly all of its lines have several words, or if most do and they
    # are too long to be phrases.
    widths = [len(words) for words in rows if len(words) > 1]
    is_annotated = 2 * len(widths) > len(rows) and (
        len(widths) > 0.9 * len(rows) or statistics.median(widths) > _LONGEST_PHRASE
    )
    is_sure = all(sets_off_first_word(entry, by_capitals=is_in_capitals) for entry in entries)
    is_guess = is_annotated and not is_sure
    notice = _guess_notice("a word and its definition", "words") if is_guess else ""
    return ReadingPlan("lines", start, None, 0, is_annotated, is_in_capitals, notice)


def _plan_words(head: list[str], delimiter: str | None) -> ReadingPlan:
    """Return the plan for a run of words.

    A cell of several words is a phrase. But if half of the cells are, spaces divide the entries.
    """
    start = _title_end(head)
    cells = [cell for line in _entry_lines(head[start:]) for cell in line.split(delimiter)]
    return ReadingPlan("words", start, None if _are_mostly_phrases(cells) else delimiter)


def _plan_cells(
    head: list[str], delimiter: str | None, column: Column, is_table: bool
) -> ReadingPlan | None:
    """Return the plan for a table or a delimited run of words.

    Return None if the delimiters are only punctuation. *is_table* means that the user said it is a
    table.
    """
    rows = list(tables.filled_rows("\n".join(head), delimiter))
    heading, named_column = _find_heading(rows, column)
    start = heading.line if heading else _title_end(head)
    body = [row.cells for row in rows if row.line > start]
    is_surely_table = is_table or heading is not None
    if not is_surely_table:
        if all(sum(map(bool, cells)) == 1 for cells in body):
            return None
        # A single row is a run of words, unless it is a word and its definition.
        if len(body) == 1 and not (
            _has_definition(" ".join(body[0])) or _are_mostly_phrases(body[0][1:])
        ):
            return _plan_words(head, delimiter)
        if _is_run_of_words(body, has_spaces=f"{delimiter} " in head[start]):
            notice = _guess_notice("a run of words", "table")
            return _plan_words(head, delimiter)._replace(notice=notice)
    chosen = column - 1 if isinstance(column, int) else named_column
    if chosen is None and (chosen := _first_text_column(body)) is None:
        return ReadingPlan("table", start, delimiter) if is_table else None
    width = max(map(len, body), default=chosen + 1)
    if chosen >= width:
        raise FormatError(f"it has {counted(width, 'column')}, so there is no column {chosen + 1}")
    # If several words come before the delimiter, it is probably punctuation in a definition. That
    # does not hold for a tab, or if numbers follow it.
    has_numbers = all(any(map(is_number, row[1:])) for row in body)
    may_be_punctuation = not (is_surely_table or has_numbers or delimiter == "\t")
    if may_be_punctuation and _are_mostly_phrases([cell_at(row, chosen) for row in body]):
        return None
    name = f", {quote(heading.cells[chosen])}" if heading and chosen < len(heading.cells) else ""
    notice = f"read as a table, with the words in column {chosen + 1}{name}; {COLUMN_ADVICE}"
    if not heading and _are_mostly_words(body):
        notice += ', and --layout words (layout="words") takes every word'
    return ReadingPlan("table", start, delimiter, chosen, notice="" if column else notice)


def _find_heading(rows: list[TableRow], column: Column) -> tuple[TableRow | None, int | None]:
    """Return the row that names the columns, and the column of words. Either may be None."""
    if isinstance(column, str):
        for row in rows[:PREAMBLE_LINES]:
            if (named := tables.column_named(row.cells, [column.casefold()])) is not None:
                return row, named
        first = next((row.cells for row in rows if len(row.cells) > 1), [])
        raise FormatError(
            f"it has no column named {quote(column)}: its first row is {quote(first)}"
        )
    for index, row in enumerate(rows[:PREAMBLE_LINES]):
        below = rows[index + 1 : index + 1 + PREAMBLE_LINES]
        named = tables.column_named(row.cells, WORD_HEADINGS)
        # A heading has short cells, and only titles of one cell come before it.
        has_only_titles_above = all(len(above.cells) <= 1 for above in rows[:index])
        has_short_cells = all(len(cell.split()) <= _LONGEST_PHRASE for cell in row.cells)
        looks_like_heading = has_only_titles_above and has_short_cells
        if len(row.cells) > 1 and tables.is_heading_over_numbers(row, below):
            if named is not None or looks_like_heading:
                return row, named
        elif named is not None and not below:
            if tables.column_named(row.cells, _OTHER_HEADINGS) is not None:
                return row, named
        elif named is not None and looks_like_heading:
            # With no numbers below it, a cell such as "word" may be just one of a run of words.
            cells = [each.cells for each in [row, *below]]
            is_run = _are_mostly_words(cells) and max(map(len, cells)) > len(row.cells)
            has_columns = len(row.cells) > 1 or column is not None
            if has_columns and not is_run and not _is_sorted_across_rows(cells):
                return row, named
    return None, None


def _first_text_column(body: list[list[str]]) -> int | None:
    """Return the first column in which most rows have something other than a number."""
    for column in range(max(map(len, body), default=0)):
        if 2 * sum(bool(word_fields(cell_at(row, column))) for row in body) > len(body):
            return column
    return None


def _are_mostly_phrases(cells: list[str]) -> bool:
    """Return whether at least half of the cells hold several words."""
    phrases = [cell for cell in cells if len(word_fields(content(cell))) > 1]
    return bool(cells) and 2 * len(phrases) >= len(cells)


def _are_mostly_words(rows: list[list[str]]) -> bool:
    """Return whether nearly all of the cells are single words, and none is a number."""
    cells = [cell for row in rows for cell in row if cell]
    return not any(map(is_number, cells)) and sum(map(is_word, cells)) >= 0.85 * len(cells)


def _is_sorted_across_rows(rows: list[list[str]]) -> bool:
    """Return whether the cells, row after row, are sorted as the words of a list would be."""
    cells = [cell.casefold() for row in rows for cell in row]
    by_length = sorted(cells, key=lambda cell: (len(cell), cell))
    # A few cells could be in order by chance, and a list of words would not repeat one.
    return len(cells) > 4 and len(set(cells)) == len(cells) and cells in (sorted(cells), by_length)


def _is_run_of_words(rows: list[list[str]], *, has_spaces: bool) -> bool:
    """Return whether rows of cells are a run of words, and not a table.

    Rows are a table if they are narrow and of one width, or if a column repeats its values. With
    *has_spaces* after the delimiters, a person typed them, so fewer cells are enough for a run.
    """
    widths = set(map(len, rows))
    if max(widths, default=0) <= 2 or not _are_mostly_words(rows):
        return False
    if any(2 * len(set(cells)) <= len(rows) for cells in zip(*rows, strict=False)):
        return False
    widest_table = 3 if has_spaces else 4
    return len(widths) > 1 or max(widths) > widest_table or _is_sorted_across_rows(rows)


def _has_definition(line: str) -> bool:
    """Return whether a line is a word in capitals with a bracketed note, as in "AA lava [n -S]"."""
    word, *rest = fields(line) or [line]
    return word.isupper() and any(field[0] in "[<{" for field in rest)


def _first_entry(head: list[str]) -> int | None:
    """Return the index of the first line that is neither a comment nor empty."""
    return next((index for index, line in enumerate(head) if _entry_lines([line])), None)


def _lone_heading_end(head: list[str]) -> int:
    """Return the number of lines up to and including a one-word heading, or 0 if there is none.

    A first line such as WORD is a heading, unless it sorts before all the other entries.
    """
    entries = [entry.strip('"') for entry in _entry_lines(head[:_NEARBY_LINES])]
    if len(entries) < 2:
        return 0
    first, *rest = entries
    if first.istitle() and not any(entry.istitle() for entry in rest):
        is_heading = first.casefold() in WORD_HEADINGS
    else:
        sorts_first = first == min(entries, key=str.casefold)
        is_heading = first.casefold() in _ENGLISH_HEADINGS and not sorts_first
    return (_first_entry(head) or 0) + 1 if is_heading else 0


def _title_end(head: list[str]) -> int:
    """Return the number of lines up to and including a title, or 0 if there is none.

    A first line of several words is a title if an empty line sets it apart, or if it is unlike all
    the others. If it could be a word and its definition, both must hold.
    """
    index = _first_entry(head)
    if index is None:
        return 0
    first = content(head[index])
    following = head[index + 1 : index + 1 + _NEARBY_LINES]
    rest = _entry_lines(following)
    if not rest or len(fields(first)) == 1:
        return 0
    # An empty line sets nothing apart in a list that has one after every entry.
    is_single_spaced = len(rest) == 1 or all(map(content, following[1:3]))
    stands_apart = not content(following[0]) and is_single_spaced
    is_above_cells = tables.delimiter_of(rest) and not tables.delimiter_of([first])
    is_unlike = is_above_cells or _line_features(first) not in set(map(_line_features, rest))
    could_be_entry = sets_off_first_word(first, by_capitals=True)
    is_title = (stands_apart and is_unlike) if could_be_entry else (stands_apart or is_unlike)
    return index + 1 if is_title else 0


def _line_features(line: str) -> tuple[bool, ...]:
    """Return the features of a line that the entries of one list tend to share."""
    parts = fields(line)
    is_in_capitals = parts[0].isupper() and len(parts[0]) > 1
    return len(parts) > 1, "\t" in line, any(map(is_number, parts)), is_in_capitals
