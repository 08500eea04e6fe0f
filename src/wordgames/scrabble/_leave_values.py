"""`Leaves` says what the tiles that a turn keeps on the rack are worth, in points."""

import math
from array import array
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import resources
from itertools import combinations
from typing import Any

from wordgames._core.scrabble import LeaveTable
from wordgames._core.support.limits import MAX_LEAVE_POINTS
from wordgames._core.words import END_OF_ENTRY
from wordgames._support import checks, files
from wordgames._support.checks import quote
from wordgames.errors import ArgumentError, ArgumentTypeError
from wordgames.lexicon import Lexicon
from wordgames.lexicon._derived import derived
from wordgames.lexicon._familiarity import is_english
from wordgames.scrabble._board.arrays import Array, array_over
from wordgames.scrabble._board.board import Board, words_to_play
from wordgames.scrabble._board.legal_moves import LegalMoves, plays_and_rules
from wordgames.scrabble._board.word_list import has_english_tiles
from wordgames.scrabble._formats import leave_files
from wordgames.scrabble._formats.leave_files import PackedLeaves
from wordgames.scrabble._leave_estimate import estimated_leaves
from wordgames.scrabble._pieces.move import write_tile
from wordgames.scrabble._pieces.notation import RackLike, read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import STANDARD, TWELVE
from wordgames.scrabble._pieces.tiles import TileSet, codec_of
from wordgames.scrabble._pieces.trained import is_untrained, nearest_trained

# Unicode's private use area starts here, so no tile is written with these characters.
_PRIVATE_USE = 0xE000


