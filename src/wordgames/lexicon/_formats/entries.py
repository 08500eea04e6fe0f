"""Add the entries of a word list to a trie builder, and count those that are skipped."""

import re
import string
import unicodedata
from array import array
from collections import Counter, defaultdict

from wordgames._core.support.errors import Overflow
from wordgames._core.support.limits import MAX_LENGTH
from wordgames._core.words import Builder, canonical
from wordgames._support.checks import quote
from wordgames.errors import FormatError
from wordgames.lexicon._formats.hunspell import Affixes
from wordgames.lexicon._formats.options import ReadOptions, Skipped
from wordgames.lexicon._languages import long_tiles
from wordgames.lexicon._letters import TURKISH_LETTERS, is_control, is_word, lower_case, unaccented

# A list is taken for a spelling dictionary if it is this long, is mostly in lower case, and has
# clearly more names than abbreviations. In any other list, capitals mean nothing. The thresholds
# here are guesses, which the tests check on English and German system dictionaries.
_MIN_DICTIONARY_SIZE = 1000
_MIN_LOWER_CASE_SHARE = 0.6
_MIN_NAMES_PER_ABBREVIATION = 1.5
# If more than this share of the capitalised words end as German nouns do, they are not names.
_MIN_GERMAN_NOUN_SHARE = 0.02
_GERMAN_NOUN = re.compile(r"(?:ung|ungen|heit|keit|schaft)\n")
# A list is taken for Turkish if it has a Turkish letter for every hundred words. Romanian is
# sometimes written with ş too, but it also has letters that Turkish lacks.
_ROMANIAN_LETTERS = "ĂăŢţ"
_MIN_TURKISH_LETTERS_PER_WORD = 0.01
_BRACKETED = re.compile(r"\[([^][]+)\]")
_EXAMPLE_COUNT = 3


class _HeldWords:
    """Words that are held back, one to a line, which takes far less memory than a list of them."""

    def __init__(self) -> None:
        self.lines = bytearray()
        self.weights = array("d")


