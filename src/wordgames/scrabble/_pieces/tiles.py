"""`TileSet`, the tiles of a game, and `TileCodec`, which reads, writes and numbers them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from wordgames._core.scrabble import BLANK as BLANK_CODE
from wordgames._core.scrabble import is_within_counts
from wordgames._core.support import limits
from wordgames._support import checks
from wordgames._support.checks import quote
from wordgames.errors import LimitError, NotationError, RulesError, WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.lexicon._letters import (
    capitals,
    checked_word,
    lower_case,
    tile_faces,
    tile_spellings,
)
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble._pieces.move import BLANK, Move, as_letter, trusted_move, write_tile

_NO_CODE = BLANK_CODE + 1


class TileKind(NamedTuple):
    """One letter of a tile set."""

    letter: str
    copies: int
    points: int


@dataclass(frozen=True, init=False)
class TileSet:
    """The tiles in the bag at the start of a game.

    Args:
        tiles: The count and the points of each letter. A letter may be long, as Spanish CH is.
            A set that has İ is Turkish: i is the lower case of İ, and that of I has no dot.
        blanks: The number of blanks, which stand for any letter and score nothing.
        fold_accents: Whether a word is played without the accents that these tiles lack.

    Raises:
        RulesError: A letter is given twice or is no letter, or a number is out of its range.

    >>> tiles = TileSet({"A": (9, 1), "CH": (1, 5)}, blanks=2)
    >>> tiles.letters, tiles.points("ch"), len(tiles)
    (('A', 'CH'), 5, 12)

    Attributes:
        blanks: The number of blanks.
        fold_accents: Whether a word is played without the accents that these tiles lack.
    """

    _kinds: tuple[TileKind, ...]
    blanks: int
    fold_accents: bool

    def __init__(
        self, tiles: Mapping[str, tuple[int, int]], *, blanks: int = 0, fold_accents: bool = False
    ) -> None:
        blanks = checked_number("blanks", blanks, 0, limits.MAX_TILES)
        if not isinstance(tiles, Mapping) or not 0 < len(tiles) <= limits.MAX_LETTERS:
            raise RulesError(f"tiles must give from 1 to the limit of {limits.MAX_LETTERS} letters")
        kinds = [_read_entry(name, entry, blanks) for name, entry in tiles.items()]
        faces = tile_faces(kind.letter for kind in kinds)
        kinds = [kind._replace(letter=face) for kind, face in zip(kinds, faces, strict=True)]
        spellings = tile_spellings(faces)
        for kind, spelling in zip(kinds, spellings, strict=True):
            if spellings.count(spelling) > 1:
                raise RulesError(f"tiles.{kind.letter} is given twice")
        vars(self).update(_kinds=tuple(kinds), blanks=blanks)
        vars(self).update(fold_accents=checked_flag("fold_accents", fold_accents))
        if not 0 < len(self) <= limits.MAX_TILES:
            raise RulesError(f"tiles must number from 1 to the limit of {limits.MAX_TILES:,}")

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The letters, in upper case and in the order that they were given."""
        return tuple(kind.letter for kind in self._kinds)

    def count(self, letter: str) -> int:
        """Return how many tiles show a letter.

        Args:
            letter: The letter, in either case, or ``"?"`` for the blank.

        Returns:
            The number of such tiles in a full bag.

        Raises:
            NotationError: The set has no such tile.
        """
        return self._codec.counts[self._codec.read_tile(letter)]

    def points(self, letter: str) -> int:
        """Return what a tile scores.

        Args:
            letter: The tile's letter, in either case, or ``"?"`` for the blank.

        Returns:
            Its points on a plain square.

        Raises:
            NotationError: The set has no such tile.
        """
        return self._codec.points[self._codec.read_tile(letter)]

    def split(self, text: str) -> list[str]:
        """Return the tiles in text that is written as a rack is, such as `View.rack`.

        Args:
            text: Tiles in either case, with ``?`` for a blank and a long tile in brackets.

        Returns:
            Each tile as `letters` has it, or ``"?"``, in the order of the text.

        Raises:
            NotationError: Part of the text is not a tile of this set.

        >>> TileSet({"C": (4, 3), "H": (2, 4), "CH": (1, 5)}, blanks=2).split("?c[CH]")
        ['?', 'C', 'CH']
        """
        return self._codec.read_tiles(checks.instance("text", text, str))

    def ways(self, word: str, *, blanks: int | None = None) -> int:
        """Return how many sets of tiles in a full bag spell *word*, with a tile for each letter.

        Args:
            word: Any letters, a word or not. If the set has no tile for one, there is no way.
            blanks: The most blanks that a set may hold; by default, all that there are.

        Returns:
            The number of sets, in which two tiles that show the same letter count as different.

        Raises:
            WordError: *word* is not a run of letters.
            LimitError: It is longer than a word may be.
            ArgumentError: *blanks* is negative.

        >>> TileSet({"A": (9, 1), "T": (6, 1)}, blanks=2).ways("at", blanks=1)   # 9*6 + 2*(9+6)
        84
        """
        most_blanks = self.blanks if blanks is None else checks.integer("blanks", blanks, 0)
        text = checks.instance("word", word, str).replace("[", "").replace("]", "")
        if len(checked_word(text)) > limits.MAX_LENGTH:
            raise LimitError(
                f"{quote(word)} is longer than the limit of {limits.MAX_LENGTH} letters"
            )
        if (tiles := self._codec.tiles_for(text)) is None:
            return 0
        # ways[n] counts the sets of real tiles that spell the letters so far, except for n of them
        # that are left to blanks.
        ways = [1] + [0] * min(most_blanks, self.blanks, len(tiles))
        for letter, needed in Counter(tiles).items():
            earlier, ways = ways, [0] * len(ways)
            for blanks_in_all in range(len(ways)):
                for blanks_here in range(min(blanks_in_all, needed) + 1):
                    draws = math.comb(self._codec.counts[letter], needed - blanks_here)
                    ways[blanks_in_all] += earlier[blanks_in_all - blanks_here] * draws
        return sum(count * math.comb(self.blanks, used) for used, count in enumerate(ways))

    @cached_property
    def _codec(self) -> "TileCodec":
        return TileCodec(self._kinds, self.blanks, Spelling.of(self))

    def _counts_and_points(self) -> dict[str, tuple[int, int]]:
        return {kind.letter: (kind.copies, kind.points) for kind in self._kinds}

    def __len__(self) -> int:
        return self._codec.size

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), blanks=self.blanks, fold_accents=self.fold_accents)
        return make, (self._counts_and_points(),)

    def __repr__(self) -> str:
        tiles = self._counts_and_points()
        return f"TileSet({tiles}, blanks={self.blanks}, fold_accents={self.fold_accents})"


