"""One turn of a pre-endgame, and what the search has found out about it so far.

A turn is searched in levels, and each level has twice the nodes of the one before. At first the
extra nodes go to more draws. Once every draw is covered, they go to a deeper search of each. The
search first proves who wins each draw, and only then works on the spread.
"""

import math
from dataclasses import dataclass, field

from wordgames._core.scrabble import CandidateTurn, World
from wordgames._core.support.scrabble_records import EndgameOutcome
from wordgames.scrabble._analysis.preendgame.draws import Draw, Draws
from wordgames.scrabble._analysis.preendgame.exact_search import (
    MAX_EXACT_DRAWS,
    ExactSearch,
    SearchTooLarge,
)
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import (
    FAIR_REPLY_NODES,
    LeafEvaluator,
    win_share_of_outcome,
)
from wordgames.scrabble._analysis.win_model import win_share_of_unproved_lead

# No win chance is as low as this, so a search that is given it as a cutoff never stops early.
NO_CUTOFF = -1.0

# The constants below are guesses. Level 0 has this many nodes, and at least this many draws.
_LEVEL_0_NODES = 8
_MIN_DRAWS = 4
# More draws are added for as long as each can have this many nodes.
_NODES_PER_DRAW = 24
# A draw is searched again only with at least this many times the nodes that it last had.
_RETRY_FACTOR = 3
# With fewer nodes than this for a draw, the opponent simply takes the turn of most equity.
_MIN_FAIR_REPLY_NODES = 400
# A hurried reply makes the mover's turn look too good. So a draw's win share is cut towards that of
# a lead of this many fewer points, and the cut shrinks as the reply gets more nodes.
_HURRIED_REPLY_POINTS = 12
# Even after a full reply, this share of the cut remains.
_MIN_HURRY = 0.02
# A hurried reply also fails to block. So that lead loses this share of what the mover gains later.
_BLOCKED_SHARE = 0.5
# Until every draw has been tried, the win chance counts up to this many imaginary losses, so that a
# turn that won its first few draws does not lead the ranking.
_SAMPLE_PENALTY = 0.5


@dataclass
class DrawResult:
    """What is known of one turn on one draw.

    Attributes:
        draw: The contents of the bag.
        outcome: What the last search of it found.
        win_share: 1, 0.5 or 0 if it is proved, and otherwise an estimate.
        nodes: How many nodes the last search was allowed.
        is_proven: Whether the win share is proved.
    """

    draw: Draw
    outcome: EndgameOutcome
    win_share: float
    nodes: int
    is_proven: bool


@dataclass(frozen=True)
class SearchContext:
    """What all the candidates of one position share.

    Attributes:
        root: The position, with the hidden tiles dealt in any way.
        lead: The mover's lead before the turn.
        known_tiles: The tiles that the opponent is known to hold.
        draws: The possible contents of the bag.
        evaluator: The evaluator, which also keeps the budget.
        worst_case: Whether the opponent may make any reply, and not only the *fair reply*, which
            is the one that they would choose without seeing any hidden tile.
    """

    root: World
    lead: int
    known_tiles: bytes
    draws: Draws
    evaluator: LeafEvaluator
    worst_case: bool

    def world(self, draw: Draw) -> World:
        """Return the position with this draw in the bag, and the rest on the opponent's rack."""
        return self.root.redealt(self.known_tiles + self.draws.tiles_outside(draw.bag), draw.bag)


