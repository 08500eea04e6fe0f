"""Rank the turns of a position that has a few tiles in the bag, by their chance to win."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field

from wordgames._core.analysis.worlds import CandidateTurn, world_of
from wordgames._support import checks
from wordgames._support.batches import threads
from wordgames.errors import ArgumentError, PositionError
from wordgames.scrabble._analysis.budget import SEARCH_WORKER_LIMIT, Budget
from wordgames.scrabble._analysis.candidates import checked_turns, chosen_options
from wordgames.scrabble._analysis.preendgame.candidate import PreendgameCandidate, SearchContext
from wordgames.scrabble._analysis.preendgame.draws import Draws
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import LeafEvaluator, OutOfBudget
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.position import Position, check_in_play, of_two_players, viewpoint_of
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.move import Move, write_tile
from wordgames.scrabble._pieces.non_plays import Exchange
from wordgames.scrabble._turns.turns import Turn

Submit = Callable[..., Future[None]]

BAG_LIMIT = 6
QUICK_BAG = 2  # with more tiles than this, simulation does better in a second or so

_LEADERS = 3  # that get the most work; twice as many get half as much, and so on
_HIGHEST_LEVEL = 40


@dataclass(frozen=True)
class Prospect:
    """A turn of a pre-endgame.

    Each of `wins`, `ties` and `losses` maps a bag, in the order of drawing, to how many of the
    equally likely orders it stands for. The tiles that the turn draws at once come first, sorted.
    Unless it is `exact`, they hold only the draws that are proven so far.

    Attributes:
        turn: A move, an exchange or `PASS`.
        points: What it scores.
        win_chance: From 0 to 1, with a tie as half.
        spread: The mean of the mover's points from now to the end, less the opponent's.
        exact: Whether the win chance is proven for every draw, and is no estimate.
        exact_spread: Whether the spread is too. That takes longer, and a turn that empties the bag.
        wins: The draws that win.
        ties: The draws that tie.
        losses: The draws that lose.
    """

    turn: Move | Exchange | str
    points: int
    win_chance: float
    spread: float
    exact: bool
    exact_spread: bool
    wins: Mapping[str, int] = field(hash=False, repr=False)
    ties: Mapping[str, int] = field(hash=False, repr=False)
    losses: Mapping[str, int] = field(hash=False, repr=False)


def solve_preendgame(
    position: Position,
    *,
    seconds: float | None = 10,
    candidates: Iterable[Turn] | None = None,
    worst_case: bool = False,
    workers: int = 1,
    leaves: Leaves | None = None,
) -> list[Prospect]:
    """Return the turns of a position with 1 to 6 tiles in the bag, likeliest to win first.

    After a turn that empties the bag, both sides play the endgame perfectly. After any other, the
    opponent sees no hidden tile, and plays the best for winning of their 200 turns of most equity.

    Args:
        position: A position of two players, with the mover's whole rack. What it shows of the
            opponent's rack is not in the bag.
        seconds: When to stop; None to go on until all is exact. The most promising turns get most
            of the time, and those that it never reached are left out.
        candidates: The turns to judge; by default every play and exchange, and the pass.
        worst_case: Count only the draws that win whatever the opponent replies.
        workers: How many threads to use.
        leaves: Leave values in place of the built-in ones.
    """
    budget = Budget.of(seconds)
    checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT)
    return prospects(position, budget, candidates, leaves, bool(worst_case), workers)


def prospects(
    position: Position,
    budget: Budget,
    candidates: Iterable[Turn] | None,
    leaves: Leaves | None,
    worst_case: bool = False,
    workers: int = 1,
    *,
    included: Iterable[Turn] = (),
    wants_only_best: bool = False,
) -> list[Prospect]:
    """The *included* turns get as much work as the leaders."""
    context = _search_context(position, budget, leaves, worst_case)
    with moves_limited():
        options = context.root.options(context.evaluator.leaves, 0)
        included_options = chosen_options(options, included, position)
        if candidates is not None:
            options = chosen_options(options, checked_turns("candidates", candidates), position)
            if not options:
                raise ArgumentError("candidates must hold a turn")
        searched = [PreendgameCandidate(option, context) for option in options]
        for candidate in searched:
            if (
                candidates is not None
                or candidate is searched[0]
                or candidate.option in included_options
            ):
                candidate.advance(0, candidate.draws_at(0))
        context.evaluator.may_stop = True
        with suppress(OutOfBudget), threads(workers) as start:
            _run_successive_halving(
                searched, included_options, start if workers > 1 else None, wants_only_best
            )
    tried = sorted((candidate for candidate in searched if candidate.results), key=_standing)
    return [_prospect(candidate, position) for candidate in tried]


def _search_context(
    position: Position, budget: Budget, leaves: Leaves | None, worst_case: bool
) -> SearchContext:
    rules, size = of_two_players(position)._board.rules, position.bag_size
    if not size:
        raise PositionError("the bag is empty, so this is an endgame: use solve_endgame")
    if size > BAG_LIMIT:
        raise PositionError(
            f"the bag holds {size} tiles, past the limit of {BAG_LIMIT}: use simulate"
        )
    ours, theirs = position._racks
    if len(ours) < rules.rack_size:
        raise PositionError(
            f"a pre-endgame needs the whole rack of the player to move, which has {len(ours)}"
            f" of its {rules.rack_size} tiles"
        )
    check_in_play(position)
    encode = rules.tiles._encode
    known, pool = encode(theirs), encode((Counter(position.unseen) - Counter(theirs)).elements())
    lead = position.scores[0] - position.scores[1]
    root = world_of(viewpoint_of(position), other=known + pool[size:], bag=pool[:size], lead=lead)
    return SearchContext(
        root,
        known,
        Draws(pool, size, seed=1),
        LeafEvaluator(leave_table(leaves, rules), budget),
        worst_case,
    )


def _standing(candidate: PreendgameCandidate) -> tuple[bool, float, float]:
    return not candidate.results, -candidate.win_chance, -candidate.lead


def _run_successive_halving(
    searched: list[PreendgameCandidate],
    included_options: list[CandidateTurn],
    start: Submit | None,
    wants_only_best: bool,
) -> None:
    """In each round the whole field is narrowed down again, with twice the work at every stage."""
    for top_level in range(_HIGHEST_LEVEL + len(searched).bit_length()):
        searched.sort(key=_standing)
        leader = searched[0]
        if (
            wants_only_best
            and leader.is_finished
            and 0 < leader.win_chance >= max(x.ceiling for x in searched)
        ):
            return
        if not (running := [candidate for candidate in searched if not candidate.is_finished]):
            return
        for level in range(top_level + 1):
            floor = max((x.win_chance for x in searched if x.is_exact), default=0.0)
            running = sorted((x for x in running if not x.is_finished), key=_standing)
            wanted = [x for x in running if x.option in included_options or x is leader]
            # While any turn may yet beat the best exact one, those that cannot must wait.
            if hopeful := [x for x in running if x.ceiling > floor and x not in wanted]:
                queue = wanted + hopeful
            else:
                queue, floor = wanted + [x for x in running if x not in wanted], -1
            due = [x for x in queue[: _LEADERS << top_level - level] if x.level < level]
            work = [(x, -1 if x in wanted else floor) for x in due]
            _advance(work, min(level, _HIGHEST_LEVEL), start)


def _advance(
    work: list[tuple[PreendgameCandidate, float]], level: int, start: Submit | None
) -> None:
    if start is None:
        for candidate, floor in work:
            candidate.advance(level, candidate.draws_at(level), floor)
        return
    futures = [start(each.advance, level, each.draws_at(level), floor) for each, floor in work]
    wait(futures)
    for future in futures:
        future.result()


def _prospect(candidate: PreendgameCandidate, position: Position) -> Prospect:
    rules, turn = position._board.rules, candidate.option.turn
    decode = rules.tiles._decode
    by_share: dict[float, dict[str, int]] = {1: {}, 0.5: {}, 0: {}}
    for bag, result in sorted(candidate.results.items()):
        if result.is_proven:
            by_share[result.share]["".join(map(write_tile, decode(bag)))] = result.draw.orders
    return Prospect(
        turn=turn_of(turn, rules),
        points=turn.points,
        win_chance=candidate.win_chance,
        spread=candidate.lead - (position.scores[0] - position.scores[1]),
        exact=candidate.is_exact,
        exact_spread=candidate.is_lead_exact,
        wins=by_share[1],
        ties=by_share[0.5],
        losses=by_share[0],
    )
