"""The rules of each variant of Ghost, and `solve`, which finds the turns that win."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args
from weakref import WeakValueDictionary

from wordgames._core.ghost import Pieces, strategy_words
from wordgames._core.words import Trie, frozen
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.ghost._advisors import capped_min_length
from wordgames.ghost._reasons import by_familiarity
from wordgames.ghost._tree import WordTree, options_of
from wordgames.lexicon._derived import derived
from wordgames.lexicon._letters import canonical_text, limits_explained, warn_of_non_letter
from wordgames.lexicon._lexicon import Lexicon, as_lexicon

Variant = Literal["ghost", "superghost", "superduperghost"]
"""The name of a variant of the game."""

VARIANTS: tuple[Variant, ...] = get_args(Variant)


class Referee:
    """Applies the rules of one variant on one lexicon.

    The first release's pickles name this class and call `of`, so both names must stay.
    """

    def __init__(self, lexicon: Lexicon, variant: Variant, min_length: int) -> None:
        self.variant = variant
        self.tree = WordTree(lexicon, min_length=min_length)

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

    @property
    def _solver(self) -> Pieces:
        """The solved game of a variant that adds letters at both ends, kept with the lexicon."""
        lexicon, min_length = self.tree.lexicon, self.tree.min_length

        def solved() -> Pieces:
            with limits_explained("this lexicon"):
                return Pieces(
                    Trie(*frozen(lexicon)),
                    min_length=capped_min_length(min_length),
                    reversible=self.variant == "superduperghost",
                )

        return derived(lexicon, (self.variant, min_length), solved)

    def is_word(self, fragment: str) -> bool:
        """Return whether a fragment is a word that is long enough to end the round."""
        return len(fragment) >= self.tree.min_length and fragment in self.tree.lexicon

    def extensions(self, fragment: str, letters: str) -> list[str]:
        """Return the fragments that a turn can make with any one of *letters*, bluff or not."""
        if self.variant == "ghost":
            return [fragment + letter for letter in letters]
        bases = [fragment, fragment[::-1]] if self.variant == "superduperghost" else [fragment]
        fragments = []
        for letter, base in product(letters, bases):
            fragments += [base + letter, letter + base]
        return fragments

    def honest_turns(self, fragment: str) -> dict[str, bool]:
        """Return each fragment that a turn can make without bluffing, and whether it wins.

        The verdict is for two players, and for the one who makes the fragment.
        """
        if self.variant == "ghost":
            return {fragment + x.letter: x.safe for x in options_of(self.tree, fragment, 2)}
        solver, fragments = self._solver, self.extensions(fragment, self.tree.lexicon.alphabet)
        # The solver gives None for a fragment that no word contains.
        verdicts = {longer: solver.maker_wins(longer) for longer in fragments}
        return {longer: wins for longer, wins in verdicts.items() if wins is not None}

    def answers_challenge(self, word: str, fragment: str) -> bool:
        """Return whether a word shows that a fragment is no bluff."""
        holds = word.startswith(fragment) if self.variant == "ghost" else fragment in word
        return holds and self.is_word(word)

    def example_word(self, fragment: str, known: Lexicon | None = None) -> str | None:
        """Return the most familiar word that answers a challenge, or None if no word does."""
        if self.variant == "ghost":
            words = list(self.tree.lexicon.words(fragment, min_length=self.tree.min_length))
        else:
            words = self.tree.lexicon.match(f"*{fragment}*", min_length=self.tree.min_length)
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
    referee = Referee.of(lexicon := as_lexicon(lexicon), variant, min_length)
    winning = {longer for longer, wins in referee.honest_turns(fragment).items() if wins}
    letters = [x for x in lexicon.alphabet if winning.intersection(referee.extensions(fragment, x))]
    words = None
    if variant == "ghost":
        shortest = capped_min_length(min_length)
        found = strategy_words(lexicon, fragment, min_length=shortest, mover_wins=bool(winning))
        words = tuple(found)
    return Solution(variant, fragment, tuple(letters), tuple(sorted(winning)), words)
