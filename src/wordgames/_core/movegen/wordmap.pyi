from typing import Self, final

from wordgames._core.words.trie import Trie

BLANK: int

@final
class WordMap:
    buffer: memoryview
    margins: memoryview
    letter_count: int
    def __new__(
        cls, buffer: memoryview, letter_count: int, margins: memoryview | None = None
    ) -> Self: ...

def build(trie: Trie, tiles: list[str]) -> memoryview: ...
