"""`Verdict`, which says what one turn of a record lost, and how large a mistake that was."""

from dataclasses import dataclass, field

from wordgames.scrabble._analysis.alternatives import Alternative
from wordgames.scrabble._analysis.methods import is_decided_for_review
from wordgames.scrabble._game.turns import Event
from wordgames.scrabble._pieces.move import Exchange, Move

# A medium and a large mistake lose at least these shares of a win, as they do in MAGPIE.
_MEDIUM_WIN_LOSS, _LARGE_WIN_LOSS = 0.03, 0.07
# In a game that is as good as decided, a medium mistake loses at least this many points.
_MEDIUM_POINTS = 25


@dataclass(frozen=True)
class Verdict:
    """One turn of a record, beside the best one.

    Attributes:
        index: Its place in the record's events.
        event: The turn that was taken.
        best: The best turn, or None if the record does not show the whole rack.
        loss: How many points worse the turn taken is, or None if that cannot be told. A play that
            stood with a word that the lexicon lacks may be better than the best, and then loses 0.
        exact: Whether the loss is of final spread, from solved endgames, and not an estimate.
        method: ``"equity"``, ``"simulation"``, ``"pre-endgame"``, ``"endgame"``, or ``""`` if it
            could not be judged.
        win_chance_before: The player's chance with the best turn; None with over two players.
        win_chance_after: Their chance with the turn taken, or None if that cannot be told.
        alternatives: The best few turns, those that were asked about, the play of most equity and
            any missed bingo, best first. Every word in them is in the lexicon.
        played: The turn taken, as it was judged. It is one of the alternatives, unless it has a
            word that the lexicon lacks.
        marks: Any of ``"phony"``, ``"missed-challenge"``, ``"missed-bingo"`` and ``"mistake"``.
            A mistake is a loss that looking ahead shows to be more than noise. In an endgame it
            is one that is proved. A missed bingo need not be a mistake.
        phonies: The words of a phony that the lexicon lacks, in capitals.
    """

    index: int
    event: Event
    best: Move | Exchange | str | None = None
    loss: float | None = None
    exact: bool = False
    method: str = field(default="", compare=False)
    win_chance_before: float | None = field(default=None, compare=False)
    win_chance_after: float | None = field(default=None, compare=False)
    alternatives: tuple[Alternative, ...] = field(default=(), compare=False, repr=False)
    played: Alternative | None = field(default=None, compare=False, repr=False)
    marks: tuple[str, ...] = field(default=(), compare=False)
    phonies: tuple[str, ...] = field(default=(), compare=False)

    @property
    def win_loss(self) -> float | None:
        """The best turn's win chance, less that of the turn played, or None if that is unknown.

        It is never below 0. It is an estimate, unless both chances are proved.
        """
        if self.win_chance_before is None or self.win_chance_after is None:
            return None
        return max(0.0, self.win_chance_before - self.win_chance_after)

    @property
    def grade(self) -> str | None:
        """The size of a mistake: ``"small"``, ``"medium"`` or ``"large"``. Others have None.

        A medium mistake loses at least 3% of a win, and a large one 7%. Once the game is as good
        as decided, a mistake that loses 25 points is also medium.
        """
        if "mistake" not in self.marks:
            return None
        win_loss = self.win_loss or 0
        if win_loss >= _LARGE_WIN_LOSS:
            return "large"
        if win_loss >= _MEDIUM_WIN_LOSS:
            return "medium"
        if is_judged_by_points(self) and (self.loss or 0) >= _MEDIUM_POINTS:
            return "medium"
        return "small"


def is_judged_by_points(verdict: Verdict) -> bool:
    """Return whether points say more of a turn's loss than its win chance does."""
    before, win_loss = verdict.win_chance_before, verdict.win_loss
    if verdict.method == "equity" or before is None or win_loss is None:
        return True
    is_small = win_loss < _MEDIUM_WIN_LOSS and (verdict.loss or 0) >= 1
    return "mistake" in verdict.marks and is_small and is_decided_for_review(before)
