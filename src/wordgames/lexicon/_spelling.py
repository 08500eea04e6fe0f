"""How the words of a lexicon are spelled with a set of tiles."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from wordgames.lexicon._letters import unaccented


@dataclass(frozen=True)
class Spelling:
    """The tiles, in lower case, and whether letters that they lack lose their accents."""

    tiles: tuple[str, ...]
    fold_accents: bool

    def folding(self, alphabet: str) -> dict[int, str]:
        """Return a table for `str.translate` that brings an alphabet to these tiles."""
        foreign = set(alphabet) - set("".join(self.tiles)) if self.fold_accents else set()
        return {
            ord(letter): unaccented(letter) for letter in foreign if unaccented(letter) != letter
        }

    def split(self, word: str) -> list[str] | None:
        """Return the tiles of a word, taking a long one wherever it fits, or None if some lack."""
        tiles: list[str] = self._longest_first.findall(word)
        return tiles if sum(map(len, tiles)) == len(word) else None

    @cached_property
    def _longest_first(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self.tiles, key=len, reverse=True))))

    @cached_property
    def label(self) -> bytes:
        """What a saved index is filed under."""
        return " ".join(["fold" if self.fold_accents else "plain", *self.tiles]).encode()


class Spelled(Protocol):
    """Scrabble rules, as far as a lexicon needs to know them."""

    @property
    def _spelling(self) -> Spelling: ...