class TileCodec:
    """Converts one set's tiles to and from text, the words of a lexicon, and the core's numbers.

    A tile is its letter in upper case, or "?" for a blank. Nobody may change the attributes.

    Args:
        kinds: The letters, in the set's order.
        blanks: How many blanks the set has.
        spelling: How words are cut into these tiles.

    Attributes:
        kinds: As given.
        counts: How many of each tile a full bag holds.
        size: How many tiles that is in all.
        points: What each tile scores.
        codes: The number by which the core knows each tile.
        spelling: As given.
        has_long_tiles: Whether any tile has several letters.
    """

    kinds: tuple[TileKind, ...]
    counts: Counter[str]
    size: int
    points: dict[str, int]
    codes: dict[str, int]
    spelling: Spelling
    has_long_tiles: bool

    def __init__(self, kinds: tuple[TileKind, ...], blanks: int, spelling: Spelling) -> None:
        self._letters = letters = [kind.letter for kind in kinds]
        self.kinds = kinds
        self.counts = Counter({kind.letter: kind.copies for kind in kinds} | {BLANK: blanks})
        self.size = self.counts.total()
        self.points = {kind.letter: kind.points for kind in kinds} | {BLANK: 0}
        self.codes = {letter: code for code, letter in enumerate(letters)} | {BLANK: BLANK_CODE}
        self.spelling = spelling
        self.has_long_tiles = any(len(letter) > 1 for letter in letters)
        self._by_code = {code: tile for tile, code in self.codes.items()}
        self._code_of_byte = bytes(self.codes.get(chr(byte), _NO_CODE) for byte in range(256))
        self._count_of_code = tuple(self.counts[self._by_code.get(x, "")] for x in range(_NO_CODE))
        self._by_spelling = dict(zip(spelling.tiles, letters, strict=True))
        self._rack_order = self.codes | {BLANK: -1}
        # This gives the set's own string object for each tile. The Turkish I equals the usual I,
        # but is an object that knows its lower case has no dot.
        self._own_strings = {tile: tile for tile in self.codes}

    @cached_property
    def _tile_pattern(self) -> re.Pattern[str]:
        """The text of one tile. A long tile needs brackets only if its parts are tiles too."""
        bare = [letter for letter in self._letters if not set(letter) <= set(self._letters)]
        longest_first = map(re.escape, sorted(bare, key=len, reverse=True))
        return re.compile("|".join([r"\[[^][]*\]", *longest_first, "."]), re.DOTALL | re.IGNORECASE)

    def plain_codes(self, text: str) -> bytes | None:
        """Return the core's numbers for the usual rack: ASCII capitals and blanks that the set has.

        They are in the order of the text. Any other rack gives None.
        """
        if self.has_long_tiles or not text.isascii():
            return None
        codes = text.encode().translate(self._code_of_byte)
        return codes if is_within_counts(codes, self._count_of_code) else None

    def pieces_of(self, text: str) -> list[str]:
        """Cut text into one piece for each tile or other mark, leaving case as it is."""
        return self._tile_pattern.findall(unicodedata.normalize("NFC", text))

    def read_tile(self, piece: str) -> str:
        """Return the tile that a piece of text names."""
        if checks.instance("a tile", piece, str) in self._own_strings:
            return self._own_strings[piece]
        is_turkish = "İ" in self._own_strings
        letter = as_letter(capitals(piece, self._by_spelling) if is_turkish else piece)
        if letter not in self._own_strings:
            raise NotationError(f"this tile set has no {quote(letter)}")
        return self._own_strings[letter]

    def read_tiles(self, text: str) -> list[str]:
        """Return the tiles that some text names, in its order."""
        return [self.read_tile(piece) for piece in self.pieces_of(text)]

    def write_rack(self, tiles: Iterable[str]) -> str:
        """Write tiles as a rack: blanks first, and then in the set's order."""
        ordered = sorted(tiles, key=self._rack_order.__getitem__)
        return "".join(map(write_tile, ordered) if self.has_long_tiles else ordered)

    def with_own_letters(self, move: Move) -> Move:
        """Return an equal move whose letters have the lower case that they have in this set."""
        faces = self._own_strings
        if "İ" not in faces:
            return move
        return trusted_move(tuple(x._replace(letter=faces.get(x.letter, x.letter)) for x in move))

    def as_spelled(self, letters: Iterable[str]) -> list[str]:
        """Return the lower-case text that each tile has in a word."""
        return [self.spelling.tiles[self.codes[letter]] for letter in letters]

    def tiles_for(self, word: str) -> list[str] | None:
        """Return the tiles that play a word, or None if the set cannot spell it."""
        pieces = self.spelling.tiles_for(word)
        return None if pieces is None else [self._by_spelling[piece] for piece in pieces]

    def spells_word(self, letters: Iterable[str], lexicon: Lexicon | None) -> bool:
        """Return whether tiles spell a word. Single tiles cannot stand in for a long one."""
        if lexicon is None:
            return True
        tiles = self.as_spelled(letters)
        word = "".join(tiles)
        return word in self.spelling.folded(lexicon) and self.spelling.split(word) == tiles

    def encode(self, tiles: Iterable[str]) -> bytes:
        """Return the core's numbers for some tiles, sorted."""
        return bytes(sorted(map(self.codes.__getitem__, tiles)))

    def decode(self, codes: bytes) -> tuple[str, ...]:
        """Return the tiles that the core's numbers stand for."""
        return tuple(map(self._by_code.__getitem__, codes))

    def rack_of_codes(self, codes: bytes) -> str:
        """Write the core's numbers for some tiles as a rack."""
        return self.write_rack(map(self._by_code.__getitem__, codes))

    def total_points(self, tiles: Iterable[str]) -> int:
        return sum(self.points[tile] for tile in tiles)


