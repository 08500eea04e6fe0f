from collections.abc import Iterable, Sequence
from typing import Self, final

from wordgames._core.movegen.wordmap import WordMap

@final
class Table:
    def __new__(
        cls,
        words: WordMap,
        premiums: Sequence[Sequence[tuple[int, int]]],
        home: tuple[int, int],
        points: Sequence[int],
        counts: Sequence[int],
        rack_size: int,
        bonus: int,
        exchange_minimum: int,
        scoreless_limit: int,
        ends_when_blocked: bool,
        rack_scoring: int,
    ) -> Self: ...

@final
class Grid:
    table: Table
    def __new__(
        cls, table: Table, tiles: Iterable[tuple[int, int, int, bool]], before: Grid | None = ...
    ) -> Self: ...
