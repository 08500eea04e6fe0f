"""The strongest player. It simulates for wins, and solves the pre-endgame and the endgame."""

from wordgames._support.files import MIB
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import solved_endgame
from wordgames.scrabble._analysis.preendgame.solve import QUICK_BAG, prospects
from wordgames.scrabble._analysis.simulation.simulate import simulate
from wordgames.scrabble._analysis.win_model import WinModel
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._leaves.leaves import Leaves
from wordgames.scrabble._turns.turns import Turn

# Without a time, its budgets count work, so that it plays the same on every machine.
_ROLLOUTS = 1200
_NODES = 20_000
_TABLE_BYTES = 8 * MIB

_ROLLOUTS_A_SECOND = 20_000  # roughly; it only decides how many turns are tried
_ROLLOUTS_A_CANDIDATE = 250
_FEWEST_CANDIDATES, _MOST_CANDIDATES = 8, 60
_SPARE = 0.03  # of its time, for what follows a search


def expert_turn(
    position: Position,
    seconds: float | None,
    workers: int,
    leaves: Leaves | None,
    win_model: WinModel | None,
) -> Turn:
    budget = Budget(nodes=_NODES) if seconds is None else Budget.of(seconds * (1 - _SPARE))
    searchers = 1 if seconds is None else workers  # threads make a search's result vary
    if not position.bag_size:
        return solved_endgame(position, budget, _TABLE_BYTES, workers=searchers).moves[0]
    if position.bag_size <= QUICK_BAG:
        best = prospects(position, budget, None, leaves, workers=searchers, wants_only_best=True)
        return best[0].turn
    rollouts = _ROLLOUTS if seconds is None else min(seconds, 100) * workers * _ROLLOUTS_A_SECOND
    candidates = max(
        _FEWEST_CANDIDATES, min(int(rollouts // _ROLLOUTS_A_CANDIDATE), _MOST_CANDIDATES)
    )
    return simulate(
        position,
        goal="win",
        candidates=candidates,
        iterations=_ROLLOUTS if seconds is None else None,
        seconds=None if seconds is None else budget.seconds,
        seed=len(position.unseen),
        workers=workers,
        leaves=leaves,
        win_model=win_model,
    )[0].turn
