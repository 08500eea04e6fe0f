"""The core's advisors, made on first use for each number of players.

All text that these classes take is canonical: see `canonical_text`.
"""

from collections.abc import Iterable

from wordgames._core.ghost.advisor import Advisor, live_letters
from wordgames._core.ghost.known_words import KnownWordsAdvisor, words_on_the_way
from wordgames._core.support.limits import MAX_GHOST_PLAYERS, MAX_LENGTH
from wordgames._core.support.records import RankedLetter
from wordgames._support import checks
from wordgames.ghost._analysis import Option
from wordgames.lexicon import Lexicon


class WordSetAdvisor:
    """The advice on one set of words, for players who know them all."""

    def __init__(self, words: Lexicon, min_length: int, cache: bool) -> None:
        self.lexicon = words
        self._min_length = capped_min_length(min_length)
        self._cache = cache
        self._by_players: dict[int, Advisor] = {}

    def cache_bytes(self) -> int:
        return sum(advisor.cache_bytes() for advisor in list(self._by_players.values()))

    def next_letters(self, fragment: str) -> str:
        """Return the letters that keep a fragment the beginning of a word that counts."""
        return live_letters(self.lexicon, fragment, self._min_length)

    def options(self, fragment: str, players: int) -> tuple[Option, ...]:
        """Return the options from a fragment, best first."""
        return _public_options(self.core_advisor(players).options(fragment))

    def core_advisor(self, players: int) -> Advisor:
        """Return the core's advisor for a number of players, which is checked here."""
        if type(players) is not int or players not in self._by_players:
            checks.integer("players", players, 1, MAX_GHOST_PLAYERS)
            advisor = Advisor(
                self.lexicon, players=players, min_length=self._min_length, cache=self._cache
            )
            # If two threads get here at once, both use the advisor that was stored first.
            self._by_players.setdefault(players, advisor)
        return self._by_players[players]


class TreeAdvisor:
    """The advice for players who may know only some of a lexicon's words.

    Attributes:
        whole: The advisors on the whole lexicon.
        familiar: The advisors on the known words and the words that begin them. If that is every
            word of the lexicon, this is the same object as `whole`.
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
        return sum(advisors.cache_bytes() for advisors in {self.all_words, self.known_words})

    def core_advisor(self, players: int) -> Advisor | KnownWordsAdvisor:
        """Return the core's advisor for a number of players."""
        if self.known_words is self.all_words:
            return self.all_words.core_advisor(players)
        return KnownWordsAdvisor(
            self.known_words.core_advisor(players), self.all_words.core_advisor(players)
        )

    def options(self, fragment: str, players: int) -> tuple[Option, ...]:
        """Return the options from a fragment, best first."""
        return _public_options(self.core_advisor(players).options(fragment))

    def deciding_advisor(self, fragment: str, players: int) -> WordSetAdvisor:
        """Return the advisors whose figures `options` gives for a fragment."""
        advisor = self.core_advisor(players)
        if isinstance(advisor, KnownWordsAdvisor) and advisor.uses_known_words(fragment):
            return self.known_words
        return self.all_words


def _public_options(ranked_letters: Iterable[RankedLetter]) -> tuple[Option, ...]:
    return tuple(
        Option(
            letter=ranked.letter,
            completes_word=ranked.completes_word,
            losses_by_seat=ranked.losses_by_seat,
            safe=ranked.safe,
            expert_risk=ranked.expert_risk,
            casual_risk=ranked.casual_risk,
        )
        for ranked in ranked_letters
    )


def capped_min_length(min_length: int) -> int:
    """Return a minimum length that means the same, and is small enough for the core."""
    return min(min_length, MAX_LENGTH + 1)


def words_inside(lexicon: Lexicon, known: Lexicon) -> Lexicon:
    """Return the known words that the lexicon has, and each of its words that lies inside one.

    In the variants that add letters at both ends, any of these may end the round.
    """
    goals = filter(lexicon.__contains__, known)
    runs = (w[start:end] for w in goals for end in range(len(w) + 1) for start in range(end))
    return Lexicon(filter(lexicon.__contains__, runs))
