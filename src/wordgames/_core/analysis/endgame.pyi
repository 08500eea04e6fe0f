from typing import Self, final

from wordgames._core.analysis.transposition_table import TranspositionTable
from wordgames._core.analysis.worlds import World
from wordgames._core.movegen.grid import Rulebook
from wordgames._core.support.records import EndgameOutcome, SolvedEndgame

MAX_VARIATIONS: int

@final
class Solver:
    def __new__(
        cls, rulebook: Rulebook, table: TranspositionTable, *, shares_table: bool
    ) -> Self: ...
    def solve(
        self, world: World, *, excluded: list[int], nodes: int, seconds: float, wants_proof: bool
    ) -> SolvedEndgame | None: ...
    def solve_against_stuck_tile(
        self, world: World, *, nodes: int, seconds: float
    ) -> SolvedEndgame | None: ...
    def solve_outcome(
        self, world: World, *, wants_spread: bool, nodes: int, seconds: float
    ) -> EndgameOutcome: ...
