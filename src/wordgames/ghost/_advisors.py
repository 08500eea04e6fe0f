"""Wrappers that create the core's advisors on first use, one for each number of players.

Every fragment that these classes take must already have been through `canonical_text`.
"""

from wordgames._core.ghost import Advisor, KnownWordsAdvisor, live_letters, words_on_the_way
from wordgames._core.support.limits import MAX_GHOST_PLAYERS, MAX_LENGTH
from wordgames._support import checks
from wordgames.ghost._analysis import Option
from wordgames.lexicon import Lexicon


class WordSetAdvisor:
    """Gives advice on one set of words, to players who know all of them."""

    def __init__(self, lexicon: Lexicon, min_length: int, cache: bool) -> None:
        self.lexicon = lexicon
        self._min_length = capped_min_length(min_length)
        self._cache = cache
        self._by_players: dict[int, Advisor] = {}

    def cache_bytes(self) -> int:
        """Return the memory that the caches take, summed over the numbers of players."""
        return sum(advisor.cache_bytes() for advisor in list(self._by_players.values()))

    def next_letters(self, fragment: str) -> str:
        """Return the letters after which the fragment still begins a word that is long enough."""
        return live_letters(self.lexicon, fragment, self._min_length)

    def options(self, fragment: str, players: int) -> tuple[Option, ...]:
        """Return the options from a fragment, best first."""
        return tuple(Option(*ranked) for ranked in self.core_advisor(players).options(fragment))

    def core_advisor(self, players: int) -> Advisor:
        """Check a number of players, and return the core's advisor for it."""
        # True and 2.0 would find the entries of 1 and 2, so the type is tested as well.
        if type(players) is not int or players not in self._by_players:
            players = checks.integer("players", players, 1, MAX_GHOST_PLAYERS)
            advisor = Advisor(
                self.lexicon, players=players, min_length=self._min_length, cache=self._cache
            )
            # If two threads get here at once, both use the advisor that was stored first.
            self._by_players.setdefault(players, advisor)
        return self._by_players[players]


class TreeAdvisor:
    """Gives a `WordTree`'s advice, to players who may know only some of the lexicon's words.

    Attributes:
        all_words: The advisor on the whole lexicon.
        known_words: The advisor on the known words and the words that are prefixes of them. If
            that is every word of the lexicon, this is the same object as `all_words`.
    """

    def __init__(
        self, lexicon: Lexicon, known: Lexicon | None, min_length: int, cache: bool
    ) -> None:
        self.all_words = self.known_words = WordSetAdvisor(lexicon, min_length, cache)
        if known is not None:
            words = words_on_the_way(lexicon, known)
            if len(words) < len(lexicon):
                self.known_words = WordSetAdvisor(Lexicon(words), min_length, cache)

    def cache_bytes(self) -> int:
        """Return the memory that the caches of both advisors take."""
        return sum(advisor.cache_bytes() for advisor in {self.all_words, self.known_words})

    def core_advisor(self, players: int) -> Advisor | KnownWordsAdvisor:
        """Return the core's advisor for a number of players."""
        on_all_words = self.all_words.core_advisor(players)
        if self.known_words is self.all_words:
            return on_all_words
        return KnownWordsAdvisor(self.known_words.core_advisor(players), on_all_words)

    def options(self, fragment: str, players: int) -> tuple[Option, ...]:
        """Return the options from a fragment, best first."""
        return tuple(Option(*ranked) for ranked in self.core_advisor(players).options(fragment))

    def deciding_advisor(self, fragment: str, players: int) -> WordSetAdvisor:
        """Return which of the two advisors supplies the figures that `options` gives."""
        advisor = self.core_advisor(players)
        if isinstance(advisor, KnownWordsAdvisor) and advisor.uses_known_words(fragment):
            return self.known_words
        return self.all_words


def capped_min_length(min_length: int) -> int:
    """Return a minimum length that excludes the same words, and fits the core's integers."""
    return min(min_length, MAX_LENGTH + 1)
