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
from wordgames.lexicon._formats import hunspell, jsonlist
from wordgames.lexicon._formats.entries import EntryCollector
from wordgames.lexicon._formats.layout import ReadingPlan, plan_for
from wordgames.lexicon._formats.lines import content, sets_off_first_word, word_fields
from wordgames.lexicon._formats.options import Column, Layout

_UP_TO_LAST_SEPARATOR = re.compile(r".*[\s,;|]", re.DOTALL)
# A block of at most this many characters is joined to the one before it, so that a final row of
# totals is never alone in its block.
_SHORT_BLOCK = 1000


class WordListReader:
    """Reads one list into `entries`, and records in `notices` what it had to guess."""

    def __init__(self, entries: EntryCollector, layout: Layout, column: Column) -> None:
        self.entries = entries
        self.notices: list[str] = []
        self._layout, self._column = layout, column
        self._plan = ReadingPlan("lines")

    def read(self, blocks: Iterator[str], source: object) -> None:
        """Read the whole text, which comes in *blocks*. *source* names it in error messages."""
        if self.entries.affixes and self._layout in ("auto", "lines"):
            for text in self._whole_lines(blocks):
                self.entries.builder.add_lines(hunspell.without_remarks(text), self._read_stem)
            return
        first = next(blocks, "")
        if self._layout == "json" or (self._layout == "auto" and jsonlist.looks_like_json(first)):
            first = _joined_within_limit(chain([first], blocks))
            with _errors_naming(source):
                if self._read_json(first):
                    return
        with _errors_naming(source):
            self._plan = plan_for(first[:MIB], self._layout, self._column)
        if self._plan.notice:
            self.notices.append(self._plan.notice)
        if first.count("\n") < self._plan.start:  # The file ends with its heading.
            first += "\n"
        *titles, first = first.split("\n", self._plan.start)
        for title in titles:
            if content(title) and not tables.is_comment(title):
                self.entries.skip("title lines", content(title))
        # A block is read only once the next has come, because the last may end with a total.
        pending = ""
        for text in self._whole_lines(chain([first], blocks)):
            if len(text) > _SHORT_BLOCK:
                self._read_block(pending)
                pending = ""
            pending += text
        self._read_block(self._without_total(pending))

    def _read_json(self, text: str) -> bool:
        """Read *text* as JSON. Return False if it is not JSON and may be read as plain text."""
        try:
            document = jsonlist.document_in(text)
        except (ValueError, RecursionError) as error:
            if self._layout == "json":
                raise FormatError(f"it is not valid JSON: {error}") from None
            self.notices.append(f"read as plain text, since it is not valid JSON ({error})")
            return False
        entries, notice = jsonlist.entries_in(document, self._column)
        self.notices.append(notice)
        for entry in entries:
            if isinstance(entry, str):
                self._read_line(entry)
            else:
                self.entries.skip("values that are not text", quote(entry))
        return True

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

    def _read_block(self, text: str) -> None:
        """Read some whole lines in the planned layout."""
        plan = self._plan
        if plan.layout == "table":
            for _, cells in tables.filled_rows(text, plan.delimiter):
                if cell := tables.cell_at(cells, plan.column):
                    self._read_line(cell)
                else:
                    self.entries.skip("lines without a word", (plan.delimiter or " ").join(cells))
        else:
            # The builder adds a line of letters that it knows, and calls `read` for any other.
            read = self._read_run_of_words if plan.layout == "words" else self._read_line
            self.entries.builder.add_lines(text, read)

    def _read_stem(self, line: str) -> None:
        """Read a line of a Hunspell dictionary. It is not split, as a flag may even be a comma."""
        if line.partition("/")[0].isalpha():
            self.entries.add_entry(line.strip())
        else:
            self._read_line(line)

    def _read_run_of_words(self, line: str) -> None:
        """Read a line in which every cell, or every word, is an entry."""
        delimiter = self._plan.delimiter
        for cell in content(line).split(delimiter) if delimiter else word_fields(content(line)):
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
        elif len(words) == 1:
            entries.add_entry(words[0])
        elif plan.is_annotated or sets_off_first_word(line, by_capitals=plan.is_in_capitals):
            entries.skip("texts after a line's first word", line)
            entries.add_entry(words[0])
        else:
            entries.skip("phrases", line)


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
