"""Judge the turns of a position: by static equity, by simulation, or exactly in the endgame."""

import math
from collections import Counter
from dataclasses import dataclass

from wordgames import _checks
from wordgames._core.analysis import endgame, simulation
from wordgames._core.play.player import Player
from wordgames._files import MIB
from wordgames._players import checked_seed
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.engine import core_leaves, core_seat, turn_of
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._leaves.leaves import Leaves
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._turns import PASS, Exchange

CANDIDATE_LIMIT = 10_000

_DEFAULT_ITERATIONS = 5000


@dataclass(frozen=True)
class Evaluation:
    """A turn, judged without looking ahead.

    Attributes:
        turn: A move, an exchange or `PASS`.
        points: What it scores.
        equity: Its points and the value of the tiles that it keeps.
    """

    turn: Move | Exchange | str
    points: int
    equity: float


@dataclass(frozen=True)
class Estimate:
    """A turn, judged by simulation.

    Attributes:
        turn: A move, an exchange or `PASS`.
        points: What it scores.
        mean: The mover's mean gain in spread, with the value of what each player last keeps.
        error: The standard error of the mean.
        iterations: How many times it was played out.
        dropped: Whether it was given up early as a clear loser.
    """

    turn: Move | Exchange | str
    points: int
    mean: float
    error: float
    iterations: int
    dropped: bool


@dataclass(frozen=True)
class Endgame:
    """The best line of an endgame.

    Attributes:
        spread: The mover's points from now to the end, less the opponent's, with the racks scored.
        moves: The turns of both players, each a move or `PASS`.
        exact: False if time ran out. The spread is then an estimate, and the line may stop short.
    """

    spread: int
    moves: tuple[Move | str, ...]
    exact: bool


def evaluate(
    position: Position, *, candidates: int = 10, leaves: Leaves | None = None
) -> list[Evaluation]:
    """Return the turns of most equity, best first. They include the best exchange if it ranks."""
    _checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    seat, rules = core_seat(position), position._board.rules
    choices = Player(core_leaves(leaves, rules)).top(seat, candidates)
    return [Evaluation(turn_of(choice, rules), choice[0], choice[3]) for choice in choices]


def simulate(
    position: Position,
    *,
    candidates: int = 10,
    plies: int = 2,
    iterations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    leaves: Leaves | None = None,
) -> list[Estimate]:
    """Play the turns of most equity out over random deals of the unseen tiles; best first.

    It stops when either budget is spent, or when one candidate is left. Each is tried at least
    twice, and all meet the same deals.

    Args:
        position: A position of two players. What it shows of the opponent's rack is dealt to them.
        candidates: How many turns to try.
        plies: How many turns follow the candidate, each the one of most equity.
        iterations: The budget of play-outs, for all candidates together. If neither budget is
            given, it is 5,000.
        seconds: The budget of time.
        seed: Makes the deals repeat.
        leaves: Leave values in place of the built-in ones.
    """
    _checks.integer("candidates", candidates, 1, CANDIDATE_LIMIT)
    _checks.integer("plies", plies, 0, 100)
    if iterations is None:
        iterations = _DEFAULT_ITERATIONS if seconds is None else 2**62
    _checks.integer("iterations", iterations, 1, 2**62)
    seat, rules = core_seat(_of_two_players(position)), position._board.rules
    trials = simulation.run(
        seat,
        core_leaves(leaves, rules),
        rules.tiles._encode(position._racks[1]),
        candidates,
        plies,
        checked_seed(seed),
        iterations,
        math.inf if seconds is None else _checks.duration("seconds", seconds),
    )
    return [Estimate(turn_of(trial[0], rules), trial[0][0], *trial[1:]) for trial in trials]


def solve_endgame(
    position: Position, *, seconds: float | None = 10, table_megabytes: int = 32
) -> Endgame:
    """Find the best play for both sides once the bag is empty.

    Args:
        position: A position of two players. The opponent's rack may be left out, since it is all
            that is unseen.
        seconds: When to stop and return the best line so far; None for no limit.
        table_megabytes: The size of the transposition table.
    """
    budget = math.inf if seconds is None else _checks.duration("seconds", seconds)
    _checks.integer("table_megabytes", table_megabytes, 1, 32_768)
    rules, unseen = _of_two_players(position)._board.rules, position.unseen
    if position.bag_size:
        raise PositionError(f"this is no endgame: the bag still holds {position.bag_size} tiles")
    if len(unseen) > rules.rack_size:
        raise PositionError("an endgame needs the whole rack of the player to move")
    if not unseen or position.scoreless_turns >= rules._scoreless_limit(2):
        raise PositionError("this game is already over")
    spread, line, exact, _ = endgame.run(core_seat(position), table_megabytes * MIB, budget)
    moves = [turn_of(choice, rules) for choice in line]
    return Endgame(
        spread,
        _to_the_end(position, [x if isinstance(x, Move) else PASS for x in moves], exact),
        exact,
    )


def _to_the_end(position: Position, moves: list[Move | str], exact: bool) -> tuple[Move | str, ...]:
    """The search ends a game at two passes. Give the line as many as the rules take."""
    if not exact or moves[-1] != PASS:
        return tuple(moves)
    board, racks = position.board, [Counter(position._racks[0]), Counter(position.unseen)]
    while moves and moves[-1] == PASS:
        moves.pop()
    for ply, move in enumerate(moves):
        if isinstance(move, Move):
            board._place(move)
            racks[ply % 2] -= Counter(move._tiles_used())
    if board.rules.ends_when_blocked and not any(board.has_move(rack.elements()) for rack in racks):
        return tuple(moves)
    return (
        *moves,
        *[PASS] * (board.rules._scoreless_limit(2) - (0 if moves else position.scoreless_turns)),
    )


def _of_two_players(position: Position) -> Position:
    if (players := len(_checks.instance("position", position, Position)._racks)) != 2:
        raise PositionError(f"this takes a position of two players, not {players}")
    return position
