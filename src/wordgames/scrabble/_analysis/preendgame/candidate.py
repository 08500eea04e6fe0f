"""One turn of a pre-endgame, and all that has been learnt about it."""

import math
from dataclasses import dataclass, field

from wordgames._core.analysis.worlds import CandidateTurn, World
from wordgames._core.support.records import EndgameOutcome
from wordgames.scrabble._analysis.preendgame.draws import Draw, Draws
from wordgames.scrabble._analysis.preendgame.exact_search import (
    MOST_DRAWS,
    ExactSearch,
    SearchTooLarge,
)
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import (
    FAIR_REPLY_NODES,
    LeafEvaluator,
    expected_win_share,
)

_FIRST_WORK = 8  # nodes, at level 0
_FEWEST_DRAWS = 4
_NODES_A_DRAW = 24  # with more work than this for each, more draws are sampled
_WORTH_REDOING = 3  # times the nodes that a draw was last given
_FEWEST_FOR_THOUGHT = 400  # nodes; with fewer, the opponent takes the turn of most equity
_REPLY_DOUBT = 0.3  # of a win, is taken off while the opponent has had little time to think
_SAMPLING_DOUBT = 0.5  # of a lost draw, is added to a sample: a lucky few must not lead the list


@dataclass
class DrawResult:
    draw: Draw
    judged: EndgameOutcome
    share: float
    nodes: int  # that it was given
    is_proven: bool


@dataclass(frozen=True)
class SearchContext:
    """What the searched of one position share."""

    root: World
    known: bytes  # of the opponent's tiles
    draws: Draws
    evaluator: LeafEvaluator
    worst_case: bool

    def world(self, draw: Draw) -> World:
        return self.root.redealt(self.known + self.draws.rest(draw.bag), draw.bag)


@dataclass(eq=False)
class PreendgameCandidate:
    """Each level doubles the work that it has had: on more draws, and then on each of them."""

    option: CandidateTurn
    context: SearchContext
    level: int = -1
    results: dict[bytes, DrawResult] = field(default_factory=dict)
    win_chance: float = 0
    lead: float = 0  # the mean, at the end of the game
    ceiling: float = 1  # of the win chance, by the draws that are proven
    is_exact: bool = False
    is_finished: bool = False  # even its spread can be no better known

    @property
    def empties_bag(self) -> bool:
        return self.option.is_play and self.option.size >= self.context.root.bag_size

    def draws_at(self, level: int) -> list[Draw]:
        count = max(_FEWEST_DRAWS, (_FIRST_WORK << level) // _NODES_A_DRAW)
        return self.context.draws.first(count, self.option.size)

    def advance(self, level: int, draws: list[Draw], floor: float = -1) -> None:
        """Stop early if it is proven to win no more than *floor*."""
        work, ceiling = _FIRST_WORK << level, self.ceiling
        try:
            open_draws = [draw for draw in draws if not self._is_done(draw)]
            for draw in sorted(open_draws, key=self._hope_in):
                self._try(draw, work // len(open_draws))
                if (result := self.results[draw.bag]).is_proven and not self.is_exact:
                    ceiling -= (1 - result.share) * draw.orders / self.context.draws.orders
                    if ceiling <= floor:
                        return
            is_whole = sum(draw.orders for draw in draws) == self.context.draws.orders
            if is_whole and not self.empties_bag and len(draws) <= MOST_DRAWS:
                self._settle(draws, work)
            self.level = level
        finally:
            self._sum_up()

    def _hope_in(self, draw: Draw) -> float:
        return self.results[draw.bag].share if draw.bag in self.results else 0.5

    def _is_done(self, draw: Draw) -> bool:
        if (result := self.results.get(draw.bag)) is None:
            return False
        return result.judged.is_lead_proven if self.is_exact else result.is_proven

    def _try(self, draw: Draw, nodes: int) -> None:
        evaluator, earlier = self.context.evaluator, self.results.get(draw.bag)
        if earlier and nodes < _WORTH_REDOING * earlier.nodes:
            return
        world = self.context.world(draw).after(self.option)
        if world.is_over or not world.bag_size:
            judged = evaluator.evaluate(world, nodes, wants_spread=self.is_exact)
            if earlier and earlier.is_proven and not judged.is_outcome_proven:
                earlier.nodes = nodes
                return
            self.results[draw.bag] = DrawResult(
                draw, judged, expected_win_share(judged), nodes, judged.is_outcome_proven
            )
            return
        if self.context.worst_case:
            judged = evaluator.worst_reply(world, nodes)
        elif nodes >= _FEWEST_FOR_THOUGHT:
            reply = evaluator.fair_reply(world, nodes)
            judged = evaluator.evaluate(
                world.after(reply), nodes, wants_spread=nodes >= FAIR_REPLY_NODES
            )
        else:
            judged = evaluator.evaluate(world, nodes)
        judged = judged._replace(is_lead_proven=False)
        doubt = _REPLY_DOUBT * max(0.02, 1 - math.sqrt(nodes / FAIR_REPLY_NODES))
        self.results[draw.bag] = DrawResult(
            draw, judged, (1 - doubt) * expected_win_share(judged), nodes, False
        )

    def _settle(self, draws: list[Draw], work: int) -> None:
        context = self.context
        if not context.worst_case and work < FAIR_REPLY_NODES * len(draws):
            return
        worlds, weights = [context.world(draw) for draw in draws], [draw.orders for draw in draws]
        try:
            shares = ExactSearch(context.evaluator, context.worst_case).shares(
                worlds, weights, self.option, work
            )
        except SearchTooLarge:
            return
        for draw, share in zip(draws, shares, strict=True):
            self.results[draw.bag].share, self.results[draw.bag].is_proven = share, True

    def _sum_up(self) -> None:
        results, orders = list(self.results.values()), self.context.draws.orders
        if not (tried := sum(result.draw.orders for result in results)):
            return
        doubt = _SAMPLING_DOUBT * (1 - tried / orders) / len(results)
        self.win_chance = math.fsum(x.share * x.draw.orders for x in results) / tried / (1 + doubt)
        self.lead = sum(result.judged.lead * result.draw.orders for result in results) / tried
        self.ceiling = (
            1 - math.fsum((1 - x.share) * x.draw.orders for x in results if x.is_proven) / orders
        )
        self.is_exact = tried == orders and all(result.is_proven for result in results)
        self.is_finished = self.is_exact and (self.is_lead_exact or not self.empties_bag)

    @property
    def is_lead_exact(self) -> bool:
        return self.is_exact and all(
            result.judged.is_lead_proven for result in self.results.values()
        )
