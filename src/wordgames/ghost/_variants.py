"""What a turn may do in each variant, and which turns win."""

from dataclasses import dataclass
from typing import Literal, get_args
from weakref import WeakValueDictionary

from wordgames._core.ghost.strategy import strategy_words
from wordgames._core.ghost.superghost import Pieces
from wordgames._core.words.trie import Trie, frozen
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.ghost._advisors import capped_min_length
from wordgames.ghost._reasons import by_familiarity
from wordgames.ghost._tree import WordTree, options_of
from wordgames.lexicon._derived import derived
from wordgames.lexicon._letters import canonical_text, limits_explained
from wordgames.lexicon._lexicon import Lexicon, as_lexicon

Variant = Literal["ghost", "superghost", "superduperghost"]
VARIANTS: tuple[Variant, ...] = get_args(Variant)


class Referee:
    """One variant on one lexicon. Games, bots and `solve` share it, and so its solution."""

    def __init__(self, lexicon: Lexicon, variant: Variant, min_length: int) -> None:
        self.variant = variant
        self.tree = WordTree(lexicon, min_length=min_length)

    @classmethod
    def of(cls, lexicon: Lexicon, variant: Variant, min_length: int) -> "Referee":
        checks.choice("variant", variant, VARIANTS)
        checks.integer("min_length", min_length, 1)
        in_use: WeakValueDictionary[tuple[str, int], Referee]
        in_use = derived(lexicon, "referees", WeakValueDictionary)
        key = variant, min_length
        return in_use.get(key) or in_use.setdefault(key, cls(lexicon, variant, min_length))

    @property
    def _solver(self) -> Pieces:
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
        return len(fragment) >= self.tree.min_length and fragment in self.tree.lexicon

    def extensions(self, fragment: str, letter: str) -> list[str]:
        """Return the fragments that a player may make with one more letter, bluff or not."""
        if self.variant == "ghost":
            return [fragment + letter]
        bases = [fragment, fragment[::-1]] if self.variant == "superduperghost" else [fragment]
        return [longer for base in bases for longer in (base + letter, letter + base)]

    def honest_turns(self, fragment: str) -> dict[str, bool]:
        """Return each fragment that an honest turn makes, and whether it wins for two players."""
        if self.variant == "ghost":
            return {fragment + o.letter: o.safe for o in options_of(self.tree, fragment, 2)}
        return {
            longer: wins
            for letter in self.tree.lexicon.alphabet
            for longer in self.extensions(fragment, letter)
            if (wins := self._solver.maker_wins(longer)) is not None
        }

    def answers_challenge(self, word: str, fragment: str) -> bool:
        """Return whether a word shows a fragment to be no bluff."""
        holds = word.startswith(fragment) if self.variant == "ghost" else fragment in word
        return holds and self.is_word(word)

    def example_word(self, fragment: str, known: Lexicon | None = None) -> str | None:
        """Return the most familiar word that fits, if there is one."""
        lexicon, min_length = self.tree.lexicon, self.tree.min_length
        words = (
            lexicon.words(fragment) if self.variant == "ghost" else lexicon.match(f"*{fragment}*")
        )
        fitting = by_familiarity((word for word in words if len(word) >= min_length), known)
        return fitting[0] if fitting else None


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
    """Solve a round for two players, from the start or from *fragment*.

    In ``"ghost"`` a turn adds a letter at the end, and in ``"superghost"`` at either end. In
    ``"superduperghost"`` it may reverse the fragment first.

    >>> solution = solve(Lexicon(["cat", "calf", "dog", "bear"]))
    >>> solution.winning_openings, solution.strategy_words
    (('b', 'c'), ('bear',))
    """
    fragment = canonical_text("fragment", fragment)
    referee = Referee.of(lexicon := as_lexicon(lexicon), variant, min_length)
    winning = {longer for longer, wins in referee.honest_turns(fragment).items() if wins}
    letters = [x for x in lexicon.alphabet if winning.intersection(referee.extensions(fragment, x))]
    words = None
    if variant == "ghost":
        words = tuple(
            strategy_words(
                lexicon,
                fragment,
                min_length=capped_min_length(min_length),
                mover_wins=bool(winning),
            )
        )
    return Solution(variant, fragment, tuple(letters), tuple(sorted(winning)), words)
