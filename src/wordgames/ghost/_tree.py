"""`WordTree`, the Ghost advisor, with its nodes and its drawings as text and as Graphviz DOT."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from wordgames._core.ghost import Advisor
from wordgames._core.support.limits import MAX_LENGTH
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.errors import MissingFileError
from wordgames.ghost._advisors import TreeAdvisor, VariantWords
from wordgames.ghost._analysis import NO_LETTER, Analysis, Option
from wordgames.ghost._reasons import Explainer
from wordgames.ghost._turns import VARIANTS, Variant
from wordgames.lexicon._embedded import VOCABULARIES
from wordgames.lexicon._letters import canonical_text, warn_of_non_letter
from wordgames.lexicon._lexicon import Lexicon, as_lexicon


class WordTree:
    """The words of a lexicon as a tree of fragments, with advice for each.

    Args:
        lexicon: The words of the game. Any of them ends a round. Entries that have anything but
            letters, such as "don't", are no part of the game.
        variant: In ``"ghost"`` a turn adds a letter at the end, and in ``"superghost"`` at either
            end. In ``"superduperghost"`` it may reverse the fragment first.
        known: The words that the players know, and so steer towards: a lexicon, a file, or the
            name of a vocabulary such as ``"common"``. ``"full"`` means every word. Where all the
            known words lose, or none goes on, the advice is that of the whole lexicon.
        min_length: The fewest letters in a word that counts.
        cache: Keep what is learnt about a node for later calls. Without it, each call walks the
            whole subtree for the same answer.

    Raises:
        ArgumentError: The variant is unknown, or *min_length* is under 1.
        FileError: A word list cannot be read, or *known* is neither a file nor a vocabulary.
        FormatError: A file is damaged, or is not a word list.
        LimitError: A word list is past one of the library's limits.

    >>> tree = WordTree(Lexicon(["dwarf", "dwarves", "dwell"]))
    >>> tree.recommend("dwa")
    'r'
    >>> tree.analyze("dwa").reason
    'R is safe: the next player must finish DWARF or DWARVES.'
    >>> WordTree(Lexicon(["dwarf", "wares"]), variant="superghost").recommend("arf")
    'warf'
    """

    def __init__(
        self,
        lexicon: Lexicon | StrPath,
        *,
        variant: Variant = "ghost",
        known: Lexicon | StrPath | None = None,
        min_length: int = 3,
        cache: bool = True,
    ) -> None:
        self._variant = checks.choice("variant", variant, VARIANTS)
        self._min_length = checks.integer("min_length", min_length, 1)
        self._cache = bool(cache)
        self._lexicon = as_lexicon(lexicon)
        self._known = _known_words(known)
        all_words = VariantWords(self._lexicon, self._variant, self._min_length)
        self._advisor = TreeAdvisor(all_words, self._known, self._cache)

    @property
    def lexicon(self) -> Lexicon:
        """The words of the game."""
        return self._lexicon

    @property
    def variant(self) -> Variant:
        """The variant that the advice is for."""
        return self._variant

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
        """The memory that cached figures take now."""
        return self._advisor.cache_bytes()

    def recommend(self, fragment: str = "", *, players: int = 2) -> str:
        """Return the best turn.

        Args:
            fragment: The letters so far.
            players: The number of players, from 1 to 9.

        Returns:
            The turn in lower case, as `Game.play` takes it: a letter to add at the end, or else
            the whole new fragment. It is ``"@"`` if no turn leads to a word.

        Raises:
            ArgumentError: *players* is out of range.
            LimitError: The lexicon has too many fragments for the variant.
        """
        fragment = canonical_text("fragment", fragment).strip()
        if turn := self._advisor.for_players(players).combined.best(fragment):
            return turn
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
            LimitError: The lexicon has too many fragments for the variant.
        """
        fragment = canonical_text("fragment", fragment).strip()
        advisors = self._advisor.for_players(players)
        options, word = _options(advisors.combined, fragment), self._finished_word(fragment)
        if not options:
            warn_of_non_letter(fragment)
        reason = Explainer(self._advisor, advisors, self._known, fragment).reason(options, word)
        return Analysis(fragment, players, options, word, reason, self._variant)

    def node(self, fragment: str = "") -> "Node":
        """Return a fragment's place in the tree.

        Args:
            fragment: The letters from the root.

        Returns:
            The node. It has no children if no turn from it leads to a word.
        """
        fragment = canonical_text("fragment", fragment).strip()
        known = self._advisor.known_words
        is_known = known is self._advisor.all_words or bool(known.graph.longer_fragments(fragment))
        if not fragment.isalpha():
            warn_of_non_letter(fragment)
        return Node(fragment, self._advisor.all_words.is_word(fragment), self, is_known)

    def render(self, fragment: str = "", *, depth: int | None = None) -> str:
        """Draw a subtree as text.

        Args:
            fragment: The root of the subtree.
            depth: How many more letters to show; by default all.

        Returns:
            A line for each node, with ``*`` after a word and ``...`` where *depth* cuts a branch.
            If several turns make the same fragment, its branch is drawn only the first time.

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
        return _text_lines(self._walk(fragment, depth))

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
        return "\n".join(_dot_lines(self._walk(fragment, depth)))

    def _walk(self, fragment: str, depth: int | None) -> Iterator["_DrawnNode"]:
        """Check the arguments of a drawing at once, and return an iterator over its nodes."""
        limit = MAX_LENGTH if depth is None else checks.integer("depth", depth, 0)
        return _walk(self.node(fragment), limit, has_repeats=self._variant != "ghost")

    def _finished_word(self, fragment: str) -> str | None:
        """Return the word that has ended the round on the way to a fragment, if one must have."""
        is_word = self._advisor.all_words.is_word
        if self._variant != "ghost":
            # The fragment may have grown around any shorter word inside it.
            return fragment if is_word(fragment) else None
        prefixes = (fragment[: end + 1] for end in range(min(len(fragment), MAX_LENGTH)))
        return next(filter(is_word, prefixes), None)

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(
            type(self),
            variant=self._variant,
            known=self._known,
            min_length=self._min_length,
            cache=self._cache,
        )
        return make, (self._lexicon,)

    def __repr__(self) -> str:
        variant = "" if self._variant == "ghost" else f" variant={self._variant!r},"
        known = "" if self._known is None else f" known={self._known!r},"
        options = f"min_length={self._min_length}, cache={self._cache}"
        return f"WordTree({self._lexicon!r},{variant}{known} {options})"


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
        """The fragments that one turn can make and that lead to a word, sorted."""
        tree = self._tree
        variant_words = tree._advisor.known_words if self._among_known else tree._advisor.all_words
        is_word = tree._advisor.all_words.is_word
        longer = variant_words.graph.longer_fragments(self.fragment)
        return tuple(Node(each, is_word(each), tree, self._among_known) for each in longer)

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.fragment, self.is_word, self._tree, self._among_known)


def options_of(tree: WordTree, fragment: str, players: int) -> tuple[Option, ...]:
    """Return the options from a canonical fragment. It is `analyze` without the costly reason."""
    return _options(tree._advisor.for_players(players).combined, fragment)


def options_in_lexicon(tree: WordTree, fragment: str, players: int) -> tuple[Option, ...]:
    """Do as `options_of` does, for players who know every word."""
    return _options(tree._advisor.for_players(players).in_lexicon, fragment)


def _options(advisor: Advisor, fragment: str) -> tuple[Option, ...]:
    return tuple(Option(*ranked) for ranked in advisor.options(fragment))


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
        number: Its fragment's number in the drawing.
        is_repeat: Whether its fragment has been drawn already, with its children.
    """

    node: Node
    level: int
    is_last_child: bool
    is_cut: bool
    number: int
    is_repeat: bool

    def label(self, word_mark: str) -> str:
        """Return the node's text, with *word_mark* after it if it is a word."""
        text = checks.printable(self.node.fragment or "(start)")
        if self.node.is_word:
            text += word_mark
        if self.is_repeat:
            return f"{text} (see above)"
        return f"{text} ..." if self.is_cut else text


