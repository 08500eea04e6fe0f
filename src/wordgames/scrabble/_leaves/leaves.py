"""`Leaves`: what the tiles that stay on a rack are worth."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations
from typing import Any

from wordgames import _checks, _files
from wordgames._checks import quote
from wordgames._core.play.leaves import VALUE_LIMIT, LeaveTable
from wordgames.errors import ArgumentError, ArgumentTypeError
from wordgames.scrabble._leaves import files as _leave_files
from wordgames.scrabble._leaves.files import Listing
from wordgames.scrabble._pieces.rack import RackLike, read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import STANDARD


class Leaves:
    """Leave values: the points that keeping some tiles is worth to the next turns.

    Args:
        values: The points of each leave. One that is not listed is worth 0.
        rules: The rules whose tiles these are.

    >>> Leaves({"S": 8.5, "?S": 33.25}).value("s?")
    33.25
    """

    __slots__ = ("_listing", "_rules", "_table")

    def __init__(self, values: Mapping[str, float], *, rules: Rules = STANDARD) -> None:
        _checks.instance("rules", rules, Rules)
        if not isinstance(values, Mapping):
            raise ArgumentTypeError(f"values must map leaves to points, not {quote(values)}")
        for leave, points in values.items():
            if not isinstance(points, int | float) or not abs(points) <= VALUE_LIMIT:
                raise ArgumentError(f"{quote(leave)} must be worth a number within ±{VALUE_LIMIT}")
        self._set(Listing.of({_codes(leave, rules): values[leave] for leave in values}), rules)

    def _set(self, listing: Listing, rules: Rules) -> "Leaves":
        self._listing, self._rules = listing, rules
        self._table = LeaveTable(listing.leaves, listing.values, listing.is_additive)
        return self

    @classmethod
    def _of(cls, listing: Listing, rules: Rules) -> "Leaves":
        return object.__new__(cls)._set(listing, rules)

    @classmethod
    def from_file(cls, path: _files.StrPath, *, rules: Rules = STANDARD) -> "Leaves":
        """Read a KLV2 or KLV file, ``LEAVE,VALUE`` lines, or a file that `save` wrote."""
        return cls._of(
            _leave_files.read(path, _checks.instance("rules", rules, Rules).tiles), rules
        )

    @staticmethod
    def default(rules: Rules = STANDARD) -> "Leaves":
        """Return the built-in values, which come from self-play under `STANDARD` and `TWELVE`.

        Other rules borrow one of the two. `train_leaves` makes better ones for them.
        """
        return _default(_checks.instance("rules", rules, Rules))

    def value(self, leave: RackLike) -> float:
        """Return what keeping these tiles is worth, in points."""
        codes = _codes(leave, self._rules)
        if not self._listing.is_additive:
            return self._table.get(codes)
        groups = Counter(g for size in range(len(codes)) for g in combinations(codes, size + 1))
        return math.fsum(ways * self._table.get(bytes(group)) for group, ways in groups.items())

    def save(self, path: _files.StrPath) -> None:
        """Write a CSV file for `from_file` to open. If that fails, an older file stays whole."""
        _files.write_atomically(path, _leave_files.text(self._listing, self._rules.tiles).encode())

    def _table_for(self, rules: Rules) -> LeaveTable:
        if rules.tiles.letters != self._rules.tiles.letters:
            raise ArgumentError(
                f"these leave values are for the tiles of {self._rules.name!r}, not {rules.name!r}"
            )
        return self._table

    def _values(self) -> dict[bytes, float]:
        return {bytes(sorted(leave)): points for leave, points in self._listing.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Leaves):
            return NotImplemented
        return (
            self._rules.tiles.letters == other._rules.tiles.letters
            and self._listing.is_additive == other._listing.is_additive
            and self._values() == other._values()
        )

    def __hash__(self) -> int:
        return hash((self._rules.tiles.letters, self._table.count))

    def __reduce__(self) -> tuple[Any, ...]:
        return Leaves._of, (self._listing, self._rules)

    def __repr__(self) -> str:
        return f"<Leaves for {self._rules.name!r}: {self._table.count:,} values>"


def _codes(leave: RackLike, rules: Rules) -> bytes:
    return rules.tiles._encode(read_rack(leave, rules))


@lru_cache(maxsize=8)
def _default(rules: Rules) -> Leaves:
    # Most of a leave's worth is its chance of the bonus, so that decides which values fit.
    source = Rules.named("standard" if rules.bonus else "twelve")
    listing, order = _shipped(source), rules.tiles._order
    if source.tiles.letters != rules.tiles.letters:
        shared = {code: order[tile] for tile, code in source.tiles._order.items() if tile in order}
        ours, theirs = bytes(shared), bytes(shared.values())
        renumber = bytes.maketrans(ours, theirs)
        values = {
            g.translate(renumber): x for g, x in listing.items() if not g.translate(None, ours)
        }
        listing = Listing.of(values, is_additive=True)
    return Leaves._of(listing, rules)


@cache
def _shipped(rules: Rules) -> Listing:
    text = (files("wordgames.scrabble") / "data" / f"{rules.name}-leaves.csv").read_text("utf-8")
    return _leave_files.parse_csv(text, rules.name, rules.tiles)
