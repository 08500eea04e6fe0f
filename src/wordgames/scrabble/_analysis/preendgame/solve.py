"""Rank the turns of a position that has a few tiles in the bag, by their chance to win.

The work is shared among the turns by successive halving: all get a little search, and each level
of deeper search goes to the better half. This is repeated with twice the work until the budget is
spent, so there is a ranking whenever the search stops.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress

from wordgames._core.scrabble import CandidateTurn, world_of
from wordgames._support import checks
from wordgames._support.batches import threads
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.alternatives import Alternative, unproved_chance
from wordgames.scrabble._analysis.budget import SEARCH_WORKER_LIMIT, Budget, usable_threads
from wordgames.scrabble._analysis.evaluation import unsearched
from wordgames.scrabble._analysis.preendgame.candidate import (
    NO_CUTOFF,
    PreendgameCandidate,
    SearchContext,
)
from wordgames.scrabble._analysis.preendgame.draws import Draws
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import LeafEvaluator, OutOfBudget
from wordgames.scrabble._analysis.turns import (
    MOST_COMPARED_TURNS,
    Options,
    by_turn,
    key_of,
    leave_after,
    most_equity_first,
    named_candidates,
    prepare_to_search,
)
from wordgames.scrabble._analysis.untrained import marked
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    of_two_players,
    racks_of,
    rules_of,
    viewpoint_of,
)
from wordgames.scrabble._game.turns import Turn
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.move import write_tile
from wordgames.scrabble._pieces.tiles import codec_of

BAG_LIMIT = 6
# This is the largest bag that `analyze` gives to this solver when time is short.
QUICK_BAG_LIMIT = 2

# This many turns reach the top level of a round, and twice as many reach each level below it. The
# number is a guess.
_TURNS_AT_TOP_LEVEL = 3
# No search has the time to finish this level, which has trillions of nodes.
_HIGHEST_LEVEL = 40


def solve_preendgame(
    position: Position,
    *,
    seconds: float | None = 10,
    candidates: Iterable[Turn] | None = None,
    worst_case: bool = False,
    workers: int = 1,
    leaves: Leaves | None = None,
) -> list[Alternative]:
    """Return the turns of a position with 1 to 6 tiles in the bag, with their chances to win.

    After a turn that empties the bag, both sides play the endgame perfectly. After any other, the
    opponent, who sees no hidden tile, picks whichever of their 200 replies of highest equity is
    the likeliest to win.

    Args:
        position: A position of two players, with the mover's whole rack. What it shows of the
            opponent's rack is not in the bag.
        seconds: When to stop; None to go on until all is exact. The most promising turns get most
            of the time, and those that it never reached are left out.
        candidates: The turns to judge; by default every play and exchange, and the pass. Each turn
            that is named gets a result, which rests on its equity if it was never reached.
        worst_case: Count only the draws that win whatever the opponent replies.
        workers: How many threads to use.
        leaves: Leave values in place of the built-in ones.

    Returns:
        The turns, likeliest to win first, each with its `wins`, `ties` and `losses`. A turn is
        `exact` once its chance is proved for every draw.

    Raises:
        ArgumentError: An option is out of range, *candidates* is empty, the board has no lexicon,
            or *leaves* are for other tiles.
        PositionError: The bag is empty or too full, the mover's rack is not whole, the game is
            over, or it has more than two players.
        NotationError: A candidate cannot be read.
        IllegalMoveError: A candidate is not legal.
        LimitError: There are too many moves or candidates, or the threads cannot be started.
    """
    prepare_to_search(position)
    leave_table(leaves, board_of(position))  # Loading the values does not count as thinking.
    budget = Budget.of(seconds)
    workers = checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT)
    _check_is_preendgame(position)
    named = None if candidates is None else named_candidates(candidates, position, leaves)
    found = search_preendgame(
        position,
        budget,
        candidates=named,
        leaves=leaves,
        workers=workers,
        worst_case=bool(worst_case),
    )
    return marked(found, rules_of(position), leaves)


def search_preendgame(
    position: Position,
    budget: Budget,
    *,
    candidates: Options | None = None,
    leaves: Leaves | None = None,
    workers: int = 1,
    worst_case: bool = False,
    included: Sequence[CandidateTurn] = (),
    wants_only_best: bool = False,
) -> list[Alternative]:
    """Do the work of `solve_preendgame`, within a budget that may count nodes.

    The *included* turns get as much work as the leader. With *wants_only_best*, the search stops
    as soon as no other turn can beat the leader.
    """
    workers = usable_threads(workers)
    context = _search_context(position, budget, leaves, worst_case)
    with moves_limited():
        if candidates is None:
            options = context.root.options(context.evaluator.leave_values)
        else:
            options = list(candidates.values())
        if included:
            options = list({key_of(x): x for x in [*options, *included]}.values())
        named = set(included if candidates is None else options)
        asked = set(_fully_searched(included))
        everyone = [PreendgameCandidate(option, context) for option in options]
        _take_first_look(everyone, named, budget)
        context.evaluator.may_stop = True
        with suppress(OutOfBudget), threads(workers) as submit:
            for top_level in range(_HIGHEST_LEVEL + len(everyone).bit_length()):
                everyone.sort(key=_rank_key)
                if _is_settled(everyone, wants_only_best):
                    break
                _run_round(everyone, asked, top_level, submit if workers > 1 else None)
    tried = sorted((candidate for candidate in everyone if candidate.results), key=_rank_key)
    found = [_as_alternative(candidate, position) for candidate in tried]
    unreached = by_turn(
        position, (x.option for x in everyone if not x.results and x.option in named)
    )
    most_equity = max(candidate.option.equity for candidate in tried)
    return [*found, *unsearched(position, most_equity_first(unreached), found[0], most_equity)]


def _fully_searched(options: Iterable[CandidateTurn]) -> list[CandidateTurn]:
    """Return those of the turns that a user named which get the search's full effort."""
    return sorted(options, key=lambda option: -option.equity)[:MOST_COMPARED_TURNS]


