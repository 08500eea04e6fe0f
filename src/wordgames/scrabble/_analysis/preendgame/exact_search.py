"""The exact outcome of a turn that leaves tiles in the bag.

The mover may have to choose again without seeing the bag, and must then choose alike in all the
draws that look alike. So a strategy is judged by its outcomes in all the draws at once: a number
with two bits for each, one for "at least a tie" and one for "a win". The opponent's choices
intersect those numbers. The mover's give a front of them, in which none holds another.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import permutations

from wordgames._core.analysis.worlds import CandidateTurn, World
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import (
    OPPONENT,
    LeafEvaluator,
    expected_win_share,
)

ParetoFront = list[int]
DrawState = tuple[int, World]  # the bits of the draw that led to it, and where it led
DrawTurn = tuple[int, World, CandidateTurn]

MOST_DRAWS = 1000

_EVERYTHING = -1
_LONGEST_FRONT = 200
_MOST_STEPS = 50_000  # held at once
_MOST_REMEMBERED = 20_000


class SearchTooLarge(Exception):
    """It takes more work than was allowed."""


class ExactSearch:
    """Under *worst_case* the opponent may make any reply. Otherwise they make the fair one."""

    def __init__(self, evaluator: LeafEvaluator, worst_case: bool) -> None:
        self._evaluator, self._worst_case = evaluator, worst_case
        self._nodes_left = 0
        self._fronts: dict[Hashable, ParetoFront] = {}

    def shares(
        self, worlds: Sequence[World], weights: Sequence[int], turn: CandidateTurn, nodes: int
    ) -> list[float]:
        """Return the share of the win in each world, under the mover's best strategy."""
        self._nodes_left = nodes
        front = self._after([(3 << 2 * n, world, turn) for n, world in enumerate(worlds)])
        outcomes = (
            [(bits >> 2 * n & 3).bit_count() / 2 for n in range(len(worlds))] for bits in front
        )
        return max(outcomes, key=lambda shares: sum(map(float.__mul__, shares, weights)))

    def _after(self, steps: Iterable[DrawTurn]) -> ParetoFront:
        """Take some turns, and go on from each thing that the mover may then see."""
        outcomes, held = _EVERYTHING, 0
        sights: defaultdict[Hashable, list[DrawTurn]] = defaultdict(list)
        for bits, world, turn in steps:
            if not bits & outcomes:  # this draw is lost already
                continue
            self._spend(1)
            after = world.after(turn)
            if after.is_over or not after.bag_size:
                outcomes &= self._outcome(bits, after)
            else:
                sights[turn.public_key, after.rack(0)].append((bits, world, turn))
                if (held := held + 1) > _MOST_STEPS:
                    raise SearchTooLarge
        front = [outcomes]
        for alike in sights.values():
            states = [
                state
                for step in alike
                if any(step[0] & x for x in front)
                for state in self._taken(*step)
            ]
            if states:
                front = _undominated(a & b for b in self._choices(states) for a in front)
        return front

    def _choices(self, states: list[DrawState]) -> ParetoFront:
        different = {(bits, world.key): (bits, world) for bits, world in states}
        if (key := frozenset(different)) not in self._fronts:
            states = list(different.values())
            is_opponents = states[0][1].seat == OPPONENT
            front = self._after(self._replies(states)) if is_opponents else self._movers(states)
            if len(self._fronts) > _MOST_REMEMBERED // len(key):
                self._fronts.clear()
            self._fronts[key] = front
        return self._fronts[key]

    def _replies(self, states: list[DrawState]) -> Iterator[DrawTurn]:
        for bits, world in states:
            if self._worst_case:
                yield from ((bits, world, x) for x in world.options(self._evaluator.leaves, 0))
            else:
                before = self._evaluator.spent
                reply = self._evaluator.fair_reply(world)
                self._spend(self._evaluator.spent - before)
                yield bits, world, reply

    def _movers(self, states: list[DrawState]) -> ParetoFront:
        front: ParetoFront = []
        for turn in states[0][1].options(self._evaluator.leaves, 0):
            front = _undominated([*front, *self._after((*state, turn) for state in states)])
            if front == [_EVERYTHING]:
                break
        return front

    def _taken(self, bits: int, world: World, turn: CandidateTurn) -> Iterator[DrawState]:
        """After an exchange the bag may be in any order, and a draw must win in all of them."""
        after = world.after(turn)
        if turn.is_play or not turn.size:
            yield bits, after
            return
        for order in set(permutations(after.bag)):
            self._spend(1)
            yield bits, after.redealt(after.rack(1 - after.seat), bytes(order))

    def _outcome(self, bits: int, world: World) -> int:
        judged = self._evaluator.evaluate(world, self._nodes_left)
        if not judged.is_outcome_proven:
            raise SearchTooLarge
        self._spend(judged.nodes)
        lost = {1.0: 0, 0.5: bits & bits << 1, 0.0: bits}[expected_win_share(judged)]
        return ~lost

    def _spend(self, nodes: int) -> None:
        self._nodes_left -= nodes
        self._evaluator.check_budget()
        if self._nodes_left < 0:
            raise SearchTooLarge


def _undominated(candidates: Iterable[int]) -> ParetoFront:
    front: ParetoFront = []
    for bits in candidates:
        if not any(bits & kept == bits for kept in front):
            front = [*(kept for kept in front if bits & kept != kept), bits]
            if len(front) > _LONGEST_FRONT:
                raise SearchTooLarge
    return front
