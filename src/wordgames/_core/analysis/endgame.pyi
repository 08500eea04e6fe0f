from typing import Self, final

from wordgames._core.analysis.table import SharedTable
from wordgames._core.analysis.worlds import World
from wordgames._core.movegen.grid import Rulebook
from wordgames._core.support.records import Judgement, SolvedEndgame

MAX_LINES: int

@final
class Solver:
    def __new__(cls, rulebook: Rulebook, table: SharedTable, *, has_company: bool) -> Self: ...
    def solve(
        self, world: World, *, barred: list[int], nodes: int, seconds: float
    ) -> SolvedEndgame | None: ...
    def force(self, world: World, *, nodes: int, seconds: float) -> SolvedEndgame | None: ...
    def judge(
        self, world: World, *, wants_spread: bool, nodes: int, seconds: float
    ) -> Judgement: ...
