"""What counts as a word, the case of its letters, and the limits on words."""

import re
import unicodedata
import warnings
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from wordgames._core.support.errors import Overflow
from wordgames._core.support.limits import MAX_LENGTH, MAX_PIECES, MAX_WORDS
from wordgames._core.support.records import PackedTrie
from wordgames._core.words import LIGATURES, Builder, Trie, canonical, caseless, letters_in
from wordgames._support.checks import integer, plain_text, quote, several
from wordgames.errors import ArgumentError, LimitError, WordError
from wordgames.lexicon._weights import checked_weight, is_weighted

# Each of these characters stands for two or more letters, as the Dutch ĳ does.
JOINED_LETTERS = LIGATURES + "ĳǆǉǌǳ"
# Word games write these letters in A to Z, although Unicode does not decompose them.
_SPELLED_OUT = {"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d"}

TURKISH_LETTERS = "İıĞğŞş"

MIDDLE_DOT = "·"
_CATALAN_DOT = re.compile("(?<=[lL])·(?=[lL])")

# These are the zero-width non-joiner and joiner, and Mongolian's vowel separator. They are part of
# the spelling after a character of the Arabic script or its relatives, of a script of South or
# Central Asia, or of an emoji.
JOINERS = "\u200c\u200d\u180e"
_JOINING_SCRIPTS = (
    r"\u0600-\u109f\u1780-\u18af\u2600-\u2bff\ua800-\uabff\ufb50-\ufefc\U00010000-\U0001ffff"
)
# This pattern is compiled on first use, so that the import stays quick.
_STRAY_JOINERS = f"(?<![{_JOINING_SCRIPTS}{JOINERS}])[{JOINERS}]+"
# These characters set the direction of text, or say where a line may break.
_INVISIBLE = "\xad\u061c\u200b\u200e\u200f\u2060\ufeff"
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"

_ANY_TEXT_HINT = ". To allow it, use Lexicon(words, letters_only=False)"


class _TurkishCapital(str):
    """I or İ on a Turkish tile, as a string whose `lower` follows the Turkish rule.

    A move writes a blank in lower case. This class lets it do so without knowing its tile set.
    """

    __slots__ = ()

    def lower(self) -> str:
        return lower_case(self, "ı")

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


DOTLESS_I: str = _TurkishCapital("I")
DOTTED_I: str = _TurkishCapital("İ")


def is_letter(character: str) -> bool:
    """Return whether a character may be part of a word.

    Combining marks and joiners count as letters, because scripts such as Sinhala need them.
    """
    return (
        character.isalpha()
        or unicodedata.category(character) in ("Mn", "Mc")
        or character in (MIDDLE_DOT, *JOINERS)
    )


def is_word(text: str) -> bool:
    """Return whether *text* is a run of letters.

    A middle dot counts only in Catalan's l·l, and a joiner only in a script that uses it.
    """
    return text.isalpha() or (
        text[:1].isalpha()
        and all(map(is_letter, text))
        and MIDDLE_DOT not in _CATALAN_DOT.sub("", text)
        and not re.search(_STRAY_JOINERS, text)
    )


def is_control(character: str) -> bool:
    """Return whether no entry may hold a character, even one that may hold more than letters."""
    is_text = unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")
    return not is_text or character in _DIRECTION_CONTROLS


def without_invisibles(text: str) -> str:
    """Return a file's text without the invisible characters that belong to no word's spelling."""
    for character in _INVISIBLE + _DIRECTION_CONTROLS:
        if character in text:  # This test is much quicker than a replacement that finds nothing.
            text = text.replace(character, "")
    if any(joiner in text for joiner in JOINERS):
        text = re.sub(_STRAY_JOINERS, "", text)
    return text


def canonical_text(name: str, text: object) -> str:
    """Return a text argument in the form in which words are compared."""
    return caseless(text if type(text) is str else plain_text(name, text))