class EntryCollector:
    """Collects the words of one list in `builder`.

    A word with a capital is held back until `finish`, because only the whole list shows whether
    such words are names.
    """

    def __init__(self, options: ReadOptions, affixes: Affixes | None) -> None:
        self.builder = Builder()
        self.affixes = affixes
        self.letters_only = options.letters_only
        self._options = options
        self._letters = None if options.tiles is None else frozenset("".join(options.tiles))
        self._skipped: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)
        self._names = _HeldWords()  # These are words such as Paris.
        self._capitals = _HeldWords()  # These are words such as NATO and McCoy.
        self._turkish_letters = 0
        self._has_romanian_letters = False

    def note_letters(self, text: str) -> None:
        """Count the letters in a part of the list that show whether it is Turkish."""
        self._turkish_letters += _count_letters(TURKISH_LETTERS, text)
        self._has_romanian_letters |= _count_letters(_ROMANIAN_LETTERS, text) > 0

    def plain_word_pattern(self, text: str) -> str | None:
        """Return a pattern for those words of *text* that may go straight to `builder`, if any."""
        characters = set(string.ascii_lowercase if text.isascii() else text)
        if self._letters is not None:
            characters &= self._letters
        if self._options.fold_accents:
            characters &= set(string.ascii_lowercase)
        letters = "".join(sorted(x for x in characters if x.isalpha() and x == x.lower()))
        marks = "".join(sorted(x for x in characters if unicodedata.category(x) in ("Mn", "Mc")))
        if self._letters is not None:  # With a mark, a letter may become one that is not allowed.
            marks = ""
        return f"[{letters}][{letters}{marks}]*+" if letters else None

    def finish(self, source: object) -> tuple[Skipped, ...]:
        """Add or skip the words that were held back, and return all that was skipped.

        *source* names the list in error messages.
        """
        self._resolve_capitalized(source)
        return tuple(
            Skipped(reason, count, tuple(self._examples[reason]))
            for reason, count in self._skipped.most_common()
        )

    def add_stem(self, entry: str) -> None:
        """Add or skip the stem of an entry of a Hunspell dictionary, such as cat/SM."""
        stem, slash, flags = entry.partition("/")
        if self.affixes and self.affixes.forbids(stem, flags):
            self.skip("Hunspell stems that are no words alone", entry)
            return
        if slash and is_word(stem):
            self.skip("Hunspell inflections", entry)
        self.add_entry(stem)

    def add_entry(self, entry: str, weight: float | None = None) -> None:
        """Add or skip an entry that may have more than letters, such as ZA# or NO[CH]E."""
        if not self.letters_only:
            if entry.isprintable() or not any(map(is_control, entry)):
                self.add_word(entry, weight)
            else:
                self.skip("entries with control characters", entry)
            return
        # Study lists mark some words, as in ZA#. One letter and a mark, such as C#, is left whole.
        unmarked = entry.rstrip("#$+:")
        word = unmarked if len(unmarked) > 1 else entry
        if "[" in word:
            word = _BRACKETED.sub(self._unbracket_tile, word)
        if is_word(word):
            self.add_word(word, weight)
        elif word.lower().endswith(("'s", "’s")):
            self.skip("possessives", entry)
        else:
            self.skip("entries with more than letters", entry)

    def _unbracket_tile(self, bracketed: re.Match[str]) -> str:
        """Drop the brackets around a tile, as in NO[CH]E, and keep any others, as in cat[adj]."""
        letters = canonical(bracketed[1].lower())
        is_tile = letters in (self._options.tiles or ()) or letters in long_tiles()
        return bracketed[1] if is_tile else bracketed[0]

    def add_word(self, word: str, weight: float | None = None) -> None:
        """Add a word, or hold it back if it has a capital."""
        if len(word) > MAX_LENGTH and len(canonical(word)) > MAX_LENGTH:
            raise Overflow("length", word)
        if word == word.lower():
            self._add_to_trie(word, weight)
        else:
            held = self._names if word[1:].islower() or len(word) == 1 else self._capitals
            held.lines += f"{word}\n".encode()
            if weight is not None:
                held.weights.append(weight)

    def _add_to_trie(self, word: str, weight: float | None = None) -> None:
        """Fold a word's accents if that was asked for, and add it if it fits the alphabet."""
        word = canonical(word)
        if not word.isascii() and self._options.fold_accents:
            kept = self._letters or ()
            word = "".join(letter if letter in kept else unaccented(letter) for letter in word)
            word = word.strip()  # An accent may have stood alone at one end of a phrase.
        if word and (self._letters is None or self._letters.issuperset(word)):
            self.builder.add(word)
            if weight is not None:
                self.builder.weigh(weight)
        else:
            self.skip("words outside the alphabet", word)

    def _resolve_capitalized(self, source: object) -> None:
        """Keep or skip the words with capitals, by what the list as a whole looks like."""
        names, capitals = self._names.lines.decode(), self._capitals.lines.decode()
        name_count, capital_count = names.count("\n"), capitals.count("\n")
        total = len(self.builder) + name_count + capital_count
        is_dictionary = (
            self._options.capitalized == "auto"
            and not self._names.weights  # In a frequency list, "The" is just a form of "the".
            and total >= _MIN_DICTIONARY_SIZE
            and len(self.builder) > _MIN_LOWER_CASE_SHARE * total
            and name_count > _MIN_NAMES_PER_ABBREVIATION * capital_count
        )
        has_nouns = len(_GERMAN_NOUN.findall(names)) > _MIN_GERMAN_NOUN_SHARE * name_count
        skip_all = self._options.capitalized == "skip"
        for text, weights, reason, skip in (
            (names, self._names.weights, "names", skip_all or (is_dictionary and not has_nouns)),
            (capitals, self._capitals.weights, "words in capitals", skip_all or is_dictionary),
        ):
            if not skip:
                self._check_capital_i(text, total, source)
                self._add_lower_case(text, weights)
            elif text:
                self._skipped[reason] = text.count("\n")
                self._examples[reason] = text.split("\n", _EXAMPLE_COUNT)[:-1]

    def _add_lower_case(self, lines: str, weights: "array[float]") -> None:
        """Add words that were held back. Either each has a weight, or none has."""
        if self._letters and "ı" in self._letters:
            lines = lower_case(lines, self._letters)
        if weights:
            for word, weight in zip(lines.lower().splitlines(), weights, strict=True):
                self._add_to_trie(word, weight)
        else:
            self.builder.add_lines(lines.lower(), self._add_to_trie)

    def _check_capital_i(self, words: str, total: int, source: object) -> None:
        """Refuse *words* that have a capital I, if the list of *total* words seems Turkish."""
        is_turkish = self._turkish_letters > _MIN_TURKISH_LETTERS_PER_WORD * total
        if not is_turkish or self._has_romanian_letters or self._options.knows_language:
            return
        composed = unicodedata.normalize("NFC", words).split()
        if example := next((word for word in composed if "I" in word), None):
            raise FormatError(
                f"{source} seems to be Turkish, so the I of {quote(example)} may be ı or i. Name"
                " its language: give --rules turkish (to wordgames words compile, if this command"
                " takes no rules), or alphabet=rules.tiles.letters in Lexicon.from_file"
            )

    def skip(self, reason: str, text: str) -> None:
        """Count *text* as left out for *reason*, and keep it if it is among the first examples."""
        self._skipped[reason] += 1
        if len(self._examples[reason]) < _EXAMPLE_COUNT:
            self._examples[reason].append(text[:MAX_LENGTH])


def _count_letters(letters: str, text: str) -> int:
    """Count some letters in *text*, whether or not their accents are composed."""
    forms = {form for x in letters for form in (x, unicodedata.normalize("NFD", x))}
    # Looking for one character is much quicker than counting, and most lists have none of these.
    return sum(text.count(form) for form in forms if form[-1] in text)
