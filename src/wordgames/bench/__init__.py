"""A pytest plugin that turns a benchmark into a scaling study: ``pytest -p wordgames.bench``.

It needs the ``bench`` extra. Its options are ``--dictionary``, ``--sizes``, ``--fragments`` and
``--against``. A test that takes `size`, `lexicon` or `lexicon_path` runs once for each size, and
one that takes `depth` or `fragments` runs once for each depth. One that takes `trie_name` or
`trie_class` runs with our trie, and then with the class that ``--against`` names.
"""

try:
    import pytest
except ImportError as error:
    error.add_note('wordgames.bench needs the bench extra: pip install ".[bench]"')
    raise

import sys
import time
from collections.abc import Callable
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from wordgames._support.checks import counted
from wordgames.bench._inputs import OPTIONS, inputs_of
from wordgames.bench._running import NOTICE_PREFIX
from wordgames.ghost import WordTree
from wordgames.lexicon import Lexicon

__all__ = ["dictionary", "fragments", "lexicon", "lexicon_path", "trie_class"]

_OUR_NAME = "wordgames"
# The user is told if checking their class on one sample takes this long. The number is a guess.
_SLOW_CHECK_SECONDS = 8


class _OurTrie(Lexicon):
    """A lexicon that also gives advice, so that a benchmark can treat it as a user's class."""

    @cached_property
    def recommend(self) -> Callable[..., str]:
        return WordTree(self).recommend


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the plugin's options to pytest's command line."""
    add = parser.getgroup("wordgames").addoption
    add("--dictionary", metavar="FILE", help="the word list; by default the embedded one")
    add("--sizes", metavar="N,N", help="the sizes of its samples, such as 1000,10000,all")
    add("--fragments", metavar="FILE", help="Ghost fragments; by default some from the list")
    add("--against", metavar="MODULE:CLASS", help="your own trie, to check and time beside ours")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Run a test once for each size, for each depth and for each trie, if it uses them."""
    if _needs_our_values(metafunc, "size"):
        metafunc.parametrize("size", inputs_of(metafunc.config).sizes, ids="{}words".format)
    if _needs_our_values(metafunc, "depth"):
        metafunc.parametrize("depth", inputs_of(metafunc.config).depths, ids="depth{}".format)
    if _needs_our_values(metafunc, "trie_name"):
        names = filter(None, [_OUR_NAME, metafunc.config.getoption("against")])
        metafunc.parametrize("trie_name", list(names), ids=lambda text: text.rpartition(":")[2])


def _needs_our_values(metafunc: pytest.Metafunc, name: str) -> bool:
    """Return whether a test uses an argument, and does not parametrize that argument itself."""
    for mark in metafunc.definition.iter_markers("parametrize"):
        names = mark.args[0] if mark.args else mark.kwargs["argnames"]
        if name in (names.replace(",", " ").split() if isinstance(names, str) else names):
            return False
    # We define no fixture of that name, so any is the user's. pytest has no public way to ask.
    return name in metafunc.fixturenames and not metafunc._arg2fixturedefs.get(name)


def pytest_sessionstart(session: pytest.Session) -> None:
    """Read the inputs and check the user's class, so that a fault stops the run before any test."""
    if not any(map(session.config.getoption, OPTIONS)):
        return
    inputs = inputs_of(session.config)
    for size in inputs.sizes if inputs.user_class else ():
        sample, start = inputs.sample(size), time.process_time()
        name = inputs.checked_class(sample).text
        if (seconds := time.process_time() - start) > _SLOW_CHECK_SECONDS:
            print(
                f"{NOTICE_PREFIX}{name} is slow: to check it on {counted(size, 'word')} took"
                f" {seconds:.0f} s. Timing it takes many times as long, so try a shorter list.",
                file=sys.stderr,
            )


@pytest.fixture(scope="session")
def dictionary(pytestconfig: pytest.Config) -> Lexicon:
    """The whole word list."""
    return inputs_of(pytestconfig).dictionary


@pytest.fixture
def lexicon(request: pytest.FixtureRequest, size: int) -> Lexicon:
    """A random sample of the list, of each size in turn. It contains all the smaller samples."""
    sample = inputs_of(request.config).sample(size)
    _record(request, words=len(sample))
    return sample


@pytest.fixture
def lexicon_path(lexicon: Lexicon, tmp_path: Path) -> Path:
    """A file of the words of `lexicon`, one to a line."""
    path = tmp_path / "words.txt"
    path.write_text("\n".join([*lexicon, ""]), "utf-8")
    return path


@pytest.fixture
def fragments(request: pytest.FixtureRequest, depth: int) -> list[str]:
    """Ghost fragments of each length in turn, from `lexicon` if the test uses it, or the list.

    There are equally many of each length, so that times compare. Some repeat if there are too few.
    """
    inputs = inputs_of(request.config)
    if not (found := inputs.fragments(_words_of(request), depth)):
        pytest.skip(f"no round of Ghost on these words lasts for {depth} letters")
    _record(request, depth=depth)
    return list(islice(cycle(found), inputs.calls_per_depth))


@pytest.fixture
def trie_class(request: pytest.FixtureRequest, trie_name: str) -> Callable[[list[str]], Any]:
    """Our trie, and then the class that ``--against`` names, once its answers have been checked.

    Each takes a list of words and answers ``in``. Ours also has `WordTree.recommend`.
    """
    _record(request, trie=trie_name)
    if trie_name == _OUR_NAME:
        return _OurTrie
    return inputs_of(request.config).checked_class(_words_of(request)).make


def _words_of(request: pytest.FixtureRequest) -> Lexicon:
    """Return the sample if the test uses one, and otherwise the whole list."""
    source = "lexicon" if "lexicon" in request.fixturenames else "dictionary"
    words: Lexicon = request.getfixturevalue(source)
    return words


def _record(request: pytest.FixtureRequest, **facts: int | str) -> None:
    """Add facts to the benchmark's entry in the JSON, for a plot to use."""
    if "benchmark" in request.fixturenames:
        request.getfixturevalue("benchmark").extra_info.update(facts)
