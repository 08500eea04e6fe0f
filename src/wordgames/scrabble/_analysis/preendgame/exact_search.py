"""Prove the result of a turn that leaves tiles in the bag, by searching all the draws at once.

The mover may have to choose again without seeing the bag, and must then make the same choice in
all the draws that look the same to them (an information set). So the draws cannot be solved one at
a time, and a strategy is judged by its results in all of them.

Those results are a bit set with two bits for each draw: 11 is a win, 01 a tie and 00 a loss. At the
opponent's nodes, the children are combined with AND. At the mover's nodes, we keep the Pareto
front: the bit sets that are not subsets of another. Bits of draws that never reach a node stay set
there, so that they do not affect the AND.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import permutations, repeat
from operator import mul

from wordgames._core.analysis.worlds import CandidateTurn, World
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import MOVER, OPPONENT, LeafEvaluator

ParetoFront = list[int]
# This is a draw's mask, which has only its two bits set, and a world that the draw has led to.
DrawState = tuple[int, World]
# This is the same, with a turn to take in that world.
DrawTurn = tuple[int, World, CandidateTurn]

# This has every bit set, so it wins every draw.
_ALL_WINS = -1

# These limits keep time and memory in bounds, and they are guesses. The search is not started on
# more draws than this.
MAX_EXACT_DRAWS = 1000
# It is given up if a front has more bit sets than this, or a node has more turns waiting than this.
_MAX_FRONT = 200
_MAX_WAITING_TURNS = 50_000
# The cache of fronts is emptied when its keys hold about this many worlds.
_MAX_CACHED_WORLDS = 20_000


class SearchTooLarge(Exception):
    """The proof takes more work or memory than is allowed."""


class ExactSearch:
    """One try at a proof, within some *nodes*.

    Under *worst_case* the opponent may make any reply. Otherwise they make the fair reply.
    """

    def __init__(self, evaluator: LeafEvaluator, worst_case: bool, nodes: int) -> None:
        self._evaluator, self._worst_case, self._nodes_left = evaluator, worst_case, nodes
        self._cache: dict[Hashable, ParetoFront] = {}

    def win_shares(
        self, worlds: Sequence[World], weights: Sequence[int], turn: CandidateTurn
    ) -> list[float]:
        """Return 1, 0.5 or 0 for each world, under the strategy that wins the most weight."""
        masks = [0b11 << (2 * number) for number in range(len(worlds))]
        front = self._front_after(zip(masks, worlds, repeat(turn)))
        strategies = [[(bits & mask).bit_count() / 2 for mask in masks] for bits in front]
        return max(strategies, key=lambda shares: sum(map(mul, shares, weights)))

    def _front_after(self, turns: Iterable[DrawTurn]) -> ParetoFront:
        """Return the results that the mover can guarantee, whichever of these turns is taken.

        The turns that reach an endgame are solved at once. The others are grouped by what the
        mover sees afterwards, and each group is searched as one node.
        """
        solved, waiting = _ALL_WINS, 0
        information_sets: defaultdict[Hashable, list[DrawTurn]] = defaultdict(list)
        for mask, world, turn in turns:
            is_lost = not mask & solved
            if is_lost:
                continue
            self._spend(1)
            after = world.after(turn)
            if after.is_over or not after.bag_size:
                solved &= self._endgame_bits(mask, after)
            else:
                information_sets[turn.public_key, after.rack(MOVER)].append((mask, world, turn))
                waiting += 1
                if waiting > _MAX_WAITING_TURNS:
                    raise SearchTooLarge
        front = [solved]
        for group in information_sets.values():
            states: list[DrawState] = []
            for mask, world, turn in group:
                # A draw that every strategy has already lost needs no more search.
                if any(mask & bits for bits in front):
                    states += self._states_after(mask, world, turn)
            if states:
                front = _pareto_front(old & new for new in self._front_at(states) for old in front)
        return front

    def _front_at(self, states: list[DrawState]) -> ParetoFront:
        """Return the mover's best results from one information set, whoever is to move in it."""
        distinct = {(mask, world.key): (mask, world) for mask, world in states}
        key = frozenset(distinct)
        if key not in self._cache:
            states = list(distinct.values())
            _, any_world = states[0]
            if any_world.seat == OPPONENT:
                front = self._front_after(self._replies(states))
            else:
                front = self._front_of_movers_turns(states, any_world)
            if len(self._cache) > _MAX_CACHED_WORLDS // len(key):
                self._cache.clear()
            self._cache[key] = front
        return self._cache[key]

    def _replies(self, states: list[DrawState]) -> Iterator[DrawTurn]:
        """Yield the turns that the opponent may take in each state."""
        for mask, world in states:
            if self._worst_case:
                for reply in world.options(self._evaluator.leave_values):
                    yield mask, world, reply
            else:
                before = self._evaluator.nodes_spent
                reply = self._evaluator.fair_reply(world)
                self._spend(self._evaluator.nodes_spent - before)
                yield mask, world, reply

    def _front_of_movers_turns(self, states: list[DrawState], any_world: World) -> ParetoFront:
        """Try each of the mover's turns in all the states, which have the same board and rack."""
        front: ParetoFront = []
        for turn in any_world.options(self._evaluator.leave_values):
            results = self._front_after((mask, world, turn) for mask, world in states)
            front = _pareto_front([*front, *results])
            if front == [_ALL_WINS]:
                break
        return front

    def _states_after(self, mask: int, world: World, turn: CandidateTurn) -> Iterator[DrawState]:
        """Yield the state that a turn leads to.

        An exchange shuffles the bag, so it leads to one state for each order. They share the
        draw's mask, so the draw counts as won only if it is won in all of them.
        """
        after = world.after(turn)
        if turn.is_play or not turn.size:
            yield mask, after
            return
        for order in set(permutations(after.bag)):
            self._spend(1)
            yield mask, after.redealt(after.rack(1 - after.seat), bytes(order))

    def _endgame_bits(self, mask: int, world: World) -> int:
        """Solve an endgame, and return a bit set with its result in this draw's two bits."""
        outcome = self._evaluator.evaluate(world, self._nodes_left)
        if not outcome.is_outcome_proven:
            raise SearchTooLarge
        self._spend(outcome.nodes)
        if outcome.lead > 0:
            return _ALL_WINS
        higher_bit = mask & (mask << 1)
        return ~higher_bit if outcome.lead == 0 else ~mask

    def _spend(self, nodes: int) -> None:
        """Count some work, and stop if this proof or the whole search has used up its budget."""
        self._nodes_left -= nodes
        self._evaluator.check_budget()
        if self._nodes_left < 0:
            raise SearchTooLarge


def _pareto_front(bit_sets: Iterable[int]) -> ParetoFront:
    """Return the bit sets that are not subsets of another."""
    front: ParetoFront = []
    for bits in bit_sets:
        if not any((bits & kept) == bits for kept in front):
            front = [kept for kept in front if (bits & kept) != kept]
            front.append(bits)
            if len(front) > _MAX_FRONT:
                raise SearchTooLarge
    return front
