"""The strongest player: simulation while there is a bag, and then the endgame solver."""

from wordgames._files import MIB
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import solved_endgame
from wordgames.scrabble._analysis.simulation import simulate
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._leaves.leaves import Leaves
from wordgames.scrabble._turns.turns import Turn

# Its budgets count work, not time, so that it plays the same on every machine.
_CANDIDATES = 8
_ROLLOUTS = 1200
_NODES = 30_000
_TABLE_BYTES = 2 * MIB


def expert_turn(position: Position, leaves: Leaves | None) -> Turn:
    if not position.bag_size:
        return solved_endgame(position, Budget(nodes=_NODES), _TABLE_BYTES).moves[0]
    seed = len(position.unseen)
    return simulate(
        position, candidates=_CANDIDATES, iterations=_ROLLOUTS, seed=seed, leaves=leaves
    )[0].turn
