"""What a caller can say about reading a word list, and what they are told was left out.

These types are apart from the readers, so that importing `Lexicon` does not import the readers.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from wordgames._support import checks
from wordgames._support.checks import quote
from wordgames.errors import ArgumentError
from wordgames.lexicon._letters import canonical_text, checked_word, tile_spellings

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


def checked_options(
    *,
    capitalized: Capitalized,
    fold_accents: bool,
    alphabet: Iterable[str] | None,
    encoding: str | None,
    layout: Layout,
    column: Column,
    weights: Weights,
    letters_only: bool,
) -> ReadOptions:
    """Check the arguments of `Lexicon.from_file` that have these names."""
    checks.choice("capitalized", capitalized, get_args(Capitalized))
    checks.choice("layout", layout, get_args(Layout))
    options = ReadOptions(
        capitalized=capitalized,
        fold_accents=fold_accents,
        tiles=None if alphabet is None else _checked_tiles(alphabet, letters_only=letters_only),
        encoding=encoding,
        layout=layout,
        column=_checked_column("column", column),
        weights=False if weights is False else _checked_column("weights", weights),
        letters_only=bool(letters_only),
        knows_language=alphabet is not None and not isinstance(alphabet, AssumedAlphabet),
    )
    if column is not None and layout not in ("auto", "table", "json"):
        raise ArgumentError(f"only a table has columns, and the layout is {layout!r}")
    if weights and layout in ("words", "stems"):
        raise ArgumentError(f"a list whose layout is {layout!r} has no column of weights")
    return options


def _checked_tiles(alphabet: Iterable[str], *, letters_only: bool) -> list[str]:
    """Return the ``alphabet`` of `Lexicon.from_file` in canonical form."""
    faces = list(alphabet if isinstance(alphabet, str) else checks.several("alphabet", alphabet))
    tiles = [checked_word(x) if letters_only else canonical_text("a letter", x) for x in faces]
    # In Turkish, I and İ are different letters.
    return list(tile_spellings(faces)) if "İ" in faces else tiles


def _checked_column(name: str, column: str | int | None) -> str | int | None:
    """Return a column's heading, or its number from 1."""
    if column is None or isinstance(column, str):
        return column
    return checks.integer(name, column, 1, COLUMN_LIMIT)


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
