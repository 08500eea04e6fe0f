"""`WordTree`: the Ghost advisor."""

import os
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from wordgames._core.support.limits import MAX_LENGTH
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.errors import MissingFileError
from wordgames.ghost._advisors import TreeAdvisor
from wordgames.ghost._analysis import NO_LETTER, Analysis, Option
from wordgames.ghost._drawing import dot_lines, text_lines
from wordgames.ghost._reasons import Explainer
from wordgames.lexicon._embedded import VOCABULARIES
from wordgames.lexicon._letters import canonical_text
from wordgames.lexicon._lexicon import Lexicon, as_lexicon


class WordTree:
    """The words of a lexicon as a tree of fragments, with advice for each.

    Args:
        lexicon: The words of the game. Any of them ends a round.
        known: The words that the players know, and so steer towards: a lexicon, a file, or the
            name of a vocabulary such as ``"common"``. ``"full"`` means every word. Where all the
            known words lose, or none goes on, the advice is that of the whole lexicon.
        min_length: The fewest letters in a word that counts.
        cache: Keep what is learnt about a node for later calls. Without it, each call walks the
            whole subtree for the same answer.

    >>> tree = WordTree(Lexicon(["dwarf", "dwarves", "dwell"]))
    >>> tree.recommend("dwa")
    'r'
    >>> tree.analyze("dwa").reason
    'R is safe: the next player must finish DWARF or DWARVES.'
    """

    def __init__(
        self,
        lexicon: Lexicon | StrPath,
        *,
        known: Lexicon | StrPath | None = None,
        min_length: int = 3,
        cache: bool = True,
    ) -> None:
        self._min_length = checks.integer("min_length", min_length, 1)
        self._cache = bool(cache)
        self._lexicon = as_lexicon(lexicon)
        self._known = _known_words(known)
        self._advisor = TreeAdvisor(self._lexicon, self._known, min_length, self._cache)

    @property
    def lexicon(self) -> Lexicon:
        """The words of the game."""
        return self._lexicon

    @property
    def known(self) -> Lexicon | None:
        """The words that the players know, or None if they know them all."""
        return self._known

    @property
    def min_length(self) -> int:
        """The fewest letters in a word that counts."""
        return self._min_length

    @property
    def cache_bytes(self) -> int:
        """The memory that cached counts take now."""
        return self._advisor.cache_bytes()

    def recommend(self, fragment: str = "", *, players: int = 2) -> str:
        """Return the best letter to add, in lower case, or ``"@"`` if none leads to a word."""
        fragment = canonical_text("fragment", fragment)
        return self._advisor.core_advisor(players).best(fragment) or NO_LETTER

    def analyze(self, fragment: str = "", *, players: int = 2) -> Analysis:
        """Return every option from *fragment* with its figures, best first, and the reason."""
        fragment = canonical_text("fragment", fragment)
        options, word = options_of(self, fragment, players), self._finished_word(fragment)
        explainer = Explainer(self._advisor, self._known, self._min_length, fragment, players)
        return Analysis(fragment, players, options, word, explainer.reason(options, word))

    def node(self, fragment: str = "") -> "Node":
        """Return the place of *fragment* in the tree. One that begins no word has no children."""
        fragment = canonical_text("fragment", fragment)
        familiar = self._advisor.known_words
        is_known = familiar is self._advisor.all_words or bool(familiar.next_letters(fragment))
        return Node(fragment, self._is_word(fragment), self, is_known)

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

    def _is_word(self, fragment: str) -> bool:
        return len(fragment) >= self._min_length and fragment in self._lexicon

    def _finished_word(self, fragment: str) -> str | None:
        prefixes = (fragment[: end + 1] for end in range(min(len(fragment), MAX_LENGTH)))
        return next(filter(self._is_word, prefixes), None)

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(
            type(self), known=self._known, min_length=self._min_length, cache=self._cache
        )
        return make, (self._lexicon,)

    def __repr__(self) -> str:
        known = "" if self._known is None else f" known={self._known!r},"
        options = f"min_length={self._min_length}, cache={self._cache}"
        return f"WordTree({self._lexicon!r},{known} {options})"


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
    _among_known: bool = field(default=True, repr=False, compare=False)

    @property
    def children(self) -> tuple["Node", ...]:
        """The fragments that are one letter longer and lead to a word, sorted."""
        tree = self._tree
        advisors = tree._advisor.known_words if self._among_known else tree._advisor.all_words
        longer = (self.fragment + letter for letter in advisors.next_letters(self.fragment))
        return tuple(Node(each, tree._is_word(each), tree, self._among_known) for each in longer)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._tree.node, (self.fragment,)


def options_of(tree: WordTree, fragment: str, players: int) -> tuple[Option, ...]:
    """Return the options from a canonical fragment, without the cost of their reason."""
    return tree._advisor.options(fragment, players)


def _known_words(known: Lexicon | StrPath | None) -> Lexicon | None:
    """Return the words that the `known` argument stands for, or None if they are all known."""
    if known is None:
        return None
    if isinstance(known, str) and not os.path.isfile(known):
        for vocabulary in VOCABULARIES:
            if known.lower() == vocabulary:
                return None if vocabulary == "full" else Lexicon.default(vocabulary=vocabulary)
        if known.isalpha() and not os.path.exists(known):
            raise MissingFileError(
                f"known is {checks.quote(known)}, which is neither a file nor one of the"
                f" vocabularies {', '.join(VOCABULARIES)}"
            )
    return as_lexicon(known, "known")
