"""Take a list's entries into a builder, and account for all that is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from wordgames._core.support.errors import Overflow
from wordgames._core.support.limits import MAX_LENGTH
from wordgames._core.words.builder import Builder
from wordgames._core.words.trie import canonical
from wordgames.lexicon._formats.hunspell import Affixes
from wordgames.lexicon._formats.options import Skipped
from wordgames.lexicon._languages import long_tiles
from wordgames.lexicon._letters import is_word, unaccented

_DICTIONARY_SIZE = 1000  # a shorter list was typed by someone, and its capitals mean nothing
_GERMAN_NOUN = re.compile(r"(?:ung|ungen|heit|keit|schaft)\n")
_BRACKETED = re.compile(r"\[([^][]+)\]")
_EXAMPLES = 3


class Entries:
    """Those of one list. Words with capitals wait until the whole list has shown what they mean."""

    def __init__(
        self,
        capitalized: str,
        fold_accents: bool,
        tiles: Sequence[str] | None,
        affixes: Affixes | None,
    ) -> None:
        self.builder = Builder()
        self.affixes = affixes
        self._capitalized = capitalized
        self._fold_accents = fold_accents
        self._tiles = tiles or ()
        self._letters = None if tiles is None else frozenset("".join(tiles))
        self._skipped: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)
        self._names = bytearray()  # "Paris", one to a line: far smaller than a list of str
        self._capitals = bytearray()  # "NATO", "McCoy"

    def finish(self) -> tuple[Skipped, ...]:
        """Add the words that wait, and return what was skipped."""
        self._settle_capitals()
        return tuple(
            Skipped(reason, count, tuple(self._examples[reason]))
            for reason, count in self._skipped.most_common()
        )

    def take_entry(self, entry: str) -> None:
        """Take a word that may have marks on it."""
        stem, slash, flags = entry.partition("/")
        word = stem.rstrip("#$+:") if len(stem.rstrip("#$+:")) > 1 else stem  # as in ZA#
        if "[" in word:
            word = _BRACKETED.sub(self._long_tile, word)
        if self.affixes and self.affixes.bars(stem, flags):
            self.skip("Hunspell stems that are no words alone", entry)
        elif is_word(word):
            if slash:
                self.skip("Hunspell inflections", entry)
            self.take_word(word)
        elif word.lower().endswith(("'s", "’s")):
            self.skip("possessives", entry)
        else:
            self.skip("entries with more than letters", entry)

    def _long_tile(self, bracketed: re.Match[str]) -> str:
        """NO[CH]E is a word, and cat[adj] is not."""
        letters = canonical(bracketed[1].lower())
        return bracketed[1] if letters in self._tiles or letters in long_tiles() else bracketed[0]

    def take_word(self, word: str) -> None:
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
            self.skip("words outside the alphabet", word)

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

    def skip(self, reason: str, text: str) -> None:
        self._skipped[reason] += 1
        if len(self._examples[reason]) < _EXAMPLES:
            self._examples[reason].append(text[:MAX_LENGTH])
