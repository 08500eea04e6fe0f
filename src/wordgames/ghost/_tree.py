"""`WordTree`, the Ghost advisor, with its nodes and its drawings as text and as Graphviz DOT."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from wordgames._core.support.limits import MAX_LENGTH
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.errors import MissingFileError
from wordgames.ghost._advisors import TreeAdvisor
from wordgames.ghost._analysis import NO_LETTER, Analysis, Option
from wordgames.ghost._reasons import Explainer
from wordgames.lexicon._embedded import VOCABULARIES
from wordgames.lexicon._letters import canonical_text, warn_of_non_letter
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

    Raises:
        ArgumentError: *min_length* is under 1.
        FileError: A word list cannot be read, or *known* is neither a file nor a vocabulary.
        FormatError: A file is damaged, or is not a word list.
        LimitError: A word list is past one of the library's limits.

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
        """Return the best letter to add.

        Args:
            fragment: The letters so far.
            players: The number of players, from 1 to 9.

        Returns:
            The letter in lower case, or ``"@"`` if none leads to a word.

        Raises:
            ArgumentError: *players* is out of range.
        """
        fragment = canonical_text("fragment", fragment).strip()
        if letter := self._advisor.core_advisor(players).best(fragment):
            return letter
        if not fragment.isalpha():
            warn_of_non_letter(fragment)
        return NO_LETTER

    def analyze(self, fragment: str = "", *, players: int = 2) -> Analysis:
        """Work out every option from a fragment.

        Args:
            fragment: The letters so far.
            players: The number of players, from 1 to 9.

        Returns:
            The options with their figures, best first, and the reason for the advice.

        Raises:
            ArgumentError: *players* is out of range.
        """
        fragment = canonical_text("fragment", fragment).strip()
        options, word = options_of(self, fragment, players), self._finished_word(fragment)
        if not options:
            warn_of_non_letter(fragment)
        explainer = Explainer(self._advisor, self._known, self._min_length, fragment, players)
        return Analysis(fragment, players, options, word, explainer.reason(options, word))

    def node(self, fragment: str = "") -> "Node":
        """Return a fragment's place in the tree.

        Args:
            fragment: The letters from the root.

        Returns:
            The node. It has no children if the fragment begins no longer word.
        """
        fragment = canonical_text("fragment", fragment).strip()
        known = self._advisor.known_words
        is_known = known is self._advisor.all_words or bool(known.next_letters(fragment))
        if not fragment.isalpha():
            warn_of_non_letter(fragment)
        return Node(fragment, self._is_word(fragment), self, is_known)

    def render(self, fragment: str = "", *, depth: int | None = None) -> str:
        """Draw a subtree as text.

        Args:
            fragment: The root of the subtree.
            depth: How many more letters to show; by default all.

        Returns:
            A line for each node, with ``*`` after a word and ``...`` where *depth* cuts a branch.

        Raises:
            ArgumentError: *depth* is negative.

        >>> print(WordTree(Lexicon(["cat", "cats", "cow"])).render("c"))
        c
        ├─ ca
        │  └─ cat *
        │     └─ cats *
        └─ co
           └─ cow *
        """
        return "\n".join(self.render_lines(fragment, depth=depth))

    def render_lines(self, fragment: str = "", *, depth: int | None = None) -> Iterator[str]:
        """Draw a subtree one line at a time, so that a large one can be printed as it is drawn.

        Args:
            fragment: The root of the subtree.
            depth: How many more letters to show; by default all.

        Returns:
            An iterator over the lines of `render`, without their line endings.

        Raises:
            ArgumentError: *depth* is negative.
        """
        return _text_lines(_walk(self.node(fragment), _depth_limit(depth)))

    def to_dot(self, fragment: str = "", *, depth: int | None = None) -> str:
        """Draw a subtree in Graphviz's DOT language.

        Args:
            fragment: The root of the subtree.
            depth: How many more letters to show; by default all.

        Returns:
            The source of a directed graph, in which words are filled boxes.

        Raises:
            ArgumentError: *depth* is negative.
        """
        return "\n".join(_dot_lines(_walk(self.node(fragment), _depth_limit(depth))))

    def _is_word(self, fragment: str) -> bool:
        return len(fragment) >= self._min_length and fragment in self._lexicon

    def _finished_word(self, fragment: str) -> str | None:
        """Return the shortest prefix of a fragment that is a word and counts, if there is one."""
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
    # If this is true, the children come from the known words, and otherwise from all the words.
    _among_known: bool = field(default=True, repr=False, compare=False)

    @property
    def children(self) -> tuple["Node", ...]:
        """The fragments that are one letter longer and lead to a word, sorted."""
        tree = self._tree
        word_set = tree._advisor.known_words if self._among_known else tree._advisor.all_words
        longer = (self.fragment + letter for letter in word_set.next_letters(self.fragment))
        return tuple(Node(each, tree._is_word(each), tree, self._among_known) for each in longer)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._tree.node, (self.fragment,)


def options_of(tree: WordTree, fragment: str, players: int) -> tuple[Option, ...]:
    """Return the options from a canonical fragment. It is `analyze` without the costly reason."""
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


class _DrawnNode(NamedTuple):
    """A node, and its place in a drawing.

    Attributes:
        node: The node.
        level: How many letters it lies below the root of the drawing.
        is_last_child: Whether it is the last of its parent's children.
        is_cut: Whether it has children that the depth limit leaves out.
    """

    node: Node
    level: int
    is_last_child: bool
    is_cut: bool

    def label(self, word_mark: str) -> str:
        """Return the node's text, with *word_mark* after it if it is a word."""
        text = checks.printable(self.node.fragment or "(start)")
        if self.node.is_word:
            text += word_mark
        return f"{text} ..." if self.is_cut else text


def _depth_limit(depth: int | None) -> int:
    """Check a `depth` argument, and return the deepest level to draw."""
    return MAX_LENGTH if depth is None else checks.integer("depth", depth, 0)


def _walk(root: Node, limit: int) -> Iterator[_DrawnNode]:
    """Yield the nodes down to level *limit*, each before its children."""
    stack = [(root, 0, True)]
    while stack:
        node, level, is_last_child = stack.pop()
        children = node.children
        yield _DrawnNode(node, level, is_last_child, is_cut=level == limit and bool(children))
        if level < limit:
            stack += [(child, level + 1, child is children[-1]) for child in children[::-1]]


def _text_lines(nodes: Iterator[_DrawnNode]) -> Iterator[str]:
    """Yield a line for each node, joined to its parent by box-drawing characters."""
    yield next(nodes).label(" *")
    # Each ancestor below the root adds an indent, which has a bar if it has siblings to come.
    indents: list[str] = []
    for drawn in nodes:
        del indents[drawn.level - 1 :]
        yield "".join(indents) + ("└─ " if drawn.is_last_child else "├─ ") + drawn.label(" *")
        indents.append("   " if drawn.is_last_child else "│  ")


def _dot_lines(nodes: Iterator[_DrawnNode]) -> Iterator[str]:
    """Yield the lines of a DOT graph, whose nodes are numbered in the order given."""
    yield "digraph ghost {\n  rankdir=LR;"
    # This holds the numbers of the nodes from the root down to the current one.
    path: list[int] = []
    for number, drawn in enumerate(nodes):
        label = drawn.label("").replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        shape = "box, style=filled" if drawn.node.is_word else "plaintext"
        yield f'  n{number} [label="{label}", shape={shape}];'
        path[drawn.level :] = [number]
        if drawn.level > 0:
            yield f"  n{path[-2]} -> n{number};"
    yield "}"