class Leaves:
    """Leave values: the points that keeping some tiles is worth to the next turns.

    A leave that is listed is worth what is listed. Any other is worth its longest listed part, plus
    the value of the rest. Among parts of the same length, the most valuable is taken. A tile that
    is in no listed part adds nothing.

    Args:
        values: The points of each leave.
        rules: The rules whose tiles these are.

    Raises:
        ArgumentError: A value is not a number or is past the limit, or a leave has two values.
        RackError: A leave cannot be read, or no rack could hold it.

    >>> leaves = Leaves({"?": 25, "S": 8, "QU": -4})
    >>> leaves.value("S?"), leaves.value("QU"), leaves.value("QUS")
    (33.0, -4.0, 4.0)
    """

    __slots__ = ("_packed", "_rules", "_table", "_untrained")

    def __init__(self, values: Mapping[str, float], *, rules: Rules = STANDARD) -> None:
        checks.instance("rules", rules, Rules)
        if not isinstance(values, Mapping):
            raise ArgumentTypeError(f"values must map leaves to points, not {quote(values)}")
        by_codes: dict[bytes, float] = {}
        for leave, points in values.items():
            if not checks.is_number(points) or not abs(points) <= MAX_LEAVE_POINTS:
                raise ArgumentError(
                    f"{quote(leave)} must be worth a number within ±{MAX_LEAVE_POINTS}"
                )
            if by_codes.setdefault(_tile_codes(leave, rules), points) != points:
                raise ArgumentError(f"the tiles {quote(leave)} are listed with two values")
        self._set_values(PackedLeaves.of(by_codes).as_partial(), rules)

    def _set_values(self, packed: PackedLeaves, rules: Rules, untrained: bool = False) -> None:
        """Fill in a new instance. The core looks values up in `_table`, which cannot list them."""
        self._packed, self._rules, self._table = packed, rules, packed.table()
        self._untrained = untrained

    @classmethod
    def from_file(cls, path: checks.StrPath, *, rules: Rules = STANDARD) -> "Leaves":
        """Read a KLV2 or KLV file, ``LEAVE,VALUE`` lines, or a file that `save` wrote.

        Args:
            path: The file.
            rules: The rules whose tiles the file lists.

        Returns:
            The file's leave values.

        Raises:
            FileError: The file cannot be read.
            FormatError: It is damaged, holds no leave values, is for another tile set, or needs a
                header to say which kind it is.
            LimitError: The file, or a value in a text file, is too large.
        """
        tiles = checks.instance("rules", rules, Rules).tiles
        return leaves_of(leave_files.read(path, tiles), rules, cls)

    @staticmethod
    def default(rules: Rules = STANDARD, *, lexicon: Lexicon | None = None) -> "Leaves":
        """Return the values that bots and analyses use under these rules, unless given others.

        Each of the built-in rules has its own, from self-play. Other tiles get a plain estimate
        from their counts, their points and the words. `train_leaves` makes better values for them.

        Args:
            rules: The rules to get values for.
            lexicon: The words for an estimate. By default, they are the embedded list if the tiles
                are English, and otherwise the estimate is from the tiles alone.

        Returns:
            The values. Their `untrained` says whether they were made for these rules.
        """
        checks.instance("rules", rules, Rules)
        if lexicon is None:
            return _default_leaves(rules, Lexicon.default if has_english_tiles(rules) else Lexicon)
        words = checks.instance("lexicon", lexicon, Lexicon)
        return _default_leaves(rules, lambda: words)

    @property
    def untrained(self) -> bool:
        """Whether `default` gave these values for rules that it has no trained ones for."""
        return self._untrained

    def value(self, leave: RackLike) -> float:
        """Return what keeping these tiles is worth, in points.

        Args:
            leave: The tiles, in any order, with ``?`` for a blank.

        Returns:
            The points, which are negative for a bad leave.

        Raises:
            RackError: The tiles cannot be read, or no rack could hold them.
        """
        codes = _tile_codes(leave, self._rules)
        if self._packed.is_partial:
            return _sum_of_listed_parts(self._table, codes)
        if not self._packed.is_additive:
            return self._table.get(codes)
        # A group counts once for each way to pick it, so SS is worth twice S, plus SS.
        sizes = range(1, len(codes) + 1)
        groups = Counter(group for size in sizes for group in combinations(codes, size))
        return math.fsum(count * self._table.get(bytes(group)) for group, count in groups.items())

    def values_of(self, moves: LegalMoves) -> Array:
        """Return the value of the tiles that each move keeps. It needs numpy.

        Args:
            moves: The result of `Board.legal_moves`.

        Returns:
            A numpy array of points, in the order of *moves*.

        Raises:
            ArgumentError: The moves are made with another tile set than these values are for.
            ImportError: numpy is not installed.
        """
        plays, rules = plays_and_rules(checks.instance("moves", moves, LegalMoves))
        return array_over(checked_leaves(self, rules)._table.values_of(plays), "float64")

    def save(self, path: checks.StrPath) -> None:
        """Write a CSV file for `from_file` to open. If that fails, an older file stays whole.

        Args:
            path: The file to write.

        Raises:
            FileError: The file cannot be written.
        """
        text = leave_files.format_csv(self._packed, self._rules.tiles)
        files.write_atomically(path, text.encode())

    def _by_sorted_codes(self) -> dict[bytes, float]:
        """Return the values in a form that does not depend on the order of leaves or tiles."""
        return {bytes(sorted(leave)): points for leave, points in self._packed.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Leaves):
            return NotImplemented
        return (
            self._rules.tiles.letters == other._rules.tiles.letters
            and self._packed.kind == other._packed.kind
            and self._by_sorted_codes() == other._by_sorted_codes()
        )

    def __hash__(self) -> int:
        return hash((self._rules.tiles.letters, self._table.count))

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the leaves as one text with a space after each, since there may be a million."""
        return {
            "rules": self._rules,
            "leaves": self._packed.leaves.decode("latin-1").translate(_tile_texts(self._rules)),
            "values": self._packed.values.tolist(),
            "additive": self._packed.is_additive,
            "partial": self._packed.is_partial,
            "untrained": self._untrained,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Turn the pickled text back into tile codes."""
        text, rules, code_of_character = state["leaves"], state["rules"], {}
        for code, tile in _tile_texts(rules).items():
            character = tile
            if len(tile) > 1:
                # `translate` maps single characters, so a tile such as [CH] gets one of its own.
                character = chr(_PRIVATE_USE + code)
                text = text.replace(tile, character)
            code_of_character[ord(character)] = code
        leaves = text.translate(code_of_character).encode("latin-1")
        flags = state["additive"], state.get("partial", False)
        packed = PackedLeaves(leaves, array("f", state["values"]), *flags)
        self._set_values(packed, rules, state.get("untrained", False))

    def __repr__(self) -> str:
        note = ", untrained" if self._untrained else ""
        return f"<Leaves for {self._rules.name!r}: {self._table.count:,} values{note}>"


