"""Divide the lines of a word list into their entries and the numbers beside them."""

import re
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordgames._support import tables
from wordgames._support.tables import TableRow, is_number
from wordgames.lexicon._formats.counts.columns import (
    Sample,
    is_known_heading,
    may_be_ranks,
    sampled,
)
from wordgames.lexicon._formats.counts.numbers import is_descending
from wordgames.lexicon._formats.layout import ReadingPlan
from wordgames.lexicon._formats.lines import content, has_bad_number, is_bad_number
from wordgames.lexicon._formats.titles import WORD_HEADINGS, is_rule

_NUMBER = r"[-+−]?\d[\d.,'’\s]*+(?:[eE][-+]?\d++)?%?"
# Punctuation may set a number apart, as in "the: 5", "the - 5" and "5 - the".
_MARKED_NUMBERS = (
    re.compile(rf"(?:(?<=\D)[:=,;|]|\s(?:[-–—]|[-=]>)(?=\s))\s*+({_NUMBER})$"),
    re.compile(r"^(\d[\d.,]*+)(?:\s[-–—=]\s|[,;|](?=\D))"),
)
# A space that cannot break a line stays in its token if it groups digits.
_TOKEN = re.compile(r"(?:\S|(?<=\d)[\u00a0\u2009\u202f](?=\d{3}))+")
_THOUSANDS = re.compile(r"-?(?!0)\d{1,3}(?: \d{3})+(?:[.,]\d+)?")
_BELOW_A_THOUSAND = re.compile(r"-?\d{1,3}(?:[.,]\d+)?")
# `uniq -c` pads its counts to a width of seven, and puts one space after them.
_UNIQ_LINE = re.compile(r"(?=[ \d]{7} \S) {0,6}\d++ .*|\d{8,} .*")


class RowShape(NamedTuple):
    """How the lines of a list divide into cells.

    Attributes:
        delimiter: The character between cells, or None if spaces divide them.
        is_spaced: Whether the cells are numbers at the ends of a line, and the text between them.
        word_column: The column of the entries, counted from 0.
        width: The usual number of cells.
        joins: For the start of a line and for its end, whether the numbers there are the groups of
            one number, as in "the 23 135".
    """

    delimiter: str | None
    is_spaced: bool
    word_column: int
    width: int
    joins: tuple[bool, bool] = (False, False)

    def rows(self, text: str) -> Iterator[TableRow]:
        """Yield the rows of *text* that are neither empty nor comments."""
        if self.is_spaced:
            for number, tokens in _token_rows(text, self.delimiter):
                yield TableRow(number, self.cells(tokens))
        else:
            has_groups = any(self.joins)
            for row in tables.filled_rows(text, self.delimiter):
                is_divided = len(row.cells) > 1 and not has_groups
                yield row if is_divided else TableRow(row.line, self.cells(row.cells))

    def cells(self, parts: list[str]) -> list[str]:
        """Return the cells of a row, from its tokens or from what the delimiter divides it into."""
        if self.is_spaced:
            return self._spaced_cells(self._joined(parts))
        # A line that was typed into a table may have a space in place of the delimiter.
        if len(parts) == 1 and self.width == 2 and any(map(is_number, _tokens(parts[0]))):
            return self._spaced_cells(_tokens(parts[0]))
        return self._joined(parts)

    def _spaced_cells(self, tokens: list[str]) -> list[str]:
        """Return the cells of some tokens. A number that is missing leaves an empty cell."""
        before, after = _numbers_at_ends(tokens)
        room_before, room_after = self.word_column, self.width - self.word_column - 1
        if len(before) == len(tokens):  # The entry is a number too, or there is none.
            before, after = tokens[:room_before], tokens[room_before:]
            after = after[1:] if len(after) > room_after else after
        elif not before and not after and len(tokens) > 1:  # A value such as n/a may be there.
            before = tokens[:1] if is_bad_number(tokens[0]) else []
            after = tokens[-1:] if is_bad_number(tokens[-1]) else []
        before, after = before[:room_before], after[max(len(after) - room_after, 0) :]
        entry = " ".join(tokens[len(before) : len(tokens) - len(after)])
        gap_before, gap_after = room_before - len(before), room_after - len(after)
        return [*before, *[""] * gap_before, entry, *after, *[""] * gap_after]

    def _joined(self, parts: list[str]) -> list[str]:
        """Return *parts* with the groups of digits at each end joined into one number."""
        if not any(self.joins):
            return parts
        before, after = _numbers_at_ends(parts)
        if len(before) == len(parts):
            return parts
        middle = parts[len(before) : len(parts) - len(after)]
        before, after = (
            [" ".join(run)] if joins and _THOUSANDS.fullmatch(" ".join(run)) else run
            for run, joins in zip((before, after), self.joins, strict=True)
        )
        return [*before, *middle, *after]


