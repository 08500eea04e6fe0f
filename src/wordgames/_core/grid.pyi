from collections.abc import Iterable, Sequence
from typing import Self, final

from wordgames._core.wordmap import WordMap

@final
class Table:
    def __new__(
        cls,
        words: WordMap,
        premiums: Sequence[Sequence[tuple[int, int]]],
        home: tuple[int, int],
        points: Sequence[int],
        rack_size: int,
        bonus: int,
    ) -> Self: ...

@final
class Grid:
    table: Table
    def __new__(
        cls, table: Table, tiles: Iterable[tuple[int, int, int, bool]], before: Grid | None = ...
    ) -> Self: ...
