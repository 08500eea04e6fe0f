"""Solve a position once the bag is empty, and so both racks are known.

The alpha-beta search is in the core. This module shares the budget among its searches, runs them
on threads with one transposition table, and converts the principal variations that they return.
"""

from collections import Counter
from dataclasses import dataclass, replace

from wordgames._core.analysis.endgame import MAX_VARIATIONS, Solver
from wordgames._core.analysis.transposition_table import TranspositionTable
from wordgames._core.analysis.worlds import World, world_of
from wordgames._core.support.records import SolvedEndgame
from wordgames._support import checks
from wordgames._support.batches import threads
from wordgames._support.files import MIB
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.budget import (
    SEARCH_WORKER_LIMIT,
    UNLIMITED,
    Budget,
    usable_threads,
)
from wordgames.scrabble._board.bridge import move_of, moves_limited
from wordgames.scrabble._board.position import (
    Position,
    check_in_play,
    of_two_players,
    viewpoint_of,
)
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.move import Move, tiles_used
from wordgames.scrabble._pieces.non_plays import PASS

TABLE_MEGABYTE_LIMIT = 32_768

# These three are guesses. A first try at a proof gets this share of the budget.
_FIRST_TRY_SHARE = 0.15
# If it fails, this share of the rest goes to the stuck-tile search, but at most so many seconds.
_STUCK_TILE_SHARE = 0.5
_STUCK_TILE_SECONDS = 2.0


@dataclass(frozen=True)
class Endgame:
    """The best line of an endgame.

    Attributes:
        spread: The mover's points from now to the end, less the opponent's, with the racks scored.
        moves: The turns of both players to the end of the game, each a move or `PASS`.
        exact: Whether the line is proved best. If time ran out, the spread is only that line's.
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

    Returns:
        The best line that was found, with the others as its alternatives.

    Raises:
        ArgumentError: An option is out of range, or the board has no lexicon.
        PositionError: The bag is not empty, the mover's rack is not whole, the game is over, or it
            has more than two players.
        LimitError: A rack has too many moves to list, or the threads cannot be started.
    """
    budget = Budget.of(seconds)
    table_megabytes = checks.integer("table_megabytes", table_megabytes, 1, TABLE_MEGABYTE_LIMIT)
    lines = checks.integer("lines", lines, 1, MAX_VARIATIONS)
    workers = checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT)
    return solved_endgame(position, budget, table_megabytes * MIB, lines=lines, workers=workers)


def solved_endgame(
    position: Position, budget: Budget, table_bytes: int, *, lines: int = 1, workers: int = 1
) -> Endgame:
    """Do the work of `solve_endgame`, within a budget that may count nodes."""
    solvers = _SolverPool(endgame_world(position), table_bytes, workers)
    with moves_limited():
        # The best line gets half of the budget, and the others share what it leaves.
        found = [solvers.best_line(budget.part(1 if lines == 1 else 0.5))]
        while len(found) < lines:
            excluded = [line.first_turn_key for line in found]
            line = solvers.search(excluded, budget.part(1 / (lines - len(found))))
            if line is None:
                break
            found.append(line)
    # If the first search did not finish, a later one may have found a better line.
    if not found[0].is_exact:
        found.sort(key=lambda line: -line.spread)
    best, *others = (_as_endgame(position, line) for line in found)
    others.sort(key=lambda line: -line.spread)
    return replace(best, alternatives=tuple(others))


def endgame_world(position: Position) -> World:
    """Check that a position is an endgame, and return it with the opponent's rack dealt."""
    rules, unseen = of_two_players(position)._board.rules, position.unseen
    if position.bag_size:
        raise PositionError(f"this is no endgame: the bag still holds {position.bag_size} tiles")
    if len(unseen) > rules.rack_size:
        raise PositionError("an endgame needs the whole rack of the player to move")
    check_in_play(position)
    other = rules.tiles._encode(unseen)
    return world_of(viewpoint_of(position), other=other, bag=b"", lead=0)


class _SolverPool:
    """One solver for each thread. They search the same position, and share a table."""

    def __init__(self, world: World, table_bytes: int, workers: int) -> None:
        workers = usable_threads(workers)
        self._world, self._table = world, TranspositionTable(table_bytes)
        self._solvers = [
            Solver(world.rulebook, self._table, shares_table=workers > 1) for _ in range(workers)
        ]

    def best_line(self, budget: Budget) -> SolvedEndgame:
        """Return the best line: a proved one, or else the best that either kind of search finds."""
        first_try = self.search([], budget.part(_FIRST_TRY_SHARE))
        assert first_try is not None  # With no turn excluded, the mover can always pass.
        if first_try.is_exact:
            return first_try
        # If the opponent holds a tile that they cannot play, the best line is often too long for
        # alpha-beta. A beam search looks for lines in which they can only pass.
        part = budget.part(_STUCK_TILE_SHARE)
        seconds = part.seconds
        if part.nodes == UNLIMITED:
            seconds = min(seconds, _STUCK_TILE_SECONDS)
        forced = self._solvers[0].solve_against_stuck_tile(
            self._world, nodes=part.nodes, seconds=seconds
        )
        line = self.search([], budget) or first_try
        if line.is_exact:
            return line
        if line.depth < first_try.depth:
            line = first_try
        return forced if forced and forced.spread >= line.spread else line

    def search(self, excluded: list[int], budget: Budget) -> SolvedEndgame | None:
        """Return the best line whose first turn is not excluded, or None if all of them are."""

        def run(solver: Solver) -> SolvedEndgame | None:
            line = solver.solve(
                self._world, excluded=excluded, nodes=budget.nodes, seconds=budget.seconds
            )
            self._table.set_done(True)  # The first solver to finish stops the others.
            return line

        self._table.set_done(False)
        if len(self._solvers) == 1:
            return run(self._solvers[0])
        with threads(len(self._solvers) - 1) as submit:
            futures = [submit(run, solver) for solver in self._solvers[1:]]
            lines = filter(None, [run(self._solvers[0]), *(future.result() for future in futures)])
        return max(lines, key=lambda line: (line.is_exact, line.depth), default=None)


def _as_endgame(position: Position, line: SolvedEndgame) -> Endgame:
    """Convert a line from the core's form to the public one."""
    tiles = position._board.rules.tiles
    moves = [move_of(turn, tiles) if turn else PASS for turn in line.turns]
    return Endgame(line.spread, _with_final_passes(position, moves), line.is_exact)


def _with_final_passes(position: Position, moves: list[Move | str]) -> tuple[Move | str, ...]:
    """Return a line with as many final passes as the rules need to end the game.

    The search itself always stops after two passes in a row.
    """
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
    scoreless = Scoreless() if moves else position._scoreless
    return (*moves, *[PASS] * scoreless.passes_to_end(board.rules, 2))
