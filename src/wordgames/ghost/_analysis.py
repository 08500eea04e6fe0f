"""The records in which the advisor answers, and the text that shows their figures."""

from dataclasses import dataclass, field
from typing import Any

from wordgames._core.ghost import RISK_TOLERANCE
from wordgames._support.pickling import old_pickles
from wordgames.ghost._turns import Variant, turn_between
from wordgames.lexicon._letters import capitals

# This is the advice when no letter leads to a word.
NO_LETTER = "@"

_FIGURE_COLUMNS = ("Outlook", "Expert risk", "Casual risk", "Wins", "Losses", "Losses by seat")


@dataclass(frozen=True)
class Option:
    """A turn after which the fragment still leads to a word, and what follows from it.

    Seat 0 is the player being advised, and seat 1 plays next.

    Attributes:
        letter: The letter that the turn adds, in lower case.
        completes_word: Whether it finishes a word, so that seat 0 loses at once.
        losses_by_seat: The words on which the round can end, by the seat that finishes them.
        safe: Whether seat 0 can avoid losing, whatever all the others do.
        expert_risk: Seat 0's chance of losing if everyone picks evenly among their best options.
        casual_risk: Seat 0's least chance of losing if the others only avoid finishing words.
        fragment: The fragment after the turn.
        letters_left: How many more letters are played if the others all work against seat 0. It
            wins as soon as it can if it is safe, and otherwise holds out as long as it can.
    """

    letter: str
    completes_word: bool
    losses_by_seat: tuple[int, ...]
    safe: bool
    expert_risk: float
    casual_risk: float
    # An option that an earlier release pickled has these defaults. The fragment can be worked out
    # from its analysis, but the letters left cannot, so they are left out of comparisons.
    fragment: str = ""
    letters_left: int = field(default=0, compare=False)

    @property
    def losses(self) -> int:
        """The number of ending words that seat 0 finishes."""
        return self.losses_by_seat[0]

    @property
    def wins(self) -> int:
        """The number of ending words that another seat finishes."""
        return sum(self.losses_by_seat[1:])


@dataclass(frozen=True)
class Analysis:
    """Everything that the advisor knows about one fragment.

    Attributes:
        fragment: The fragment, in lower case.
        players: The number of players.
        options: The turns that lead to a word, best first.
        finished_word: The word that has already ended the round, if any. In plain Ghost it is
            the first one that the fragment begins with. Otherwise it is the fragment itself.
        reason: A sentence for a player that explains the advice.
        variant: The variant that the advice is for.
    """

    fragment: str
    players: int
    options: tuple[Option, ...]
    finished_word: str | None
    reason: str
    variant: Variant = "ghost"

    @property
    def letter(self) -> str:
        """The letter that the best turn adds, or ``"@"`` if there is no option."""
        return self.options[0].letter if self.options else NO_LETTER

    @property
    def turn(self) -> str:
        """The best turn as `Game.play` takes it, or ``"@"`` if there is no option."""
        return turn_between(self.fragment, self.options[0].fragment) if self.options else NO_LETTER

    def table(self) -> list[tuple[str, ...]]:
        """Return the options as a table of text, as the command and a notebook show them.

        Returns:
            A row of headings, and then a row for each option, best first. A chance is shown as
            0% or 100% only if it is exactly that. In the variants that add letters at both ends,
            a row begins with the new fragment, and not with the letter.
        """
        is_plain = self.variant == "ghost"
        rows: list[tuple[str, ...]] = [("Letter" if is_plain else "Makes", *_FIGURE_COLUMNS)]
        rows += [_row(x.letter if is_plain else x.fragment, x) for x in self.options]
        return rows

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "variant" in state:
            vars(self).update(state)
        else:
            old_pickles().restore_ghost_analysis(self, state)

    def _repr_html_(self) -> str:
        from html import escape

        html = f"<table><caption>{escape(self.reason)}</caption>"
        for index, row in enumerate(self.table()):
            tag = "th" if index == 0 else "td"
            html += "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        return html + "</table>"


def is_certain(risk: float) -> bool:
    """Return whether a chance of losing is 1, apart from rounding errors."""
    return risk > 1 - RISK_TOLERANCE


def percentage(risk: float, decimals: int = 0) -> str:
    """Return a chance as a percentage. Rounding never makes it 0% or 100%."""
    smallest = 10.0 ** -(decimals + 2)
    if 0 < risk < smallest:
        return f"<{smallest:.{decimals}%}"
    if risk > 1 - smallest and not is_certain(risk):
        return f">{1 - smallest:.{decimals}%}"
    return f"{risk:.{decimals}%}"


def outlook(option: Option) -> str:
    """Return the one word that sums up an option, such as "safe" or "risky".

    An option is "expert-safe" if it is not safe, but never loses to experts who each play for
    themselves. That takes three players or more.
    """
    if option.completes_word:
        return "word"
    if option.safe:
        return "safe"
    if option.expert_risk == 0:
        return "expert-safe"
    return "loses" if is_certain(option.expert_risk) else "risky"


def _row(name: str, option: Option) -> tuple[str, ...]:
    """Return an option's row of a table: its name, and a cell for each of `_FIGURE_COLUMNS`."""
    return (
        capitals(name),
        outlook(option),
        percentage(option.expert_risk, decimals=1),
        percentage(option.casual_risk, decimals=1),
        str(option.wins),
        str(option.losses),
        " ".join(map(str, option.losses_by_seat)),
    )
