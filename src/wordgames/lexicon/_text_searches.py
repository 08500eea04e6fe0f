"""The part of `Lexicon` that reads typed text: completion, correction and splitting into words."""

from collections.abc import Iterable
from typing import Literal

from wordgames._core import words as core
from wordgames._support import checks
from wordgames.errors import LimitError
from wordgames.lexicon._letters import trimmed_prefix
from wordgames.lexicon._word_set import WordSet

Edit = Literal["insert", "delete", "replace", "swap"]
"""A kind of edit that `Lexicon.near` may make."""

_EDIT_BITS: dict[Edit, int] = {
    "insert": core.INSERT,
    "delete": core.DELETE,
    "replace": core.REPLACE,
    "swap": core.SWAP,
}
_EVERY_EDIT = tuple(_EDIT_BITS)
_EVERY_EDIT_BIT = sum(_EDIT_BITS.values())
MAX_TEXT_LENGTH = 10_000_000


class TextSearches(WordSet):
    """A base class of `Lexicon`.

    These searches take about a microsecond, so each checks an ordinary `str` without a call.
    """

    __slots__ = ()

    def complete(self, prefix: str, *, limit: int | None = 10) -> list[str]:
        """Return the heaviest words that begin with *prefix*.

        Args:
            prefix: The letters typed so far. A word is a prefix of itself. If the lexicon has
                phrases, a space at the end counts.
            limit: The most words to return, or None for all.

        Returns:
            The words, heaviest first. Those of equal weight are sorted.

        Raises:
            ArgumentError: If *limit* is negative.

        >>> Lexicon({"the": 9000, "ten": 400, "tea": 300}).complete("t", limit=2)
        ['the', 'ten']
        """
        prefix = prefix if type(prefix) is str else checks.plain_text("prefix", prefix)
        return core.complete(self, trimmed_prefix(prefix, self), checks.result_limit(limit))

    def near(
        self,
        word: str,
        *,
        distance: int = 2,
        limit: int | None = None,
        edits: Edit | Iterable[Edit] = _EVERY_EDIT,
    ) -> list[tuple[str, int]]:
        """Return the words that are at most *distance* edits from *word*.

        An edit inserts, deletes or replaces a letter, or swaps two neighbours. No letter is edited
        twice. This is the optimal string alignment distance.

        Args:
            word: Any text. It need not be a word, or use only the lexicon's letters.
            distance: The most edits to allow, from 0 to 15.
            limit: The most words to return, or None for all. Once the search has that many, it
                looks no further away.
            edits: The kinds of edit that may be made to *word*: one or several of ``"insert"``,
                ``"delete"``, ``"replace"`` and ``"swap"``.

        Returns:
            ``(word, distance)`` pairs: nearest first, then heaviest, and then sorted. If *word* is
            in the lexicon, it comes first, with a distance of 0.

        Raises:
            ArgumentError: If a number is out of range, or there is no such kind of edit.

        >>> words = Lexicon({"the": 9000, "ten": 400, "tea": 300})
        >>> words.near("teh", limit=2), words.near("teh", distance=1, edits="replace")
        ([('the', 1), ('ten', 1)], [('ten', 1), ('tea', 1)])
        """
        word = word if type(word) is str else checks.plain_text("word", word)
        if type(distance) is not int or not 0 <= distance <= core.MAX_DISTANCE:
            distance = checks.integer("distance", distance, 0, core.MAX_DISTANCE)
        kinds = _EVERY_EDIT_BIT if edits is _EVERY_EDIT else _edit_bits(edits)
        return core.near(self, word.strip(), distance, kinds, checks.result_limit(limit))

    def prefixes(self, text: str) -> list[str]:
        """Return the words that *text* begins with.

        Args:
            text: Any text, of any length. A space at its start is not ignored.

        Returns:
            The words, shortest first. The last may be the whole text.

        >>> Lexicon(["ten", "tent", "the"]).prefixes("tented")
        ['ten', 'tent']
        """
        return core.prefixes(self, text if type(text) is str else checks.plain_text("text", text))

    def segment(self, text: str) -> list[str]:
        """Split text that lacks spaces into its likeliest words.

        A word's chance is its share of all the weight. Without weights, fewer words are likelier.

        Args:
            text: Any text. White space in it ends a word, unless it is inside a listed phrase.

        Returns:
            The pieces of the text, in lower case and without the space between them. A stretch
            that has no word in it, such as a number, is one piece.

        Raises:
            LimitError: If *text* has more than 10 million characters.

        >>> Lexicon({"the": 9000, "ten": 400, "tea": 300}).segment("TheTea42ten")
        ['the', 'tea', '42', 'ten']
        """
        text = text if type(text) is str else checks.plain_text("text", text)
        if len(text) > MAX_TEXT_LENGTH:
            raise LimitError(f"the text is longer than the limit of {MAX_TEXT_LENGTH:,} characters")
        return core.segment(self, text)


def _edit_bits(edits: Edit | Iterable[Edit]) -> int:
    """Check some kinds of edit, and return them as the core takes them."""
    names = [edits] if isinstance(edits, str) else checks.several("edits", edits)
    return sum({_EDIT_BITS[checks.choice("edits", name, _EVERY_EDIT)] for name in names})