@dataclass(eq=False)
class PreendgameCandidate:
    """A turn, with its results on the draws that have been tried.

    Attributes:
        option: The turn.
        context: What it shares with the other candidates.
        level: The highest level that it has completed.
        results: The result of each draw that has been tried, by the draw's bag.
        win_chance: The weighted mean of their win shares.
        mean_lead: The weighted mean of their leads at the end of the game.
        upper_bound: The win chance if every draw that is not yet proved were won.
        is_exact: Whether the win share of every draw is proved.
        is_lead_exact: Whether the final lead of every draw is proved too.
        is_finished: Whether more search could tell nothing more about it.
    """

    option: CandidateTurn
    context: SearchContext
    level: int = -1
    results: dict[bytes, DrawResult] = field(default_factory=dict)
    win_chance: float = 0
    mean_lead: float = 0
    upper_bound: float = 1
    is_exact: bool = False
    is_lead_exact: bool = False
    is_finished: bool = False

    @property
    def empties_bag(self) -> bool:
        """Whether the turn draws the last tile, so that an endgame follows it."""
        return self.option.is_play and self.option.size >= self.context.root.bag_size

    def draws_at(self, level: int) -> list[Draw]:
        """Return the draws that a level tries. Only one thread may call this."""
        count = max(_MIN_DRAWS, (_LEVEL_0_NODES << level) // _NODES_PER_DRAW)
        return self.context.draws.first(count, self.option.size)

    def search(self, level: int, draws: list[Draw], cutoff: float = NO_CUTOFF) -> None:
        """Search one level, but stop if the win chance is proved to be at most *cutoff*."""
        nodes, total_weight = _LEVEL_0_NODES << level, self.context.draws.total_weight
        upper_bound = self.upper_bound
        try:
            open_draws = [draw for draw in draws if not self._is_solved(draw)]
            # The likeliest losses come first, since they lead to a cutoff soonest.
            for draw in sorted(open_draws, key=self._win_share_so_far):
                self._search_draw(draw, nodes // len(open_draws))
                result = self.results[draw.bag]
                if result.is_proven and not self.is_exact:
                    upper_bound -= (1 - result.win_share) * draw.weight / total_weight
                    if upper_bound <= cutoff:
                        return
            has_every_draw = sum(draw.weight for draw in draws) == total_weight
            if has_every_draw and not self.empties_bag and len(draws) <= MAX_EXACT_DRAWS:
                self._try_exact_search(draws, nodes)
            self.level = level
        finally:
            # What was found is kept even if the budget ran out on the way.
            self._update_totals()

    def _win_share_so_far(self, draw: Draw) -> float:
        return self.results[draw.bag].win_share if draw.bag in self.results else 0.5

    def _is_solved(self, draw: Draw) -> bool:
        """Return whether a draw has what is being sought: first its winner, and then its lead."""
        if (result := self.results.get(draw.bag)) is None:
            return False
        return result.outcome.is_lead_proven if self.is_exact else result.is_proven

    def _search_draw(self, draw: Draw, nodes: int) -> None:
        """Search the turn on one draw, and store the result."""
        evaluator, earlier = self.context.evaluator, self.results.get(draw.bag)
        if earlier and nodes < _RETRY_FACTOR * earlier.nodes:
            return
        world = self.context.world(draw).after(self.option)
        if world.is_over or not world.bag_size:
            outcome = evaluator.evaluate(world, nodes, wants_spread=self.is_exact)
            is_proven, share = outcome.is_outcome_proven, win_share_of_outcome(outcome)
            # A search for the spread may run out of nodes, and must not undo the earlier proof.
            if earlier and earlier.is_proven and not is_proven:
                earlier.nodes = nodes
                return
        else:
            # With tiles left in the bag, one draw alone proves nothing. See exact_search.py.
            outcome = self._outcome_after_reply(world, nodes)._replace(is_lead_proven=False)
            hurry = max(_MIN_HURRY, 1 - math.sqrt(nodes / FAIR_REPLY_NODES))
            share = win_share_of_outcome(outcome)
            later_gain = max(0, outcome.lead - self.context.lead - self.option.turn.points)
            doubtful_points = _HURRIED_REPLY_POINTS + int(_BLOCKED_SHARE * later_gain)
            cautious_share = win_share_of_unproved_lead(outcome.lead - doubtful_points)
            share -= hurry * max(0, share - cautious_share)
            is_proven = False
        self.results[draw.bag] = DrawResult(draw, outcome, share, nodes, is_proven)

    def _outcome_after_reply(self, world: World, nodes: int) -> EndgameOutcome:
        """Estimate the outcome of a world in which the opponent moves with tiles in the bag."""
        evaluator = self.context.evaluator
        if self.context.worst_case:
            return evaluator.evaluate_worst_reply(world, nodes)
        if nodes >= _MIN_FAIR_REPLY_NODES:
            world = world.after(evaluator.fair_reply(world, nodes))
        return evaluator.evaluate(world, nodes, wants_spread=nodes >= FAIR_REPLY_NODES)

    def _try_exact_search(self, draws: list[Draw], nodes: int) -> None:
        """Prove the win share of every draw at once, if the nodes are enough."""
        context = self.context
        if not context.worst_case and nodes < FAIR_REPLY_NODES * len(draws):
            return
        search = ExactSearch(context.evaluator, context.worst_case, nodes)
        worlds, weights = [context.world(draw) for draw in draws], [draw.weight for draw in draws]
        try:
            shares = search.win_shares(worlds, weights, self.option)
        except SearchTooLarge:
            return
        for draw, share in zip(draws, shares, strict=True):
            self.results[draw.bag].win_share, self.results[draw.bag].is_proven = share, True

    def _update_totals(self) -> None:
        """Work out the turn's figures from the results of its draws."""
        results, total_weight = list(self.results.values()), self.context.draws.total_weight
        if not results:
            return
        tried = sum(x.draw.weight for x in results)
        won = math.fsum(x.win_share * x.draw.weight for x in results)
        lost = math.fsum((1 - x.win_share) * x.draw.weight for x in results if x.is_proven)
        penalty = _SAMPLE_PENALTY * (1 - tried / total_weight) / len(results)
        self.win_chance = won / tried / (1 + penalty)
        self.mean_lead = sum(x.outcome.lead * x.draw.weight for x in results) / tried
        self.upper_bound = 1 - lost / total_weight
        self.is_exact = tried == total_weight and all(x.is_proven for x in results)
        self.is_lead_exact = self.is_exact and all(x.outcome.is_lead_proven for x in results)
        # The lead of a turn that leaves tiles in the bag is never searched exactly.
        self.is_finished = self.is_lead_exact if self.empties_bag else self.is_exact