def _walk(root: Node, limit: int, *, has_repeats: bool) -> Iterator[_DrawnNode]:
    """Yield the nodes down to level *limit*, each before its children.

    If the variant *has_repeats*, a fragment's children come only after its first appearance. A word
    of n letters would otherwise take about 2**n nodes.
    """
    stack = [(root, 0, True)]
    numbers: dict[str, int] = {}
    new_numbers = count()
    while stack:
        node, level, is_last_child = stack.pop()
        is_repeat = node.fragment in numbers
        number = numbers[node.fragment] if is_repeat else next(new_numbers)
        if has_repeats:
            numbers[node.fragment] = number
        children = () if is_repeat else node.children
        is_cut = level == limit and bool(children)
        yield _DrawnNode(node, level, is_last_child, is_cut, number, is_repeat)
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
    """Yield the lines of a DOT graph, which has one node for each fragment."""
    yield "digraph ghost {\n  rankdir=LR;"
    # This holds the numbers of the nodes from the root down to the current one.
    path: list[int] = []
    for drawn in nodes:
        label = drawn.label("").replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        shape = "box, style=filled" if drawn.node.is_word else "plaintext"
        if not drawn.is_repeat:
            yield f'  n{drawn.number} [label="{label}", shape={shape}];'
        path[drawn.level :] = [drawn.number]
        if drawn.level > 0:
            yield f"  n{path[-2]} -> n{drawn.number};"
    yield "}"
