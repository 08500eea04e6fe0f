"""Decide once how a word list is laid out: in lines, as a run of words, or as a table."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from wordgames._support import tables
from wordgames._support.checks import counted, quote
from wordgames._support.tables import PREAMBLE_LINES, TableRow, is_number
from wordgames.errors import FormatError
from wordgames.lexicon._formats.lines import content, fields, sets_off_first_word, word_fields
from wordgames.lexicon._formats.options import Column, Layout
from wordgames.lexicon._letters import is_word

_PLAIN_HEADINGS = ("word", "words", "wordlist")
# What a column of words is called, the likeliest first.
HEADINGS = (
    *_PLAIN_HEADINGS,
    *("wort", "wörter", "mot", "mots", "palabra", "palabras", "paraula", "parola", "woord", "ord"),
    *("słowo", "beseda", "kelime", "λέξη", "слово", "headword", "lemma", "term", "entry"),
)
OVERRULE_COLUMN = "--column (column=) picks another"

_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 2000
_LONGEST_PHRASE = 3  # words; a definition is mostly longer


class Plan(NamedTuple):
    """How to read one list."""

    layout: Layout
    start: int = 0  # the lines before this are titles and headings
    delimiter: str | None = None  # between cells
    column: int = 0
    is_annotated: bool = False  # as a rule, a space and some text follow each word
    is_in_capitals: bool = False
    notice: str = ""


def plan_for(text: str, layout: Layout, column: Column) -> Plan:
    """Judge a list by its first lines, and by some from all through *text*."""
    head = [line[:_SAMPLE_WIDTH] for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    if layout == "auto" and column is None and not any(mark in text for mark in " \t,;|"):
        return Plan("lines", start=_lone_heading_end(head))
    if layout == "lines":
        return _as_lines(text, head, may_have_heading=False)._replace(notice="")
    delimiter = tables.delimiter_of(head[_title_end(head) :])
    if layout == "words":
        return _as_words(head, delimiter)
    is_table = layout == "table" or column is not None
    if (delimiter or is_table) and (plan := _in_cells(head, delimiter, column, is_table)):
        return plan
    entries = _entries(head[_title_end(head) :])
    if len(entries) == 1 and not _is_defined(entries[0]):
        return _as_words(head, None)
    rows = list(map(fields, entries))
    if len(rows) > 1 and len(rows[0]) > 2 and _are_words(rows) and _is_one_sequence(rows):
        return _as_words(head, None)._replace(notice=_doubt("a run of words", "lines"))
    return _as_lines(text, head, may_have_heading=True)


def _doubt(reading: str, other: Layout) -> str:
    effect = "every word" if other == "words" else "one word a line"
    return f'read as {reading}; --layout {other} (layout="{other}") takes {effect}'


def _entries(lines: Sequence[str]) -> list[str]:
    return [x for line in lines if not tables.is_comment(line) and fields(x := content(line))]


def _as_lines(text: str, head: list[str], *, may_have_heading: bool) -> Plan:
    start = _title_end(head) or (_lone_heading_end(head) if may_have_heading else 0)
    lines = text.split("\n")[start:]
    spread = lines[:: len(lines) // _SAMPLE_LINES + 1]
    entries = _entries([line[:_SAMPLE_WIDTH] for line in spread])
    words = [found for entry in entries if (found := word_fields(entry))]
    is_in_capitals = 2 * sum(found[0].isupper() for found in words) > len(words)
    wide = [len(found) for found in words if len(found) > 1]
    is_annotated = 2 * len(wide) > len(words) and (
        len(wide) > 0.9 * len(words) or statistics.median(wide) > _LONGEST_PHRASE
    )
    is_sure = all(sets_off_first_word(entry, by_capitals=is_in_capitals) for entry in entries)
    notice = _doubt("a word and its definition", "words") if is_annotated and not is_sure else ""
    return Plan("lines", start, None, 0, is_annotated, is_in_capitals, notice)


def _as_words(head: list[str], delimiter: str | None) -> Plan:
    """Between delimiters, several words are a phrase, unless most cells hold several."""
    start = _title_end(head)
    cells = [cell for line in _entries(head[start:]) for cell in line.split(delimiter)]
    return Plan("words", start, None if _is_prose(cells) else delimiter)


def _in_cells(
    head: list[str], delimiter: str | None, column: Column, is_table: bool
) -> Plan | None:
    """Plan for a table or for rows of words, unless the delimiters are only punctuation."""
    rows = list(tables.filled_rows("\n".join(head), delimiter))
    heading, named = _heading(rows, column)
    start = heading.line if heading else _title_end(head)
    body = [row.cells for row in rows if row.line > start]
    if not heading and not is_table:
        if all(sum(map(bool, cells)) == 1 for cells in body):
            return None
        if len(body) == 1 and not _is_defined(" ".join(body[0])) and not _is_prose(body[0][1:]):
            return _as_words(head, delimiter)
        if _are_words(body) and _is_run(body, is_typed=f"{delimiter} " in head[start]):
            return _as_words(head, delimiter)._replace(notice=_doubt("a run of words", "table"))
    chosen = column - 1 if isinstance(column, int) else named
    if chosen is None and (chosen := _first_text_column(body)) is None:
        return Plan("table", start, delimiter) if is_table else None
    width = max(map(len, body), default=chosen + 1)
    if chosen >= width:
        raise FormatError(f"it has {counted(width, 'column')}, so none is number {chosen + 1}")
    cells = ["".join(row[chosen : chosen + 1]) for row in body]
    # Spaces before the delimiter mean that it is part of a definition, unless figures follow it.
    has_figures = all(any(map(is_number, row[1:])) for row in body)
    if _is_prose(cells) and not (heading or is_table or has_figures or delimiter == "\t"):
        return None
    name = f", {quote(heading.cells[chosen])}" if heading and heading.cells[chosen:] else ""
    notice = f"read as a table, with the words in column {chosen + 1}{name}; {OVERRULE_COLUMN}"
    if not heading and _are_words(body):
        notice += ', and --layout words (layout="words") takes every word'
    return Plan("table", start, delimiter, chosen, notice="" if column else notice)


def _heading(rows: list[TableRow], column: Column) -> tuple[TableRow | None, int | None]:
    """Return the row that names the columns, if there is one, and the column of words in it."""
    for index, row in enumerate(rows[:PREAMBLE_LINES]):
        below = rows[index + 1 : index + 1 + PREAMBLE_LINES]
        if isinstance(column, str):
            if (named := tables.column_named(row.cells, [column.casefold()])) is not None:
                return row, named
            continue
        named = tables.column_named(row.cells, HEADINGS)
        is_first = not any(len(above.cells) > 1 for above in rows[:index])
        is_terse = all(len(cell.split()) <= _LONGEST_PHRASE for cell in row.cells)
        if len(row.cells) > 1 and tables.heads_numbers(row, below):
            if named is not None or (is_first and is_terse):
                return row, named
        elif named is not None and is_first and is_terse and below:
            cells = [each.cells for each in [row, *below]]
            is_run = _are_words(cells) and max(map(len, cells)) > len(row.cells)
            is_wide = len(row.cells) > 1 or column is not None
            if is_wide and not is_run and not _is_one_sequence(cells):
                return row, named
    if isinstance(column, str):
        first = next((row.cells for row in rows if len(row.cells) > 1), [])
        raise FormatError(
            f"it has no column named {quote(column)}: its first row is {quote(first)}"
        )
    return None, None


def _first_text_column(body: list[list[str]]) -> int | None:
    for column in range(max(map(len, body), default=0)):
        if 2 * sum(bool(word_fields("".join(x[column : column + 1]))) for x in body) > len(body):
            return column
    return None


def _is_prose(cells: list[str]) -> bool:
    return 2 * sum(len(word_fields(content(cell))) > 1 for cell in cells) >= len(cells) > 0


def _are_words(rows: list[list[str]]) -> bool:
    """A run of words may hold a few phrases and the like, but no figures."""
    cells = [cell for row in rows for cell in row if cell]
    return not any(map(is_number, cells)) and sum(map(is_word, cells)) >= 0.85 * len(cells)


def _is_one_sequence(rows: list[list[str]]) -> bool:
    """Return whether the cells, row after row, are sorted as the words of a list would be."""
    cells = [cell.casefold() for row in rows for cell in row]
    by_length = sorted(cells, key=lambda cell: (len(cell), cell))
    return len(set(cells)) == len(cells) > 4 and cells in (sorted(cells), by_length)


def _is_run(rows: list[list[str]], *, is_typed: bool) -> bool:
    """Narrow rows of one width are a table, and so are any with a column that repeats itself."""
    widths = set(map(len, rows))
    if not widths or max(widths) <= 2:
        return False
    if any(2 * len(set(cells)) <= len(rows) for cells in zip(*rows, strict=False)):
        return False
    return len(widths) > 1 or max(widths) > (3 if is_typed else 4) or _is_one_sequence(rows)


def _is_defined(line: str) -> bool:
    word, *rest = fields(line) or [line]
    return word.isupper() and any(field[0] in "[<{" for field in rest)


def _first_entry(head: list[str]) -> int | None:
    return next((index for index, line in enumerate(head) if _entries([line])), None)


def _lone_heading_end(head: list[str]) -> int:
    """A first line of WORD is a heading, unless the list is sorted and begins there."""
    entries = [entry.strip('"') for entry in _entries(head[: _SAMPLE_LINES // 4])]
    if len(entries) < 2:
        return 0
    first, *rest = entries
    if first.istitle() and not any(entry.istitle() for entry in rest):
        is_heading = first.casefold() in HEADINGS
    else:
        is_least = first == min(entries, key=str.casefold)
        is_heading = first.casefold() in _PLAIN_HEADINGS and not is_least
    return (_first_entry(head) or 0) + 1 if is_heading else 0


def _title_end(head: list[str]) -> int:
    """A first line of several words is a title if it stands apart, or is unlike all the others."""
    index = _first_entry(head)
    if index is None or not (rest := _entries(head[index + 1 : index + 1 + _SAMPLE_LINES // 4])):
        return 0
    first, after = content(head[index]), [bool(content(x)) for x in head[index + 1 : index + 4]]
    stands_apart = not after[0] and (len(rest) == 1 or all(after[1:]))
    if len(fields(first)) == 1:
        return 0
    is_entry = sets_off_first_word(first, by_capitals=True)
    is_above_cells = tables.delimiter_of(rest) and not tables.delimiter_of([first])
    is_unlike = is_above_cells or _shape(first) not in set(map(_shape, rest))
    is_title = (stands_apart and is_unlike) if is_entry else (stands_apart or is_unlike)
    return index + 1 if is_title else 0


def _shape(line: str) -> tuple[bool, ...]:
    """Return what the lines of one list tend to have in common."""
    parts = fields(line)
    is_in_capitals = parts[0].isupper() and len(parts[0]) > 1
    return len(parts) > 1, "\t" in line, any(map(is_number, parts)), is_in_capitals
