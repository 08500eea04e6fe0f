"""The sets of words that advice is about, and the core's advisors on them.

Every fragment that these classes take must already have been through `canonical_text`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from wordgames._core.ghost import Advisor, Evaluator, FragmentGraph, words_on_the_way
from wordgames._core.support.limits import MAX_GHOST_PLAYERS, MAX_LENGTH
from wordgames._core.words import Trie, frozen
from wordgames._support import checks
from wordgames.ghost._turns import Variant
from wordgames.lexicon import Lexicon
from wordgames.lexicon._derived import derived
from wordgames.lexicon._letters import is_letter, limits_explained


class VariantWords:
    """Some words, under the rules of one variant.

    Attributes:
        lexicon: The words. An entry that no turns can spell, such as "don't", is left out.
        variant: The variant.
        min_length: The fewest letters in a word that counts.
    """

    def __init__(self, lexicon: Lexicon, variant: Variant, min_length: int) -> None:
        self.lexicon = _playable_words(lexicon)
        self.variant = variant
        self.min_length = min_length
        self._graph: FragmentGraph | None = None

    @property
    def graph(self) -> FragmentGraph:
        """The fragments and the turns between them. It is built when it is first needed."""
        if self._graph is None:
            self._graph = _graph_of(self.lexicon, self.variant, self.min_length)
        return self._graph

    def is_word(self, fragment: str) -> bool:
        """Return whether a fragment is a word that is long enough to end the round."""
        return len(fragment) >= self.min_length and fragment in self.lexicon

    def words_that_fit(self, fragment: str) -> Iterable[str]:
        """Return the words that count and that show a fragment of letters to be no bluff."""
        if self.variant == "ghost":
            return self.lexicon.words(fragment, min_length=self.min_length)
        return self.lexicon.match(f"*{fragment}*", min_length=self.min_length)


class Advisors(NamedTuple):
    """The core's advisors for one number of players. If every word is known, they are all one.

    Attributes:
        players: The number of players.
        combined: The advisor that steers towards known words, and is checked against the lexicon.
        among_known: The advisor that takes the known words for the only ones.
        in_lexicon: The advisor for players who know every word.
    """

    players: int
    combined: Advisor
    among_known: Advisor
    in_lexicon: Advisor

    def deciding(self, fragment: str) -> Advisor:
        """Return which of the last two supplies the figures that `combined` gives."""
        return self.among_known if self.combined.uses_known_words(fragment) else self.in_lexicon


class TreeAdvisor:
    """Holds a `WordTree`'s words, and makes its advisors for each number of players on first use.

    Attributes:
        all_words: The whole lexicon.
        known_words: The known words, and the words that a round can meet on the way to one. If
            that is every word of the lexicon, this is the same object as `all_words`.
    """

    def __init__(self, all_words: VariantWords, known: Lexicon | None, cache: bool) -> None:
        self.all_words = self.known_words = all_words
        both_ends = all_words.variant != "ghost"
        if known is not None:
            words = words_on_the_way(all_words.lexicon, known, both_ends=both_ends)
            if len(words) < len(all_words.lexicon):
                self.known_words = VariantWords(
                    Lexicon(words, letters_only=False), all_words.variant, all_words.min_length
                )
        # If a fragment grows at both ends, even one call takes exponential time without a cache. So
        # with `cache=False` those variants still use one, but each call makes new advisors.
        self._evaluators_cache = cache or both_ends
        self._keeps_advisors = cache or not both_ends
        self._by_players: dict[int, Advisors] = {}
        self._evaluators: list[Evaluator] = []

    def cache_bytes(self) -> int:
        """Return the memory that the caches take, summed over the numbers of players."""
        return sum(evaluator.cache_bytes() for evaluator in self._evaluators.copy())

    def for_players(self, players: int) -> Advisors:
        """Check a number of players, and return the advisors for it."""
        # True and 2.0 would find the entries of 1 and 2, so the type is tested as well.
        if type(players) is int and players in self._by_players:
            return self._by_players[players]
        players = checks.integer("players", players, 1, MAX_GHOST_PLAYERS)
        known = whole = self._evaluator(self.all_words, players)
        combined = among_known = in_lexicon = Advisor(whole, whole)
        if self.known_words is not self.all_words:
            known = self._evaluator(self.known_words, players)
            combined, among_known = Advisor(known, whole), Advisor(known, known)
        advisors = Advisors(players, combined, among_known, in_lexicon)
        if not self._keeps_advisors:
            return advisors
        # If two threads get here at once, both use the advisors that were stored first.
        if self._by_players.setdefault(players, advisors) is advisors:
            self._evaluators.extend({known, whole})
        return self._by_players[players]

    def _evaluator(self, words: VariantWords, players: int) -> Evaluator:
        return Evaluator(words.graph, players=players, cache=self._evaluators_cache)


def _playable_words(lexicon: Lexicon) -> Lexicon:
    """Return the lexicon without the entries that hold something other than a letter."""
    alphabet = lexicon.alphabet
    if alphabet.isalpha() or all(map(is_letter, alphabet)):
        return lexicon

    def select() -> Lexicon:
        non_letters = {character for character in alphabet if not is_letter(character)}
        # An intersection keeps the weights, by which the weaker bots choose their words.
        return lexicon.intersection(filter(non_letters.isdisjoint, lexicon))

    return derived(lexicon, "playable in Ghost", select)


def _graph_of(lexicon: Lexicon, variant: Variant, min_length: int) -> FragmentGraph:
    """Return a variant's graph. That of plain Ghost is free, and others stay with the lexicon."""
    # This excludes the same words, and fits the core's integers.
    min_length = min(min_length, MAX_LENGTH + 1)
    if variant == "ghost":
        return FragmentGraph(lexicon, min_length=min_length, both_ends=False, reversible=False)

    def build() -> FragmentGraph:
        # The graph gets a trie of its own, since `derived` forbids a reference to the lexicon.
        trie, reversible = Trie(*frozen(lexicon)), variant == "superduperghost"
        with limits_explained("this lexicon"):
            return FragmentGraph(trie, min_length=min_length, both_ends=True, reversible=reversible)

    return derived(lexicon, (variant, min_length), build)
