"""Run rounds of rollouts on several threads, and let a user's function value where they stop."""

from array import array
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from wordgames._core.analysis.last_positions import LastPositions
from wordgames._core.analysis.simulation import Measure, Simulation
from wordgames._core.analysis.worlds import CandidateTurn
from wordgames._core.play.match import Viewpoint
from wordgames._support import checks
from wordgames._support.extras import imported
from wordgames.errors import ArgumentError
from wordgames.scrabble._board.arrays import Array, array_over, board_codes
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._board.position import Position, board_of, rules_of


class RolloutArrays(NamedTuple):
    """The positions at which some rollouts stopped, each as its player to move sees it.

    A function that `simulate` is given as ``win_model`` receives these. Each array has one row for
    each position, and is laid out as in `PositionArrays`.

    Attributes:
        board: The board, as ``numpy.asarray(board)`` gives it.
        rack: How many of each letter the player holds, and last how many blanks.
        unseen: The same counts for the bag and the other rack together.
        scores: The player's total, and the opponent's.
        bag_size: The tiles in the bag.
    """

    board: Array
    rack: Array
    unseen: Array
    scores: Array
    bag_size: Array


WinFunction = Callable[[RolloutArrays], Any]


@dataclass(frozen=True)
class Rollouts:
    """The rollouts of one position.

    Attributes:
        position: The position.
        view: The same position, as the core takes it.
        simulation: The core's simulation of it.
        workers: How many threads share a round, with the calling one.
        submit: Starts a call on one of the other threads.
        win_function: The user's function, which overrules the win chances of the core.
    """

    position: Position
    view: Viewpoint
    simulation: Simulation
    workers: int
    submit: Callable[..., Future[None]]
    win_function: WinFunction | None

    def play(self, options: list[CandidateTurn], first_deal: int, deals: int) -> "array[float]":
        """Play each option out on some deals. Return, for each, its spreads and its win chances."""
        outcomes = array("d", [0]) * (len(options) * Measure.MEASURES * deals)
        board, last = board_of(self.position), None
        if self.win_function is not None:
            last = LastPositions(
                self.view,
                count=len(options) * deals,
                board=bytes(board_codes(board.rules, tiles_on(board))),
                opponents_score=self.position.scores[1],
            )
        run = partial(
            self.simulation.run, options, first=first_deal, shares=self.workers, last=last
        )
        # An array counts its views without a lock, so this thread makes and releases them all.
        views = [memoryview(outcomes) for _ in range(self.workers)]
        futures = [
            self.submit(partial(run, views[share], share=share)) for share in range(1, self.workers)
        ]
        run(views[0], share=0)
        for future in futures:
            future.result()
        for view in views:
            view.release()
        if last is not None and self.win_function is not None:
            by_option = imported("numpy", "numpy").frombuffer(outcomes)
            chances = by_option.reshape(len(options), Measure.MEASURES, deals)[:, Measure.WIN]
            self._overrule(chances, last.buffers, self.win_function)
        return outcomes

    def _overrule(
        self, chances: Array, buffers: dict[str, bytearray], function: WinFunction
    ) -> None:
        """Replace the chances of the rollouts that did not end the game with the function's."""
        rules = rules_of(self.position)
        kinds, seats = len(rules.tiles.letters) + 1, array_over(buffers["seat"], "int8")
        is_in_play = seats >= 0
        if not is_in_play.any():
            return
        positions = RolloutArrays(
            board=array_over(buffers["board"], "int8", rules.rows, rules.columns)[is_in_play],
            rack=array_over(buffers["rack"], "int8", kinds)[is_in_play],
            unseen=array_over(buffers["unseen"], "int16", kinds)[is_in_play],
            scores=array_over(buffers["scores"], "int32", 2)[is_in_play],
            bag_size=array_over(buffers["bag_size"], "int32")[is_in_play],
        )
        movers = _checked_chances(function(positions), int(is_in_play.sum()))
        ours = imported("numpy", "numpy").where(seats[is_in_play] == 0, movers, 1 - movers)
        chances[is_in_play.reshape(chances.shape)] = ours


def _checked_chances(result: object, count: int) -> Array:
    """Return a function's result as an array, which must have a chance for each position."""
    try:
        chances: Array = imported("numpy", "numpy").asarray(result, "float64")
    except (TypeError, ValueError, OverflowError):
        raise ArgumentError(f"win_model must return numbers, not {checks.quote(result)}") from None
    # A neural network often gives its one output as a column.
    if chances.shape not in [(count,), (count, 1)]:
        raise ArgumentError(
            f"win_model must return a chance for each of its {count:,} positions,"
            f" not an array of shape {chances.shape}"
        )
    wrong = chances[~((chances >= 0) & (chances <= 1))]
    if len(wrong):
        raise ArgumentError(f"win_model must return chances from 0 to 1, not {wrong[0]}")
    return chances.reshape(count)
