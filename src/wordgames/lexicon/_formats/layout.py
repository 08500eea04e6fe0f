"""Find from a sample how a word list is laid out: in lines, as a run of words, or as a table.

A list that could be read in two ways is refused, with the options that choose between them. In
this module, *head* is the first lines of the list, and a "run of words" has several entries on each
line.

Every threshold here is a guess, which the examples in tests/lexicon/formats/test_layouts.py check.
"""

import re
import statistics
from typing import NamedTuple

from wordgames._support import tables
from wordgames._support.checks import counted, quote
from wordgames._support.tables import PREAMBLE_LINES, TableRow, cell_at, is_number
from wordgames.errors import FormatError
from wordgames.lexicon._formats import titles
from wordgames.lexicon._formats.lines import (
    before_note,
    content,
    delimiter_of,
    entry_lines,
    fields,
    has_bad_number,
    has_bracketed_note,
    has_number,
    is_bad_number,
    sets_off_first_word,
    word_fields,
)
from wordgames.lexicon._formats.options import Column, Layout, ReadOptions
from wordgames.lexicon._formats.titles import WORD_HEADINGS, title_end
from wordgames.lexicon._letters import is_word

# A row with one of these beside a heading for words is a heading row, even with nothing below it.
_OTHER_HEADINGS = ("count", "frequency", "freq", "rank", "id", "score", "length", "definition")
# This is a label, and then single words that are divided by commas or semicolons.
_LABELLED_RUN = re.compile(r"\w++(?: \w++){0,2} ?:\s++[^\W\d]++(?:[,;]\s*+[^\W\d]++)*+\.?")
COLUMN_ADVICE = "--column (column=) picks another"

_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 2000
_LONGEST_PHRASE = 3  # A phrase has at most this many words, and most definitions have more.
_MAX_PHRASE_SHARE = 0.9  # A list with more lines of several words than this is ambiguous.
_MIN_WORD_SHARE = 0.85  # In a run of words, at least this share of the cells are words.


class ReadingPlan(NamedTuple):
    """How to read one list.

    Attributes:
        layout: ``"lines"``, ``"definitions"``, ``"words"`` or ``"table"``.
        start: The number of lines of titles and headings that come before the entries.
        delimiter: The character between cells, or None if spaces divide them.
        column: The column of a table that holds the words, counted from 0.
        is_counted: Whether most entries have a number beside them, which is then no part of them.
        is_in_capitals: Whether capitals set the word of a line apart from its definition.
        has_commas: Whether commas or the like do so.
        has_notes: Whether most lines have a note that a colon, a dash or a bracket sets apart.
        notice: What to tell the user about how the list was read, if anything.
    """

    layout: Layout
    start: int = 0
    delimiter: str | None = None
    column: int = 0
    is_counted: bool = False
    is_in_capitals: bool = False
    has_commas: bool = False
    has_notes: bool = False
    notice: str = ""


