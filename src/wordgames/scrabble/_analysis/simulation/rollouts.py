"""Set up rollouts, run them on several threads, and let a user's function value where they stop."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from wordgames._core.scrabble import (
    CandidateTurn,
    LastPositions,
    LeaveTable,
    Measure,
    Player,
    Simulation,
    Viewpoint,
)
from wordgames._support import checks
from wordgames._support.batches import threads
from wordgames._support.extras import imported
from wordgames.errors import ArgumentError, ArgumentTypeError, RackError
from wordgames.scrabble._analysis.budget import usable_threads
from wordgames.scrabble._analysis.win_model import WinModel, checked_win_model, core_win_model
from wordgames.scrabble._board.arrays import Array, array_over, board_codes
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._board.bridge import moves_limited
from wordgames.scrabble._board.position import Position, board_of, racks_of, rules_of, viewpoint_of
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.tiles import codec_of

PLY_LIMIT = 100
OPPONENT_RACKS_LIMIT = 100_000

# Once the bag holds at most this many racks, a rollout for the win runs to the end of the game.
_RACKS_TO_THE_END = 2
_LARGEST_BAG_OF_FEW_DRAWS = 2
# The weights of racks are below this, so that their sum cannot overflow.
_WEIGHT_LIMIT = 1e100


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
        leave_values: The leave values, as the core takes them.
        simulation: The core's simulation of the position.
        plays_to_win: Whether the goal is the win, and not the spread.
        sees_board: Whether the win model uses its network.
        needs_usual_leave: Whether the network judges positions after the candidate's, for which
            the core must first measure what a leave is usually worth.
        searches_endgames: Whether the solver is to correct the rollouts' win chances.
        positional_player: Takes the turns before an endgame that is to be searched.
        workers: How many threads share a round, with the calling one.
        submit: Starts a call on one of the other threads.
        win_function: The user's function, which overrules the win chances of the core.
    """

    position: Position
    view: Viewpoint
    leave_values: LeaveTable
    simulation: Simulation
    plays_to_win: bool
    sees_board: bool
    needs_usual_leave: bool
    searches_endgames: bool
    positional_player: Player
    workers: int
    submit: Callable[..., Future[Any]]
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


@contextmanager
def rollouts_of(
    position: Position,
    *,
    plays_to_win: bool,
    seed: int,
    workers: int,
    leaves: Leaves | None,
    win_model: WinModel | WinFunction | None,
    opponent: Mapping[str, float] | None = None,
    plies: int = 2,
) -> Iterator[Rollouts]:
    """Set up the rollouts of a position of two players, with threads that last for the block."""
    view, rules, workers = viewpoint_of(position), rules_of(position), usable_threads(workers)
    leave_values = leave_table(leaves, board_of(position))
    racks = _opponents_racks(position, opponent)
    runs_to_the_end = plays_to_win and is_late(position)
    searches_endgames = plays_to_win and position.bag_size <= rules.rack_size
    # These tiles may be either in the bag or on the opponent's rack.
    hidden = len(position.unseen) - min(map(len, racks))
    function = win_model if callable(win_model) else None
    model = checked_win_model(None if callable(win_model) else win_model, rules)
    # The network costs as much as the rest of a rollout, so it is used only where it ranks turns.
    sees_board = plays_to_win and function is None and model.network is not None
    simulation = Simulation(
        view,
        player=Player(leave_values),
        model=core_win_model(model, rules, leave_values, sees_board=sees_board),
        racks=list(racks),
        weights=list(racks.values()),
        plies=PLY_LIMIT if runs_to_the_end else plies,
        plays_to_win=plays_to_win,
        lead=position.scores[0] - position.scores[1],
        seed=seed,
        deals_per_shuffle=max(hidden, 1) if searches_endgames else 1,
    )
    with moves_limited(), threads(max(workers - 1, 1)) as submit:
        yield Rollouts(
            position=position,
            view=view,
            leave_values=leave_values,
            simulation=simulation,
            plays_to_win=plays_to_win,
            sees_board=sees_board,
            needs_usual_leave=sees_board and plies > 0 and not runs_to_the_end,
            searches_endgames=searches_endgames,
            positional_player=Player(leave_values, core_win_model(model, rules, leave_values)),
            workers=workers,
            submit=submit,
            win_function=function,
        )


def is_late(position: Position) -> bool:
    """Return whether so few tiles are left that a rollout for the win runs to the end."""
    return position.bag_size <= _RACKS_TO_THE_END * rules_of(position).rack_size


def has_few_draws(position: Position) -> bool:
    """Return whether the bag is so small that a turn is soon searched on all that it may hold."""
    return position.bag_size <= _LARGEST_BAG_OF_FEW_DRAWS


def _opponents_racks(
    position: Position, opponent: Mapping[str, float] | None
) -> dict[bytes, float]:
    """Return the sets of tiles that a deal may give the opponent, each with its weight.

    Each set includes the tiles that the position shows. Those that the unseen tiles cannot supply
    are left out.
    """
    rules, shown = rules_of(position), Counter(racks_of(position)[1])
    encode, unseen = codec_of(rules.tiles).encode, Counter(position.unseen)
    if opponent is None:
        return {encode(shown.elements()): 1.0}
    if not isinstance(opponent, Mapping):
        raise ArgumentTypeError(f"opponent must map tiles to weights, not {checks.quote(opponent)}")
    checks.integer("the number of the opponent's racks", len(opponent), 1, OPPONENT_RACKS_LIMIT)
    racks: dict[bytes, float] = {}
    for text, given_weight in opponent.items():
        weight = _checked_weight(text, given_weight)
        tiles = Counter(read_rack(text, rules)) | shown
        if weight and tiles <= unseen and tiles.total() <= rules.rack_size:
            key = encode(tiles.elements())
            racks[key] = racks.get(key, 0.0) + weight
    if not racks:
        raise RackError("none of the opponent's racks can be made of the unseen tiles")
    return racks


def _checked_weight(rack: str, weight: object) -> float:
    """Return the weight of one of the opponent's racks as a float."""
    if checks.is_number(weight):
        with suppress(OverflowError):
            if 0 <= float(weight) < _WEIGHT_LIMIT:
                return float(weight)
    raise ArgumentError(f"the weight of {checks.quote(rack)} must be a number, 0 or more")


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
