"""How a game ends: by scoreless turns, and with the racks scored. So does _core/play/ending.pxd."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordgames.scrabble._pieces.rules import MAX_SCORELESS_TURNS, RackScoring, Rules


class Scoreless(NamedTuple):
    """The run of scoreless turns that leads up to some moment."""

    turns: int = 0
    passes: int = 0  # running, at the end of it
    before_play: int = 0  # the run that the last play broke, and that its withdrawal resumes

    def after(self, kind: str) -> "Scoreless":
        """Return the run after an event of this kind."""
        if kind == "play":
            return Scoreless(before_play=self.turns)
        if kind == "withdrawn":
            return Scoreless(self.before_play + 1)
        if kind == "exchange":
            return Scoreless(self.turns + 1)
        return Scoreless(self.turns + 1, self.passes + 1) if kind == "pass" else self

    def passes_to_end(self, rules: Rules, players: int) -> int:
        """Return how many more passes running end the game. At 0 it is over."""
        turns_left = scoreless_limit(rules, players) - self.turns
        return max(0, min(turns_left, pass_limit(rules, players) - self.passes))


def pass_limit(rules: Rules, players: int) -> int:
    """Return how many passes running end the game."""
    return rules.scoreless_turns * players if rules.scoreless_per_player else rules.scoreless_turns


def scoreless_limit(rules: Rules, players: int) -> int:
    """Return how many scoreless turns running end the game, whatever their kind."""
    limit = pass_limit(rules, players)
    return limit if rules.exchanges_stall else max(limit, MAX_SCORELESS_TURNS)


class RackScore(NamedTuple):
    seat: int
    kind: str  # of its event
    points: int
    tiles: Sequence[str]


def out_bonus(scoring: RackScoring, points_left: int) -> int:
    return 2 * points_left if scoring == "tournament" else points_left


def rack_scores(rules: Rules, racks: Sequence[Sequence[str]]) -> Iterator[RackScore]:
    """Yield what the racks add to the totals of a finished game. An empty one has gone out."""
    if rules.rack_scoring == "none":
        return
    points_of = rules.tiles._total_points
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
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0
