"""Read the text of a word list, in whichever layout it has."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING

from wordgames._core.support.errors import Overflow
from wordgames._support import tables
from wordgames._support.checks import quote
from wordgames._support.files import MIB
from wordgames.errors import FormatError, LimitError
from wordgames.lexicon._formats import hunspell, jsonlist, titles
from wordgames.lexicon._formats.entries import EntryCollector
from wordgames.lexicon._formats.layout import ReadingPlan, plan_for, several_words_error
from wordgames.lexicon._formats.lines import (
    before_note,
    content,
    fields,
    has_bracketed_note,
    may_define_a_phrase,
    sets_off_first_word,
    unquoted,
    word_fields,
)
from wordgames.lexicon._formats.options import ReadOptions
from wordgames.lexicon._letters import without_invisibles

if TYPE_CHECKING:
    from wordgames.lexicon._formats.counts.reader import RowReader

_UP_TO_LAST_SEPARATOR = re.compile(r".*[\s,;|]", re.DOTALL)
# A line of a run of words may begin with a label, as in "Farm animals: cow, hen".
_LABEL = re.compile(r"\w+(?: \w+){0,2} ?:\s")
# A block of at most this many characters is joined to the one before it, so that a final row of
# totals is never alone in its block.
_SHORT_BLOCK = 1000


class WordListReader:
    """Reads one list into `entries`, and records in `notices` how it read them.

    *count_lines* returns about how many lines the list has. Only a list with numbers needs it.
    """

    def __init__(
        self, entries: EntryCollector, options: ReadOptions, count_lines: Callable[[], int]
    ) -> None:
        self.entries = entries
        self.notices: list[str] = []
        self._options, self._count_lines = options, count_lines
        self._plan = ReadingPlan("lines")
        self._rows: RowReader | None = None
        self._lines_read = 0

    def read(self, blocks: Iterator[str], source: object) -> None:
        """Read the whole text, which comes in *blocks*. *source* names it in error messages."""
        blocks = map(without_invisibles, blocks)
        first, layout = next(blocks, ""), self._options.layout
        if layout == "stems":
            for text in self._whole_lines(chain([first], blocks)):
                self.entries.note_letters(text)
                self.entries.builder.add_lines(hunspell.without_remarks(text), self._read_stem)
        elif layout == "json" or (layout == "auto" and jsonlist.looks_like_json(first)):
            text = _joined_within_limit(chain([first], blocks))
            with _errors_naming(source):
                self._read_json(text)
        else:
            self._read_plain_text(first, blocks, source)

    def _read_plain_text(self, first: str, blocks: Iterator[str], source: object) -> None:
        """Choose a layout by the *first* block, and read it and the other *blocks*."""
        with _errors_naming(source):
            if hunspell.is_dictionary(first, has_affix_file=self.entries.affixes is not None):
                raise FormatError(hunspell.REFUSAL)
            first = self._without_marked_titles(first)
            self._plan = plan_for(first[:MIB], self._options)
        if self._plan.notice:
            self.notices.append(self._plan.notice)
        if first.count("\n") < self._plan.start:  # The file ends with its heading.
            first += "\n"
        *title_lines, first = first.split("\n", self._plan.start)
        for title in title_lines:
            if content(title) and not tables.is_comment(title):
                self.entries.skip("title lines", content(title))
        self._lines_read = len(title_lines)
        with _errors_naming(source):
            self._rows = self._row_reader(first, title_lines)
        # A block is read only once the next has come, because the last may end with a total.
        pending = ""
        for text in self._whole_lines(chain([first], blocks)):
            if len(text) > _SHORT_BLOCK:
                self._read_block(pending, source)
                pending = ""
            pending += text
        self._read_block(self._without_total(pending), source)

    def _row_reader(self, text: str, above: list[str]) -> "RowReader | None":
        """Return the reader for a table or a list with numbers, whose entries begin *text*."""
        plan, options = self._plan, self._options
        takes_whole_lines = (
            options.layout == "lines" and options.weights is False and not options.letters_only
        )
        has_columns = plan.layout == "table" or plan.is_counted
        if takes_whole_lines or not (has_columns or options.weights):
            return None
        # These are imported here, so that a program that reads a plain list starts sooner.
        from wordgames.lexicon._formats.counts.columns import weight_column
        from wordgames.lexicon._formats.counts.reader import RowReader
        from wordgames.lexicon._formats.counts.rows import shape_and_sample

        shape, sample = shape_and_sample(
            text, above, plan, self._count_lines(), letters_only=options.letters_only
        )
        weights = weight_column(sample, options.weights)
        self.notices += weights.notices
        if shape.is_spaced and weights.number is not None:
            # The counts have been taken off, so a number that is left belongs to a phrase.
            self._plan = plan._replace(is_counted=False, has_notes=False)
        read_entry = self._read_line if shape.is_spaced else self._read_cell
        return RowReader(self.entries, shape, weights, read_entry)

    def _read_json(self, text: str) -> None:
        from wordgames.lexicon._formats.counts.json_weights import weights_in

        table = jsonlist.table_in(jsonlist.document_in(text), self._options.column)
        weights, notices = weights_in(table, self._options.weights, text)
        self.notices += [table.notice, *notices]
        self._plan = ReadingPlan("json")
        self.entries.note_letters("".join(word for word in table.words if isinstance(word, str)))
        for word, weight in zip(table.words, weights, strict=False):
            if isinstance(word, str):
                self._read_cell(word if word.isascii() else without_invisibles(word), weight)
            else:
                self.entries.skip("values that are not text", quote(word))

    def _without_marked_titles(self, text: str) -> str:
        """Skip the titles that are marked as such, as by a colon, and return the rest of *text*."""
        if isinstance(self._options.column, str):  # Such a title may be the heading it names.
            return text
        text, found = titles.without_marked_titles(text)
        for title in found:
            self.entries.skip("title lines", title)
        return text

    def _whole_lines(self, blocks: Iterable[str]) -> Iterator[str]:
        """Yield the text in blocks that end at the end of a line.

        A run of words may be one huge line, so there a block may end between two words.
        """
        rest = ""
        for block in blocks:
            text = rest + block
            cut = text.rfind("\n") + 1
            if self._plan.layout == "words" and len(text) - cut > MIB:
                cut = whole.end() if (whole := _UP_TO_LAST_SEPARATOR.match(text)) else 0
            rest = text[cut:]
            if len(rest) > MIB:
                raise Overflow("line", rest)
            yield text[:cut]
        yield rest

    def _without_total(self, text: str) -> str:
        """Return *text* without its last line, if that is a spreadsheet's row of totals."""
        above, _, last = text.rstrip("\n\t ,;|\x1a").rpartition("\n")
        rows = list(tables.filled_rows(last, self._plan.delimiter))
        # The label is tested first, because parsing all the rows above it is slow.
        if not rows or tables.total_label(rows[0]) is None:
            return text
        if tables.is_total(rows[0], list(tables.filled_rows(above, self._plan.delimiter))):
            self.entries.skip("total lines", last)
            return above
        return text

    def _read_block(self, text: str, source: object) -> None:
        """Read some whole lines in the planned layout."""
        plan, text = self._plan, self._without_marked_titles(text)
        self.entries.note_letters(text)
        # The builder adds a line of letters that it knows, and calls `read` for any other.
        read = self._read_run_of_words if plan.layout == "words" else self._read_line
        with _errors_naming(source):
            if self._rows is None:
                self.entries.builder.add_lines(text, read)
            else:
                self._rows.read(text, self._lines_read)
                self._lines_read += text.count("\n")

    def _read_stem(self, line: str) -> None:
        """Read a line of a Hunspell dictionary. It is not split, as a flag may even be a comma."""
        stem = line.partition("/")[0].strip()
        if len(words := word_fields(content(stem))) == 1 == len(stem.split()):
            self.entries.add_stem(line.strip())
        elif content(stem):
            self.entries.skip("phrases" if words else "lines without a word", line)

    def _read_run_of_words(self, line: str) -> None:
        """Read a line in which every cell, or every word, is an entry."""
        delimiter, line = self._plan.delimiter, content(line)
        if label := _LABEL.match(line):
            self.entries.skip("title lines", label[0].strip())
            line = line[label.end() :]
        for cell in line.split(delimiter) if delimiter else word_fields(line):
            self._read_line(cell.strip())

    def _read_line(self, line: str, weight: float | None = None) -> None:
        """Read a line that holds at most one entry, perhaps with a bullet, a note or a comment."""
        if line.isalpha():
            self.entries.add_word(line, weight)
        elif self.entries.letters_only:
            self._read_word(line, weight)
        else:
            self._read_cell(self._phrase_in(line), weight)

    def _phrase_in(self, line: str) -> str:
        """Return the entry of a line, in a list whose entries may be phrases."""
        plan, line = self._plan, content(line).partition("\t")[0]
        if plan.layout == "definitions" or (
            plan.is_in_capitals and has_bracketed_note(line) and line.split()[0].isupper()
        ):
            return unquoted("".join(line.split()[:1]).rstrip(":,;"))
        return unquoted(before_note(line) if plan.has_notes else line)

    def _read_cell(self, cell: str, weight: float | None) -> None:
        """Read the text of one entry."""
        entries = self.entries
        if cell.isalpha():
            entries.add_word(cell, weight)
        elif entries.letters_only:
            self._read_word(cell, weight)
        elif titles.is_rule(cell):
            entries.skip("lines without a word", cell)
        elif words := cell.split():
            entries.add_entry(" ".join(words), weight)

    def _read_word(self, line: str, weight: float | None) -> None:
        """Read a line or a cell that has more than letters, in a list of single words."""
        entries, plan = self.entries, self._plan
        # This is a shortcut, because a quarter of an English system dictionary is possessives.
        if line.endswith("'s") and line[:-2].isalpha():
            entries.skip("possessives", line)
            return
        words = word_fields(line := content(line))
        if not words:
            if line:
                entries.skip("lines without a word", line)
        elif self._is_first_word_the_entry(line, words):
            if len(words) > 1:
                entries.skip("texts after a line's first word", line)
            entries.add_entry(words[0], weight)
        elif self._options.layout == "auto" and plan.is_in_capitals and may_define_a_phrase(line):
            raise several_words_error(line)
        else:
            entries.skip("phrases", line)

    def _is_first_word_the_entry(self, line: str, words: list[str]) -> bool:
        """Return whether the first of the *words* of a line or a cell is the whole of its entry."""
        plan = self._plan
        if plan.layout == "definitions":
            return True
        if len(words) > 1:
            return sets_off_first_word(
                line, by_capitals=plan.is_in_capitals, by_commas=plan.has_commas
            )
        # In a list that has no counts, "catch 22" is a phrase, but "cat,3" and "cat: 3" are not.
        has_marks = any(mark in line for mark in "\t,;|:")
        return plan.is_counted or has_marks or len(fields(line)) == 1


@contextmanager
def _errors_naming(source: object) -> Iterator[None]:
    """Put the name of *source* in front of any `FormatError` that the block raises."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"cannot read {source}: {error}") from None


def _joined_within_limit(blocks: Iterable[str]) -> str:
    """Join the blocks of a JSON text, and raise `LimitError` as soon as it is too long."""
    taken, size = [], 0
    for block in blocks:
        taken.append(block)
        if (size := size + len(block)) > jsonlist.SIZE_LIMIT:
            raise LimitError(
                f"a list in JSON is past the limit of {jsonlist.SIZE_LIMIT // MIB} MiB"
            )
    return "".join(taken)
