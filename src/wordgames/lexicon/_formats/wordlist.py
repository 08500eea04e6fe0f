"""Read the text of a word list, in whichever layout it has."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from wordgames._core.support.errors import Overflow
from wordgames._support import tables
from wordgames._support.checks import quote
from wordgames._support.files import MIB
from wordgames.errors import FormatError, LimitError
from wordgames.lexicon._formats import hunspell, jsonlist, titles
from wordgames.lexicon._formats.entries import EntryCollector
from wordgames.lexicon._formats.layout import ReadingPlan, plan_for, several_words_error
from wordgames.lexicon._formats.lines import (
    content,
    fields,
    may_define_a_phrase,
    sets_off_first_word,
    word_fields,
)
from wordgames.lexicon._formats.options import Column, Layout

_UP_TO_LAST_SEPARATOR = re.compile(r".*[\s,;|]", re.DOTALL)
# A line of a run of words may begin with a label, as in "Farm animals: cow, hen".
_LABEL = re.compile(r"\w+(?: \w+){0,2} ?:\s")
# A block of at most this many characters is joined to the one before it, so that a final row of
# totals is never alone in its block.
_SHORT_BLOCK = 1000


class WordListReader:
    """Reads one list into `entries`, and records in `notices` how it read them."""

    def __init__(self, entries: EntryCollector, layout: Layout, column: Column) -> None:
        self.entries = entries
        self.notices: list[str] = []
        self._layout, self._column = layout, column
        self._plan = ReadingPlan("lines")

    def read(self, blocks: Iterator[str], source: object) -> None:
        """Read the whole text, which comes in *blocks*. *source* names it in error messages."""
        first = next(blocks, "")
        if self._layout == "stems":
            for text in self._whole_lines(chain([first], blocks)):
                self.entries.note_letters(text)
                self.entries.builder.add_lines(hunspell.without_remarks(text), self._read_stem)
        elif self._layout == "json" or (self._layout == "auto" and jsonlist.looks_like_json(first)):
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
            self._plan = plan_for(first[:MIB], self._layout, self._column)
        if self._plan.notice:
            self.notices.append(self._plan.notice)
        if first.count("\n") < self._plan.start:  # The file ends with its heading.
            first += "\n"
        *title_lines, first = first.split("\n", self._plan.start)
        for title in title_lines:
            if content(title) and not tables.is_comment(title):
                self.entries.skip("title lines", content(title))
        # A block is read only once the next has come, because the last may end with a total.
        pending = ""
        for text in self._whole_lines(chain([first], blocks)):
            if len(text) > _SHORT_BLOCK:
                self._read_block(pending, source)
                pending = ""
            pending += text
        self._read_block(self._without_total(pending), source)

    def _read_json(self, text: str) -> None:
        entries, notice = jsonlist.entries_in(jsonlist.document_in(text), self._column)
        self.notices.append(notice)
        self._plan = ReadingPlan("json")
        self.entries.note_letters("".join(entry for entry in entries if isinstance(entry, str)))
        for entry in entries:
            if isinstance(entry, str):
                self._read_line(entry)
            else:
                self.entries.skip("values that are not text", quote(entry))

    def _without_marked_titles(self, text: str) -> str:
        """Skip the titles that are marked as such, as by a colon, and return the rest of *text*."""
        if isinstance(self._column, str):  # Such a title may be the heading that the user named.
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
        if plan.layout == "table":
            for _, cells in tables.filled_rows(text, plan.delimiter):
                if cell := tables.cell_at(cells, plan.column):
                    self._read_line(cell)
                else:
                    self.entries.skip("lines without a word", (plan.delimiter or " ").join(cells))
        else:
            # The builder adds a line of letters that it knows, and calls `read` for any other.
            read = self._read_run_of_words if plan.layout == "words" else self._read_line
            with _errors_naming(source):
                self.entries.builder.add_lines(text, read)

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

    def _read_line(self, line: str) -> None:
        """Read a line or a cell that holds at most one entry."""
        entries, plan = self.entries, self._plan
        if line.isalpha():
            entries.add_word(line)
            return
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
            entries.add_entry(words[0])
        elif self._layout == "auto" and plan.is_in_capitals and may_define_a_phrase(line):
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
