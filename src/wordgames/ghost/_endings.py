"""The words on which a round can end when one player follows the advice.

Seat 0 is the player being advised, and seat 1 plays after them.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wordgames._core.ghost import Advisor
from wordgames._core.support.records import RankedFragment
from wordgames.ghost._advisors import Advisors

# A search stops after this many endings, so that a reason takes a bounded time on any list.
# The number is a guess.
SEARCH_LIMIT = 2000
# It also stops after this many fragments. In Superghost, one long word alone has thousands.
_FRAGMENT_LIMIT = 10 * SEARCH_LIMIT


class Ending(NamedTuple):
    """A word that ends a round.

    Attributes:
        word: The word.
        seat: The seat that finishes it.
        is_forced: Whether every turn that was open to that seat finished a word.
    """

    word: str
    seat: int
    is_forced: bool


class Endings(NamedTuple):
    """The result of a search.

    Attributes:
        found: The endings, each with a different word.
        is_complete: Whether the round can end on no other word.
    """

    found: list[Ending]
    is_complete: bool

    @property
    def words(self) -> set[str]:
        """The words of the endings."""
        return {ending.word for ending in self.found}


class Choices(NamedTuple):
    """The options that a search follows from a fragment.

    Attributes:
        options: The options, best first.
        is_forced: Whether every turn that is open finishes a word.
    """

    options: Sequence[RankedFragment]
    is_forced: bool


class EndingSearch:
    """Searches depth-first, from the fragment that seat 0 has just made."""

    def __init__(self, advisors: Advisors) -> None:
        self._advisors = advisors

    def endings(self, played: str, advisor: Advisor) -> Endings:
        """Return how the round can end if everyone uses only the words of one advisor."""
        return self._search(played, partial(self._options_of, advisor))

    def losing_words(self, played: str) -> set[str]:
        """Return the words that seat 0 can be made to finish if the others use every word."""
        return self._search(played, self._options_that_lose).words

    def _search(self, played: str, choices_of: Callable[[str, int], Choices]) -> Endings:
        """Return the endings that are reached by the options of each seat in turn."""
        endings: dict[str, Ending] = {}
        # If a fragment grows at both ends, several lines of play lead to it.
        searched: set[str] = set()
        # Recursion on a long word would overflow a thread's stack, so the search keeps its own.
        # It holds the fragments still to be searched, and the endings that come between them.
        pending: list[str | Ending] = [played]
        while pending and len(endings) < SEARCH_LIMIT and len(searched) < _FRAGMENT_LIMIT:
            item = pending.pop()
            if isinstance(item, Ending):
                if item.is_forced or item.word not in endings:
                    endings[item.word] = item
            elif item not in searched:
                searched.add(item)
                seat = (1 + len(item) - len(played)) % self._advisors.players
                options, is_forced = choices_of(item, seat)
                for longer, completes_word, _ in reversed(options):
                    pending.append(Ending(longer, seat, is_forced) if completes_word else longer)
        return Endings(list(endings.values()), is_complete=not pending)

    def _options_of(self, advisor: Advisor, fragment: str, seat: int) -> Choices:
        """Return the advised option for seat 0, and every option of *advisor* for the others."""
        # With known words, the advice may rank the turns otherwise than one word set alone does.
        if seat == 0 and self._advisors.deciding(fragment) is advisor:
            advisor = self._advisors.combined
        options = advisor.ranked_fragments(fragment)
        return Choices(options[:1] if seat == 0 else options, _all_complete_words(options))

    def _options_that_lose(self, fragment: str, seat: int) -> Choices:
        """Return the options of *seat* after which seat 0 is not safe in the whole lexicon."""
        in_lexicon = options = self._advisors.in_lexicon.ranked_fragments(fragment)
        if seat == 0:
            advised = self._advisors.combined.ranked_fragments(fragment)[0].fragment
            options = [option for option in in_lexicon if option.fragment == advised]
        # An option numbers the seats from its own player, so seat 0 has another number.
        advised_seat = (self._advisors.players - seat) % self._advisors.players
        losing = [option for option in options if not option.safe_by_seat[advised_seat]]
        return Choices(losing, _all_complete_words(in_lexicon))


def _all_complete_words(options: Sequence[RankedFragment]) -> bool:
    return all(option.completes_word for option in options)