def leaves_of(
    packed: PackedLeaves, rules: Rules, cls: type[Leaves] = Leaves, *, untrained: bool = False
) -> Leaves:
    """Return a `Leaves`, or an instance of a subclass, for values that are already checked."""
    leaves = object.__new__(cls)
    leaves._set_values(packed, rules, untrained)
    return leaves


def leave_table(leaves: Leaves | None, board: Board) -> LeaveTable:
    """Return the core's table of some leave values, or else of the default ones for a board."""
    if leaves is None:
        return _default_leaves(board.rules, lambda: words_to_play(board))._table
    return checked_leaves(leaves, board.rules)._table


def checked_leaves(leaves: Leaves, rules: Rules) -> Leaves:
    """Return a user's leave values, or raise an error if they are for other tiles."""
    if checks.instance("leaves", leaves, Leaves)._rules.tiles.letters != rules.tiles.letters:
        raise ArgumentError(
            f"these leave values are for the tiles of {leaves._rules.name!r}, not {rules.name!r}"
        )
    return leaves


def _sum_of_listed_parts(table: LeaveTable, codes: bytes) -> float:
    """Return the value of the best listed part of a leave, plus that of the rest."""
    for size in range(len(codes), 0, -1):
        if parts := [part for part in map(bytes, combinations(codes, size)) if part in table]:
            # Among equal values, the core takes the part with the highest tile codes.
            best = max(parts, key=lambda part: (table.get(part), part[::-1]))
            rest = bytes((Counter(codes) - Counter(best)).elements())
            return table.get(best) + _sum_of_listed_parts(table, rest)
    return 0.0


def _tile_texts(rules: Rules) -> dict[int, str]:
    """Return the text of each tile code. The mark that ends a leave is written as a space."""
    codes = codec_of(rules.tiles).codes
    return {code: write_tile(tile) for tile, code in codes.items()} | {END_OF_ENTRY: " "}


def _tile_codes(leave: RackLike, rules: Rules) -> bytes:
    """Check a leave as a user gave it, and return the core's codes of its tiles."""
    return codec_of(rules.tiles).encode(read_rack(leave, rules))


def _default_leaves(rules: Rules, words: Callable[[], Lexicon]) -> Leaves:
    """Return the trained values that suit the rules, or else an estimate, which calls *words*."""
    if (trained := nearest_trained(rules)) is not None:
        return _built_in(trained.name, rules)
    lexicon = words()

    def estimate() -> Leaves:
        start = None
        if has_english_tiles(rules) and is_english(lexicon):
            english = STANDARD if rules.bonus else TWELVE
            start = english, _read_built_in(english.name, rules.tiles)
        return leaves_of(estimated_leaves(rules, lexicon, start), rules, untrained=True)

    return derived(lexicon, ("leaves", rules), estimate)


@lru_cache(maxsize=16)
def _built_in(name: str, rules: Rules) -> Leaves:
    return leaves_of(_read_built_in(name, rules.tiles), rules, untrained=is_untrained(rules))


@lru_cache(maxsize=16)
def _read_built_in(name: str, tiles: TileSet) -> PackedLeaves:
    """Read the package's file of values for the built-in rules of this name."""
    path = resources.files("wordgames.scrabble") / "data" / f"{name}-leaves.csv"
    return leave_files.parse_csv(path.read_text("utf-8"), name, tiles)
