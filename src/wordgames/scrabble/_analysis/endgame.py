"""Solve a position once the bag is empty, and so both racks are known.

The alpha-beta search is in the core. This module shares the budget among its searches, runs them
on threads with one transposition table, and converts the principal variations that they return.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordgames._core.scrabble import MAX_VARIATIONS, Solver, TranspositionTable, World, world_of
from wordgames._core.support.scrabble_records import SolvedEndgame
from wordgames._support import checks
from wordgames._support.batches import threads
from wordgames._support.files import MIB
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.alternatives import Alternative, unproved_chance
from wordgames.scrabble._analysis.budget import (
    SEARCH_WORKER_LIMIT,
    UNLIMITED,
    Budget,
    usable_threads,
)
from wordgames.scrabble._analysis.turns import leave_after, prepare_to_search
from wordgames.scrabble._analysis.win_model import win_share_of_unproved_lead
from wordgames.scrabble._board.bridge import move_of, moves_limited
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    check_in_play,
    of_two_players,
    racks_of,
    rules_of,
    scoreless_of,
    viewpoint_of,
)
from wordgames.scrabble._pieces.ending import Scoreless, win_share
from wordgames.scrabble._pieces.move import PASS, Move, tiles_used
from wordgames.scrabble._pieces.tiles import codec_of

TABLE_MEGABYTE_LIMIT = 32_768

# The constants below are guesses. A search first tries for a proof, and reserves this share of its
# budget for finding a good line if the proof fails.
_RESERVE_SHARE = 0.6
# A long search reserves less: these seconds or this share of its time, whichever is more.
_RESERVE_SECONDS, _LEAST_RESERVE_SHARE = 1.0, 0.1
# The stuck-tile search may use this share of the reserve.
_STUCK_TILE_SHARE = 0.5


@dataclass(frozen=True)
class Endgame(Alternative):
    """The best turn of an endgame, with its line.

    Its `spread` is the mover's points from now to the end, less the opponent's, with the racks
    scored. If it is `exact`, the line is proved best. Otherwise the spread is only that line's.

    Attributes:
        alternatives: The next best first turns, each with its line, best first.
    """

    alternatives: tuple[Alternative, ...] = ()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Load a pickle. One from an earlier release has only `moves`, and lacks the points."""
        if moves := state.pop("moves", None):
            state |= {"turn": moves[0], "points": None, "line": moves}
        super().__setstate__(state)


class Line(NamedTuple):
    """The turns of both players to the end of the game, and whether their spread is proved best."""

    spread: int
    moves: tuple[Move | str, ...]
    exact: bool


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
        lines: How many of the best first turns to find, each with its line. There are fewer if
            time runs out before even a quick search of each.
        workers: How many threads to use. They give the same spread, but maybe another line.

    Returns:
        The best turn that was found, with its line, and the other turns as its alternatives.

    Raises:
        ArgumentError: An option is out of range, or the board has no lexicon.
        PositionError: The bag is not empty, the mover's rack is not whole, the game is over, or it
            has more than two players.
        LimitError: A rack has too many moves to list, or the threads cannot be started.
    """
    prepare_to_search(position)
    budget = Budget.of(seconds)
    table_megabytes = checks.integer("table_megabytes", table_megabytes, 1, TABLE_MEGABYTE_LIMIT)
    lines = checks.integer("lines", lines, 1, MAX_VARIATIONS)
    workers = checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT)
    found = best_lines(position, budget, table_megabytes * MIB, lines=lines, workers=workers)
    best, *others = (first_turn_of(line, position) for line in found)
    return Endgame(**vars(best), alternatives=tuple(others))


def best_lines(
    position: Position, budget: Budget, table_bytes: int, *, lines: int = 1, workers: int = 1
) -> list[Line]:
    """Return the lines of the best first turns, best first, in a budget that may count nodes."""
    solvers = SolverPool(position, table_bytes, workers)
    # The best line gets half of the budget, and the others share what it leaves.
    found = [solvers.best_line(position, budget.part(1 if lines == 1 else 0.5))]
    found += solvers.next_lines(lines - 1, budget)
    # If the first search did not finish, a later one may have found a better line.
    if not found[0].exact:
        found.sort(key=lambda line: -line.spread)
    return [found[0], *sorted(found[1:], key=lambda line: -line.spread)]


def first_turn_of(line: Line, position: Position) -> Alternative:
    """Return the first turn of a line, judged by where the line ends."""
    turn, final_lead = line.moves[0], position.scores[0] - position.scores[1] + line.spread
    chance, error = win_share(final_lead), 0.0
    if not line.exact:
        chance, error = unproved_chance(win_share_of_unproved_lead(final_lead))
    points = 0
    if isinstance(turn, Move):
        points = board_of(position).score(turn, check_words=False).total
    return Alternative(
        turn=turn,
        points=points,
        spread=line.spread,
        win_chance=chance,
        leave=leave_after(position, turn),
        exact=line.exact,
        win_error=error,
        line=line.moves,
        exact_spread=line.exact,
    )


def endgame_world(position: Position, lead: int = 0) -> World:
    """Check that a position is an endgame, and return it with the opponent's rack dealt."""
    rules, unseen = rules_of(of_two_players(position)), position.unseen
    if position.bag_size:
        raise PositionError(
            f"this is not an endgame: the bag still holds {position.bag_size} tiles"
        )
    if len(unseen) > rules.rack_size:
        raise PositionError("an endgame needs the whole rack of the player to move")
    check_in_play(position)
    other = codec_of(rules.tiles).encode(unseen)
    return world_of(viewpoint_of(position), other=other, bag=b"", lead=lead)


