"""Add the entries of a word list to a trie builder, and count those that are skipped."""

import re
from collections import Counter, defaultdict

from wordgames._core.support.errors import Overflow
from wordgames._core.support.limits import MAX_LENGTH
from wordgames._core.words.builder import Builder
from wordgames._core.words.trie import canonical
from wordgames.lexicon._formats.hunspell import Affixes
from wordgames.lexicon._formats.options import ReadOptions, Skipped
from wordgames.lexicon._languages import long_tiles
from wordgames.lexicon._letters import is_word, unaccented

# A list is taken for a spelling dictionary if it is this long, is mostly in lower case, and has
# clearly more names than abbreviations. In any other list, capitals mean nothing. The thresholds
# here are guesses, which the tests check on English and German system dictionaries.
_MIN_DICTIONARY_SIZE = 1000
_MIN_LOWER_CASE_SHARE = 0.6
_MIN_NAMES_PER_ABBREVIATION = 1.5
# If more than this share of the capitalised words end as German nouns do, they are not names.
_MIN_GERMAN_NOUN_SHARE = 0.02
_GERMAN_NOUN = re.compile(r"(?:ung|ungen|heit|keit|schaft)\n")
_BRACKETED = re.compile(r"\[([^][]+)\]")
_EXAMPLE_COUNT = 3


class EntryCollector:
    """Collects the words of one list in `builder`.

    A word with a capital is held back until `finish`, because only the whole list shows whether
    such words are names.
    """

    def __init__(self, options: ReadOptions, affixes: Affixes | None) -> None:
        self.builder = Builder()
        self.affixes = affixes
        self._options = options
        self._letters = None if options.tiles is None else frozenset("".join(options.tiles))
        self._skipped: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)
        # The words that are held back are stored one to a line, which takes far less memory than a
        # list of strings. Paris goes in the first buffer, and NATO and McCoy go in the second.
        self._names = bytearray()
        self._capitals = bytearray()

    def finish(self) -> tuple[Skipped, ...]:
        """Add or skip the words that were held back, and return all that was skipped."""
        self._resolve_capitalized()
        return tuple(
            Skipped(reason, count, tuple(self._examples[reason]))
            for reason, count in self._skipped.most_common()
        )

    def add_entry(self, entry: str) -> None:
        """Add or skip an entry that may have more than letters, such as cat/SM, ZA# or NO[CH]E."""
        stem, slash, flags = entry.partition("/")
        # Study lists mark some words, as in ZA#. One letter and a mark, such as C#, is left whole.
        unmarked = stem.rstrip("#$+:")
        word = unmarked if len(unmarked) > 1 else stem
        if "[" in word:
            word = _BRACKETED.sub(self._unbracket_tile, word)
        if self.affixes and self.affixes.forbids(stem, flags):
            self.skip("Hunspell stems that are no words alone", entry)
        elif is_word(word):
            if slash:
                self.skip("Hunspell inflections", entry)
            self.add_word(word)
        elif word.lower().endswith(("'s", "’s")):
            self.skip("possessives", entry)
        else:
            self.skip("entries with more than letters", entry)

    def _unbracket_tile(self, bracketed: re.Match[str]) -> str:
        """Drop the brackets around a tile, as in NO[CH]E, and keep any others, as in cat[adj]."""
        letters = canonical(bracketed[1].lower())
        is_tile = letters in (self._options.tiles or ()) or letters in long_tiles()
        return bracketed[1] if is_tile else bracketed[0]

    def add_word(self, word: str) -> None:
        """Add a run of letters, or hold it back if it has a capital."""
        if len(word) > MAX_LENGTH and len(canonical(word)) > MAX_LENGTH:
            raise Overflow("length", word)
        if self._options.capitalized == "keep" or word == word.lower():
            self._add_to_trie(word)
        else:
            pending = self._names if word[1:].islower() or len(word) == 1 else self._capitals
            pending += f"{word}\n".encode()

    def _add_to_trie(self, word: str) -> None:
        """Fold a word's accents if that was asked for, and add it if it fits the alphabet."""
        word = canonical(word)
        if self._options.fold_accents and not word.isascii():
            kept = self._letters or ()
            word = "".join(letter if letter in kept else unaccented(letter) for letter in word)
        if self._letters is None or self._letters.issuperset(word):
            self.builder.add(word)
        else:
            self.skip("words outside the alphabet", word)

    def _resolve_capitalized(self) -> None:
        """Keep or skip the words with capitals, by what the list as a whole looks like."""
        names, capitals = self._names.decode(), self._capitals.decode()
        name_count, capital_count = names.count("\n"), capitals.count("\n")
        total = len(self.builder) + name_count + capital_count
        is_dictionary = (
            total >= _MIN_DICTIONARY_SIZE
            and len(self.builder) > _MIN_LOWER_CASE_SHARE * total
            and name_count > _MIN_NAMES_PER_ABBREVIATION * capital_count
        )
        has_nouns = len(_GERMAN_NOUN.findall(names)) > _MIN_GERMAN_NOUN_SHARE * name_count
        skip_all = self._options.capitalized == "skip"
        for text, reason, skip in (
            (names, "names", skip_all or (is_dictionary and not has_nouns)),
            (capitals, "words in capitals", skip_all or is_dictionary),
        ):
            if not skip:
                self.builder.add_lines(text.lower(), self._add_to_trie)
            elif text:
                self._skipped[reason] = text.count("\n")
                self._examples[reason] = text.split("\n", _EXAMPLE_COUNT)[:-1]

    def skip(self, reason: str, text: str) -> None:
        """Count *text* as left out for *reason*, and keep it if it is among the first examples."""
        self._skipped[reason] += 1
        if len(self._examples[reason]) < _EXAMPLE_COUNT:
            self._examples[reason].append(text[:MAX_LENGTH])
