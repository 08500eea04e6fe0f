"""Judge one world of a pre-endgame, in which every hidden tile is dealt."""

import math
import threading
from collections import Counter
from random import Random

from wordgames._core.analysis.endgame import Solver
from wordgames._core.analysis.transposition_table import TranspositionTable
from wordgames._core.analysis.worlds import CandidateTurn, World
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.support.cancellation import check_cancelled
from wordgames._core.support.records import EndgameOutcome
from wordgames._support.files import MIB
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._pieces.ending import win_share

MOVER, OPPONENT = 0, 1

_TABLE_BYTES = 32 * MIB
_DOUBT = 12.0  # points by which an estimated lead may well be off
_TURN_NODES = 5  # that choosing a turn by equity costs as much as
# The opponent weighs this many of their turns, on this many deals of what they cannot see.
_REPLIES, _DEALS, _REPLY_NODES = 200, 8, 32
FAIR_REPLY_NODES = 20_000  # that this takes, since most replies are given up after a deal or two


class OutOfBudget(Exception):
    """The whole search must stop."""


def expected_win_share(judged: EndgameOutcome) -> float:
    """Return the first seat's share of the win, or a guess at it."""
    if judged.is_outcome_proven:
        return win_share(judged.lead)
    return 0.5 + math.tanh(judged.lead / _DOUBT / 2) * 0.49


class LeafEvaluator:
    """Judges worlds within a budget, on any threads."""

    def __init__(self, leaves: LeaveTable, budget: Budget) -> None:
        self.leaves, self.budget = leaves, budget
        self.spent = 0
        self.may_stop = False
        self._table = TranspositionTable(_TABLE_BYTES)
        self._own = threading.local()

    def check_budget(self) -> None:
        check_cancelled()
        if self.may_stop and (not self.budget.seconds or self.spent >= self.budget.nodes):
            raise OutOfBudget

    def evaluate(self, world: World, nodes: int, *, wants_spread: bool = False) -> EndgameOutcome:
        """Judge a world after the turns of most equity have emptied its bag."""
        self.check_budget()
        seconds = self.budget.seconds
        if not hasattr(self._own, "solver"):
            self._own.solver = Solver(world.rulebook, self._table, shares_table=False)
        nodes = min(nodes, self.budget.nodes - self.spent)
        judged: EndgameOutcome = self._own.solver.solve_outcome(
            world.played_to_empty_bag(self.leaves),
            wants_spread=wants_spread,
            nodes=nodes,
            seconds=seconds,
        )
        self.spent += judged.nodes + _TURN_NODES * world.bag_size
        return judged

    def worst_reply(self, world: World, nodes: int) -> EndgameOutcome:
        """Judge a world after the reply that hurts most, of as many as the nodes allow."""
        count = math.isqrt(nodes)
        judged = []
        for reply in world.options(self.leaves, count):
            judged.append(self.evaluate(world.after(reply), count))
            if expected_win_share(judged[-1]) == 0:
                break
        return min(judged, key=lambda each: (expected_win_share(each), each.lead))

    def fair_reply(self, world: World, nodes: int = FAIR_REPLY_NODES) -> CandidateTurn:
        """Return the turn of an opponent who sees no hidden tile, and plays for the win."""
        pool = bytes(sorted(world.rack(MOVER) + world.bag))
        rng = Random(pool + world.rack(OPPONENT))
        if world.bag_size == 1 and len(pool) <= _DEALS:
            bags = Counter(bytes([tile]) for tile in pool)
        else:
            bags = Counter(bytes(rng.sample(pool, world.bag_size)) for _ in range(_DEALS))
        deals = [
            (world.redealt(bytes((Counter(pool) - Counter(bag)).elements()), bag), count)
            for bag, count in bags.items()
        ]

        replies = world.options(
            self.leaves, max(1, min(_REPLIES, _REPLIES * nodes // FAIR_REPLY_NODES))
        )
        best, least = replies[0], math.inf
        for reply in replies:
            regret = 0.0
            for deal, count in deals:
                regret += count * expected_win_share(self.evaluate(deal.after(reply), _REPLY_NODES))
                if regret >= least:
                    break
            else:
                best, least = reply, regret
            if not least:
                break
        return best