class SolverPool:
    """One solver for each thread. They share a table for an endgame and the positions after it."""

    def __init__(self, position: Position, table_bytes: int, workers: int) -> None:
        self._root, self._root_world = position, endgame_world(position)
        self._table, workers = TranspositionTable(table_bytes), usable_threads(workers)
        rulebook = self._root_world.rulebook
        self._solvers = [
            Solver(rulebook, self._table, shares_table=workers > 1) for _ in range(workers)
        ]
        # These are the keys of the root's first turns that have been returned.
        self._found_keys: list[int] = []

    def best_line(self, position: Position, budget: Budget) -> Line:
        """Return the best line: a proved one, or else the best that either kind of search finds."""
        with moves_limited():
            line = self._best_line(endgame_world(position), [], budget)
        assert line is not None  # With no turn excluded, the mover can always pass.
        found = _as_line(position, line)
        if position is not self._root:
            return found
        if line.first_turn_key not in self._found_keys:
            self._found_keys.append(line.first_turn_key)
        # The line is empty if our lexicon gives neither rack a play. The real game may use another
        # lexicon and still go on, so the mover passes.
        return found if found.moves else found._replace(moves=(PASS,))

    @property
    def first_turns_found(self) -> int:
        """How many of the root's first turns have been returned."""
        return len(self._found_keys)

    def next_lines(self, count: int, budget: Budget) -> list[Line]:
        """Return up to *count* of the best lines whose first turns have not yet been returned."""
        lines = []
        for lines_left in range(count, 0, -1):
            if not budget.seconds_with_overtime:
                break
            with moves_limited():
                part = budget.part(1 / lines_left)
                line = self._best_line(self._root_world, self._found_keys, part)
            if line is None:
                break
            self._found_keys.append(line.first_turn_key)
            lines.append(_as_line(self._root, line))
        return lines

    def proved_result(self, position: Position, lead: int, budget: Budget) -> int | None:
        """Return 1, 0 or -1 if a mover with this lead surely wins, ties or loses, and else None."""
        self._table.set_done(False)
        with moves_limited():
            outcome = self._solvers[0].solve_outcome(
                endgame_world(position, lead),
                wants_spread=False,
                nodes=budget.nodes,
                seconds=budget.seconds,
            )
        if not outcome.is_outcome_proven:
            return None
        if outcome.lead == 0:
            return 0
        return 1 if outcome.lead > 0 else -1

    def _best_line(self, world: World, excluded: list[int], budget: Budget) -> SolvedEndgame | None:
        """Return the best line whose first turn is not excluded, or None if all of them are."""
        if not budget.seconds:
            return self._search(world, excluded, budget, wants_proof=False)
        reserve = _RESERVE_SHARE
        if budget.nodes == UNLIMITED and budget.seconds * reserve > _RESERVE_SECONDS:
            reserve = max(_RESERVE_SECONDS / budget.seconds, _LEAST_RESERVE_SHARE)
        line = self._search(world, excluded, budget.part(1 - reserve), wants_proof=True)
        if line is None or line.is_exact:
            return line
        budget = budget._replace(nodes=budget.part(reserve).nodes)
        forced = None
        if not excluded and budget.seconds:
            # If the opponent holds a tile that they cannot play, the best line is often too long
            # for alpha-beta. A beam search looks for lines in which they can only pass.
            part, solver = budget.part(_STUCK_TILE_SHARE), self._solvers[0]
            forced = solver.solve_against_stuck_tile(world, nodes=part.nodes, seconds=part.seconds)
        line = self._search(world, excluded, budget, wants_proof=False)
        if line and forced and not line.is_exact and forced.spread >= line.spread:
            return forced
        return line

    def _search(
        self, world: World, excluded: list[int], budget: Budget, *, wants_proof: bool
    ) -> SolvedEndgame | None:
        """Run `Solver.solve` on every thread, and return the best of their results."""

        def run(solver: Solver) -> SolvedEndgame | None:
            line = solver.solve(
                world,
                excluded=excluded,
                nodes=budget.nodes,
                seconds=budget.seconds,
                wants_proof=wants_proof,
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


def _as_line(position: Position, line: SolvedEndgame) -> Line:
    """Convert a line from the core's form."""
    tiles = rules_of(position).tiles
    moves = [move_of(turn, tiles) if turn else PASS for turn in line.turns]
    return Line(line.spread, _with_final_passes(position, moves), line.is_exact)


def _with_final_passes(position: Position, moves: list[Move | str]) -> tuple[Move | str, ...]:
    """Return a line with as many final passes as the rules need to end the game.

    The search itself always stops after two passes in a row.
    """
    if moves[-1] != PASS:
        return tuple(moves)
    board, racks = position.board, [Counter(racks_of(position)[0]), Counter(position.unseen)]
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
