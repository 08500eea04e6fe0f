from typing import Self, final

from wordgames._core.words.trie import Trie

@final
class Pieces:
    def __new__(cls, trie: Trie, *, min_length: int, reversible: bool) -> Self: ...
    def maker_wins(self, fragment: str) -> bool | None: ...
