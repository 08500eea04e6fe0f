"""The words on which a round can end when one player follows the advice.

Seat 0 is the player being advised, and seat 1 plays after them.
"""

from collections.abc import Callable, Sequence
from functools import partial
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


class Choices(NamedTuple):
    """The options that a search follows from a fragment.

    Attributes:
        options: The options, best first.
        is_forced: Whether every letter that is open finishes a word.
    """

    options: Sequence[Option]
    is_forced: bool


class EndingSearch:
    """Searches the tree depth-first, from the fragment that seat 0 has just made."""

    def __init__(self, advisor: TreeAdvisor, players: int) -> None:
        self._advisor = advisor
        self._players = players

    def endings(self, played: str, word_set: WordSetAdvisor) -> list[Ending]:
        """Return how the round can end if everyone uses only the words of *word_set*."""
        return self._search(played, partial(self._options_in, word_set))

    def losing_words(self, played: str) -> list[str]:
        """Return the words that seat 0 can be left to finish if the others use every word."""
        return [ending.word for ending in self._search(played, self._options_that_can_lose)]

    def _search(self, played: str, choices_of: Callable[[str, int], Choices]) -> list[Ending]:
        """Return the endings that are reached by the options of each seat in turn."""
        endings: list[Ending] = []
        # Recursion on a long word would overflow a thread's stack, so the search keeps its own.
        # It holds the fragments still to be searched, and the endings that come between them.
        pending: list[str | Ending] = [played]
        while pending and len(endings) < SEARCH_LIMIT:
            fragment = pending.pop()
            if isinstance(fragment, Ending):
                endings.append(fragment)
                continue
            seat = (1 + len(fragment) - len(played)) % self._players
            options, is_forced = choices_of(fragment, seat)
            for option in reversed(options):
                longer = fragment + option.letter
                pending.append(Ending(longer, seat, is_forced) if option.completes_word else longer)
        return endings

    def _options_in(self, word_set: WordSetAdvisor, fragment: str, seat: int) -> Choices:
        """Return the advised option for seat 0, and every option in *word_set* for the others."""
        # With known words, the advice may rank the letters otherwise than one word set alone does.
        if seat == 0 and self._advisor.deciding_advisor(fragment, self._players) is word_set:
            options = self._advisor.options(fragment, self._players)
        else:
            options = word_set.options(fragment, self._players)
        return Choices(options[:1] if seat == 0 else options, _all_complete_words(options))

    def _options_that_can_lose(self, fragment: str, seat: int) -> Choices:
        """Return the options of *seat* after which seat 0 may still lose."""
        in_lexicon = self._advisor.all_words.options(fragment, self._players)
        if seat == 0:
            letter = self._advisor.core_advisor(self._players).best(fragment)
            losing = [
                option for option in in_lexicon if option.letter == letter and not option.safe
            ]
        else:
            # An option numbers the seats from its own player, so seat 0 has another number.
            advised_seat = self._players - seat
            losing = [option for option in in_lexicon if option.losses_by_seat[advised_seat]]
        return Choices(losing, _all_complete_words(in_lexicon))


def _all_complete_words(options: Sequence[Option]) -> bool:
    return all(option.completes_word for option in options)
