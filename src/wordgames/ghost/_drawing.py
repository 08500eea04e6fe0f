"""A subtree as lines of text, or of Graphviz's DOT language."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from wordgames._core.support.limits import MAX_LENGTH
from wordgames._support import checks


class Branch(Protocol):
    @property
    def fragment(self) -> str: ...
    @property
    def is_word(self) -> bool: ...
    @property
    def children(self) -> Sequence["Branch"]: ...


class Visit(NamedTuple):
    node: Branch
    level: int
    is_last_child: bool
    is_cut: bool  # it has children, which lie past the depth


def text_lines(root: Branch, depth: int | None) -> Iterator[str]:
    stems: list[str] = []
    for visit in _walk(root, depth):
        fork, stem = ("└─ ", "   ") if visit.is_last_child else ("├─ ", "│  ")
        stems[visit.level :] = [stem]
        branch = "".join(stems[1 : visit.level]) + fork if visit.level else ""
        yield branch + _name(visit, word_mark=" *")


def dot_lines(root: Branch, depth: int | None) -> Iterator[str]:
    yield "digraph ghost {"
    yield "  rankdir=LR;"
    path: list[int] = []
    for number, visit in enumerate(_walk(root, depth)):
        name = _name(visit, word_mark="")
        label = name.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        shape = "box, style=filled" if visit.node.is_word else "plaintext"
        yield f'  n{number} [label="{label}", shape={shape}];'
        path[visit.level :] = [number]
        if visit.level:
            yield f"  n{path[-2]} -> n{number};"
    yield "}"


def _name(visit: Visit, word_mark: str) -> str:
    name = checks.printable(visit.node.fragment or "(start)")
    if visit.node.is_word:
        name += word_mark
    return f"{name} ..." if visit.is_cut else name


def _walk(root: Branch, depth: int | None) -> Iterator[Visit]:
    limit = MAX_LENGTH if depth is None else checks.integer("depth", depth, 0)
    stack = [(root, 0, True)]
    while stack:
        node, level, is_last_child = stack.pop()
        children = node.children
        yield Visit(node, level, is_last_child, is_cut=level == limit and bool(children))
        if level < limit:
            stack += [(child, level + 1, child is children[-1]) for child in children[::-1]]
