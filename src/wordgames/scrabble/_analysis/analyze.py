"""Weigh the best turns of a position beside some given ones, by the method that suits its bag."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordgames._core.analysis.endgame import MAX_LINES
from wordgames._core.analysis.simulation import mean_and_error
from wordgames._core.play.player import Player
from wordgames._support import checks
from wordgames._support.players import checked_seed
from wordgames.errors import PositionError
from wordgames.scrabble._analysis.budget import SEARCH_WORKER_LIMIT, Budget
from wordgames.scrabble._analysis.endgame import Endgame, solve_endgame
from wordgames.scrabble._analysis.evaluation import evaluate
from wordgames.scrabble._analysis.preendgame.solve import BAG_LIMIT, QUICK_BAG, prospects
from wordgames.scrabble._analysis.simulation.simulate import (
    estimate_of,
    is_decided,
    simulate_candidates,
)
from wordgames.scrabble._analysis.win_model import WinModel, core_win_model
from wordgames.scrabble._board.position import Position, is_in_play, scoreless_of, viewpoint_of
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.ending import final_spread, win_share
from wordgames.scrabble._pieces.move import Move, tiles_used
from wordgames.scrabble._pieces.non_plays import PASS, Exchange
from wordgames.scrabble._pieces.rack import read_rack

PlainTurn = Move | Exchange | str

_SIMULATED = 20  # turns, at least
_FEWEST_DEALS = 24  # with fewer, the noise itself is unknown
_LONG_THOUGHT = 10  # seconds; with less, simulation judges a fuller bag better than the solver
_SHORTLISTING = 0.5  # of the time for a pre-endgame
_ERRORS = 2.5  # standard ones, within which a gap is noise


@dataclass(frozen=True)
class Alternative:
    """A turn that a player could have taken.

    Attributes:
        turn: A move, an exchange, `PASS` or `CHALLENGE`.
        points: What it scores.
        spread: What it gains on the opponent: its equity, or the mean spread as far as the method
            looks ahead.
        win_chance: The player's chance to win after it, or None if there are over two players.
    """

    turn: Move | Exchange | str
    points: int
    spread: float
    win_chance: float | None


class Tolerance(NamedTuple):
    """How far a turn may seem to be behind the best one, and yet be as good."""

    win_chance: float
    spread: float


NO_TOLERANCE = Tolerance(0, 0)
ESTIMATED = Tolerance(0.15, 10)
_LEAST_SIMULATED = Tolerance(0.01, 3)  # play-outs are not real games, however many they are
_UNSOLVED = Tolerance(math.inf, ESTIMATED.spread)
_UNKNOWN = Tolerance(math.inf, math.inf)


class Ranking(NamedTuple):
    method: str
    tolerances: dict[Alternative, Tolerance]  # best first

    @property
    def best(self) -> Alternative:
        return next(iter(self.tolerances))

    def find(self, turn: PlainTurn) -> Alternative:
        return next(each for each in self.tolerances if each.turn == turn)

    def is_exact(self, other: Alternative) -> bool:
        return self.method == "endgame" and self.tolerances[other] == NO_TOLERANCE

    def is_clearly_worse(self, other: Alternative) -> bool:
        best, noise = self.best, self.tolerances[other]
        if best.win_chance is None or other.win_chance is None:
            return False
        if best.win_chance - other.win_chance > noise.win_chance:
            return True
        return is_decided(best.win_chance) and best.spread - other.spread > noise.spread


@dataclass(frozen=True)
class Scales:
    """Each method ranks the *count* best turns and the given ones, which must be legal."""

    count: int
    seconds: float
    workers: int
    seed: int
    leaves: Leaves | None
    win_model: WinModel | None

    def by_looking_ahead(self, position: Position, given: Sequence[PlainTurn]) -> Ranking:
        if not position.bag_size:
            return self.by_endgame(position, given, self.count)
        has_time = self.seconds * self.workers >= _LONG_THOUGHT
        if position.bag_size <= (BAG_LIMIT if has_time else QUICK_BAG):
            return self._by_preendgame(position, given)
        return self._by_simulation(position, given)

    def by_equity(self, position: Position, given: Sequence[PlainTurn]) -> Ranking:
        """Here a play may be a phony, and an exchange one that the rules forbid."""
        board, view = position._board, viewpoint_of(position)
        values, encode = (
            leave_table(self.leaves, board.rules),
            board.rules.tiles._encode,
        )
        player, table = Player(values), core_win_model(self.win_model, board.rules, values)
        lead = position.scores[0] - position.scores[1]
        best = evaluate(position, candidates=self.count, leaves=self.leaves)
        points_of = {each.turn: each.points for each in best}
        points_of |= {turn: _points(position, turn) for turn in given}
        weighed, has_chances = [], is_contest(position)
        for turn, points in points_of.items():
            kept, chance = encode(kept_after(position, turn).elements()), None
            if has_chances:
                chance = table.chance_keeping(
                    view, values, lead, kept=kept, is_play=isinstance(turn, Move), points=points
                )
            weighed.append(
                Alternative(turn, points, points + player.leave_equity(view, kept), chance)
            )
        return Ranking("equity", dict.fromkeys(weighed, _UNKNOWN))

    def by_endgame(self, position: Position, given: Sequence[PlainTurn], lines: int) -> Ranking:
        ideal = solve_endgame(position, seconds=self.seconds, lines=lines, workers=self.workers)
        found = {
            _first_of(line): (line.spread, line.exact) for line in (ideal, *ideal.alternatives)
        }
        for turn in given:
            if turn not in found or (turn != _first_of(ideal) and not found[turn][1]):
                found[turn] = self._ending_after(position, turn)
        lead, tolerances = position.scores[0] - position.scores[1], {}
        for turn, (spread, is_exact) in found.items():
            spread = min(spread, ideal.spread) if ideal.exact else spread
            weighed = Alternative(turn, _points(position, turn), spread, win_share(lead + spread))
            tolerances[weighed] = NO_TOLERANCE if is_exact and ideal.exact else _UNSOLVED
        return Ranking(
            "endgame", dict(sorted(tolerances.items(), key=lambda item: -item[0].spread))
        )

    def _ending_after(self, position: Position, turn: PlainTurn) -> tuple[int, bool]:
        """Return the spread of a turn and all that follows it, and whether that is proven."""
        board, kept = position.board, list(kept_after(position, turn).elements())
        scoreless = scoreless_of(position).after("play" if isinstance(turn, Move) else "pass")
        points = board.play(turn, check_words=False).total if isinstance(turn, Move) else 0
        if not kept or not scoreless.passes_to_end(board.rules, 2):
            return points + final_spread(board.rules, kept, position.unseen), True
        reply = Position(
            board, [position.unseen, kept], scoreless_turns=scoreless.turns, passes=scoreless.passes
        )
        result = solve_endgame(reply, seconds=self.seconds, workers=self.workers)
        return points - result.spread, result.exact

    def _by_preendgame(self, position: Position, given: Sequence[PlainTurn]) -> Ranking:
        """The best of many samples is a lucky one, so the best few are judged again."""
        budget = Budget.of(self.seconds)
        found = prospects(
            position,
            budget.part(_SHORTLISTING),
            None,
            self.leaves,
            workers=self.workers,
            included=given,
        )
        found = [x for place, x in enumerate(found) if place < self.count or x.turn in given]
        if not all(each.exact_spread for each in found):
            turns = [each.turn for each in found]
            found = prospects(
                position, budget, turns, self.leaves, workers=self.workers, included=given
            )
        tolerances = {}
        for each in found:
            tolerances[Alternative(each.turn, each.points, each.spread, each.win_chance)] = (
                Tolerance(
                    0 if each.exact and found[0].exact else ESTIMATED.win_chance,
                    0 if each.exact_spread and found[0].exact_spread else ESTIMATED.spread,
                )
            )
        return Ranking("pre-endgame", tolerances)

    def _by_simulation(self, position: Position, given: Sequence[PlainTurn]) -> Ranking:
        all_stats = simulate_candidates(
            position,
            Budget.of(self.seconds),
            candidates=max(_SIMULATED, self.count),
            included=list(given),
            plays_to_win=True,
            seed=self.seed,
            workers=self.workers,
            leaves=self.leaves,
            win_model=self.win_model,
            finalists=self.count,
            min_deals=_FEWEST_DEALS,
        )
        best, tolerances = all_stats[0], {}
        for place, stats in enumerate(all_stats):
            if place < self.count or stats.is_included:
                each = estimate_of(stats, position)
                tolerances[Alternative(each.turn, each.points, each.mean, each.win_chance)] = (
                    Tolerance(
                        max(
                            _ERRORS * mean_and_error(best.win_chances, stats.win_chances)[1],
                            _LEAST_SIMULATED.win_chance,
                        ),
                        max(
                            _ERRORS * mean_and_error(best.spreads, stats.spreads)[1],
                            _LEAST_SIMULATED.spread,
                        ),
                    )
                )
        return Ranking("simulation", tolerances)


def checked_scales(
    candidates: int,
    seconds: float,
    workers: int,
    seed: int | None,
    leaves: Leaves | None,
    win_model: WinModel | None,
) -> Scales:
    return Scales(
        count=checks.integer("candidates", candidates, 1, MAX_LINES),
        seconds=checks.duration("seconds", seconds),
        workers=checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT),
        seed=checked_seed(seed),
        leaves=leaves,
        win_model=win_model,
    )


def shows_whole_rack(position: Position) -> bool:
    rack, size = position._racks[0], position._board.rules.rack_size
    return len(rack) == size or (
        bool(rack) and len(position.unseen) <= (len(position.scores) - 1) * size
    )


def is_contest(position: Position) -> bool:
    """Return whether a position is of two players, in a game that is not over."""
    return len(position.scores) == 2 and is_in_play(position)


def used_by(position: Position, turn: PlainTurn) -> Counter[str]:
    if isinstance(turn, Exchange):
        return Counter(read_rack(turn.tiles, position._board.rules))
    return Counter(tiles_used(turn) if isinstance(turn, Move) else ())


def kept_after(position: Position, turn: PlainTurn) -> Counter[str]:
    return Counter(position._racks[0]) - used_by(position, turn)


def _points(position: Position, turn: PlainTurn) -> int:
    return position._board.score(turn, check_words=False).total if isinstance(turn, Move) else 0


def _first_of(line: Endgame) -> PlainTurn:
    return line.moves[0] if line.moves else PASS


def check_can_try(position: Position) -> None:
    if not shows_whole_rack(position):
        raise PositionError("the record does not show the whole rack, so no turn can be tried")
