from collections.abc import Iterable, Sequence
from typing import Self, final

from wordgames._core.movegen.wordmap import WordMap
from wordgames._core.support.records import LaidTile

BLANK_FLAG: int

@final
class Rulebook:
    def __new__(
        cls,
        words: WordMap,
        *,
        premiums: Sequence[Sequence[tuple[int, int]]],
        home: tuple[int, int],
        points: Sequence[int],
        counts: Sequence[int],
        rack_size: int,
        bonus: int,
        exchange_minimum: int,
        exchange_limit: int,
        exchanges_restart_count: bool,
        scoreless_limit: int,
        pass_limit: int,
        ends_when_blocked: bool,
        rack_scoring: int,
    ) -> Self: ...

@final
class Grid:
    rulebook: Rulebook
    def __new__(
        cls, rulebook: Rulebook, tiles: Iterable[LaidTile], before: Grid | None = ...
    ) -> Self: ...
