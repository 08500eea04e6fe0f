"""The four ways to rank the turns of a position. Each gives its result in the same form."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from wordgames._core.analysis.simulation import mean_and_error
from wordgames._core.play.player import Player
from wordgames._support.files import MIB
from wordgames.scrabble._analysis.alternatives import (
    Ranking,
    Tolerance,
    estimated_alternative,
)
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import solved_endgame
from wordgames.scrabble._analysis.endgame_bounds import BoundedTurn, EndgameComparison
from wordgames.scrabble._analysis.evaluation import evaluate
from wordgames.scrabble._analysis.preendgame.solve import prospects
from wordgames.scrabble._analysis.simulation.elimination import MIN_DEALS
from wordgames.scrabble._analysis.simulation.simulate import (
    estimate_of,
    is_late,
    simulate_candidates,
)
from wordgames.scrabble._analysis.turns import (
    CanonicalTurn,
    kept_after,
    points_of,
    used_by,
    without_mirror_images,
)
from wordgames.scrabble._analysis.win_model import WinModel, core_win_model, estimated_win_share
from wordgames.scrabble._board.board import grid_after
from wordgames.scrabble._board.position import (
    Position,
    two_players_in_play,
    viewpoint_of,
)
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.ending import win_share
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.non_plays import Exchange

# If `seconds` is None, the budgets count work, so that every machine gets the same result.
_FIXED_ROLLOUTS, _FIXED_NODES = 1200, 20_000
# A small transposition table is enough for the best turn alone, and is quicker to set up.
_SMALL_TABLE_BYTES = 8 * MIB

# The constants below are guesses. To find the best turn alone, a simulation tries one candidate
# for every so many rollouts that it expects to have time for, within these limits. Late in the game
# the win model ranks turns less well, so more of them are tried.
_ROLLOUTS_PER_SECOND, _ROLLOUTS_PER_CANDIDATE, _ROLLOUTS_PER_LATE_CANDIDATE = 16_000, 400, 160
_MIN_CANDIDATES, _MAX_CANDIDATES = 8, 60
# The win model picks the candidates among this many times as many turns of most equity.
_SCREENED_PER_CANDIDATE = 5
# To compare several turns, it tries at least this many, on enough deals to measure their errors.
_MIN_COMPARED_CANDIDATES, _MIN_COMPARED_DEALS = 20, 24
# A pre-endgame spends this share of its budget on choosing the turns that it will judge again.
_SHORTLIST_SHARE = 0.5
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


@dataclass(frozen=True)
class Methods:
    """The settings of an analysis, as `analyze` describes them.

    Each method ranks the `top` best turns together with the *given* ones.
    """

    top: int
    seconds: float | None
    workers: int
    seed: int
    leaves: Leaves | None
    win_model: WinModel | None
    # A simulation deals the opponent these tiles, each with a weight, as `infer` gives them.
    opponent: Mapping[str, float] | None = None

    def by_equity(self, position: Position, given: Sequence[CanonicalTurn]) -> Ranking:
        """Rank without looking ahead. A given turn may be a phony, here and in `by_endgame`."""
        rules, view = position._board.rules, viewpoint_of(position)
        values = leave_table(self.leaves, rules)
        player, model = Player(values), core_win_model(self.win_model, rules, values)
        lead = position.scores[0] - position.scores[1]
        best = self._most_equity(position, self.top, given)
        judged = []
        for turn in dict.fromkeys([*best, *given]):
            kept = rules.tiles._encode(kept_after(position, turn).elements())
            points, chance = points_of(position, turn), None
            if two_players_in_play(position):
                after = grid_after(position._board, turn) if isinstance(turn, Move) else None
                chance = player.win_chance_keeping(
                    view, model, lead, kept=kept, after=after, points=points
                )
            equity = points + player.leave_equity(view, kept)
            judged.append(estimated_alternative(position, turn, equity, chance))
        # The given turns are sorted after the best legal ones, so that a phony never ranks first.
        judged[len(best) :] = sorted(judged[len(best) :], key=lambda each: -each.spread)
        return Ranking("equity", dict.fromkeys(judged, ANY_TOLERANCE))

    def by_simulation(self, position: Position, given: Sequence[CanonicalTurn]) -> Ranking:
        """Rank by the mean win chance of rollouts."""
        candidates, min_deals = max(_MIN_COMPARED_CANDIDATES, self.top), _MIN_COMPARED_DEALS
        if self._wants_only_best(given):
            candidates, min_deals = self._affordable_candidates(position), MIN_DEALS
        ranked = simulate_candidates(
            position,
            self._budget(_FIXED_ROLLOUTS),
            candidates=candidates,
            included=list(given),
            plays_to_win=True,
            seed=self.seed,
            workers=self.workers,
            leaves=self.leaves,
            win_model=self.win_model,
            opponent=self.opponent,
            screened=_SCREENED_PER_CANDIDATE * candidates,
            finalists=self.top,
            min_deals=min_deals,
            skips_mirror_images=True,
            reports_results=not self._wants_only_best(given),
        )
        best, tolerances = ranked[0], {}
        for stats in ranked[: self.top] + [x for x in ranked[self.top :] if x.is_included]:
            found = estimate_of(stats, position)
            alternative = estimated_alternative(
                position, found.turn, found.mean, found.win_chance, found.win_error
            )
            _, win_error = mean_and_error(best.win_chances, stats.win_chances)
            _, spread_error = mean_and_error(best.spreads, stats.spreads)
            tolerances[alternative] = Tolerance(
                max(_ERRORS_OF_NOISE * win_error, _MIN_SIMULATED_TOLERANCE.win_chance),
                max(_ERRORS_OF_NOISE * spread_error, _MIN_SIMULATED_TOLERANCE.spread),
            )
        return Ranking("simulation", tolerances)

    def by_preendgame(self, position: Position, given: Sequence[CanonicalTurn]) -> Ranking:
        """Rank by the share of the possible draws that each turn wins."""
        budget, only_best = self._budget(_FIXED_NODES), self._wants_only_best(given)
        found = prospects(
            position,
            budget if only_best else budget.part(_SHORTLIST_SHARE),
            None,
            self.leaves,
            workers=self._searchers,
            included=given,
            wants_only_best=only_best,
        )
        asked = set(given)
        found = found[: self.top] + [each for each in found[self.top :] if each.turn in asked]
        # The best of many estimates is likely to be a lucky one, so the best few are judged again.
        if not only_best and not all(each.exact_spread for each in found):
            turns = [each.turn for each in found]
            found = prospects(
                position, budget, turns, self.leaves, workers=self._searchers, included=given
            )
        best, tolerances = found[0], {}
        for each in found:
            alternative = estimated_alternative(position, each.turn, each.spread, each.win_chance)
            # If a turn leaves tiles in the bag, its chance rests on a model of the opponent.
            drawn = used_by(position, each.turn).total() if isinstance(each.turn, Move) else 0
            if each.exact and drawn >= position.bag_size:
                alternative = replace(
                    alternative, win_chance=each.win_chance, win_error=0.0, exact=each.exact_spread
                )
            tolerances[alternative] = Tolerance(
                0 if each.exact and best.exact else UNMEASURED_TOLERANCE.win_chance,
                0 if each.exact_spread and best.exact_spread else UNMEASURED_TOLERANCE.spread,
            )
        return Ranking("pre-endgame", tolerances)

    def by_endgame(self, position: Position, given: Sequence[CanonicalTurn]) -> Ranking:
        """Rank by the final spread."""
        budget, lead = self._budget(_FIXED_NODES), position.scores[0] - position.scores[1]
        if self._wants_only_best(given):
            line = solved_endgame(position, budget, _SMALL_TABLE_BYTES, workers=self._searchers)
            only = BoundedTurn(line, line.spread, line.spread) if line.exact else BoundedTurn(line)
            ranked, is_best_proved = [only], line.exact
        else:
            comparison = EndgameComparison(position, self._searchers)
            # Nothing can be exchanged with an empty bag, so this keeps every turn.
            turns = [turn for turn in given if not isinstance(turn, Exchange)]
            ranked = comparison.ranked(self.top, turns, budget)
            is_best_proved = comparison.is_best_proved
        tolerances = {}
        for each in ranked:
            chance = estimated_win_share(lead + each.spread)
            alternative = estimated_alternative(position, each.turn, each.spread, chance)
            if win_share(lead + each.low) == win_share(lead + each.high):
                alternative = replace(
                    alternative, win_chance=win_share(lead + each.low), win_error=0.0
                )
            alternative = replace(alternative, exact=each.is_exact, line=each.line.moves)
            # A turn counts as worse than the first only if the bounds prove that it is.
            tolerances[alternative] = NO_TOLERANCE if ranked[0].low > each.high else ANY_TOLERANCE
        return Ranking("endgame", tolerances, is_best_proved)

    def _most_equity(
        self, position: Position, count: int, given: Sequence[CanonicalTurn]
    ) -> list[CanonicalTurn]:
        """Return the turns of most equity, with only one of each two mirrored openings."""
        ranked = [
            each.turn for each in evaluate(position, candidates=2 * count, leaves=self.leaves)
        ]
        return without_mirror_images(position, ranked, given)[:count]

    def _wants_only_best(self, given: Sequence[CanonicalTurn]) -> bool:
        """Return whether nothing is to be compared, so that all the work can go to one turn."""
        return self.top == 1 and not given

    def _affordable_candidates(self, position: Position) -> int:
        """Return how many turns a simulation has time to choose among."""
        rollouts = float(_FIXED_ROLLOUTS)
        if self.seconds is not None:
            rollouts = self.seconds * self.workers * _ROLLOUTS_PER_SECOND
        each = _ROLLOUTS_PER_LATE_CANDIDATE if is_late(position) else _ROLLOUTS_PER_CANDIDATE
        return int(max(_MIN_CANDIDATES, min(rollouts / each, _MAX_CANDIDATES)))

    def _budget(self, fixed_work: int) -> Budget:
        """Return a budget of the time that was given, or else of a fixed amount of work."""
        return Budget(nodes=fixed_work) if self.seconds is None else Budget.of(self.seconds)

    @property
    def _searchers(self) -> int:
        """The threads of a search. Fixed work gets one, since more would make its result vary."""
        return 1 if self.seconds is None else self.workers
