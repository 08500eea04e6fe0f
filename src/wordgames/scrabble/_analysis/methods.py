"""The four ways to rank the turns of a position. Each gives its result in the same form."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from wordgames._core.analysis.simulation import mean_and_error
from wordgames._core.analysis.worlds import CandidateTurn, turns_of
from wordgames._core.play.player import Player
from wordgames._support.files import MIB
from wordgames.scrabble._analysis.alternatives import (
    Alternative,
    Ranking,
    Tolerance,
    estimated_alternative,
)
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import solved_endgame
from wordgames.scrabble._analysis.endgame_bounds import BoundedTurn, EndgameComparison
from wordgames.scrabble._analysis.evaluation import unsearched_estimate
from wordgames.scrabble._analysis.preendgame.solve import Prospect, prospects
from wordgames.scrabble._analysis.simulation.elimination import MIN_DEALS
from wordgames.scrabble._analysis.simulation.ranking import comparable_estimates
from wordgames.scrabble._analysis.simulation.simulate import is_late, simulate_candidates
from wordgames.scrabble._analysis.turns import (
    MOST_COMPARED_TURNS,
    CanonicalTurn,
    Options,
    kept_after,
    without_mirror_images,
)
from wordgames.scrabble._analysis.win_model import WinModel, core_win_model, estimated_win_share
from wordgames.scrabble._board.board import grid_after
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    rules_of,
    two_players_in_play,
    viewpoint_of,
)
from wordgames.scrabble._leaves import Leaves, leave_table
from wordgames.scrabble._pieces.ending import win_share
from wordgames.scrabble._pieces.move import Exchange, Move
from wordgames.scrabble._pieces.tiles import codec_of

# If `seconds` is None, the budgets count work, so that every machine gets the same result.
_FIXED_ROLLOUTS, _FIXED_NODES = 1200, 20_000
# A small transposition table is enough for the best turn alone, and is quicker to set up.
_SMALL_TABLE_BYTES = 8 * MIB

# The constants below are guesses. A simulation tries one candidate for every so many rollouts that
# it expects to have time for, within these limits. Late in the game the win model ranks turns less
# well, so more of them are tried.
_ROLLOUTS_PER_SECOND, _ROLLOUTS_PER_CANDIDATE, _ROLLOUTS_PER_LATE_CANDIDATE = 16_000, 400, 160
_MIN_CANDIDATES, _MAX_CANDIDATES = 8, 60
# The win model picks the candidates among this many times as many turns of most equity.
_SCREENED_PER_CANDIDATE = 5
# To compare several turns, it tries at least this many, on enough deals to measure their errors.
_MIN_COMPARED_CANDIDATES, _MIN_COMPARED_DEALS = 20, 24
# It keeps this many of the best turns to the end, however many are to be shown.
_FINALISTS = 3
# A pre-endgame spends this share of its budget on choosing this many turns to judge again.
_SHORTLIST_SHARE, _SHORTLIST_LENGTH = 0.5, 10
# This many of the turns of most equity are also judged again.
_SHORTLISTED_BY_EQUITY = 5
# A gap between simulated turns is noise if it is within this many standard errors. Rollouts are
# not real games, so however many there are, a small gap proves nothing.
_ERRORS_OF_NOISE = 2.5
_MIN_SIMULATED_TOLERANCE = Tolerance(0.01, 3)
# This is the tolerance of an estimate whose error has not been measured.
UNMEASURED_TOLERANCE = Tolerance(0.15, 10)
# With this tolerance, a turn that is behind the best by any amount is a mistake.
NO_TOLERANCE = Tolerance(0, 0)
# With this tolerance, a turn is never a mistake, however far behind it is.
ANY_TOLERANCE = Tolerance(math.inf, math.inf)


class _Judged(Protocol):
    @property
    def turn(self) -> CanonicalTurn: ...


Judged = TypeVar("Judged", bound=_Judged)


@dataclass(frozen=True)
class Methods:
    """The settings of an analysis, as `analyze` describes them.

    Each method ranks the `top` best turns together with the *given* ones. The search for the best
    turn does not depend on `top`.
    """

    top: int
    seconds: float | None
    workers: int
    seed: int
    leaves: Leaves | None
    win_model: WinModel | None
    # A simulation deals the opponent these tiles, each with a weight, as `infer` gives them.
    opponent: Mapping[str, float] | None = None
    # If this is false, as it is for a bot, all the work goes to choosing the one best turn.
    compares_turns: bool = False
    # This given play forms a word that the lexicon lacks. It is judged, but it is ranked last.
    unlisted: Move | None = None
    # This much of `seconds` was used before a method began.
    seconds_spent: float = 0

    def by_equity(self, position: Position, given: Options) -> Ranking:
        """Rank without looking ahead."""
        rules, view = rules_of(position), viewpoint_of(position)
        values = leave_table(self.leaves, rules)
        player, model = Player(values), core_win_model(self.win_model, rules, values)
        lead, has_chances = position.scores[0] - position.scores[1], two_players_in_play(position)
        judged = []
        for turn, option in (
            self._most_equity(position, given, self.top) | _by_equity(given)
        ).items():
            points, chance = option.turn.points, None
            if has_chances:
                kept = codec_of(rules.tiles).encode(kept_after(position, turn))
                after = grid_after(board_of(position), turn) if isinstance(turn, Move) else None
                chance = player.win_chance_keeping(
                    view, model, lead, kept=kept, after=after, points=points
                )
            judged.append(estimated_alternative(position, turn, points, option.equity, chance))
        return Ranking("equity", dict.fromkeys(self._shown(judged, given), ANY_TOLERANCE))

    def by_simulation(self, position: Position, given: Options) -> Ranking:
        """Rank by the mean win chance of rollouts."""
        candidates, finalists, min_deals = self._affordable_candidates(position), 1, MIN_DEALS
        if self.compares_turns:
            candidates = max(candidates, _MIN_COMPARED_CANDIDATES)
            finalists, min_deals = _FINALISTS, _MIN_COMPARED_DEALS
        ranked = simulate_candidates(
            position,
            self._budget(_FIXED_ROLLOUTS),
            candidates=candidates,
            included=given,
            plays_to_win=True,
            seed=self.seed,
            workers=self.workers,
            leaves=self.leaves,
            win_model=self.win_model,
            opponent=self.opponent,
            screened=_SCREENED_PER_CANDIDATE * candidates,
            finalists=finalists,
            min_deals=min_deals,
            skips_mirror_images=True,
            reports_results=self.compares_turns,
            shown=self.top,
            unlisted=given[self.unlisted] if self.unlisted else None,
        )
        estimates = comparable_estimates(ranked, position, finalists)
        stats_of = {estimate.turn: stats for stats, estimate in estimates.items()}
        best, tolerances = next(iter(estimates)), {}
        for found in self._shown(list(estimates.values()), given):
            stats, error = stats_of[found.turn], found.win_error if found.iterations else None
            alternative = estimated_alternative(
                position, found.turn, found.points, found.mean, found.win_chance, error
            )
            if not found.iterations:
                tolerances[alternative] = ANY_TOLERANCE
                continue
            _, win_error = mean_and_error(best.win_chances, stats.win_chances)
            _, spread_error = mean_and_error(best.spreads, stats.spreads)
            tolerances[alternative] = Tolerance(
                max(_ERRORS_OF_NOISE * win_error, _MIN_SIMULATED_TOLERANCE.win_chance),
                max(_ERRORS_OF_NOISE * spread_error, _MIN_SIMULATED_TOLERANCE.spread),
            )
        return Ranking("simulation", tolerances)

    def by_preendgame(self, position: Position, given: Options) -> Ranking:
        """Rank by the share of the possible draws that each turn wins."""
        budget = self._budget(_FIXED_NODES)
        found = prospects(
            position,
            budget.part(_SHORTLIST_SHARE) if self.compares_turns else budget,
            None,
            self.leaves,
            workers=self._searchers,
            included=list(given.values()),
            wants_only_best=not self.compares_turns,
        )
        if self.compares_turns and budget.seconds:
            found = self._with_best_judged_again(position, found, given, budget)
        found = self._shown(found, given)
        best, tolerances = found[0], {}
        for each in found:
            alternative = estimated_alternative(
                position, each.turn, each.points, each.spread, each.win_chance
            )
            # If a turn leaves tiles in the bag, its chance rests on a model of the opponent.
            if each.exact and isinstance(each.turn, Move) and len(each.turn) >= position.bag_size:
                alternative = replace(
                    alternative, win_chance=each.win_chance, win_error=0.0, exact=each.exact_spread
                )
            tolerances[alternative] = Tolerance(
                0 if each.exact and best.exact else UNMEASURED_TOLERANCE.win_chance,
                0 if each.exact_spread and best.exact_spread else UNMEASURED_TOLERANCE.spread,
            )
        return Ranking("pre-endgame", self._with_unsearched(position, tolerances, given))

    def _with_best_judged_again(
        self, position: Position, found: list[Prospect], given: Options, budget: Budget
    ) -> list[Prospect]:
        """Search the best few turns anew, since the best of many estimates is often a lucky one."""
        # A good turn may have been unlucky in its first few draws, so equity also earns a place.
        likeliest = [each for each in found if each.turn != self.unlisted][:_SHORTLIST_LENGTH]
        chosen = {each.turn for each in likeliest}
        chosen.update(self._most_equity(position, given, _SHORTLISTED_BY_EQUITY))
        shortlist = [each for each in found if each.turn in chosen]
        asked = [each for each in found if each.turn in given][:MOST_COMPARED_TURNS]
        if all(each.exact_spread for each in shortlist + asked):
            return found
        again = prospects(
            position,
            budget,
            [each.turn for each in shortlist],
            self.leaves,
            workers=self._searchers,
            included=[given[each.turn] for each in asked],
        )
        judged_again = {each.turn for each in again}
        return again + [each for each in found if each.turn not in judged_again]

    def by_endgame(self, position: Position, given: Options) -> Ranking:
        """Rank by the final spread."""
        budget, lead = self._budget(_FIXED_NODES), position.scores[0] - position.scores[1]
        if self.compares_turns:
            comparison = EndgameComparison(position, self._searchers, self.unlisted)
            # Nothing can be exchanged with an empty bag, so this keeps every turn.
            turns = [turn for turn in _by_equity(given) if not isinstance(turn, Exchange)]
            ranked = self._shown(comparison.ranked(self.top, turns, budget), given)
            is_best_proved = comparison.is_best_proved
        else:
            line = solved_endgame(position, budget, _SMALL_TABLE_BYTES, workers=self._searchers)
            only = BoundedTurn(line, line.spread, line.spread) if line.exact else BoundedTurn(line)
            ranked, is_best_proved = [only], line.exact
        board, tolerances = board_of(position), {}
        for each in ranked:
            turn, chance = each.turn, estimated_win_share(lead + each.spread)
            points = board.score(turn, check_words=False).total if isinstance(turn, Move) else 0
            alternative = estimated_alternative(position, turn, points, each.spread, chance)
            if win_share(lead + each.low) == win_share(lead + each.high):
                alternative = replace(
                    alternative, win_chance=win_share(lead + each.low), win_error=0.0
                )
            alternative = replace(alternative, exact=each.is_exact, line=each.line.moves)
            # A turn counts as worse than the first only if the bounds prove that it is.
            tolerances[alternative] = NO_TOLERANCE if ranked[0].low > each.high else ANY_TOLERANCE
        tolerances = self._with_unsearched(position, tolerances, given)
        return Ranking("endgame", tolerances, is_best_proved)

    def _with_unsearched(
        self, position: Position, tolerances: dict[Alternative, Tolerance], given: Options
    ) -> dict[Alternative, Tolerance]:
        """Add an estimate of each turn that is to be shown, but that a solver had no time for."""
        if not self.compares_turns:
            return tolerances
        judged, known = list(tolerances), {each.turn for each in tolerances}
        options = self._most_equity(position, given, self.top)
        best, most_equity = judged[0], max(option.equity for option in options.values())
        for turn, option in (options | _by_equity(given)).items():
            if turn not in known:
                gap = most_equity - option.equity
                spread, chance = unsearched_estimate(
                    position, best.spread, best.win_chance or 0, gap
                )
                points = option.turn.points
                judged.append(estimated_alternative(position, turn, points, spread, chance))
        return {each: tolerances.get(each, ANY_TOLERANCE) for each in self._shown(judged, given)}

    def _shown(self, ranked: Sequence[Judged], given: Options) -> list[Judged]:
        """Return the `top` best turns, then the other *given* ones, and last the unlisted play."""
        legal = [each for each in ranked if each.turn != self.unlisted]
        asked = [each for each in legal[self.top :] if each.turn in given]
        return legal[: self.top] + asked + [each for each in ranked if each.turn == self.unlisted]

    def _most_equity(
        self, position: Position, given: Options, count: int
    ) -> dict[CanonicalTurn, CandidateTurn]:
        """Return the *count* turns of most equity, with only one of each two mirrored openings."""
        rules = rules_of(position)
        with moves_limited():
            best = turns_of(viewpoint_of(position), leave_table(self.leaves, rules), 2 * count)
        options = {turn_of(option.turn, rules): option for option in best}
        kept = without_mirror_images(position, list(options), given)
        return {turn: options[turn] for turn in kept[:count]}

    def _affordable_candidates(self, position: Position) -> int:
        """Return how many turns a simulation has time to choose among."""
        rollouts = float(_FIXED_ROLLOUTS)
        if self.seconds is not None:
            rollouts = self.seconds * self.workers * _ROLLOUTS_PER_SECOND
        each = _ROLLOUTS_PER_LATE_CANDIDATE if is_late(position) else _ROLLOUTS_PER_CANDIDATE
        return int(max(_MIN_CANDIDATES, min(rollouts / each, _MAX_CANDIDATES)))

    def _budget(self, fixed_work: int) -> Budget:
        """Return a budget of the time that was given, or else of a fixed amount of work."""
        if self.seconds is None:
            return Budget(nodes=fixed_work)
        return Budget.of(self.seconds).less(self.seconds_spent)

    @property
    def _searchers(self) -> int:
        """The threads of a search. Fixed work gets one, since more would make its result vary."""
        return 1 if self.seconds is None else self.workers


def _by_equity(options: Options) -> dict[CanonicalTurn, CandidateTurn]:
    """Return the same turns, with those of most equity first."""
    return dict(sorted(options.items(), key=lambda item: -item[1].equity))
