"""`WordTree`: the Ghost advisor."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from wordgames import _checks
from wordgames._core.ghost.advisor import PLAYER_LIMIT, Advisor, live_letters
from wordgames._core.words.trie import LENGTH_LIMIT
from wordgames._files import StrPath
from wordgames.ghost._analysis import NO_LETTER, Analysis, Option, explain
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
        options_at = partial(self._options, players=players)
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
        return "\n".join(self._lines(fragment, depth))

    def to_dot(self, fragment: str = "", *, depth: int | None = None) -> str:
        """Return the subtree in Graphviz's DOT language. Words are filled boxes."""
        lines = ["digraph ghost {", "  rankdir=LR;"]
        path: list[int] = []
        for number, (node, level, _, is_cut) in enumerate(self._walk(fragment, depth)):
            name = _checks.printable(node.fragment or "(start)") + " ..." * is_cut
            label = name.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
            shape = "box, style=filled" if node.is_word else "plaintext"
            lines.append(f'  n{number} [label="{label}", shape={shape}];')
            path[level:] = [number]
            if level:
                lines.append(f"  n{path[-2]} -> n{number};")
        return "\n".join([*lines, "}"])

    def _lines(self, fragment: str, depth: int | None = None) -> Iterator[str]:
        stems: list[str] = []
        for node, level, is_last, is_cut in self._walk(fragment, depth):
            fork, stem = ("└─ ", "   ") if is_last else ("├─ ", "│  ")
            stems[level:] = [stem]
            branch = "".join(stems[1:level]) + fork if level else ""
            name = _checks.printable(node.fragment or "(start)")
            yield branch + name + " *" * node.is_word + " ..." * is_cut

    def _walk(self, fragment: str, depth: int | None) -> Iterator[tuple["Node", int, bool, bool]]:
        """Yield each node, its level, whether it is a last child, and whether more is cut off."""
        limit = LENGTH_LIMIT if depth is None else _checks.integer("depth", depth, 0)
        stack = [(self.node(fragment), 0, True)]
        while stack:
            node, level, is_last = stack.pop()
            children = node.children
            yield node, level, is_last, level == limit and bool(children)
            if level < limit:
                stack += [(child, level + 1, child is children[-1]) for child in children[::-1]]

    def _options(self, fragment: str, players: int) -> tuple[Option, ...]:
        return tuple(Option(*figures) for figures in self._advisor(players).options(fragment))

    def _advisor(self, players: int) -> Advisor:
        if type(players) is not int or players not in self._advisors:
            _checks.integer("players", players, 1, PLAYER_LIMIT)
            advisor = Advisor(self._lexicon, players, self._depth_limit, self._cache)
            self._advisors.setdefault(players, advisor)  # of two threads, the first wins
        return self._advisors[players]

    @property
    def _depth_limit(self) -> int:
        """The minimum length, as a number that is small enough for the core."""
        return min(self._min_length, LENGTH_LIMIT + 1)

    def _is_word(self, fragment: str) -> bool:
        return len(fragment) >= self._min_length and fragment in self._lexicon

    def _finished_word(self, fragment: str) -> str | None:
        prefixes = (fragment[: end + 1] for end in range(min(len(fragment), LENGTH_LIMIT)))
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
        letters = live_letters(tree.lexicon, self.fragment, tree._depth_limit)
        return tuple(tree.node(self.fragment + letter) for letter in letters)