def prefix_text(name: str, text: object, words: Trie) -> str:
    """Return the start of a word in canonical form, trimmed."""
    return trimmed_prefix(canonical_text(name, text), words)


def trimmed_prefix(prefix: str, words: Trie) -> str:
    """Return a prefix without the space around it. If words have spaces, it may end with one."""
    if " " in letters_in(words) and prefix.endswith(" "):
        return prefix.lstrip()
    return prefix.strip()


def search_text(name: str, text: object, alphabet: str, *, is_trimmed: bool = True) -> str:
    """Return the text of a search in canonical form, trimmed, with its ligatures written out.

    The first release stored ligatures as letters. They are kept if the *alphabet* has them.
    """
    plain = canonical_text(name, text)
    if is_trimmed:
        plain = plain.strip()
    if "ı" in alphabet and "I" in unicodedata.normalize("NFC", str(text)):
        raise ArgumentError(
            f"the I of {quote(text)} may be ı or i in this list: write it in lower case"
        )
    written_out = canonical(plain)
    if written_out != plain and canonical(alphabet) != alphabet:
        return plain
    return written_out


def search_letters(name: str, letters: object, alphabet: str) -> str:
    """Return a rack or a set of letters, which is text or a collection, as `search_text` does.

    Two neighbours in a text may join into one letter, as some of Bengali's vowel signs do. The
    items of a collection stay apart.
    """
    if isinstance(letters, str | bytes) or not isinstance(letters, Iterable):
        # In a lexicon of phrases, a space is as good as a letter.
        return search_text(name, letters, alphabet, is_trimmed=" " not in alphabet)
    item = f"an item of {name}"
    return "".join(search_text(item, letter, alphabet, is_trimmed=False) for letter in letters)


def first_non_letter(text: str, allowed: str = "") -> str | None:
    """Return the first character that is neither a letter nor *allowed*, if there is one."""
    return next((x for x in text if not is_letter(x) and x not in allowed), None)


def has_letters_only(alphabet: str) -> bool:
    """Return whether an alphabet has nothing but letters, so that a query should not either."""
    return alphabet.isalpha() or first_non_letter(alphabet) is None


def warn_of_non_letter(text: str) -> None:
    """Warn if a query has a character that no word has. The warning points at the user's call."""
    if (stray := first_non_letter(text)) is not None:
        message = f"{quote(text)} has {quote(stray)}, which is not a letter, so no word fits it"
        warnings.warn(message, stacklevel=3)


def checked_word(word: object, hint: str = "") -> str:
    """Return a word in canonical form, or raise an error that says why not and gives a *hint*."""
    text = canonical(canonical_text("a word", word))
    if is_word(text):
        return text
    if not text:
        raise WordError(f"{quote(word)} is not a word: it is empty")
    # If every character may be part of a word, then a mark, a joiner or a middle dot is astray.
    stray_joiners = re.search(_STRAY_JOINERS, text)
    misplaced = stray_joiners[0][0] if stray_joiners else MIDDLE_DOT
    culprit = first_non_letter(text) or (misplaced if text[0].isalpha() else text[0])
    is_allowable = text == text.strip() and not any(map(is_control, text))
    reason = f"{culprit!r} is not a letter{hint if is_allowable else ''}"
    raise WordError(f"{quote(word)} is not a word: {reason}")


def _checked_entry(entry: object) -> str:
    """Return an entry that may hold more than letters in canonical form, or raise an error."""
    text = canonical(canonical_text("a word", entry))
    if not text:
        raise WordError(f"{quote(entry)} is not a word: it is empty")
    if not text.isprintable() and (control := next(filter(is_control, text), None)):
        raise WordError(f"{quote(entry)} is not a word: {control!r} is a control character")
    if text != text.strip():
        raise WordError(f"{quote(entry)} is not a word: it begins or ends with a space")
    return text


