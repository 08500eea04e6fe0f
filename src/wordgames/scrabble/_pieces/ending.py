"""How a game ends: the count of scoreless turns, and the points for the tiles left on the racks.

The core has the same rules in _core/scrabble/play/ending.pxi.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordgames.scrabble._pieces.rules import MAX_SCORELESS_TURNS, RackScoring, Rules
from wordgames.scrabble._pieces.tiles import codec_of


class Scoreless(NamedTuple):
    """The run of scoreless turns that leads up to some moment.

    Attributes:
        turns: How many turns in a row have scored nothing.
        passes: How many passes in a row end that run.
        before_play: The length of the run that the last play broke. If the play is withdrawn, that
            run goes on.
        passes_before_play: How many passes in a row ended that run.
    """

    turns: int = 0
    passes: int = 0
    before_play: int = 0
    passes_before_play: int = 0

    def after(self, kind: str, rules: Rules) -> "Scoreless":
        """Return the run after an event of this kind."""
        if kind == "play":
            return Scoreless(before_play=self.turns, passes_before_play=self.passes)
        if kind == "withdrawn":
            passes = self.passes_before_play + 1 if rules.withdrawals_are_passes else 0
            return Scoreless(self.before_play + 1, passes)
        if kind == "exchange":
            return Scoreless() if exchanges_restart_count(rules) else Scoreless(self.turns + 1)
        return Scoreless(self.turns + 1, self.passes + 1) if kind == "pass" else self

    def passes_to_end(self, rules: Rules, players: int) -> int:
        """Return how many more passes in a row end the game. At 0 it is over."""
        turns_left = scoreless_limit(rules, players) - self.turns
        return max(0, min(turns_left, pass_limit(rules, players) - self.passes))


def pass_limit(rules: Rules, players: int) -> int:
    """Return how many passes in a row end the game."""
    limit = _stated_limit(rules, players)
    return limit if rules.passes_each is None else min(limit, rules.passes_each * players)


def scoreless_limit(rules: Rules, players: int) -> int:
    """Return how many scoreless turns in a row end the game.

    Even where exchanges do not stall, something must stop them from going on for ever.
    """
    limit = _stated_limit(rules, players)
    if rules.exchanges_stall or exchanges_restart_count(rules):
        return limit
    return max(limit, MAX_SCORELESS_TURNS)


def exchanges_restart_count(rules: Rules) -> bool:
    """Return whether an exchange restarts the count of scoreless turns, as a play does."""
    return not rules.exchanges_stall and rules.exchange_limit is not None


def _stated_limit(rules: Rules, players: int) -> int:
    """Return the rules' `scoreless_turns` for all the players together."""
    return rules.scoreless_turns * players if rules.scoreless_per_player else rules.scoreless_turns


class RackScore(NamedTuple):
    """A change to one player's total at the end of a game.

    Attributes:
        seat: The player.
        kind: The kind of its event, ``"out-bonus"`` or ``"rack-penalty"``.
        points: The change.
        tiles: The tiles that it is for.
    """

    seat: int
    kind: str
    points: int
    tiles: Sequence[str]


def out_bonus(scoring: RackScoring, points_left: int) -> int:
    """Return what going out gains, when the tiles on the other racks are worth *points_left*."""
    return 2 * points_left if scoring == "tournament" else points_left


def rack_scores(rules: Rules, racks: Sequence[Sequence[str]]) -> Iterator[RackScore]:
    """Yield what the racks add to the totals of a finished game. An empty one has gone out."""
    if rules.rack_scoring == "none":
        return
    points_of = codec_of(rules.tiles).total_points
    finisher = next((seat for seat, rack in enumerate(racks) if not rack), None)
    if finisher is not None:
        left = [tile for rack in racks for tile in rack]
        yield RackScore(finisher, "out-bonus", out_bonus(rules.rack_scoring, points_of(left)), left)
    if finisher is None or rules.rack_scoring == "home":
        for seat, rack in enumerate(racks):
            if rack:
                yield RackScore(seat, "rack-penalty", -points_of(rack), rack)


def final_spread(rules: Rules, ours: Sequence[str], theirs: Sequence[str]) -> int:
    """Return what the racks of two players add to the lead of the first."""
    scores = rack_scores(rules, [ours, theirs])
    return sum(-score.points if score.seat else score.points for score in scores)


def win_share(lead: float) -> float:
    """Return what a final lead is worth: a tie is half a win."""
    if lead == 0:
        return 0.5
    return 1.0 if lead > 0 else 0.0
