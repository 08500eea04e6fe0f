"""Compare several turns of an endgame, and keep what is proved apart from what is estimated.

A search that runs out of time gives only an estimate, which can be far off. So each turn has a
lower and an upper bound on its spread, and only a finished search moves them. Proving a bound takes
a null-window search, which is much quicker than finding the spread itself.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wordgames._support.files import MIB
from wordgames.scrabble._analysis.alternatives import Alternative, revised
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import Line, SolverPool, first_turn_of
from wordgames.scrabble._analysis.turns import MOST_COMPARED_TURNS, kept_after
from wordgames.scrabble._board.position import Position, scoreless_of
from wordgames.scrabble._pieces.ending import final_spread, win_share
from wordgames.scrabble._pieces.move import Move

_TABLE_BYTES = 32 * MIB
# Each step gets this share of the budget that the earlier steps have left. All are guesses.
_BEST_LINE_SHARE, _GIVEN_TURNS_SHARE, _LEADER_SHARE, _BOUND_SHARE = 0.4, 0.35, 0.4, 0.3
# The other lines get more if the best is proved, since little else is then left to do.
_OTHER_LINES_SHARE, _OTHER_LINES_SHARE_ONCE_PROVED = 0.1, 0.6
# The last search of all turns gets this share.
_LAST_SEARCH_SHARE = 0.8
# The *leader* is the turn that seems best. A search of it alone may show that another is better,
# and that one is then searched too. At most this many such searches are made.
_MOST_LEADERS = 4
# The best turn is chosen among this many lines, however many are to be shown. Each further line is
# searched afterwards, with this share of the budget that is left.
_COMPARED_LINES, _FURTHER_LINE_SHARE = 5, 0.15


@dataclass(eq=False)
class BoundedTurn:
    """A first turn, the best line found after it, and the proved bounds on its spread."""

    line: Line
    low: float = -math.inf
    high: float = math.inf
    # If the line came from a search of this turn alone, this is the time that the search had.
    seconds_searched: float = 0.0
    # The estimate is capped at this, because a deeper search ranked the turn below such a spread.
    estimate_limit: float = math.inf

    @property
    def turn(self) -> Move | str:
        """The first turn of the line."""
        return self.line.moves[0]

    @property
    def spread(self) -> int:
        """The line's spread, or the nearest to it that the bounds allow."""
        return int(min(max(min(self.line.spread, self.estimate_limit), self.low), self.high))

    @property
    def is_exact(self) -> bool:
        """Whether the spread is proved, and the line earns it."""
        return self.line.exact

    def as_alternative(self, position: Position) -> Alternative:
        """Sum it up. Its bounds may prove who wins, although they do not prove the spread."""
        judged = first_turn_of(self.line._replace(spread=self.spread), position)
        lead = position.scores[0] - position.scores[1]
        if win_share(lead + self.low) == win_share(lead + self.high):
            return revised(judged, win_chance=win_share(lead + self.low), win_error=0.0)
        return judged


