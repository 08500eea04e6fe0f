"""Read the words of a text list into a builder, and account for all that is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal, get_args

from wordgames._checks import quote
from wordgames._core.support.errors import Overflow
from wordgames._core.support.limits import MAX_LENGTH
from wordgames._core.words.builder import Builder
from wordgames._core.words.trie import canonical
from wordgames._files import MIB
from wordgames.lexicon._formats.layout import (
    Layout,
    content,
    sets_off_first_word,
    word_fields,
)
from wordgames.lexicon._letters import is_word, unaccented

Capitalized = Literal["auto", "keep", "skip"]
CAPITALIZED: tuple[Capitalized, ...] = get_args(Capitalized)

_DICTIONARY_SIZE = 1000  # a shorter list was typed by someone, and its capitals mean nothing
_GERMAN_NOUN = re.compile(r"(?:ung|ungen|heit|keit|schaft)\n")
_UP_TO_LAST_SEPARATOR = re.compile(r".*[\s,;|]", re.DOTALL)
_SAMPLE_LINES = 200
_EXAMPLES = 3


@dataclass(frozen=True)
class Skipped:
    """One kind of thing that `Lexicon.from_file` left out.

    Attributes:
        reason: What they were, such as ``"possessives"``.
        count: How many there were.
        examples: The first few.
    """

    reason: str
    count: int
    examples: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.reason}: {self.count:,} (such as {quote(self.examples[0], 24)})"


class WordListReader:
    """Reads one list. Words with capitals wait until the whole list has shown what they mean."""

    def __init__(self, *, capitalized: str, fold_accents: bool, letters: str | None) -> None:
        self.builder = Builder()
        self._capitalized = capitalized
        self._fold_accents = fold_accents
        self._letters = None if letters is None else frozenset(letters)
        self._layout = Layout(titles=(), all_words=False, annotated=False)
        self._skipped: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)
        self._names = bytearray()  # "Paris", one to a line: far smaller than a list of str
        self._capitals = bytearray()  # "NATO", "McCoy"

    def read(self, blocks: Iterator[str]) -> tuple[Skipped, ...]:
        """Add the words of the text to the builder, and return what was skipped."""
        first = next(blocks, "")
        self._layout = Layout.of(first[: MIB // 16].split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
        for title in self._layout.titles:
            self._skip("title lines", title)
            first = re.sub(f"(?m)^[^\\w#\\n]*{re.escape(title)}.*", "", first, count=1)
        for lines in self._whole_lines(chain([first], blocks)):
            self.builder.add_lines(lines, self._read_line)
        self._settle_capitals()
        return tuple(
            Skipped(reason, count, tuple(self._examples[reason]))
            for reason, count in self._skipped.most_common()
        )

    def _whole_lines(self, blocks: Iterable[str]) -> Iterator[str]:
        """Cut the blocks anew, so that none ends within a line or, in a run of words, a word."""
        rest = ""
        for block in blocks:
            text = rest + block
            cut = text.rfind("\n") + 1
            if self._layout.all_words and len(text) - cut > MIB:
                cut = whole.end() if (whole := _UP_TO_LAST_SEPARATOR.match(text)) else 0
            rest = text[cut:]
            if len(rest) > MIB:
                raise Overflow("line", rest)
            yield text[:cut]
        yield rest

    def _read_line(self, line: str) -> None:
        if line.isalpha():
            self._take(line)
            return
        if line.endswith("'s") and line[:-2].isalpha():  # a quarter of a system dictionary
            self._skip("possessives", line)
            return
        line = content(line)
        entries = word_fields(line)
        if not entries:
            if line:
                self._skip("lines without a word", line)
        elif self._layout.all_words or len(entries) == 1:
            for entry in entries:
                self._read_entry(entry)
        elif self._layout.annotated or sets_off_first_word(line):
            self._skip("texts after a line's first word", line)
            self._read_entry(entries[0])
        else:
            self._skip("phrases", line)

    def _read_entry(self, entry: str) -> None:
        stem, slash, _ = entry.partition("/")
        word = stem.rstrip("#$+:") if len(stem.rstrip("#$+:")) > 1 else stem  # as in ZA#
        if is_word(word):
            if slash:
                self._skip("Hunspell inflections", entry)
            self._take(word)
        elif word.lower().endswith(("'s", "’s")):
            self._skip("possessives", entry)
        else:
            self._skip("entries with more than letters", entry)

    def _take(self, word: str) -> None:
        if len(word) > MAX_LENGTH and len(canonical(word)) > MAX_LENGTH:
            raise Overflow("length", word)
        if self._capitalized == "keep" or word == word.lower():
            self._add(word)
        else:
            held = self._names if word[1:].islower() or len(word) == 1 else self._capitals
            held += f"{word}\n".encode()

    def _add(self, word: str) -> None:
        word = canonical(word)
        if self._fold_accents and not word.isascii():
            kept = self._letters or ()
            word = "".join(letter if letter in kept else unaccented(letter) for letter in word)
        if self._letters is None or self._letters.issuperset(word):
            self.builder.add(word)
        else:
            self._skip("words outside the alphabet", word)

    def _settle_capitals(self) -> None:
        """Keep or skip the words with capitals, by what the list as a whole looks like."""
        names, capitals = self._names.decode(), self._capitals.decode()
        name_count, capital_count = names.count("\n"), capitals.count("\n")
        total = len(self.builder) + name_count + capital_count
        # A spelling dictionary is mostly lower case, and has more names than abbreviations.
        is_dictionary = (
            total >= _DICTIONARY_SIZE
            and len(self.builder) > 0.6 * total
            and name_count > 1.5 * capital_count
        )
        has_nouns = len(_GERMAN_NOUN.findall(names)) > 0.02 * name_count
        skip_all = self._capitalized == "skip"
        for text, reason, skip in (
            (names, "names", skip_all or (is_dictionary and not has_nouns)),
            (capitals, "words in capitals", skip_all or is_dictionary),
        ):
            if not skip:
                self.builder.add_lines(text.lower(), self._add)
            elif text:
                self._skipped[reason] = text.count("\n")
                self._examples[reason] = text.split("\n", _EXAMPLES)[:-1]

    def _skip(self, reason: str, text: str) -> None:
        self._skipped[reason] += 1
        if len(self._examples[reason]) < _EXAMPLES:
            self._examples[reason].append(text[:MAX_LENGTH])