def plan_for(text: str, options: ReadOptions) -> ReadingPlan:
    """Return the plan for a list that begins with *text*."""
    layout, letters_only = options.layout, options.letters_only
    head = [line[:_SAMPLE_WIDTH] for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    start = title_end(head, letters_only=letters_only)
    is_table = layout == "table" or options.column is not None
    if (
        layout == "auto"
        and not is_table
        and not any(mark in text for mark in " \t,;|:=\u00a0\u3000")
    ):
        return ReadingPlan("lines", start or titles.lone_heading_end(head))
    if layout == "lines":
        return _plan_lines(text, start, may_refuse=False)
    if layout == "definitions":
        return ReadingPlan("definitions", start)
    delimiter, entries = delimiter_of(head[start:]), entry_lines(head[start:])
    if layout == "words":
        return _plan_words(head, start, delimiter, is_chosen=True)
    rows = list(map(fields, entries))
    if not is_table:
        _refuse_labelled_runs(entries)
    if delimiter is None and _has_numbers_between_texts(entries):
        is_table = True
    if (delimiter or is_table) and (plan := _plan_cells(head, start, delimiter, options, is_table)):
        return plan
    if len(entries) == 1 and len(word_fields(entries[0])) > 1 and not _has_definition(entries[0]):
        may_be_phrase = delimiter or has_number(entries[0]) or len(rows[0]) <= _LONGEST_PHRASE
        if may_be_phrase and not letters_only:
            return _plan_lines(text, start, may_refuse=False)
        if may_be_phrase or not letters_only or sets_off_first_word(entries[0], by_capitals=True):
            raise several_words_error(entries[0])
        return _plan_words(head, start, None)
    has_wide_rows = len(rows) > 1 and len(rows[0]) > 2
    if has_wide_rows and _are_mostly_words(rows) and _is_sorted_across_rows(rows):
        return _plan_words(head, start, None)._replace(notice=_run_notice("definitions"))
    return _plan_lines(text, start or titles.lone_heading_end(head), may_refuse=letters_only)


def several_words_error(line: str) -> FormatError:
    """Return the error for a list whose lines do not show where an entry ends."""
    return FormatError(
        f"{quote(line)} may be a phrase, a word and its definition, or several words. Give"
        ' --layout (layout=): "lines" takes one entry from each line, "definitions" its first word,'
        ' and "words" every word. A phrase is kept only with --no-letters-only (letters_only=False)'
    )


def _has_numbers_between_texts(entries: list[str]) -> bool:
    """Return whether all lines are like "the 23135 det", which spaces divide into columns."""
    # In a shape, N is a number and T is text. A rank may come before the word.
    shapes = {"".join("N" if is_number(x) else "T" for x in entry.split()) for entry in entries}
    return len(entries) > 1 and shapes in ({"TNT"}, {"NTNT"})


def _refuse_labelled_runs(entries: list[str]) -> None:
    """Refuse lines such as "Animals: cat, dog", which may also be words with their synonyms."""
    labelled = [entry for entry in entries if _LABELLED_RUN.fullmatch(entry)]
    runs = [entry for entry in labelled if len(fields(entry.partition(":")[2])) > 1]
    if len(entries) > 1 and 2 * len(labelled) > len(entries) and 2 * len(runs) >= len(labelled):
        raise several_words_error(runs[0])


def _run_notice(other: Layout) -> str:
    """Return the notice for a run of words, which names the *other* layout that it might have."""
    return f'read as a run of words; --layout {other} (layout="{other}") takes one word a line'


def _plan_lines(text: str, start: int, *, may_refuse: bool) -> ReadingPlan:
    """Return the plan for one entry on each line, judging by lines from all through *text*.

    With *may_refuse*, a list that seems to be nothing but phrases is refused.
    """
    lines = text.split("\n")[start:]
    sample = lines[:: len(lines) // _SAMPLE_LINES + 1]
    entries = [x for x in entry_lines(line[:_SAMPLE_WIDTH] for line in sample) if word_fields(x)]
    rows = list(map(word_fields, entries))
    # If most lines have two words, they may be phrases such as "BBQ sauce" and "TV dinner".
    pairs = [x for x in entries if len(word_fields(x)) == 2 and not has_bracketed_note(x)]
    are_capitals_usual = 2 * sum(words[0].isupper() for words in rows) > len(rows)
    is_in_capitals = are_capitals_usual and 2 * len(pairs) <= len(rows)
    unclear = [x for x in entries if not sets_off_first_word(x, by_capitals=is_in_capitals)]
    # Phrases among single words are skipped. But these lines may be something else if they are
    # nearly all of the list, or if they are most of it and are too long to be phrases.
    if may_refuse and 2 * len(unclear) > len(rows):
        usual_width = statistics.median(len(word_fields(entry)) for entry in unclear)
        if len(unclear) > _MAX_PHRASE_SHARE * len(rows) or usual_width > _LONGEST_PHRASE:
            raise several_words_error(unclear[0])
    return ReadingPlan(
        "lines",
        start,
        is_counted=_are_mostly_counted(entries),
        is_in_capitals=is_in_capitals,
        has_commas=delimiter_of(entries) is not None,
        has_notes=2 * sum(before_note(entry) != entry for entry in entries) > len(entries),
    )


def _plan_words(
    head: list[str], start: int, delimiter: str | None, *, is_chosen: bool = False
) -> ReadingPlan:
    """Return the plan for a run of words.

    A cell of several words is a phrase. But if half of the cells are, and the user chose this
    layout, spaces divide the entries.
    """
    cells = [cell for line in entry_lines(head[start:]) for cell in line.split(delimiter)]
    if is_chosen and _are_mostly_phrases(cells):
        delimiter = None
    return ReadingPlan("words", start, delimiter, is_counted=_are_mostly_counted(cells))


def _plan_cells(
    head: list[str], start: int, delimiter: str | None, options: ReadOptions, is_table: bool
) -> ReadingPlan | None:
    """Return the plan for a table or a delimited run of words.

    Return None if the delimiters are only punctuation. *is_table* means that it is known to be a
    table, from an option or from its columns of numbers.
    """
    column, letters_only = options.column, options.letters_only
    rows = list(tables.filled_rows("\n".join(head), delimiter))
    heading, named_column = _find_heading(rows, column)
    start = heading.line if heading else start
    body = [row.cells for row in rows if row.line > start and not _is_rule(row)]
    is_surely_table = is_table or heading is not None
    if not is_surely_table:
        if all(sum(map(bool, cells)) == 1 for cells in body):
            return None
        # A single row is a run of words, unless it is a word and its definition.
        if len(body) == 1 and not _has_definition(" ".join(body[0])):
            is_counted = any(map(is_number, body[0]))
            if not is_counted and not (letters_only and _are_mostly_phrases(body[0][1:])):
                return _plan_words(head, start, delimiter)
            if not is_counted and len(body[0]) > 2:
                raise several_words_error(content(head[rows[-1].line - 1]))
            if sum(bool(word_fields(cell)) for cell in body[0]) > 1 and is_counted:
                return _plan_words(head, start, delimiter)
        if _is_run_of_words(body, has_spaces=f"{delimiter} " in head[start]):
            return _plan_words(head, start, delimiter)._replace(notice=_run_notice("table"))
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
    entries = [cell_at(row, chosen) for row in body]
    if may_be_punctuation and letters_only and _are_mostly_phrases(entries):
        return None
    if not is_surely_table and not _is_plainly_data(body, chosen):
        raise FormatError(
            f"its first row, {quote(body[0])}, may be headings, an entry of a table, or several"
            " words. Give --column (column=) with the heading of the words. If there are no"
            ' headings, give --layout (layout=): "table" takes one column, and "words" takes all'
        )
    has_other_text = any(sum(map(is_word, row)) > 1 for row in body)
    if column is None and named_column is None and has_other_text and mostly_repeat(entries):
        raise FormatError(
            f"its column {chosen + 1} repeats values such as {quote(entries[0])}, so it may not"
            " hold the words. Give --column (column=) with their heading, or their number from 1"
        )
    name = f", {quote(heading.cells[chosen])}" if heading and chosen < len(heading.cells) else ""
    notice = f"read as a table, with the words in column {chosen + 1}{name}; {COLUMN_ADVICE}"
    is_counted = _are_mostly_counted(entries)
    return ReadingPlan(
        "table", start, delimiter, chosen, is_counted, notice="" if column else notice
    )


def _is_plainly_data(body: list[list[str]], column: int) -> bool:
    """Return whether rows are a table whose first row is an entry, with its word in *column*."""
    first, *below = body
    word, notes = cell_at(first, column), [*first[:column], *first[column + 1 :]]
    if not below or any(has_number(note) or is_bad_number(note) for note in notes):
        return True
    # A heading would not come again in its own column.
    other_columns = (index for index, cell in enumerate(first) if cell and index != column)
    if any(first[index] == cell_at(row, index) for index in other_columns for row in below):
        return True
    words_below = [cell_at(row, column) for row in below]
    if all(map(str.isupper, [word, *words_below])) and not any(map(str.isupper, notes)):
        return True
    widest_note = max((len(note.split()) for note in notes), default=0)
    if widest_note > _LONGEST_PHRASE:
        return True
    may_be_heading = widest_note == 1 or titles.is_capitalized_unlike(word, words_below)
    return not may_be_heading and not _are_mostly_words(below)


def _is_rule(row: TableRow) -> bool:
    return titles.is_rule(" ".join(row.cells))


def mostly_repeat(values: list[str]) -> bool:
    """Return whether there are at least twice as many *values* as different ones."""
    return bool(values) and 2 * len(set(values)) <= len(values)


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
        if len(row.cells) > 1 and has_only_titles_above and _stands_out(row, below):
            return row, named
        if has_only_titles_above and _is_above_row_numbers(row, below):
            return row, named
        # A few of the rows below may lack their number.
        numbered = [each for each in below if any(map(is_number, each.cells))]
        are_numbered = len(row.cells) > 1 and 2 * len(numbered) > len(below)
        if are_numbered and tables.is_heading_over_numbers(row, numbered):
            lacks_its_number = any(map(is_bad_number, row.cells))
            is_above_heading = tables.column_named(below[0].cells, WORD_HEADINGS) is not None
            is_other_row = lacks_its_number or is_above_heading
            if named is not None or (looks_like_heading and not is_other_row):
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


def _stands_out(row: TableRow, below: list[TableRow]) -> bool:
    """Return whether a row is underlined, or begins in another script than the rows below it."""
    if any(map(is_number, row.cells)) or _is_rule(row) or not below:
        return False
    first_cells = [each.cells[0] for each in below]
    return _is_rule(below[0]) or titles.is_in_another_script(row.cells[0], first_cells)


def _is_above_row_numbers(row: TableRow, below: list[TableRow]) -> bool:
    """Return whether a row has an empty cell above the row numbers, as pandas and R write it."""
    numbers = [each.cells[0] for each in below]
    if row.cells[0] or not numbers:
        return False
    return numbers[0] in ("0", "1") and all(map(is_number, numbers))


def _are_mostly_counted(entries: list[str]) -> bool:
    """Return whether most entries have a number beside them. The first settles a tie."""
    if not any(map(has_number, entries)):
        return False
    # A value such as "inf" or "n/a" is then meant as a number too.
    marked = [has_number(x) or has_bad_number(x) for x in entries]
    return 2 * sum(marked) + marked[0] > len(entries)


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
    return not any(map(is_number, cells)) and sum(map(is_word, cells)) >= _MIN_WORD_SHARE * len(
        cells
    )


def _is_sorted_across_rows(rows: list[list[str]]) -> bool:
    """Return whether the cells, row after row, are sorted as the words of a list would be."""
    cells = [cell.casefold() for row in rows for cell in row]
    by_length = sorted(cells, key=lambda cell: (len(cell), cell))
    # A few cells could be in order by chance, and a list of words would not repeat one.
    return len(cells) > 4 and len(set(cells)) == len(cells) and cells in (sorted(cells), by_length)


def _is_run_of_words(rows: list[list[str]], *, has_spaces: bool) -> bool:
    """Return whether rows of cells are a run of words, and not a table.

    Rows of one width may be a table, unless they are in order. With *has_spaces* after the
    delimiters, a person typed them, and wide rows are then a run too.
    """
    widths = set(map(len, rows))
    if max(widths, default=0) <= 2 or not _are_mostly_words(rows):
        return False
    if any(mostly_repeat(list(cells)) for cells in zip(*rows, strict=False)):
        return False
    is_typed_wide = has_spaces and max(widths) > _LONGEST_PHRASE
    return len(widths) > 1 or is_typed_wide or _is_sorted_across_rows(rows)


def _has_definition(line: str) -> bool:
    """Return whether a line is a word in capitals with a bracketed note, as in "AA lava [n -S]"."""
    return (fields(line) or [line])[0].isupper() and has_bracketed_note(line)
