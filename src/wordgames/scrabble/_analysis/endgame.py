"""Solve a position once the bag is empty."""

from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass, replace

from wordgames._core.analysis.endgame import MAX_LINES, Solver
from wordgames._core.analysis.transposition_table import TranspositionTable
from wordgames._core.analysis.worlds import World, world_of
from wordgames._core.support.records import SolvedEndgame
from wordgames._support import checks
from wordgames._support.batches import threads
from wordgames._support.files import MIB
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.budget import ENDLESS, SEARCH_WORKER_LIMIT, Budget
from wordgames.scrabble._board.bridge import move_of, moves_limited
from wordgames.scrabble._board.position import (
    Position,
    check_in_play,
    of_two_players,
    scoreless_of,
    viewpoint_of,
)
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.move import Move, tiles_used
from wordgames.scrabble._pieces.non_plays import PASS

TABLE_LIMIT = 32_768  # megabytes

# Shares of the budget: for a first try at a proof, and then for a line that forces passes.
_FIRST_TRY = 0.15
_FORCING = 0.5
_LONGEST_FORCING = 2.0  # seconds


@dataclass(frozen=True)
class Endgame:
    """The best line of an endgame.

    Attributes:
        spread: The mover's points from now to the end, less the opponent's, with the racks scored.
        moves: The turns of both players to the end of the game, each a move or `PASS`.
        exact: Whether the line is proven best. If time ran out, the spread is only that line's.
        alternatives: The best lines after other first turns, best first.
    """

    spread: int
    moves: tuple[Move | str, ...]
    exact: bool
    alternatives: tuple["Endgame", ...] = ()


def solve_endgame(
    position: Position,
    *,
    seconds: float | None = 10,
    table_megabytes: int = 32,
    lines: int = 1,
    workers: int = 1,
) -> Endgame:
    """Find the best play for both sides once the bag is empty.

    Args:
        position: A position of two players. The opponent's rack may be left out, since it is all
            that is unseen.
        seconds: When to stop and return the best line so far; None for no limit.
        table_megabytes: The size of the transposition table.
        lines: How many of the best first turns to find, each with its line.
        workers: How many threads to use. They give the same spread, but maybe another line.
    """
    budget = Budget.of(seconds)
    checks.integer("table_megabytes", table_megabytes, 1, TABLE_LIMIT)
    checks.integer("lines", lines, 1, MAX_LINES)
    checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT)
    return solved_endgame(position, budget, table_megabytes * MIB, lines=lines, workers=workers)


def solved_endgame(
    position: Position, budget: Budget, table_bytes: int, *, lines: int = 1, workers: int = 1
) -> Endgame:
    team, found = _Team(endgame_world(position), table_bytes, workers), list[SolvedEndgame]()
    with moves_limited():
        for left in range(lines, 0, -1):
            excluded = [line.first_turn_key for line in found]
            share = budget.part(1 if left == 1 else 1 / left if found else 0.5)
            if (line := team.solve(excluded, share) if found else team.best(share)) is None:
                break
            found.append(line)
    if not found[0].is_exact:
        found.sort(key=lambda line: -line.spread)
    best, *others = (_endgame(position, line) for line in found)
    others.sort(key=lambda line: -line.spread)
    return replace(best, alternatives=tuple(others))


def endgame_world(position: Position) -> World:
    rules, unseen = of_two_players(position)._board.rules, position.unseen
    if position.bag_size:
        raise PositionError(f"this is no endgame: the bag still holds {position.bag_size} tiles")
    if len(unseen) > rules.rack_size:
        raise PositionError("an endgame needs the whole rack of the player to move")
    check_in_play(position)
    other = rules.tiles._encode(unseen)
    return world_of(viewpoint_of(position), other=other, bag=b"", lead=0)


class _Team:
    """The solvers of one position, which share a table."""

    def __init__(self, world: World, table_bytes: int, workers: int) -> None:
        self._world, self._table = world, TranspositionTable(table_bytes)
        self._solvers = [
            Solver(world.rulebook, self._table, shares_table=workers > 1) for _ in range(workers)
        ]

    def best(self, budget: Budget) -> SolvedEndgame | None:
        first = self.solve([], budget.part(_FIRST_TRY))
        if first is None or first.is_exact:
            return first
        share = budget.part(_FORCING)
        seconds = min(share.seconds, _LONGEST_FORCING) if share.nodes == ENDLESS else share.seconds
        forced = self._solvers[0].solve_against_stuck_tile(
            self._world, nodes=share.nodes, seconds=seconds
        )
        last = self.solve([], budget) or first
        if not last.is_exact and last.depth < first.depth:
            last = first
        return forced if forced and not last.is_exact and forced.spread >= last.spread else last

    def solve(self, excluded: list[int], budget: Budget) -> SolvedEndgame | None:
        def run(solver: Solver) -> SolvedEndgame | None:
            line = solver.solve(
                self._world, excluded=excluded, nodes=budget.nodes, seconds=budget.seconds
            )
            self._table.set_done(True)
            return line

        self._table.set_done(False)
        if len(self._solvers) == 1:
            return run(self._solvers[0])
        with threads(len(self._solvers) - 1) as start:
            helpers: list[Future[SolvedEndgame | None]] = [start(run, x) for x in self._solvers[1:]]
            lines = filter(None, [run(self._solvers[0]), *(helper.result() for helper in helpers)])
        return max(lines, key=lambda line: (line.is_exact, line.depth), default=None)


def _endgame(position: Position, line: SolvedEndgame) -> Endgame:
    tiles = position._board.rules.tiles
    moves = [move_of(turn, tiles) if turn else PASS for turn in line.turns]
    return Endgame(line.spread, _to_the_end(position, moves), line.is_exact)


def _to_the_end(position: Position, moves: list[Move | str]) -> tuple[Move | str, ...]:
    """The search ends a game at two passes. Give the line as many as the rules take."""
    if moves[-1] != PASS:
        return tuple(moves)
    board, racks = position.board, [Counter(position._racks[0]), Counter(position.unseen)]
    while moves and moves[-1] == PASS:
        moves.pop()
    for ply, move in enumerate(moves):
        if isinstance(move, Move):
            board.play(move)
            racks[ply % 2] -= Counter(tiles_used(move))
    if board.rules.ends_when_blocked and not any(board.has_move(rack.elements()) for rack in racks):
        return tuple(moves)
    scoreless = Scoreless() if moves else scoreless_of(position)
    return (*moves, *[PASS] * scoreless.passes_to_end(board.rules, 2))
