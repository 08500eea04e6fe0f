"""Read the rows of a word list that has numbers beside its entries."""

import re
from collections.abc import Callable

from wordgames._core.words import canonical
from wordgames._support.checks import quote
from wordgames._support.tables import cell_at
from wordgames.errors import FormatError
from wordgames.lexicon._formats.counts.columns import (
    WeightColumn,
    is_known_heading,
)
from wordgames.lexicon._formats.counts.numbers import weight_in
from wordgames.lexicon._formats.counts.rows import RowShape
from wordgames.lexicon._formats.entries import EntryCollector
from wordgames.lexicon._formats.titles import WORD_HEADINGS
from wordgames.lexicon._weights import checked_weight

# These numbers are read by `float` as they stand, and are never too large for it.
_WHOLE_NUMBER = r"[0-9]{1,99}+"
_FRACTION = rf"{_WHOLE_NUMBER}(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]{{1,2}}+)?+"
_WHOLE_LINES_ADVICE = ', or whole lines if you also give --layout lines (layout="lines")'


def weight_error(line: int, entry: object, fault: ValueError, advice: str = "") -> FormatError:
    """Return the error for an entry whose weight `weight_in` refused."""
    return FormatError(
        f"line {line}: the weight of {quote(entry)} is {fault}. Correct or remove it;"
        f" --weights none (weights=False) reads the words alone{advice}"
    )


def _stored_form(word: object) -> str:
    return canonical(str(word))


class RowReader:
    """Gives the entry of each row to *read_entry*, with its weight if the list has weights."""

    def __init__(
        self,
        entries: EntryCollector,
        shape: RowShape,
        weights: WeightColumn,
        read_entry: Callable[[str, float | None], None],
    ) -> None:
        self._entries, self._shape, self._weights = entries, shape, weights
        self._read_entry = read_entry

    def read(self, text: str, lines_before: int) -> None:
        """Read some whole lines, which come after *lines_before* others in the file.

        Most lines of most lists are just a word and its numbers. A run of such lines is split and
        added all at once, which is many times faster than reading each as a row.
        """
        done = 0
        if (plain_lines := self._plain_lines(text)) is not None:
            for run in plain_lines.finditer(text):
                if run.start() > done:
                    self._read_rows(text[done : run.start()], lines_before)
                self._read_plain_lines(run[0])
                lines_before += text.count("\n", done, run.end())
                done = run.end()
        self._read_rows(text[done:], lines_before)

    def _plain_lines(self, text: str) -> re.Pattern[str] | None:
        """Return a pattern for a run of lines that need no care, or None if all may need it."""
        shape, word = self._shape, self._entries.plain_word_pattern(text)
        # A quoted cell may hold several lines. In a list with tabs, a quote is more often an entry.
        may_span_lines = '"' in text and not shape.is_spaced and shape.delimiter != "\t"
        last_column = max(shape.word_column, self._weights.number or 0)
        if word is None or may_span_lines or last_column >= shape.width:
            return None
        cells = [_FRACTION if shape.is_spaced else r'[^\s",;|#/]++'] * shape.width
        cells[shape.word_column] = word
        if self._weights.number is not None:
            has_points = self._weights.decimal_mark == "."
            cells[self._weights.number] = _FRACTION if has_points else _WHOLE_NUMBER
        has_delimiter = shape.delimiter is not None and not shape.is_spaced
        gap = f"{re.escape(shape.delimiter or '')} *+" if has_delimiter else " ++"
        return re.compile(rf"^(?: *+{gap.join(cells)} *+\n)++", re.MULTILINE)

    def _read_plain_lines(self, text: str) -> None:
        shape, builder = self._shape, self._entries.builder
        cells = text.replace(shape.delimiter or " ", " ").split()
        words = cells[shape.word_column :: shape.width]
        if self._weights.number is None:
            builder.add_words(words, _stored_form)
        else:
            weights = map(float, cells[self._weights.number :: shape.width])
            builder.add_weighted(zip(words, weights, strict=True), _stored_form, checked_weight)

    def _read_rows(self, text: str, lines_before: int) -> None:
        word_column = self._shape.word_column
        for line, cells in self._shape.rows(text):
            entry = cell_at(cells, word_column)
            if not entry:
                row = (self._shape.delimiter or " ").join(cells).strip()
                self._entries.skip("lines without a word", row)
            elif self._weights.number is None:
                self._read_entry(entry, None)
            else:
                number = cell_at(cells, self._weights.number).partition(" #")[0]
                self._read_weighted(entry, number, lines_before + line)

    def _read_weighted(self, entry: str, number: str, line: int) -> None:
        """Read an entry whose weight should be the text *number*."""
        try:
            weight = weight_in(number, self._weights.decimal_mark)
        except ValueError as fault:
            if not any(map(str.isalnum, entry)):
                self._entries.skip("lines without a word", entry)
            elif entry.casefold() in WORD_HEADINGS and is_known_heading(number):
                self._entries.skip("title lines", entry)  # The file was joined from several.
            elif not number and len(entry.split()) > 2 and self._entries.letters_only:
                self._entries.skip("phrases", entry)
            else:
                may_be_phrases = self._shape.is_spaced and not self._entries.letters_only
                advice = _WHOLE_LINES_ADVICE if may_be_phrases else ""
                raise weight_error(line, entry, fault, advice) from None
        else:
            self._read_entry(entry, weight)
