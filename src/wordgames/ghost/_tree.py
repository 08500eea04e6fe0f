"""`WordTree`: the Ghost advisor."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from wordgames import _checks
from wordgames._core.ghost.advisor import Advisor, live_letters
from wordgames._core.support.limits import MAX_GHOST_PLAYERS, MAX_LENGTH
from wordgames._files import StrPath
from wordgames.ghost._analysis import NO_LETTER, Analysis, Option, explain
from wordgames.ghost._drawing import dot_lines, text_lines
from wordgames.lexicon._letters import canonical_text
from wordgames.lexicon._lexicon import Lexicon, as_lexicon


class WordTree:
    """The words of a lexicon as a tree of fragments, with advice for each.

    Only words of at least *min_length* letters count. With *cache*, what is learnt about a node
    is kept for later calls; without it, each call walks the whole subtree for the same answer.

    >>> tree = WordTree(Lexicon(["dwarf", "dwarves", "dwell"]))
    >>> tree.recommend("dwa")
    'r'
    >>> tree.analyze("dwa").reason
    'R is safe: the next player must finish DWARF or DWARVES.'
    """

    def __init__(
        self, lexicon: Lexicon | StrPath, *, min_length: int = 3, cache: bool = True
    ) -> None:
        self._min_length = _checks.integer("min_length", min_length, 1)
        self._cache = bool(cache)
        self._lexicon = as_lexicon(lexicon)
        self._advisors: dict[int, Advisor] = {}

    @property
    def lexicon(self) -> Lexicon:
        """The words of the game."""
        return self._lexicon

    @property
    def min_length(self) -> int:
        """The fewest letters in a word that counts."""
        return self._min_length

    @property
    def cache_bytes(self) -> int:
        """The memory that cached counts take now."""
        return sum(advisor.cache_bytes() for advisor in list(self._advisors.values()))

    def recommend(self, fragment: str = "", *, players: int = 2) -> str:
        """Return the best letter to add, in lower case, or ``"@"`` if none leads to a word."""
        return self._advisor(players).best(canonical_text("fragment", fragment)) or NO_LETTER

    def analyze(self, fragment: str = "", *, players: int = 2) -> Analysis:
        """Return every option from *fragment* with its figures, best first, and the reason."""
        fragment = canonical_text("fragment", fragment)
        options_at = partial(options_of, self, players=players)
        options, word = options_at(fragment), self._finished_word(fragment)
        reason = explain(fragment, options, word, self._min_length, options_at)
        return Analysis(fragment, players, options, word, reason)

    def node(self, fragment: str = "") -> "Node":
        """Return the place of *fragment* in the tree. One that begins no word has no children."""
        fragment = canonical_text("fragment", fragment)
        return Node(fragment, self._is_word(fragment), self)

    def render(self, fragment: str = "", *, depth: int | None = None) -> str:
        """Return the subtree as text, down to *depth* more letters, with ``*`` after each word.

        >>> print(WordTree(Lexicon(["cat", "cats", "cow"])).render("c"))
        c
        ├─ ca
        │  └─ cat *
        │     └─ cats *
        └─ co
           └─ cow *
        """
        return "\n".join(text_lines(self.node(fragment), depth))

    def to_dot(self, fragment: str = "", *, depth: int | None = None) -> str:
        """Return the subtree in Graphviz's DOT language. Words are filled boxes."""
        return "\n".join(dot_lines(self.node(fragment), depth))

    def _advisor(self, players: int) -> Advisor:
        if type(players) is not int or players not in self._advisors:
            _checks.integer("players", players, 1, MAX_GHOST_PLAYERS)
            advisor = Advisor(
                self._lexicon,
                players=players,
                min_length=core_length(self._min_length),
                cache=self._cache,
            )
            self._advisors.setdefault(players, advisor)  # of two threads, the first wins
        return self._advisors[players]

    def _is_word(self, fragment: str) -> bool:
        return len(fragment) >= self._min_length and fragment in self._lexicon

    def _finished_word(self, fragment: str) -> str | None:
        prefixes = (fragment[: end + 1] for end in range(min(len(fragment), MAX_LENGTH)))
        return next(filter(self._is_word, prefixes), None)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), min_length=self._min_length, cache=self._cache), (self._lexicon,)

    def __repr__(self) -> str:
        return f"WordTree({self._lexicon!r}, min_length={self._min_length}, cache={self._cache})"


@dataclass(frozen=True)
class Node:
    """A fragment's place in a `WordTree`.

    Attributes:
        fragment: The letters from the root to here.
        is_word: Whether they are a word of the minimum length or more.
    """

    fragment: str
    is_word: bool
    _tree: WordTree = field(repr=False, compare=False)

    @property
    def children(self) -> tuple["Node", ...]:
        """The fragments that are one letter longer and lead to a word, sorted."""
        tree = self._tree
        letters = live_letters(tree.lexicon, self.fragment, core_length(tree.min_length))
        return tuple(tree.node(self.fragment + letter) for letter in letters)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._tree.node, (self.fragment,)


def options_of(tree: WordTree, fragment: str, players: int) -> tuple[Option, ...]:
    """Return the options from a canonical fragment, without the cost of their reason."""
    return tuple(
        Option(
            letter=ranked.letter,
            completes_word=ranked.completes_word,
            losses_by_seat=ranked.losses_by_seat,
            safe=ranked.safe,
            expert_risk=ranked.expert_risk,
            casual_risk=ranked.casual_risk,
        )
        for ranked in tree._advisor(players).options(fragment)
    )


def core_length(min_length: int) -> int:
    """Return a minimum length that means the same, and is small enough for the core."""
    return min(min_length, MAX_LENGTH + 1)