def shape_and_sample(
    text: str, above: Sequence[str], plan: ReadingPlan, line_count: int, *, letters_only: bool
) -> tuple[RowShape, Sample]:
    """Return the shape of a list's rows, and a sample of them.

    *text* begins with the first entry, *above* are the lines before it, and the whole list has
    about *line_count* lines.
    """
    all_lines = text.split("\n")
    lines = sampled(all_lines)
    is_whole = len(lines) == len(all_lines)
    if not is_whole:  # The last line may be cut short, and another may be part of a quoted cell.
        lines = [line for line in lines[:-1] if line.count('"') % 2 == 0]
    text = "\n".join(line for line in lines if not is_rule(line))
    parts = [row.cells for row in tables.filled_rows(text, plan.delimiter)]
    headings = _headings(above, plan.delimiter)
    is_ragged = len(set(map(len, parts))) > 1
    if plan.layout == "table" and (plan.delimiter or not is_ragged):
        shape = _table_shape(parts, plan, headings)
    else:
        parts = [row.cells for row in _token_rows(text, plan.delimiter)]
        shape = _spaced_shape(parts, plan.delimiter, letters_only=letters_only)
        if plan.layout == "table" and shape.word_column != plan.column:
            shape = RowShape(None, is_spaced=False, word_column=plan.column, width=0)
    rows = [cells for cells in map(shape.cells, parts) if tables.cell_at(cells, shape.word_column)]
    if shape.is_spaced and not _are_headings(headings, shape):
        headings = []
        if shape.word_column == 1 and all(map(_UNIQ_LINE.fullmatch, filter(None, lines))):
            headings = ["count"]
    size = len(rows) if is_whole else line_count
    return shape, Sample(rows, headings, shape.word_column, size, plan.delimiter)


def _headings(above: Sequence[str], delimiter: str | None) -> list[str]:
    """Return the cells of the last line of text above the entries."""
    line = next((line for line in reversed(above) if line.strip() and not is_rule(line)), "")
    line = line.lstrip("#/ ") if tables.is_comment(line) else line
    cells = next(tables.filled_rows(line, delimiter), TableRow(0, [])).cells
    return cells if len(cells) > 1 and not any(map(is_number, cells)) else []


def _are_headings(cells: list[str], shape: RowShape) -> bool:
    """Return whether the words of a line above spaced entries name their columns."""
    if len(cells) != shape.width:
        return False
    return cells[shape.word_column].casefold() in WORD_HEADINGS or any(map(is_known_heading, cells))


def _table_shape(rows: list[list[str]], plan: ReadingPlan, headings: list[str]) -> RowShape:
    """Return the shape of a table, in which commas may also group the digits of a number."""
    shape = RowShape(plan.delimiter, is_spaced=False, word_column=plan.column, width=0)
    widths = set(map(len, rows))
    has_surplus_cells = len(widths) > 1
    if headings:
        has_surplus_cells = max(widths, default=0) > len(headings)
    if plan.delimiter == "," and has_surplus_cells:
        joins = _joins(rows, needs_evidence=False)
        shape = shape._replace(joins=joins, word_column=1 if joins[0] else plan.column)
    return shape._replace(width=_usual([len(shape.cells(row)) for row in rows]))


