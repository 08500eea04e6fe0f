"""The rules of each variant of Ghost, and `solve`, which finds the turns that win."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from weakref import WeakValueDictionary

from wordgames._core.ghost import strategy_words, winning_fragments
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.ghost._advisors import VariantWords
from wordgames.ghost._reasons import by_familiarity
from wordgames.ghost._tree import WordTree
from wordgames.ghost._turns import VARIANTS, Variant
from wordgames.lexicon._derived import derived
from wordgames.lexicon._letters import canonical_text, warn_of_non_letter
from wordgames.lexicon._lexicon import Lexicon, as_lexicon


class Referee:
    """Applies the rules of one variant on one lexicon.

    The first release's pickles name this class and call `of`, so both names must stay.
    """

    def __init__(self, lexicon: Lexicon, variant: Variant, min_length: int) -> None:
        self.variant = variant
        # This advisor is for players who know every word.
        self.tree = WordTree(lexicon, variant=variant, min_length=min_length)
        self._variant_words = VariantWords(lexicon, variant, min_length)
        # These words leave out the entries that no turns can spell, such as "don't".
        self.words = self._variant_words.lexicon

    @classmethod
    def of(cls, lexicon: Lexicon, variant: Variant, min_length: int) -> "Referee":
        """Check the options and return their referee. Games and bots share it, and so its cache."""
        checks.choice("variant", variant, VARIANTS)
        min_length = checks.integer("min_length", min_length, 1)
        # A referee refers to its lexicon, so the lexicon holds it weakly to avoid a cycle.
        in_use: WeakValueDictionary[tuple[str, int], Referee]
        in_use = derived(lexicon, "referees", WeakValueDictionary)
        key = variant, min_length
        return in_use.get(key) or in_use.setdefault(key, cls(lexicon, variant, min_length))

    def is_word(self, fragment: str) -> bool:
        """Return whether a fragment is a word that is long enough to end the round."""
        return self._variant_words.is_word(fragment)

    def is_bluff(self, fragment: str) -> bool:
        """Return whether no word answers a challenge of a fragment."""
        return not self._variant_words.graph.leads_to_word(fragment)

    def extensions(self, fragment: str, letters: str) -> list[str]:
        """Return the fragments that a turn can make with any one of *letters*, bluff or not."""
        if self.variant == "ghost":
            return [fragment + letter for letter in letters]
        bases = [fragment, fragment[::-1]] if self.variant == "superduperghost" else [fragment]
        fragments = []
        for letter, base in product(letters, bases):
            fragments += [base + letter, letter + base]
        return fragments

    def answers_challenge(self, word: str, fragment: str) -> bool:
        """Return whether a word shows that a fragment is no bluff."""
        # A lexicon lists a Greek word with a final sigma, where a fragment has the usual one.
        word = canonical_text("word", word)
        holds = word.startswith(fragment) if self.variant == "ghost" else fragment in word
        return holds and self.is_word(word)

    def example_word(self, fragment: str, known: Lexicon | None = None) -> str | None:
        """Return the most familiar word that answers a challenge, or None if no word does."""
        words = list(self._variant_words.words_that_fit(fragment))
        return by_familiarity(words, known)[0] if words else None


@dataclass(frozen=True)
class Solution:
    """Who wins a round between two perfect players.

    Attributes:
        variant: The variant that was solved.
        fragment: The fragment that it was solved from.
        winning_openings: The letters with which the player to move wins, sorted.
        winning_fragments: The fragments that those turns make, which show where each letter goes.
        strategy_words: For plain Ghost, a smallest set of ending words with which the winning
            side can answer everything. None for the other variants.
    """

    variant: Variant
    fragment: str
    winning_openings: tuple[str, ...]
    winning_fragments: tuple[str, ...]
    strategy_words: tuple[str, ...] | None


def solve(
    lexicon: Lexicon | StrPath,
    fragment: str = "",
    *,
    variant: Variant = "ghost",
    min_length: int = 3,
) -> Solution:
    """Solve a round for two players.

    Args:
        lexicon: The words of the game, or the path of a file of them.
        fragment: The letters so far; by default none.
        variant: In ``"ghost"`` a turn adds a letter at the end, and in ``"superghost"`` at either
            end. In ``"superduperghost"`` it may reverse the fragment first.
        min_length: The fewest letters in a word that counts.

    Returns:
        The turns with which the player to move wins, if there are any.

    Raises:
        ArgumentError: The variant is unknown, or *min_length* is under 1.
        FileError: The word list cannot be read.
        FormatError: The file is damaged, or is not a word list.
        LimitError: The word list is past one of the library's limits.

    >>> solution = solve(Lexicon(["cat", "calf", "dog", "bear"]))
    >>> solution.winning_openings, solution.strategy_words
    (('b', 'c'), ('bear',))
    """
    fragment = canonical_text("fragment", fragment).strip()
    warn_of_non_letter(fragment)
    checks.choice("variant", variant, VARIANTS)
    min_length = checks.integer("min_length", min_length, 1)
    graph = VariantWords(as_lexicon(lexicon), variant, min_length).graph
    winning = sorted(winning_fragments(graph, fragment))
    # Every turn adds one letter to those of the fragment, in whatever order it leaves them.
    letters = {letter for longer in winning for letter in Counter(longer) - Counter(fragment)}
    words = None
    if variant == "ghost":
        words = tuple(strategy_words(graph, fragment, mover_wins=bool(winning)))
    return Solution(variant, fragment, tuple(sorted(letters)), tuple(winning), words)
