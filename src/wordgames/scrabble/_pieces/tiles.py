"""`TileSet`: the tiles of a game, and how text is read as tiles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from wordgames import _checks
from wordgames._checks import quote
from wordgames._core.words.trie import LETTER_LIMIT
from wordgames.errors import NotationError, RulesError, WordGamesError
from wordgames.scrabble._pieces.move import BLANK, as_letter, write_tile

TILE_LIMIT = 1000
POINTS_LIMIT = 1000


@dataclass(frozen=True, init=False)
class TileSet:
    """The tiles in the bag at the start of a game.

    Args:
        tiles: The count and the points of each letter. A letter may be long, as Spanish CH is.
        blanks: The number of blanks, which stand for any letter and score nothing.
        fold_accents: Whether a word is played without the accents that these tiles lack.

    >>> tiles = TileSet({"A": (9, 1), "CH": (1, 5)}, blanks=2)
    >>> tiles.letters, tiles.points("ch"), len(tiles)
    (('A', 'CH'), 5, 12)

    Attributes:
        blanks: The number of blanks.
        fold_accents: Whether a word is played without the accents that these tiles lack.
    """

    _tiles: tuple[tuple[str, int, int], ...]
    blanks: int
    fold_accents: bool

    def __init__(
        self, tiles: Mapping[str, tuple[int, int]], *, blanks: int = 0, fold_accents: bool = False
    ) -> None:
        setting("blanks", blanks, 0, TILE_LIMIT)
        if not isinstance(tiles, Mapping) or not 0 < len(tiles) <= LETTER_LIMIT:
            raise RulesError(f"tiles must give from 1 to the limit of {LETTER_LIMIT} letters")
        table = tuple(_read_entry(name, entry, blanks) for name, entry in tiles.items())
        letter, times = Counter(letter.lower() for letter, _, _ in table).most_common(1)[0]
        if times > 1:
            raise RulesError(f"tiles.{letter.upper()} is given twice")
        object.__setattr__(self, "_tiles", table)
        object.__setattr__(self, "blanks", blanks)
        object.__setattr__(self, "fold_accents", switch("fold_accents", fold_accents))
        if not 0 < len(self) <= TILE_LIMIT:
            raise RulesError(f"tiles must number from 1 to the limit of {TILE_LIMIT:,}")

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The letters, in upper case and in the order that they were given."""
        return tuple(letter for letter, _, _ in self._tiles)

    def count(self, letter: str) -> int:
        """Return how many tiles show *letter*; ``"?"`` is the blank."""
        return self._counts[self._known(letter)]

    def points(self, letter: str) -> int:
        """Return what a tile that shows *letter* scores; ``"?"`` is the blank."""
        return self._points[self._known(letter)]

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter({letter: count for letter, count, _ in self._tiles} | {BLANK: self.blanks})

    @cached_property
    def _points(self) -> dict[str, int]:
        return {letter: points for letter, _, points in self._tiles} | {BLANK: 0}

    @cached_property
    def _order(self) -> dict[str, int]:
        """Each tile's number, which is how the core knows it. The blank is last."""
        return {letter: code for code, letter in enumerate(self.letters)} | {BLANK: LETTER_LIMIT}

    @cached_property
    def _has_long_tiles(self) -> bool:
        return any(len(letter) > 1 for letter in self.letters)

    @cached_property
    def _token(self) -> re.Pattern[str]:
        # Brackets are needed only where the parts of a long tile are tiles too.
        bare = [letter for letter in self.letters if not set(letter) <= set(self.letters)]
        longest_first = map(re.escape, sorted(bare, key=len, reverse=True))
        return re.compile("|".join([r"\[[^][]*\]", *longest_first, "."]), re.DOTALL | re.IGNORECASE)

    def _is_plain_rack(self, text: str) -> bool:
        """Spot at once the usual rack: single capitals and blanks, and not too many of any."""
        counts = self._counts
        for tile in text:
            if text.count(tile) > counts[tile]:
                return False
        return not self._has_long_tiles

    def _split(self, text: str) -> list[str]:
        """Cut text into one piece for each tile or other mark, leaving case as it is."""
        return self._token.findall(unicodedata.normalize("NFC", text))

    def _known(self, piece: str) -> str:
        """Return the tile that a piece of text names."""
        if _checks.instance("a tile", piece, str) in self._points:
            return piece
        if (letter := as_letter(piece)) not in self._points:
            raise NotationError(f"this tile set has no {quote(letter)}")
        return letter

    def _write(self, tiles: Iterable[str]) -> str:
        """Write a rack: blanks first, then the set's order."""
        ordered = sorted(tiles, key=lambda tile: -1 if tile == BLANK else self._order[tile])
        return "".join(map(write_tile, ordered))

    def _encode(self, tiles: Iterable[str]) -> bytes:
        """Return the tiles' numbers, sorted."""
        return bytes(sorted(map(self._order.__getitem__, tiles)))

    def _decode(self, codes: bytes) -> tuple[str, ...]:
        return tuple(BLANK if code == LETTER_LIMIT else self.letters[code] for code in codes)

    def _value(self, tiles: Iterable[str]) -> int:
        return sum(self._points[tile] for tile in tiles)

    def __len__(self) -> int:
        return self._counts.total()

    def __repr__(self) -> str:
        tiles = {letter: (count, points) for letter, count, points in self._tiles}
        return f"TileSet({tiles}, blanks={self.blanks}, fold_accents={self.fold_accents})"


def setting(key: str, value: object, low: int, high: int) -> int:
    """Return a number that is part of some rules, or raise an error that names its key."""
    try:
        return _checks.integer(key, value, low, high)
    except WordGamesError as error:
        raise RulesError(str(error)) from None


def switch(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise RulesError(f"{key} must be true or false, not {quote(value)}")
    return value


def _read_entry(name: str, entry: object, blanks: int) -> tuple[str, int, int]:
    try:
        letter = as_letter(name)
    except WordGamesError:
        raise RulesError(f"tiles has the key {quote(name)}, which is not a letter") from None
    if len(letter) > 4:
        raise RulesError(f"tiles has the key {quote(name)}, past the limit of 4 characters a tile")
    if blanks and (letter == letter.lower() or as_letter(letter.lower()) != letter):
        raise RulesError(f"tiles.{name} has no lower case, in which to write a blank")
    if not isinstance(entry, tuple | list) or len(entry) != 2:
        raise RulesError(f"tiles.{name} must be [count, points], not {quote(entry)}")
    count = setting(f"the count of tiles.{name}", entry[0], 0, TILE_LIMIT)
    return letter, count, setting(f"the points of tiles.{name}", entry[1], 0, POINTS_LIMIT)
