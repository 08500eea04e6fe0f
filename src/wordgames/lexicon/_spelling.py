"""How the words of a lexicon are spelled with a set of tiles."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

from wordgames._core.movegen import wordmap
from wordgames._core.words.trie import Trie, Words, caseless, letters_in
from wordgames.lexicon._derived import CachingTrie, derived
from wordgames.lexicon._letters import frozen_words, tile_spellings, unaccented


@runtime_checkable
class Lettered(Protocol):
    """A tile set, as far as a lexicon needs to know it."""

    @property
    def letters(self) -> tuple[str, ...]: ...
    @property
    def fold_accents(self) -> bool: ...


class Tiled(Protocol):
    """Scrabble rules, likewise."""

    @property
    def tiles(self) -> Lettered: ...


@dataclass(frozen=True)
class Spelling:
    """The tiles, in lower case, and whether letters that they lack lose their accents."""

    tiles: tuple[str, ...]
    fold_accents: bool

    @classmethod
    def of(cls, tile_set: Lettered) -> "Spelling":
        return cls(tile_spellings(tile_set.letters), tile_set.fold_accents)

    @cached_property
    def label(self) -> bytes:
        """What an index is filed under, in a lexicon and in its saved file."""
        return " ".join(["fold" if self.fold_accents else "plain", *self.tiles]).encode()

    def split(self, word: str) -> list[str] | None:
        """Return the tiles of a word, taking a long one wherever it fits, or None if some lack."""
        tiles: list[str] = self._longest_first.findall(word)
        return tiles if sum(map(len, tiles)) == len(word) else None

    def folding(self, letters: str) -> dict[int, str]:
        """Return a table for `str.translate` that takes from letters the accents not played."""
        foreign = set(letters) - set("".join(self.tiles)) if self.fold_accents else set()
        return {ord(x): unaccented(x) for x in foreign if unaccented(x) != x}

    def folded(self, words: CachingTrie) -> Trie:
        """Return the words less the accents that are not played."""
        if not self.fold_accents:
            return words

        def fold() -> Trie | None:
            if not (table := self.folding(letters_in(words))):
                return None
            return Trie(*frozen_words(word.translate(table) for word in Words(words, "")))

        folded = derived(words, ("folded", self.label), fold)
        return words if folded is None else folded

    def unplayable(self, words: CachingTrie) -> list[str]:
        """Return the words that have a letter for which there is no tile."""

        def find() -> list[str]:
            folded = self.folded(words)
            if not (foreign := set(letters_in(folded)) - set(self.tiles)):
                return []
            if "σ" in foreign:
                foreign.add("ς")
            suspects = (word for word in Words(folded, "") if not foreign.isdisjoint(word))
            return [word for word in suspects if self.split(caseless(word)) is None]

        return derived(words, ("unplayable", self.label), find)

    def index(self, words: CachingTrie) -> wordmap.WordMap:
        """Return the move generator's index of the words."""
        return derived(words, self.label, lambda: self._new_index(words))

    def _new_index(self, words: CachingTrie) -> wordmap.WordMap:
        return wordmap.WordMap(wordmap.build(self.folded(words), list(self.tiles)), len(self.tiles))

    @cached_property
    def _longest_first(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self.tiles, key=len, reverse=True))))
