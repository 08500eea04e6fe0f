"""Judge the turns of a position by playing them out."""

import math
from dataclasses import dataclass

from wordgames import _checks
from wordgames._core.analysis import simulation
from wordgames._core.support.halting import check_halt
from wordgames._players import checked_seed
from wordgames.scrabble._analysis.engine import (
    CANDIDATE_LIMIT,
    moves_limited,
    of_two_players,
    turn_of,
    viewpoint_of,
)
from wordgames.scrabble._board.position import Position, board_of, check_in_play, racks_of
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.tiles import distribution_of
from wordgames.scrabble._turns.turns import Exchange

_DEFAULT_ITERATIONS = 5000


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
    view, rules = viewpoint_of(of_two_players(position)), board_of(position).rules
    check_in_play(position)
    check_halt()
    with moves_limited():
        trials = simulation.run(
            view,
            leaves=leave_table(leaves, rules),
            known=distribution_of(rules.tiles).encode(racks_of(position)[1]),
            most=candidates,
            plies=plies,
            seed=checked_seed(seed),
            rollouts=iterations,
            seconds=math.inf if seconds is None else _checks.duration("seconds", seconds),
        )
    return [
        Estimate(
            turn=turn_of(trial.turn, rules),
            points=trial.turn.points,
            mean=trial.mean,
            error=trial.error,
            iterations=trial.rollouts,
            dropped=trial.is_dropped,
        )
        for trial in trials
    ]