def _unambiguous_word(word: object, letters_only: bool) -> str:
    """Return a word for a lexicon in canonical form. A Turkish word may not have a capital I."""
    checked = checked_word(word, _ANY_TEXT_HINT) if letters_only else _checked_entry(word)
    if not checked.isascii() and isinstance(word, str) and "I" in word:
        composed = unicodedata.normalize("NFC", word)
        if "I" in composed and any(letter in composed for letter in TURKISH_LETTERS):
            raise WordError(f"the I of {quote(word)} may be ı or i: write it in lower case")
    return checked


def checked_lengths(min_length: object, max_length: object) -> tuple[int, int]:
    """Check the bounds on a word's length, and return them as numbers that the core can hold."""
    shortest = integer("min_length", min_length, 0)
    longest = MAX_LENGTH if max_length is None else integer("max_length", max_length, 0)
    return min(shortest, MAX_LENGTH + 1), min(longest, MAX_LENGTH)


def capitals(text: str, letters: Container[str] = ()) -> str:
    """Return *text* in upper case, letter for letter. ß stays, because SS would be two letters.

    If the alphabet *letters* has the dotless i, it is Turkish, and i becomes İ.
    """
    if "ı" in letters:
        text = text.replace("i", "İ")
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def lower_case(text: str, letters: Container[str] = ()) -> str:
    """Return *text* in the lower case in which words are compared.

    If the alphabet *letters* has the dotless i, it is Turkish, and I becomes that letter.
    """
    if "ı" in letters:
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    return caseless(str(text))


def tile_faces(tiles: Iterable[str]) -> tuple[str, ...]:
    """Return the capitals of a tile set, as strings whose `lower` is right for that set."""
    faces = tuple(map(str, tiles))
    turkish = {"I": DOTLESS_I, "İ": DOTTED_I} if "İ" in faces else {}
    return tuple(turkish.get(face, face) for face in faces)


def tile_spellings(tiles: Iterable[str]) -> tuple[str, ...]:
    """Return tiles as words spell them. A set that has İ is Turkish, so its I is dotless."""
    return tuple(canonical(face.lower()) for face in tile_faces(tiles))


def unaccented(letter: str) -> str:
    """Return a lower-case letter without its accent, which for a ligature is two letters."""
    parts = unicodedata.normalize("NFKD" if letter in JOINED_LETTERS else "NFD", letter)
    # The range is Unicode's block of combining accents.
    bare = (_SPELLED_OUT.get(part, part) for part in parts if not "\u0300" <= part <= "\u036f")
    return unicodedata.normalize("NFC", "".join(bare))


@contextmanager
def limits_explained(source: object) -> Iterator[None]:
    """Turn the core's `Overflow` into a `LimitError` that names *source* and the limit."""
    try:
        yield
    except Overflow as overflow:
        word = overflow.text
        reasons = {
            "length": f"{quote(word)} is longer than the limit of {MAX_LENGTH} letters a word",
            "line": f"the line {quote(word)} is longer than the limit of 1 MiB",
            "pieces": f"its words hold more than the limit of {MAX_PIECES:,} fragments",
            "paths": "its words come to more than the limit of 512 MiB",
            "weight": "the weights of one word add up to more than a float can hold",
            "words": f"it is past the limit of {MAX_WORDS:,} words or 4 GiB of letters",
        }
        raise LimitError(f"cannot use {source}: {reasons[overflow.limit]}") from None


def build_trie(words: Iterable[object], *, letters_only: bool = True) -> PackedTrie:
    """Check *words*, and return their packed trie. Numbers in a mapping are weights."""
    builder = Builder()
    check = partial(_unambiguous_word, letters_only=letters_only)
    with limits_explained("these words"):
        if is_weighted(words):
            builder.add_weighted(words.items(), check, checked_weight)
        else:
            hint = "; to read a file, use Lexicon.from_file"
            # The core reads a plain list more quickly than an iterator.
            listed = words if type(words) is list else several("words", words, hint)
            builder.add_words(listed, check)
        return builder.finish()
