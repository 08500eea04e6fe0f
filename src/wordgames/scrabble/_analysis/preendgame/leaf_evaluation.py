"""Leaf evaluation: find who wins one world of a pre-endgame, in which every tile is dealt.

This module also models the opponent's reply to a turn that leaves tiles in the bag. Every outcome
is from the side of the mover, who is the player whose turns are being ranked.
"""

import math
import threading
from collections import Counter
from random import Random

from wordgames._core.scrabble import (
    CandidateTurn,
    LeaveTable,
    Player,
    Solver,
    TranspositionTable,
    World,
)
from wordgames._core.support.cancellation import check_cancelled
from wordgames._core.support.scrabble_records import EndgameOutcome
from wordgames._support.files import MIB
from wordgames.scrabble._analysis.alternatives import MIN_DOUBT
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._pieces.ending import win_share

# These are the players' seats in a World.
MOVER, OPPONENT = 0, 1

_TABLE_BYTES = 32 * MIB
# Choosing one turn by equity costs about as much as 5 search nodes.
_NODES_PER_TURN = 5
# The fair opponent tries this many of their turns, each on this many deals of the tiles that they
# cannot see, and searches each of those endgames for this many nodes. All three are guesses.
_REPLIES, _REPLY_DEALS, _REPLY_NODES = 200, 8, 32
# A whole fair reply takes about this many nodes, since most replies are given up after two deals.
FAIR_REPLY_NODES = 20_000
# A search for who wins is usually right before it has a proof. So its lead becomes a win share on
# a steep logistic curve, on which this many points are worth 73%. It was fitted to proved draws.
_LEAD_ERROR = 3


class OutOfBudget(Exception):
    """The budget is spent, so the whole search must stop."""


def win_share_of_outcome(outcome: EndgameOutcome) -> float:
    """Return 1, 0.5 or 0 if the mover is proved to win, tie or lose, and otherwise an estimate."""
    if outcome.is_outcome_proven:
        return win_share(outcome.lead)
    return 0.5 + (0.5 - MIN_DOUBT) * math.tanh(outcome.lead / _LEAD_ERROR / 2)


class LeafEvaluator:
    """Evaluates worlds within one budget. Threads may share it, and each gets its own solver."""

    def __init__(self, leave_values: LeaveTable, budget: Budget) -> None:
        self.leave_values, self.budget = leave_values, budget
        self.nodes_spent = 0
        self._nodes_lock = threading.Lock()
        # This stays false until the search has some result to return.
        self.may_stop = False
        self._player = Player(leave_values)
        self._table = TranspositionTable(_TABLE_BYTES)
        self._per_thread = threading.local()

    def check_budget(self) -> None:
        """Raise `OutOfBudget` if the search should stop."""
        check_cancelled()
        if self.may_stop and (not self.budget.seconds or self.nodes_spent >= self.budget.nodes):
            raise OutOfBudget

    def evaluate(self, world: World, nodes: int, *, wants_spread: bool = False) -> EndgameOutcome:
        """Play the turns of most equity until the bag is empty, and then search the endgame.

        The search asks only who wins, which is faster, unless *wants_spread* is true.
        """
        self.check_budget()
        if not hasattr(self._per_thread, "solver"):
            self._per_thread.solver = Solver(world.rulebook, self._table, shares_table=False)
        outcome: EndgameOutcome = self._per_thread.solver.solve_outcome(
            world.played_to_empty_bag(self._player),
            wants_spread=wants_spread,
            nodes=min(nodes, self.budget.nodes - self.nodes_spent),
            seconds=self.budget.seconds,
        )
        with self._nodes_lock:
            self.nodes_spent += outcome.nodes + _NODES_PER_TURN * world.bag_size
        return outcome

    def evaluate_worst_reply(self, world: World, nodes: int) -> EndgameOutcome:
        """Return the outcome after the opponent's reply that is worst for the mover.

        The nodes are split evenly between breadth and depth: 100 give 10 replies 10 nodes each.
        """
        count = math.isqrt(nodes)
        outcomes = []
        for reply in world.options(self.leave_values, count):
            outcomes.append(self.evaluate(world.after(reply), count))
            if win_share_of_outcome(outcomes[-1]) == 0:
                break
        return min(outcomes, key=lambda outcome: (win_share_of_outcome(outcome), outcome.lead))

    def fair_reply(self, world: World, nodes: int = FAIR_REPLY_NODES) -> CandidateTurn:
        """Return the turn of an opponent who plays for the win, and sees no hidden tile.

        It is the reply that leaves the mover the fewest wins, over some deals of the tiles that
        the opponent cannot see. With fewer *nodes*, fewer replies are tried.
        """
        hidden = bytes(sorted(world.rack(MOVER) + world.bag))
        # The seed is made only of what the opponent knows, so the true deal cannot affect them.
        rng = Random(hidden + world.rack(OPPONENT))
        if world.bag_size == 1 and len(hidden) <= _REPLY_DEALS:
            bags = Counter(bytes([tile]) for tile in hidden)
        else:
            bags = Counter(bytes(rng.sample(hidden, world.bag_size)) for _ in range(_REPLY_DEALS))
        deals = []
        for bag, weight in bags.items():
            movers_rack = bytes((Counter(hidden) - Counter(bag)).elements())
            deals.append((world.redealt(movers_rack, bag), weight))

        count = max(1, min(_REPLIES, _REPLIES * nodes // FAIR_REPLY_NODES))
        replies = world.options(self.leave_values, count)
        if world.passes_to_end == 1:
            # A turn that ends the game may be the best one, however little equity it has.
            non_plays = world.options(self.leave_values, with_plays=False)
            replies += [turn for turn in non_plays if world.after(turn).is_over]
        best, fewest_wins = replies[0], math.inf
        for reply in replies:
            wins = 0.0
            for deal, weight in deals:
                wins += weight * win_share_of_outcome(
                    self.evaluate(deal.after(reply), _REPLY_NODES)
                )
                if wins >= fewest_wins:
                    break
            if wins < fewest_wins:
                best, fewest_wins = reply, wins
            if fewest_wins == 0:
                break
        return best