def _spaced_shape(rows: list[list[str]], delimiter: str | None, *, letters_only: bool) -> RowShape:
    """Return the shape of lines of tokens, by how many numbers most have at each end."""
    rows = [tokens for tokens in rows if not all(map(is_number, tokens))]
    # A row such as "cat n/a" does not show how many numbers there should be.
    rows = [x for x in rows if any(map(is_number, x)) or not has_bad_number(" ".join(x))]
    joins = _joins(rows, needs_evidence=not letters_only)
    shape = RowShape(delimiter, is_spaced=True, word_column=0, width=1, joins=joins)
    ends = [_numbers_at_ends(shape._joined(tokens)) for tokens in rows]  # noqa: SLF001
    columns = []
    for side in range(2):
        lengths = [len(end[side]) for end in ends]
        usual = _usual(lengths)
        # A phrase may end in a number, as "catch 22" does, so then no line may have fewer.
        columns.append(usual if letters_only or not usual else min(filter(None, lengths)))
    return shape._replace(word_column=columns[0], width=sum(columns) + 1)


def _usual(numbers: list[int]) -> int:
    """Return the median. If there are two, the first number decides between them."""
    if not numbers:
        return 0
    high = statistics.median_high(numbers)
    return high if numbers[0] >= high else statistics.median_low(numbers)


def _joins(rows: list[list[str]], *, needs_evidence: bool) -> tuple[bool, bool]:
    """Return the `RowShape.joins` of some rows."""
    ends = [_numbers_at_ends(row) for row in rows if not all(map(is_number, row))]
    before, after = ([end[side] for end in ends if end[side]] for side in range(2))
    return _are_grouped(before, needs_evidence), _are_grouped(after, needs_evidence)


def _are_grouped(runs: list[list[str]], needs_evidence: bool) -> bool:
    """Return whether each run of numbers is one number, whose thousands are set apart.

    *needs_evidence* means that a run may also begin in the entry, as in "apollo 13 400".
    """
    texts = [" ".join(run) for run in runs]
    if not all(_THOUSANDS.fullmatch(x) or _BELOW_A_THOUSAND.fullmatch(x) for x in texts):
        return False
    long_runs = [run for run in runs if len(run) > 1]
    if not long_runs:  # There may be some among the lines that the sample left out.
        return bool(runs) and not needs_evidence
    if any(group.startswith("0") for run in long_runs for group in run[1:]):
        return True
    first_groups = [float(run[0]) for run in runs if run[0].isdecimal()]
    are_columns = len(long_runs) == len(runs) > 1 and all(len(run[0]) == 3 for run in runs)
    if are_columns or may_be_ranks(first_groups, len(runs)):
        return False
    if not needs_evidence:
        return True
    if is_descending([run[-1] for run in runs], "."):  # The last numbers are in order as they are.
        return False
    return len(long_runs) > 2 or is_descending(texts, ".")


def _token_rows(text: str, delimiter: str | None) -> Iterator[TableRow]:
    """Yield the tokens of each line, or of each entry if a *delimiter* divides a line."""
    for number, line in enumerate(text.split("\n"), 1):
        if not tables.is_comment(line):
            entries = content(line).split(delimiter) if delimiter else [content(line)]
            yield from (TableRow(number, tokens) for x in entries if (tokens := _tokens(x)))


def _tokens(entry: str) -> list[str]:
    """Split an entry and its numbers at spaces, dropping any punctuation that sets them apart."""
    for pattern in _MARKED_NUMBERS:
        entry = pattern.sub(r" \1 ", entry)
    tokens: list[str] = _TOKEN.findall(entry)
    if '"' in entry:
        return [bare if is_number(bare := token.strip('"')) else token for token in tokens]
    return tokens


def _numbers_at_ends(tokens: list[str]) -> tuple[list[str], list[str]]:
    """Return the numbers that *tokens* begin with, and those that they end with."""
    texts = [index for index, token in enumerate(tokens) if not is_number(token)]
    return (tokens[: texts[0]], tokens[texts[-1] + 1 :]) if texts else (tokens, tokens)
