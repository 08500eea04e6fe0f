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
from wordgames.lexicon._formats.entries import Entries
from wordgames.lexicon._formats.layout import Plan, plan_for
from wordgames.lexicon._formats.lines import content, sets_off_first_word, word_fields
from wordgames.lexicon._formats.options import Column, Layout

_UP_TO_LAST_SEPARATOR = re.compile(r".*[\s,;|]", re.DOTALL)
_SHORT_BLOCK = 1000  # characters, which are read with the block before


class WordListReader:
    """Reads one list into its `entries`, and notes what it took for granted."""

    def __init__(self, entries: Entries, layout: Layout, column: Column) -> None:
        self.entries = entries
        self.notices: list[str] = []
        self._layout, self._column = layout, column
        self._plan = Plan("lines")

    def read(self, blocks: Iterator[str], source: object) -> None:
        if self.entries.affixes and self._layout in ("auto", "lines"):
            for text in self._whole_lines(blocks):
                self.entries.builder.add_lines(hunspell.without_remarks(text), self._read_stem)
            return
        first = next(blocks, "")
        if self._layout == "json" or (self._layout == "auto" and jsonlist.looks_like_json(first)):
            first = _joined(chain([first], blocks))
            with _naming(source):
                if self._read_json(first):
                    return
        with _naming(source):
            self._plan = plan_for(first[:MIB], self._layout, self._column)
        self.notices += filter(None, [self._plan.notice])
        *titles, first = first.split("\n", self._plan.start)
        for title in titles:
            if content(title) and not tables.is_comment(title):
                self.entries.skip("title lines", content(title))
        held = ""  # the last block may end with a total
        for text in self._whole_lines(chain([first], blocks)):
            if len(text) > _SHORT_BLOCK:
                self._read_block(held)
                held = ""
            held += text
        self._read_block(self._without_total(held))

    def _read_json(self, text: str) -> bool:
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
        """Cut the blocks anew, so that none ends within a line or, in a run of words, a word."""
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
        above, _, last = text.rstrip("\n\t ,;|\x1a").rpartition("\n")
        rows = list(tables.filled_rows(last, self._plan.delimiter))
        if not rows or not tables.has_total_label(rows[0]):
            return text
        if tables.is_total(rows[0], list(tables.filled_rows(above, self._plan.delimiter))):
            self.entries.skip("total lines", last)
            return above
        return text

    def _read_block(self, text: str) -> None:
        plan = self._plan
        if plan.layout == "table":
            for _, cells in tables.filled_rows(text, plan.delimiter):
                if cell := "".join(cells[plan.column : plan.column + 1]):
                    self._read_line(cell)
                else:
                    self.entries.skip("lines without a word", (plan.delimiter or " ").join(cells))
        else:
            read = self._read_run if plan.layout == "words" else self._read_line
            self.entries.builder.add_lines(text, read)

    def _read_stem(self, line: str) -> None:
        """Hunspell's flags may be any marks, commas too."""
        if line.partition("/")[0].isalpha():
            self.entries.take_entry(line.strip())
        else:
            self._read_line(line)

    def _read_run(self, line: str) -> None:
        delimiter = self._plan.delimiter
        for cell in content(line).split(delimiter) if delimiter else word_fields(content(line)):
            self._read_line(cell.strip())

    def _read_line(self, line: str) -> None:
        entries, plan = self.entries, self._plan
        if line.isalpha():
            entries.take_word(line)
            return
        if line.endswith("'s") and line[:-2].isalpha():  # a quarter of a system dictionary
            entries.skip("possessives", line)
            return
        words = word_fields(line := content(line))
        if not words:
            if line:
                entries.skip("lines without a word", line)
        elif len(words) == 1:
            entries.take_entry(words[0])
        elif plan.is_annotated or sets_off_first_word(line, by_capitals=plan.is_in_capitals):
            entries.skip("texts after a line's first word", line)
            entries.take_entry(words[0])
        else:
            entries.skip("phrases", line)


@contextmanager
def _naming(source: object) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise FormatError(f"cannot read {source}: {error}") from None


def _joined(blocks: Iterable[str]) -> str:
    taken, size = [], 0
    for block in blocks:
        taken.append(block)
        if (size := size + len(block)) > jsonlist.SIZE_LIMIT:
            raise LimitError(
                f"a list in JSON is past the limit of {jsonlist.SIZE_LIMIT // MIB} MiB"
            )
    return "".join(taken)
