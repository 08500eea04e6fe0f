"""How the words of a lexicon are spelled with a set of tiles."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from wordgames._core.words import Trie, Words, canonical, caseless, letters_in
from wordgames.lexicon._derived import CachingTrie, derived
from wordgames.lexicon._letters import build_trie, lower_case, tile_spellings, unaccented

if TYPE_CHECKING:
    from wordgames._core.scrabble import WordMap


@runtime_checkable
class TileSetLike(Protocol):
    """The part of `scrabble.TileSet` that is used here. This package may not import Scrabble."""

    @property
    def letters(self) -> tuple[str, ...]: ...
    @property
    def fold_accents(self) -> bool: ...


class RulesLike(Protocol):
    """The part of `scrabble.Rules` that is used here."""

    @property
    def tiles(self) -> TileSetLike: ...


@dataclass(frozen=True)
class Spelling:
    """How words are split into the tiles of one tile set.

    Attributes:
        tiles: The tiles in lower case, in the set's order.
        fold_accents: Whether a letter that has no tile is played without its accent.
    """

    tiles: tuple[str, ...]
    fold_accents: bool

    @classmethod
    def of(cls, tile_set: TileSetLike) -> "Spelling":
        return cls(tile_spellings(tile_set.letters), tile_set.fold_accents)

    @cached_property
    def label(self) -> bytes:
        """The key of this spelling's move index, in a lexicon's cache and in its saved file."""
        return " ".join(["fold" if self.fold_accents else "plain", *self.tiles]).encode()

    def split(self, word: str) -> list[str] | None:
        """Return the tiles of a canonical word, or None if a letter has no tile.

        A tile of several letters, such as ch, is used wherever it fits.
        """
        tiles: list[str] = self._tile_pattern.findall(word)
        return tiles if sum(map(len, tiles)) == len(word) else None

    def tiles_for(self, word: str) -> list[str] | None:
        """Return the tiles that play a word in any case or spelling, or None if there are none."""
        word = canonical(lower_case(word, self.tiles))
        return self.split(word.translate(self.folding(word)))

    def folding(self, letters: str) -> dict[int, str]:
        """Return a `str.translate` table that unaccents those of *letters* that have no tile."""
        without_tile = set(letters) - set("".join(self.tiles)) if self.fold_accents else set()
        return {ord(x): unaccented(x) for x in without_tile if unaccented(x) != x}

    def folded(self, words: CachingTrie) -> Trie:
        """Return a trie of the words without the accents that the tiles lack."""
        if not self.fold_accents:
            return words

        # This gives None if no word changes, because a cached value must not refer to its trie.
        def fold() -> Trie | None:
            if not (table := self.folding(letters_in(words))):
                return None
            # Where words may be any text, a mark may have been all of one, or all after a space.
            folded = (word.translate(table).strip() for word in Words(words, ""))
            return Trie(*build_trie(filter(None, folded), letters_only=False))

        folded = derived(words, ("folded", self.label), fold)
        return words if folded is None else folded

    def unplayable(self, words: CachingTrie) -> list[str]:
        """Return the words that have a letter for which there is no tile."""

        def find() -> list[str]:
            folded = self.folded(words)
            if not (without_tile := set(letters_in(folded)) - set(self.tiles)):
                return []
            # The trie stores a final sigma as the ordinary one, but lists its words with ς.
            if "σ" in without_tile:
                without_tile.add("ς")
            candidates = (word for word in Words(folded, "") if not without_tile.isdisjoint(word))
            return [word for word in candidates if self.split(caseless(word)) is None]

        return derived(words, ("unplayable", self.label), find)

    def index(self, words: CachingTrie) -> "WordMap":
        """Return the move generator's index of the words."""
        return derived(words, self.label, lambda: self._new_index(words))

    def _new_index(self, words: CachingTrie) -> "WordMap":
        # The Scrabble engine is loaded only by programs that need it.
        from wordgames._core.scrabble import WordMap, build_word_map

        return WordMap(build_word_map(self.folded(words), list(self.tiles)), len(self.tiles))

    @cached_property
    def _tile_pattern(self) -> re.Pattern[str]:
        """A pattern that matches any one tile, and prefers a longer tile to a shorter."""
        return re.compile("|".join(map(re.escape, sorted(self.tiles, key=len, reverse=True))))
