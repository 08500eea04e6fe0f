"""One turn of a pre-endgame, and all that has been learnt about it."""

import math
from dataclasses import dataclass, field

from wordgames._core.analysis.worlds import CandidateTurn, World
from wordgames._core.support.records import EndgameOutcome
from wordgames.scrabble._analysis.preendgame.draws import Draw, Draws
from wordgames.scrabble._analysis.preendgame.exact_search import MOST_DRAWS, Settler, Unsettled
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import THOUGHT_NODES, Judge, share_of

_FIRST_WORK = 8  # nodes, at level 0
_FEWEST_DRAWS = 4
_NODES_A_DRAW = 24  # with more work than this for each, more draws are sampled
_WORTH_REDOING = 3  # times the nodes that a draw was last given
_FEWEST_FOR_THOUGHT = 400  # nodes; with fewer, the opponent takes the turn of most equity
_REPLY_DOUBT = 0.3  # of a win, is taken off while the opponent has had little time to think
_SAMPLING_DOUBT = 0.5  # of a lost draw, is added to a sample: a lucky few must not lead the list


@dataclass
class Trial:
    draw: Draw
    judged: EndgameOutcome
    share: float
    nodes: int  # that it was given
    is_proven: bool


@dataclass(frozen=True)
class Scene:
    """What the contenders of one position share."""

    root: World
    known: bytes  # of the opponent's tiles
    draws: Draws
    judge: Judge
    worst_case: bool

    def world(self, draw: Draw) -> World:
        return self.root.redealt(self.known + self.draws.rest(draw.bag), draw.bag)


@dataclass(eq=False)
class Contender:
    """Each level doubles the work that it has had: on more draws, and then on each of them."""

    option: CandidateTurn
    scene: Scene
    level: int = -1
    trials: dict[bytes, Trial] = field(default_factory=dict)
    win_chance: float = 0
    lead: float = 0  # the mean, at the end of the game
    ceiling: float = 1  # of the win chance, by the draws that are proven
    is_exact: bool = False
    is_finished: bool = False  # even its spread can be no better known

    @property
    def empties_bag(self) -> bool:
        return self.option.is_play and self.option.size >= self.scene.root.bag_size

    def draws_at(self, level: int) -> list[Draw]:
        count = max(_FEWEST_DRAWS, (_FIRST_WORK << level) // _NODES_A_DRAW)
        return self.scene.draws.first(count, self.option.size)

    def advance(self, level: int, draws: list[Draw], floor: float = -1) -> None:
        """Stop early if it is proven to win no more than *floor*."""
        work, ceiling = _FIRST_WORK << level, self.ceiling
        try:
            open_draws = [draw for draw in draws if not self._is_done(draw)]
            for draw in sorted(open_draws, key=self._hope_in):
                self._try(draw, work // len(open_draws))
                if (trial := self.trials[draw.bag]).is_proven and not self.is_exact:
                    ceiling -= (1 - trial.share) * draw.orders / self.scene.draws.orders
                    if ceiling <= floor:
                        return
            is_whole = sum(draw.orders for draw in draws) == self.scene.draws.orders
            if is_whole and not self.empties_bag and len(draws) <= MOST_DRAWS:
                self._settle(draws, work)
            self.level = level
        finally:
            self._sum_up()

    def _hope_in(self, draw: Draw) -> float:
        return self.trials[draw.bag].share if draw.bag in self.trials else 0.5

    def _is_done(self, draw: Draw) -> bool:
        if (trial := self.trials.get(draw.bag)) is None:
            return False
        return trial.judged.is_lead_proven if self.is_exact else trial.is_proven

    def _try(self, draw: Draw, nodes: int) -> None:
        judge, earlier = self.scene.judge, self.trials.get(draw.bag)
        if earlier and nodes < _WORTH_REDOING * earlier.nodes:
            return
        world = self.scene.world(draw).after(self.option)
        if world.is_over or not world.bag_size:
            judged = judge.ending(world, nodes, wants_spread=self.is_exact)
            if earlier and earlier.is_proven and not judged.is_outcome_proven:
                earlier.nodes = nodes
                return
            self.trials[draw.bag] = Trial(
                draw, judged, share_of(judged), nodes, judged.is_outcome_proven
            )
            return
        if self.scene.worst_case:
            judged = judge.worst_reply(world, nodes)
        elif nodes >= _FEWEST_FOR_THOUGHT:
            reply = judge.fair_reply(world, nodes)
            judged = judge.ending(world.after(reply), nodes, wants_spread=nodes >= THOUGHT_NODES)
        else:
            judged = judge.ending(world, nodes)
        judged = judged._replace(is_lead_proven=False)
        doubt = _REPLY_DOUBT * max(0.02, 1 - math.sqrt(nodes / THOUGHT_NODES))
        self.trials[draw.bag] = Trial(draw, judged, (1 - doubt) * share_of(judged), nodes, False)

    def _settle(self, draws: list[Draw], work: int) -> None:
        scene = self.scene
        if not scene.worst_case and work < THOUGHT_NODES * len(draws):
            return
        worlds, weights = [scene.world(draw) for draw in draws], [draw.orders for draw in draws]
        try:
            shares = Settler(scene.judge, scene.worst_case).shares(
                worlds, weights, self.option, work
            )
        except Unsettled:
            return
        for draw, share in zip(draws, shares, strict=True):
            self.trials[draw.bag].share, self.trials[draw.bag].is_proven = share, True

    def _sum_up(self) -> None:
        trials, orders = list(self.trials.values()), self.scene.draws.orders
        if not (tried := sum(trial.draw.orders for trial in trials)):
            return
        doubt = _SAMPLING_DOUBT * (1 - tried / orders) / len(trials)
        self.win_chance = math.fsum(x.share * x.draw.orders for x in trials) / tried / (1 + doubt)
        self.lead = sum(trial.judged.lead * trial.draw.orders for trial in trials) / tried
        self.ceiling = (
            1 - math.fsum((1 - x.share) * x.draw.orders for x in trials if x.is_proven) / orders
        )
        self.is_exact = tried == orders and all(trial.is_proven for trial in trials)
        self.is_finished = self.is_exact and (self.is_lead_exact or not self.empties_bag)

    @property
    def is_lead_exact(self) -> bool:
        return self.is_exact and all(trial.judged.is_lead_proven for trial in self.trials.values())
