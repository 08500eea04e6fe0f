"""`Leaves`: what the tiles that stay on a rack are worth."""

import math
from array import array
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources
from itertools import combinations
from typing import Any

from wordgames._core.play.leaves import LeaveTable
from wordgames._core.support.limits import MAX_LEAVE_POINTS
from wordgames._core.words.kwg import END_OF_ENTRY
from wordgames._support import checks, files
from wordgames._support.checks import quote
from wordgames.errors import ArgumentError, ArgumentTypeError
from wordgames.scrabble._board.arrays import Array, array_over
from wordgames.scrabble._board.legal_moves import LegalMoves
from wordgames.scrabble._leaves import leave_files
from wordgames.scrabble._leaves.packed import PackedLeaves
from wordgames.scrabble._pieces.move import write_tile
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

    __slots__ = ("_packed", "_rules", "_table")

    def __init__(self, values: Mapping[str, float], *, rules: Rules = STANDARD) -> None:
        checks.instance("rules", rules, Rules)
        if not isinstance(values, Mapping):
            raise ArgumentTypeError(f"values must map leaves to points, not {quote(values)}")
        for leave, points in values.items():
            if not isinstance(points, int | float) or not abs(points) <= MAX_LEAVE_POINTS:
                raise ArgumentError(
                    f"{quote(leave)} must be worth a number within ±{MAX_LEAVE_POINTS}"
                )
        self._set(PackedLeaves.of({_codes(leave, rules): values[leave] for leave in values}), rules)

    def _set(self, listing: PackedLeaves, rules: Rules) -> None:
        self._packed, self._rules, self._table = listing, rules, listing.table()

    @classmethod
    def from_file(cls, path: checks.StrPath, *, rules: Rules = STANDARD) -> "Leaves":
        """Read a KLV2 or KLV file, ``LEAVE,VALUE`` lines, or a file that `save` wrote."""
        tiles = checks.instance("rules", rules, Rules).tiles
        return leaves_of(leave_files.read(path, tiles), rules, cls)

    @staticmethod
    def default(rules: Rules = STANDARD) -> "Leaves":
        """Return the built-in values, which come from self-play under `STANDARD` and `TWELVE`.

        Other rules borrow one of the two. `train_leaves` makes better ones for them.
        """
        return _default(checks.instance("rules", rules, Rules))

    def value(self, leave: RackLike) -> float:
        """Return what keeping these tiles is worth, in points."""
        codes = _codes(leave, self._rules)
        if not self._packed.is_additive:
            return self._table.get(codes)
        groups = Counter(g for size in range(len(codes)) for g in combinations(codes, size + 1))
        return math.fsum(ways * self._table.get(bytes(group)) for group, ways in groups.items())

    def values_of(self, moves: LegalMoves) -> Array:
        """Return a numpy array of the value of what each move keeps, in the order of *moves*."""
        plays, rules = checks.instance("moves", moves, LegalMoves)._plays, moves._rules
        return array_over(leave_table(self, rules).values_of(plays), "float64")

    def save(self, path: checks.StrPath) -> None:
        """Write a CSV file for `from_file` to open. If that fails, an older file stays whole."""
        text = leave_files.text(self._packed, self._rules.tiles)
        files.write_atomically(path, text.encode())

    def _values(self) -> dict[bytes, float]:
        return {bytes(sorted(leave)): points for leave, points in self._packed.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Leaves):
            return NotImplemented
        return (
            self._rules.tiles.letters == other._rules.tiles.letters
            and self._packed.is_additive == other._packed.is_additive
            and self._values() == other._values()
        )

    def __hash__(self) -> int:
        return hash((self._rules.tiles.letters, self._table.count))

    def __getstate__(self) -> dict[str, Any]:
        """The leaves are one text with a space after each, since there may be a million."""
        spellings = _spellings(self._rules)
        return {
            "rules": self._rules,
            "leaves": self._packed.leaves.decode("latin-1").translate(spellings),
            "values": self._packed.values.tolist(),
            "additive": self._packed.is_additive,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        text, codes = state["leaves"], {}
        for code, tile in _spellings(state["rules"]).items():
            if len(tile) == 1:
                codes[ord(tile)] = code
            else:  # a character of the private use area stands in for a long tile
                text = text.replace(tile, chr(0xE000 + code))
                codes[0xE000 + code] = code
        leaves = text.translate(codes).encode("latin-1")
        self._set(
            PackedLeaves(leaves, array("f", state["values"]), state["additive"]), state["rules"]
        )

    def __repr__(self) -> str:
        return f"<Leaves for {self._rules.name!r}: {self._table.count:,} values>"


def leaves_of(listing: PackedLeaves, rules: Rules, kind: type[Leaves] = Leaves) -> Leaves:
    leaves = object.__new__(kind)
    leaves._set(listing, rules)
    return leaves


def leave_table(leaves: Leaves | None, rules: Rules) -> LeaveTable:
    """Return the core's table of some leave values, or by default of the built-in ones."""
    leaves = _default(rules) if leaves is None else checks.instance("leaves", leaves, Leaves)
    if rules.tiles.letters != leaves._rules.tiles.letters:
        raise ArgumentError(
            f"these leave values are for the tiles of {leaves._rules.name!r}, not {rules.name!r}"
        )
    return leaves._table


def _spellings(rules: Rules) -> dict[int, str]:
    codes = rules.tiles._codes
    return {code: write_tile(tile) for tile, code in codes.items()} | {END_OF_ENTRY: " "}


def _codes(leave: RackLike, rules: Rules) -> bytes:
    return rules.tiles._encode(read_rack(leave, rules))


@lru_cache(maxsize=8)
def _default(rules: Rules) -> Leaves:
    # Most of a leave's worth is its chance of the bonus, so that decides which values fit.
    source = Rules.named("standard" if rules.bonus else "twelve")
    listing, order = _shipped(source), rules.tiles._codes
    if source.tiles.letters != rules.tiles.letters:
        shared = {code: order[tile] for tile, code in source.tiles._codes.items() if tile in order}
        ours, theirs = bytes(shared), bytes(shared.values())
        renumber = bytes.maketrans(ours, theirs)
        values = {
            g.translate(renumber): x for g, x in listing.items() if not g.translate(None, ours)
        }
        listing = PackedLeaves.of(values, is_additive=True)
    return leaves_of(listing, rules)


@cache
def _shipped(rules: Rules) -> PackedLeaves:
    text = (resources.files("wordgames.scrabble") / "data" / f"{rules.name}-leaves.csv").read_text(
        "utf-8"
    )
    return leave_files.parse_csv(text, rules.name, rules.tiles)