def _take_first_look(
    everyone: list[PreendgameCandidate], named: set[CandidateTurn], budget: Budget
) -> None:
    """Search the first turn whatever the budget, and then the best of those that the user named."""
    everyone[0].search(0, everyone[0].draws_at(0))
    others = {x.option: x for x in everyone[1:] if x.option in named}
    for option in _fully_searched(others):
        if not budget.seconds_with_overtime:
            break
        # Once the time is up, a turn is tried on only one draw.
        draws = others[option].draws_at(0)
        others[option].search(0, draws if budget.seconds else draws[:1])


def _check_is_preendgame(position: Position) -> None:
    """Refuse a position whose bag is empty or too full, or whose mover's rack is not whole."""
    rules, size = rules_of(of_two_players(position)), position.bag_size
    if not size:
        raise PositionError("the bag is empty, so this is an endgame: use solve_endgame")
    if size > BAG_LIMIT:
        raise PositionError(
            f"the bag holds {size} tiles, past the limit of {BAG_LIMIT}: use simulate"
        )
    ours = racks_of(position)[0]
    if len(ours) < rules.rack_size:
        raise PositionError(
            f"a pre-endgame needs the whole rack of the player to move, which has {len(ours)}"
            f" of its {rules.rack_size} tiles"
        )


def _search_context(
    position: Position, budget: Budget, leaves: Leaves | None, worst_case: bool
) -> SearchContext:
    """Set up the search of a pre-endgame."""
    rules, size, theirs = rules_of(position), position.bag_size, racks_of(position)[1]
    encode = codec_of(rules.tiles).encode
    known, pool = encode(theirs), encode((Counter(position.unseen) - Counter(theirs)).elements())
    lead = position.scores[0] - position.scores[1]
    root = world_of(viewpoint_of(position), other=known + pool[size:], bag=pool[:size], lead=lead)
    evaluator = LeafEvaluator(leave_table(leaves, board_of(position)), budget)
    return SearchContext(root, lead, known, Draws(pool, size, seed=1), evaluator, worst_case)


def _rank_key(candidate: PreendgameCandidate) -> tuple[bool, float, float]:
    """Sort by win chance and then by lead, best first, with the untried turns last."""
    return not candidate.results, -candidate.win_chance, -candidate.mean_lead


def _is_settled(ranked: list[PreendgameCandidate], wants_only_best: bool) -> bool:
    """Return whether the search has found all that is wanted of it."""
    leader = ranked[0]
    # If every turn loses, the search goes on, to find the one that loses by least.
    if wants_only_best and leader.is_finished and leader.win_chance > 0:
        return all(candidate.upper_bound <= leader.win_chance for candidate in ranked)
    return all(candidate.is_finished for candidate in ranked)


def _run_round(
    ranked: list[PreendgameCandidate],
    asked: set[CandidateTurn],
    top_level: int,
    submit: Callable[..., Future[None]] | None,
) -> None:
    """Run one round of successive halving, on threads if *submit* is given."""
    unfinished = ranked
    for level in range(top_level + 1):
        unfinished = sorted((x for x in unfinished if not x.is_finished), key=_rank_key)
        # The leader and the turns that the user asked about come first, and are never cut off.
        first = [x for x in unfinished if x.option in asked or x is ranked[0]]
        others = [x for x in unfinished if x.option not in asked and x is not ranked[0]]
        # While some turn may yet beat the best exact one, those that cannot must wait.
        cutoff = max((x.win_chance for x in ranked if x.is_exact), default=0.0)
        if hopeful := [x for x in others if x.upper_bound > cutoff]:
            others = hopeful
        else:
            cutoff = NO_CUTOFF
        turn_count = _TURNS_AT_TOP_LEVEL * 2 ** (top_level - level)
        search_level = min(level, _HIGHEST_LEVEL)
        futures = []
        for place, candidate in enumerate((first + others)[:turn_count]):
            if candidate.level >= level:
                continue
            arguments = (
                search_level,
                candidate.draws_at(search_level),
                NO_CUTOFF if place < len(first) else cutoff,
            )
            if submit is None:
                candidate.search(*arguments)
            else:
                futures.append(submit(candidate.search, *arguments))
        # Every thread must have stopped before an error from one of them ends the search.
        wait(futures)
        for future in futures:
            future.result()


def _as_alternative(candidate: PreendgameCandidate, position: Position) -> Alternative:
    """Sum up a candidate as the public record."""
    rules, option = rules_of(position), candidate.option
    bags_by_share: dict[float, dict[str, int]] = {1: {}, 0.5: {}, 0: {}}
    for bag, result in sorted(candidate.results.items()):
        if result.is_proven:
            text = "".join(map(write_tile, codec_of(rules.tiles).decode(bag)))
            bags_by_share[result.win_share][text] = result.draw.weight
    turn = turn_of(option.turn, rules)
    _, guessed_error = unproved_chance(candidate.win_chance)
    return Alternative(
        turn=turn,
        points=option.turn.points,
        leave=leave_after(position, turn),
        equity=option.equity,
        win_chance=candidate.win_chance,
        win_error=0.0 if candidate.is_exact else guessed_error,
        spread=candidate.mean_lead - (position.scores[0] - position.scores[1]),
        exact=candidate.is_exact,
        exact_spread=candidate.is_lead_exact,
        wins=bags_by_share[1],
        ties=bags_by_share[0.5],
        losses=bags_by_share[0],
    )
