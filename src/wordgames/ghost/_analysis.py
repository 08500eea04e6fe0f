"""The advisor's answers, and the sentence that explains them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice

from wordgames._core.ghost.advisor import RISK_TOLERANCE
from wordgames.lexicon._letters import capitals

NO_LETTER = "@"

COLUMNS = ("Letter", "Outlook", "Expert risk", "Casual risk", "Wins", "Losses", "Losses by seat")

_EXAMPLES = 3


@dataclass(frozen=True)
class Option:
    """A letter that keeps the fragment the beginning of a word, and what follows from it.

    Seat 0 is the player being advised, and seat 1 plays next.

    Attributes:
        letter: The letter, in lower case.
        completes_word: Whether it finishes a word, so that seat 0 loses at once.
        losses_by_seat: The words on which the round can end, by the seat that finishes them.
        safe: Whether seat 0 can avoid losing, whatever all the others do.
        expert_risk: Seat 0's chance of losing if everyone picks evenly among their best options.
        casual_risk: Seat 0's least chance of losing if the others only avoid finishing words.
    """

    letter: str
    completes_word: bool
    losses_by_seat: tuple[int, ...]
    safe: bool
    expert_risk: float
    casual_risk: float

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
        options: The letters that can be added, best first.
        finished_word: The first word that the fragment already holds, if any.
        reason: A sentence for a player that explains the advice.
    """

    fragment: str
    players: int
    options: tuple[Option, ...]
    finished_word: str | None
    reason: str

    @property
    def letter(self) -> str:
        """The best letter, or ``"@"`` if there is no option."""
        return self.options[0].letter if self.options else NO_LETTER

    def _repr_html_(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        rows = [row(COLUMNS, "th"), *(row(option_row(option), "td") for option in self.options)]
        return f"<table><caption>{escape(self.reason)}</caption>{''.join(rows)}</table>"


def percent(risk: float) -> str:
    """Round a chance, but never to certainty."""
    if 0 < risk < 0.01:
        return "<1%"
    return ">99%" if 0.99 < risk < 1 - RISK_TOLERANCE else f"{risk:.0%}"


def outlook(option: Option) -> str:
    """Sum up an option in a word."""
    if option.completes_word:
        return "word"
    if option.safe:
        return "safe"
    return "loses" if option.expert_risk > 1 - RISK_TOLERANCE else "risky"


def option_row(option: Option) -> tuple[str, ...]:
    """Return the cells of an option under `COLUMNS`."""
    return (
        capitals(option.letter),
        outlook(option),
        f"{option.expert_risk:.1%}",
        f"{option.casual_risk:.1%}",
        str(option.wins),
        str(option.losses),
        " ".join(map(str, option.losses_by_seat)),
    )


def explain(
    fragment: str,
    options: Sequence[Option],
    finished_word: str | None,
    min_length: int,
    options_at: Callable[[str], Sequence[Option]],
) -> str:
    """Return the reason for the best of *options*."""
    already = f"{capitals(finished_word)} is already a word. " if finished_word else ""
    if not options:
        if finished_word:
            return f"{already}No longer word begins with {capitals(fragment)}."
        start = f"begins with {capitals(fragment)}" if fragment else "is in the list"
        return f"No word of {min_length} or more letters {start}."
    best = options[0]
    letter, played, players = (
        capitals(best.letter),
        fragment + best.letter,
        len(best.losses_by_seat),
    )
    if best.completes_word:
        excuse = "there is no other option" if len(options) == 1 else "so does every other option"
        return f"{already}{letter} finishes {capitals(played)}, but {excuse}."
    endings = list(islice(_endings(played, 1, players, options_at), _EXAMPLES + 1))
    if best.safe:
        seats = {(len(word) - len(played)) % players for word in endings}
        only_next = players == 2 or (seats == {1} and len(endings) <= _EXAMPLES)
        loser = "the next player" if only_next else "another player"
        return f"{already}{letter} is safe: {loser} must finish {_either(endings)}."
    if players == 1:
        return f"{already}Alone you must finish a word, and {letter} puts that off."
    casual = f"{percent(best.casual_risk)} against casual players"
    if best.expert_risk > 1 - RISK_TOLERANCE:
        if best.casual_risk > 1 - RISK_TOLERANCE:
            return f"{already}Every option loses unless an opponent slips; {letter} plays on."
        return (
            f"{already}Every option loses to best play."
            f" {letter} sets the best trap: your risk is {casual}."
        )
    return (
        f"{already}No option is safe, and {letter} is the best:"
        f" your risk is {percent(best.expert_risk)} against experts and {casual}."
    )


def _endings(
    fragment: str, seat: int, players: int, options_at: Callable[[str], Sequence[Option]]
) -> Iterator[str]:
    """Yield the words that end the round when seat 0 follows the advice."""
    options = options_at(fragment)
    for option in sorted(options, key=lambda o: o.letter) if seat % players else options[:1]:
        if option.completes_word:
            yield fragment + option.letter
        else:
            yield from _endings(fragment + option.letter, seat + 1, players, options_at)


def _either(words: Sequence[str]) -> str:
    *others, last = [capitals(word) for word in words[:_EXAMPLES]]
    listed = f"{', '.join(others)} or {last}" if others else last
    return f"a word such as {listed}" if len(words) > _EXAMPLES else listed