class EndgameComparison:
    """The turns of one endgame that have been searched. All the searches share one table.

    The *unlisted* play forms a word that the lexicon lacks. It is searched if it is given, but it
    is never the best turn, and it may earn more than the best.
    """

    def __init__(self, position: Position, workers: int, unlisted: Move | None) -> None:
        self._unlisted = unlisted
        self._position, self._solvers = position, SolverPool(position, _TABLE_BYTES, workers)
        self._turns: dict[Move | str, BoundedTurn] = {}
        self._proved_best: BoundedTurn | None = None

    @property
    def is_best_proved(self) -> bool:
        """Whether the first of the ranked turns is proved to be the best of all legal turns."""
        return self._proved_best is not None

    def ranked(self, top: int, given: Sequence[Move | str], budget: Budget) -> list[BoundedTurn]:
        """Return at least the *top* best turns and the *given* ones, as far as time allows.

        They are in order, best first. The *given* turns are searched in the order of their list.
        """
        self._find_best(given, budget)
        leader = self._leader
        ranked = sorted(self._turns.values(), key=lambda x: (x is not leader, -x.spread))
        compared = [each for each in ranked if each.turn != self._unlisted][:_COMPARED_LINES]
        others = [each for each in ranked if each not in compared]
        limit = compared[-1].spread
        while self._solvers.first_turns_found < top:
            lines = self._solvers.next_lines(1, budget.part(_FURTHER_LINE_SHARE))
            if not lines:
                break
            if lines[0].moves[0] not in self._turns:
                further = self._add(lines[0])
                further.estimate_limit = limit
                limit = min(limit, further.spread)
                others.append(further)
        return compared + sorted(others, key=lambda each: -each.spread)

    def _find_best(self, given: Sequence[Move | str], budget: Budget) -> None:
        """Search the few best turns and the *given* ones, and prove what time allows of them."""
        compared = given[:MOST_COMPARED_TURNS]
        self._add_best(self._solvers.best_line(self._position, budget.part(_BEST_LINE_SHARE)))
        self._solve_each(compared, budget.part(_GIVEN_TURNS_SHARE))
        share = _OTHER_LINES_SHARE_ONCE_PROVED if self.is_best_proved else _OTHER_LINES_SHARE
        for line in self._solvers.next_lines(_COMPARED_LINES - 1, budget.part(share)):
            self._add(line)
        for _ in range(_MOST_LEADERS):
            if not self._leader.is_exact and budget.seconds:
                self._solve_each([self._leader.turn], budget.part(_LEADER_SHARE))
        for turn in compared:
            if turn in self._turns:
                self._prove_bounds(self._turns[turn], budget)
        if not self.is_best_proved and budget.seconds:
            line = self._solvers.best_line(self._position, budget.part(_LAST_SEARCH_SHARE))
            if line.exact:
                self._add_best(line)
        self._solve_each(given, budget)

    @property
    def _leader(self) -> BoundedTurn:
        """The turn that is proved best, or else the one that seems best."""
        legal = (each for each in self._turns.values() if each.turn != self._unlisted)
        return self._proved_best or max(legal, key=lambda x: (x.spread, x.low))

    def _add(self, line: Line) -> BoundedTurn:
        """Keep a line, unless its turn has a proved one, and return that turn."""
        bounded = self._turns.setdefault(line.moves[0], BoundedTurn(line))
        if line.exact:
            bounded.line, bounded.low, bounded.high = line, line.spread, line.spread
        elif self._proved_best and bounded.turn != self._unlisted:
            bounded.high = min(bounded.high, self._proved_best.spread)
        return bounded

    def _add_best(self, line: Line) -> None:
        """Keep the result of a search of all turns. If it is proved, no other turn is better."""
        best = self._add(line)
        if line.exact:
            self._proved_best = best
            for other in self._turns.values():
                if other.turn != self._unlisted:
                    other.high = min(other.high, line.spread)

    def _solve_each(self, turns: Sequence[Move | str], budget: Budget) -> None:
        """Search the position after each turn that is not yet proved, sharing the budget evenly."""
        unproved = [x for x in turns if x not in self._turns or not self._turns[x].is_exact]
        for number, turn in enumerate(unproved):
            if not budget.seconds_with_overtime:
                break
            if turn in self._turns and not budget.seconds:
                continue
            gain, after = _after(self._position, turn)
            part = budget.part(1 / (len(unproved) - number))
            seconds = part.seconds
            if after is None:
                line = Line(gain, (turn,), exact=True)
            else:
                reply = self._solvers.best_line(after, part)
                line = Line(gain - reply.spread, (turn, *reply.moves), reply.exact)
            # A search of this turn alone is more accurate than a search of all turns. Its line
            # replaces the old one, unless it had less than half the time of an earlier such search.
            bounded = self._add(line)
            if seconds >= bounded.seconds_searched / 2:
                bounded.line, bounded.seconds_searched = line, seconds

    def _prove_bounds(self, given: BoundedTurn, budget: Budget) -> None:
        """Try to prove whether a turn and the leader each win, and that the leader is better."""
        if not budget.seconds:
            return
        leader = self._leader
        tie = self._position.scores[1] - self._position.scores[0]
        self._compare(given, tie, budget)
        self._compare(leader, tie, budget)
        if leader is given or leader.low > given.high:
            return
        # A proof is easiest for a spread that is far from the turn's own.
        if leader.is_exact:
            self._compare(given, leader.spread, budget)
        elif given.is_exact:
            self._compare(leader, given.spread, budget)
        else:
            between = (leader.spread + given.spread) // 2
            self._compare(given, between, budget)
            self._compare(leader, between, budget)

    def _compare(self, bounded: BoundedTurn, spread: int, budget: Budget) -> None:
        """Try to prove that a turn's spread is under, over or equal to this one."""
        if bounded.is_exact or not bounded.low <= spread <= bounded.high or not budget.seconds:
            return
        gain, after = _after(self._position, bounded.turn)
        assert after is not None  # A turn that ends the game is always exact.
        # Give the opponent a lead that makes the game a tie if the turn earns exactly *spread*.
        # The result is then 1 if the turn earns less, and -1 if it earns more.
        result = self._solvers.proved_result(after, spread - gain, budget.part(_BOUND_SHARE))
        if result is None:
            return
        if result >= 0:
            bounded.high = spread - result
        if result <= 0:
            bounded.low = spread - result


def _after(position: Position, turn: Move | str) -> tuple[int, Position | None]:
    """Return what a turn gains and the opponent's position, which is None if the game is over."""
    board, kept = position.board, kept_after(position, turn)
    is_play = isinstance(turn, Move)
    scoreless = scoreless_of(position).after("play" if is_play else "pass", board.rules)
    points = board.play(turn, check_words=False).total if is_play else 0
    if not kept or not scoreless.passes_to_end(board.rules, 2):
        return points + final_spread(board.rules, kept, position.unseen), None
    racks = [position.unseen, kept]
    return points, Position(board, racks, scoreless_turns=scoreless.turns, passes=scoreless.passes)
