"""What a caller can say about reading a word list, and what they are told was left out.

These types are apart from the readers, so that importing `Lexicon` does not import the readers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wordgames._support.checks import quote

Capitalized = Literal["auto", "keep", "skip"]
"""The choices of ``capitalized`` in `Lexicon.from_file`."""
Layout = Literal["auto", "lines", "words", "table", "json", "definitions", "stems"]
"""The choices of ``layout`` in `Lexicon.from_file`."""
Column = str | int | None
COLUMN_LIMIT = 1000
Weights = Column | Literal[False]


class AssumedAlphabet(tuple[str, ...]):
    """An ``alphabet`` that a command passes by default, so it does not tell a file's language."""

    __slots__ = ()


class ReadOptions(NamedTuple):
    """The options of `Lexicon.from_file`, after checking.

    *tiles* is its ``alphabet``, and *knows_language* says whether the user chose one.
    """

    capitalized: str
    fold_accents: bool
    tiles: Sequence[str] | None
    encoding: str | None
    layout: Layout
    column: Column
    weights: Weights
    letters_only: bool
    knows_language: bool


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
