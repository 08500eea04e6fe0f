"""The words on which a round can end when one player follows the advice.

Seat 0 is the player being advised, and seat 1 plays after them.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wordgames.ghost._advisors import TreeAdvisor, WordSetAdvisor
from wordgames.ghost._analysis import Option

# A search stops after this many endings, so that a reason takes a bounded time on any list.
# The number is a guess.
SEARCH_LIMIT = 2000


class Ending(NamedTuple):
    """A word that ends a round.

    Attributes:
        word: The word.
        seat: The seat that finishes it.
        is_forced: Whether every letter that was open to that seat finished a word.
    """

    word: str
    seat: int
    is_forced: bool


class EndingSearch:
    """Searches the tree depth-first, from the fragment that seat 0 has just made."""

    def __init__(self, advisor: TreeAdvisor, players: int) -> None:
        self._advisor = advisor
        self._players = players

    def endings(self, played: str, word_set: WordSetAdvisor) -> list[Ending]:
        """Return how the round can end if everyone uses only the words of *word_set*."""
        return list(islice(self._endings(played, self._next_seat(0), word_set), SEARCH_LIMIT))

    def losing_words(self, played: str) -> list[str]:
        """Return the words that seat 0 can be left to finish if the others use every word."""
        return list(islice(self._losing_words(played, self._next_seat(0)), SEARCH_LIMIT))

    def _endings(self, fragment: str, seat: int, word_set: WordSetAdvisor) -> Iterator[Ending]:
        """Yield the endings when *seat* is to move. Seat 0 follows the advice; others try all."""
        # With known words, the advice may rank the letters otherwise than one word set alone does.
        if seat == 0 and self._advisor.deciding_advisor(fragment, self._players) is word_set:
            options = self._advisor.options(fragment, self._players)
        else:
            options = word_set.options(fragment, self._players)
        is_forced = all(option.completes_word for option in options)
        if seat == 0:
            options = options[:1]
        for option in options:
            longer = fragment + option.letter
            if option.completes_word:
                yield Ending(longer, seat, is_forced)
            else:
                yield from self._endings(longer, self._next_seat(seat), word_set)

    def _losing_words(self, fragment: str, seat: int) -> Iterator[str]:
        """Yield the words that seat 0 can be left to finish when *seat* is to move."""
        for option in self._options_that_can_lose(fragment, seat):
            longer = fragment + option.letter
            if option.completes_word:
                yield longer
            else:
                yield from self._losing_words(longer, self._next_seat(seat))

    def _options_that_can_lose(self, fragment: str, seat: int) -> Sequence[Option]:
        """Return the options of *seat* after which seat 0 may still lose."""
        in_lexicon = self._advisor.all_words.options(fragment, self._players)
        if seat == 0:
            letter = self._advisor.core_advisor(self._players).best(fragment)
            return [option for option in in_lexicon if option.letter == letter and not option.safe]
        # An option numbers the seats from the player who takes it, so seat 0 has another number.
        advised_seat = self._players - seat
        return [option for option in in_lexicon if option.losses_by_seat[advised_seat]]

    def _next_seat(self, seat: int) -> int:
        return (seat + 1) % self._players