def codec_of(tile_set: TileSet) -> TileCodec:
    """Return the object that reads, writes and numbers the tiles of a set."""
    return tile_set._codec


def changed_counts_and_points(tile_set: TileSet, changes: object) -> dict[str, tuple[int, int]]:
    """Return each letter's count and points after a file's [change_tiles]. New ones come last."""
    if not isinstance(changes, Mapping):
        raise RulesError(f"change_tiles must be a table of letters, not {quote(changes)}")
    letters = tile_spellings(tile_set.letters)
    changed = {}
    for name, entry in changes.items():
        kind = _read_entry(capitals(name, letters), entry, tile_set.blanks)
        if kind.letter in changed:
            raise RulesError(f"change_tiles.{kind.letter} is given twice")
        changed[kind.letter] = kind.copies, kind.points
    return tile_set._counts_and_points() | changed


def checked_number(key: str, value: object, low: int, high: int) -> int:
    """Return a number that is part of some rules, or raise an error that names its key."""
    try:
        return checks.integer(key, value, low, high)
    except WordGamesError as error:
        raise RulesError(str(error)) from None


def checked_flag(key: str, value: object) -> bool:
    """Return a Boolean that is part of some rules, or raise an error that names its key."""
    if not isinstance(value, bool):
        raise RulesError(f"{key} must be true or false, not {quote(value)}")
    return value


def _read_entry(name: str, entry: object, blanks: int) -> TileKind:
    """Return the kind of tile for one letter and its ``[count, points]``, after checking both."""
    try:
        letter = as_letter(name)
    except WordGamesError:
        raise RulesError(f"tiles has the key {quote(name)}, which is not a letter") from None
    if len(letter) > limits.MAX_TILE_LENGTH:
        limit = f"the limit of {limits.MAX_TILE_LENGTH} characters a tile"
        raise RulesError(f"tiles has the key {quote(name)}, past {limit}")
    small = lower_case(letter)
    if blanks and letter != "İ" and (small == letter or as_letter(small) != letter):
        raise RulesError(f"tiles.{name} has no lower case, in which to write a blank")
    if not isinstance(entry, tuple | list) or len(entry) != 2:
        raise RulesError(f"tiles.{name} must be [count, points], not {quote(entry)}")
    count = checked_number(f"the count of tiles.{name}", entry[0], 0, limits.MAX_TILES)
    points = checked_number(f"the points of tiles.{name}", entry[1], 0, limits.MAX_TILE_POINTS)
    return TileKind(letter, count, points)
