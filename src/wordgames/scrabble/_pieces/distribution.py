"""A tile set as the rest of the package uses it: counting, reading, writing and numbering tiles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from wordgames._core.movegen.wordmap import BLANK as BLANK_CODE
from wordgames._core.words.trie import canonical
from wordgames._support import checks
from wordgames.errors import NotationError
from wordgames.lexicon._letters import capitals, lower_case
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble._pieces.move import BLANK, Move, as_letter, trusted_move, write_tile


class TileKind(NamedTuple):
    letter: str
    copies: int
    points: int


class Distribution:
    def __init__(self, kinds: tuple[TileKind, ...], blanks: int, spelling: Spelling) -> None:
        self.kinds = kinds
        self.spelling = spelling
        self.letters = tuple(kind.letter for kind in kinds)
        self.counts = Counter({kind.letter: kind.copies for kind in kinds} | {BLANK: blanks})
        self.points = {kind.letter: kind.points for kind in kinds} | {BLANK: 0}
        # Each tile's number, which is how the core knows it.
        self.codes = {letter: n for n, letter in enumerate(self.letters)} | {BLANK: BLANK_CODE}
        self._spellings = dict(zip(self.letters, spelling.tiles, strict=True))
        self._by_spelling = dict(zip(spelling.tiles, self.letters, strict=True))
        self._faces = {tile: tile for tile in self.points}
        self._places = self.codes | {BLANK: -1}  # on a written rack
        self._written = {tile: write_tile(tile) for tile in self.codes}
        self._by_code = {code: tile for tile, code in self.codes.items()}
        self._is_turkish = "İ" in self.letters
        self.has_long_tiles = any(len(letter) > 1 for letter in self.letters)
        # Brackets are needed only where the parts of a long tile are tiles too.
        bare = [letter for letter in self.letters if not set(letter) <= set(self.letters)]
        longest_first = map(re.escape, sorted(bare, key=len, reverse=True))
        self._piece = re.compile(
            "|".join([r"\[[^][]*\]", *longest_first, "."]), re.DOTALL | re.IGNORECASE
        )

    def is_plain_rack(self, text: str) -> bool:
        """Spot at once the usual rack: single capitals and blanks, and not too many of any."""
        counts = self.counts
        for tile in text:
            if text.count(tile) > counts[tile]:
                return False
        return not self.has_long_tiles

    def split(self, text: str) -> list[str]:
        """Cut text into one piece for each tile or other mark, leaving case as it is."""
        return self._piece.findall(unicodedata.normalize("NFC", text))

    def read(self, piece: str) -> str:
        """Return the tile that a piece of text names."""
        if checks.instance("a tile", piece, str) in self._faces:
            return self._faces[piece]
        letter = as_letter(capitals(piece, self._by_spelling) if self._is_turkish else piece)
        if letter not in self._faces:
            raise NotationError(f"this tile set has no {checks.quote(letter)}")
        return self._faces[letter]

    def adopt(self, move: Move) -> Move:
        """Return an equal move whose letters have the lower case that they have in this set."""
        if not self._is_turkish:
            return move
        faces = self._faces
        return trusted_move(tuple(x._replace(letter=faces.get(x.letter, x.letter)) for x in move))

    def spellings(self, letters: Iterable[str]) -> list[str]:
        """Return tiles as words spell them."""
        return [self._spellings[letter] for letter in letters]

    def spell(self, word: str) -> list[str] | None:
        """Return the tiles that play a word, or None if the set cannot spell it."""
        word = canonical(lower_case(word, self._by_spelling))
        pieces = self.spelling.split(word.translate(self.spelling.folding(word)))
        return None if pieces is None else [self._by_spelling[piece] for piece in pieces]

    def write(self, tiles: Iterable[str]) -> str:
        """Write a rack: blanks first, then the set's order."""
        return "".join(map(self._written.__getitem__, sorted(tiles, key=self._places.__getitem__)))

    def encode(self, tiles: Iterable[str]) -> bytes:
        """Return the tiles' numbers, sorted."""
        return bytes(sorted(map(self.codes.__getitem__, tiles)))

    def decode(self, codes: bytes) -> tuple[str, ...]:
        return tuple(map(self._by_code.__getitem__, codes))

    def total_points(self, tiles: Iterable[str]) -> int:
        return sum(self.points[tile] for tile in tiles)
