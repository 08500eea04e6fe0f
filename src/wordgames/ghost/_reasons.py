"""The sentences that explain advice, and the choice of the words that they name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from wordgames.ghost._advisors import Advisors
from wordgames.ghost._analysis import Option, is_certain
from wordgames.lexicon import Lexicon
from wordgames.lexicon._familiarity import VULGAR, familiarity
from wordgames.lexicon._letters import capitals

_EXAMPLES = 3
_SEARCHED = 2000  # endings, among which the examples are chosen


class Ending(NamedTuple):
    word: str
    seat: int  # that finishes it


def by_familiarity(words: Iterable[str], known: Lexicon | None) -> list[str]:
    """Sort words with the best example first, and vulgar ones last."""

    def oddness(word: str) -> tuple[bool, bool, int, int, str]:
        rank = familiarity(word)
        return rank == VULGAR, known is not None and word not in known, rank, len(word), word

    return sorted(words, key=oddness)


@dataclass(frozen=True)
class Explainer:
    """Seat 0 is the player being advised. If all the words are known, the two advisors are one."""

    whole: Advisors
    familiar: Advisors
    known: Lexicon | None
    players: int
    min_length: int

    def reason(self, fragment: str, options: Sequence[Option], finished_word: str | None) -> str:
        """Return the reason for the best of the options."""
        sentences = [f"{capitals(finished_word)} is already a word."] if finished_word else []
        begins = f"begins with {capitals(fragment)}" if fragment else "is in the list"
        if not options and finished_word:
            sentences.append(f"No longer word {begins}.")
        elif not options:
            sentences.append(f"No word of {self.min_length} or more letters {begins}.")
        elif self.familiar is self.whole:
            sentences.append(self._verdict(fragment, options, self.whole))
        elif self.familiar.letters(fragment):
            sentences.append(self._verdict_among_known(fragment, options))
        else:
            goes_on = f"goes on from {capitals(fragment)}" if fragment else "counts"
            sentences += [f"No known word {goes_on}.", self._verdict(fragment, options, self.whole)]
        return " ".join(sentences)

    def _verdict_among_known(self, fragment: str, options: Sequence[Option]) -> str:
        best = options[0]
        letter, played = capitals(best.letter), fragment + best.letter
        if not best.safe:
            verdict = self._verdict(fragment, options, self.familiar)
            if best.completes_word:
                return f"Among known words, {verdict}"
            goals = (word for word in self.familiar.words.words(played) if self._is_goal(word))
            goal = capitals(by_familiarity(islice(goals, _SEARCHED), self.known)[0])
            return (
                f"Among known words, {verdict[0].lower()}{verdict[1:]} If challenged, say {goal}."
            )
        endings = list(islice(self._endings(played, 1, self.familiar), _SEARCHED))
        in_full = next(
            x for x in self.whole.options(fragment, self.players) if x.letter == best.letter
        )
        if in_full.safe:
            # Rarer words may end the round too, and then the known ones are only examples.
            are_all = set(endings) == set(islice(self._endings(played, 1, self.whole), _SEARCHED))
            return f"{letter} is safe: {self._forced(endings, are_all=are_all)}."
        escapes = islice(self._escapes(played, 1), _SEARCHED)
        return (
            f"{letter} is safe among known words: {self._forced(endings)}."
            f" The rarer {capitals(by_familiarity(escapes, None)[0])} would let an opponent out."
        )

    def _verdict(self, fragment: str, options: Sequence[Option], among: Advisors) -> str:
        best = options[0]
        letter, played = capitals(best.letter), fragment + best.letter
        if best.completes_word:
            others = (
                "there is no other option" if len(options) == 1 else "so does every other option"
            )
            return f"{letter} finishes {capitals(played)}, but {others}."
        endings = self._endings(played, 1, among)
        if best.safe:
            return f"{letter} is safe: {self._forced(list(islice(endings, _SEARCHED)))}."
        if self.players == 1:
            return f"Alone you must finish a word, and {letter} puts that off."
        if not any(option.wins for option in options):
            words = self._named(list(islice(endings, _SEARCHED)), are_all=True)
            return f"Every option loses, whatever the others do: {letter} leads to {words}."
        if is_certain(best.expert_risk) and is_certain(best.casual_risk):
            chances = _either([capitals(option.letter) for option in options if option.wins])
            return (
                f"Every option loses unless an opponent slips, which they can after {chances};"
                f" {letter} plays on."
            )
        casual = f"{_percent(best.casual_risk)} against casual players"
        if is_certain(best.expert_risk):
            trap = f"{letter} sets the best trap: your risk is {casual}"
            return f"Every option loses to best play. {trap}."
        if not best.expert_risk:
            return (
                f"The others could beat any option by working together, but {letter} holds against"
                f" experts who each play for themselves. Your risk is {casual}."
            )
        return (
            f"No option is safe, and {letter} is the best:"
            f" your risk is {_percent(best.expert_risk)} against experts and {casual}."
        )

    def _forced(self, endings: Sequence[Ending], *, are_all: bool = True) -> str:
        are_all = are_all and len(endings) < _SEARCHED
        is_next = self.players == 2 or (are_all and all(ending.seat == 1 for ending in endings))
        loser = "the next player" if is_next else "another player"
        return f"{loser} must finish {self._named(endings, are_all=are_all)}"

    def _named(self, endings: Sequence[Ending], *, are_all: bool) -> str:
        words = by_familiarity((ending.word for ending in endings), self.known)
        examples = [word for word in words[:_EXAMPLES] if familiarity(word) != VULGAR] or words[:1]
        listed = _either([capitals(word) for word in examples])
        return listed if are_all and len(examples) == len(words) else f"a word such as {listed}"

    def _is_goal(self, word: str) -> bool:
        return len(word) >= self.min_length and self.known is not None and word in self.known

    def _endings(self, fragment: str, seat: int, among: Advisors) -> Iterator[Ending]:
        """Yield how the round can end when *seat* is to move, and seat 0 follows the advice."""
        options = among.options(fragment, self.players)
        for option in options if seat else options[:1]:
            if option.completes_word:
                yield Ending(fragment + option.letter, seat)
            else:
                yield from self._endings(fragment + option.letter, (seat + 1) % self.players, among)

    def _escapes(self, fragment: str, seat: int) -> Iterator[str]:
        """Yield the words that seat 0 is left to finish, when the others use every word."""
        options: Sequence[Option] = self.whole.options(fragment, self.players)
        if not seat and self.familiar.letters(fragment):
            options = self.familiar.options(fragment, self.players)[:1]
        elif not seat:
            options = [] if options[0].safe else options[:1]
        else:
            options = [option for option in options if option.losses_by_seat[-seat]]
        for option in options:
            if option.completes_word:
                yield fragment + option.letter
            else:
                yield from self._escapes(fragment + option.letter, (seat + 1) % self.players)


def _percent(risk: float) -> str:
    """Round a chance, but never to certainty."""
    if 0 < risk < 0.01:
        return "<1%"
    return ">99%" if risk > 0.99 and not is_certain(risk) else f"{risk:.0%}"


def _either(items: Sequence[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} or {last}" if others else last
