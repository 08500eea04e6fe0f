"""Make the word lists that the built-in leave values and win models are trained on.

They come from Debian's spelling dictionaries. A list for word games differs from those: it has no
names and no abbreviations, and it has more interjections and names of letters. The short words
matter most, since they decide where a tile such as Q or X can be played. So the words of two
letters are corrected here, by lists that are model-labelled.
"""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hunspell import Dictionary

from wordgames import Lexicon
from wordgames.scrabble import Rules

WORD_LISTS, HUNSPELL = Path("/usr/share/dict"), Path("/usr/share/hunspell")

# A word needs one of these, with or without an accent. Most entries with none are abbreviations.
_VOWELS = "aeiouyæøıαεηιουω"
# A word of up to this many letters that ends in S is seldom a genitive.
_LONGEST_PLAIN_S_WORD = 4


class Source(NamedTuple):
    """Where a language's words come from, and how they are corrected.

    Attributes:
        word_list: The name of a file that has every form of every word.
        dictionary: The name of a Hunspell dictionary.
        abbreviations: The short entries that have a vowel, but are abbreviations or names.
        additions: Short interjections, and names of letters and notes, that the sources lack.
        encoding: That of *word_list*.
        ignored_flags: The dictionary's flags for affixes that word games do not allow.
        has_capital_nouns: Whether a word may begin with a capital without being a name.
        has_genitive_s: Whether any noun can take an S, which word games do not allow.
        more_vowels: Letters that can stand for a vowel.
    """

    word_list: str = ""
    dictionary: str = ""
    abbreviations: str = ""
    additions: str = ""
    encoding: str = "utf-8"
    ignored_flags: str = ""
    has_capital_nouns: bool = False
    has_genitive_s: bool = False
    more_vowels: str = ""


# The Spanish dictionary's flags from À on join pronouns to verbs, as in dámelo.
_SPANISH_PRONOUN_FLAGS = "".join(map(chr, range(ord("À"), ord("ÿ") + 1)))

SOURCES = {
    "catalan": Source("catalan", "ca", "ag av ib íd yg ym ys àt"),
    "dutch": Source("dutch", "nl", "ia ic ie io ov ub ud"),
    "french": Source("french", "fr", "ab ac ad al av éc éd él id ka op pe po qu qú ud vé yé"),
    "german": Source(
        "ngerman",
        "de_DE_frami",
        "al co eo",
        "as eh ex ha he hi ho hu my ny oi ui uh",
        has_capital_nouns=True,
    ),
    "greek": Source(dictionary="el_GR", abbreviations="απ υπ"),
    "norwegian": Source("bokmaal", abbreviations="ca co", encoding="latin-1", has_genitive_s=True),
    "polish": Source(
        "polish",
        abbreviations="""
            ab ac ad ag am an ao ap ca cą cę cy ei eo ep ex ez ie ii is it iw ju ke le qi ub ud
            up ur us ut uw uz va vi vu wą wę yd yh yo yy
        """,
    ),
    "slovene": Source(dictionary="sl_SI", more_vowels="r"),
    "spanish": Source(
        dictionary="es_ES",
        abbreviations="ap av ed ef ej ib íd ob op qu",
        additions="ox ro ñu",
        ignored_flags=_SPANISH_PRONOUN_FLAGS,
    ),
    "swedish": Source(dictionary="sv_SE", abbreviations="ca", has_genitive_s=True),
    "turkish": Source(dictionary="tr_TR", additions="ce çe fe ge ha he je ke le pe se şe te ze"),
}


def training_words(rules: Rules) -> Lexicon:
    """Return the words to train on for built-in rules. English has the embedded list."""
    source = SOURCES.get(rules.name)
    if source is None:
        return Lexicon.default(vocabulary="full")
    words = {word.lower() for word in _entries(source) if _is_word(word, source, rules)}
    if source.has_genitive_s:
        words -= {word for word in words if _is_genitive(word, words)}
    return Lexicon(words - set(source.abbreviations.split()) | set(source.additions.split()))


def _entries(source: Source) -> Iterator[str]:
    if source.word_list:
        yield from (WORD_LISTS / source.word_list).read_text(source.encoding).split("\n")
    if source.dictionary:
        yield from Dictionary(HUNSPELL / f"{source.dictionary}.dic", source.ignored_flags).words()


def _is_word(entry: str, source: Source, rules: Rules) -> bool:
    """Return whether an entry fits the board, and looks like neither a name nor an abbreviation."""
    if not 2 <= len(entry) <= rules.columns or not entry.replace("l·l", "ll").isalpha():
        return False
    if not (entry[1:] if source.has_capital_nouns else entry).islower():
        return False
    letters = unicodedata.normalize("NFD", entry.lower())
    return any(vowel in letters for vowel in _VOWELS + source.more_vowels)


def _is_genitive(word: str, words: set[str]) -> bool:
    """Return whether a word is another with an S. A verb's passive is too, but it also takes R."""
    stem = word.removesuffix("s")
    is_suffixed = stem != word and len(word) > _LONGEST_PLAIN_S_WORD and stem in words
    return is_suffixed and f"{stem}r" not in words
