"""A pytest plugin that turns a benchmark into a scaling study: ``pytest -p wordgames.bench``.

It needs the ``bench`` extra. Its options are ``--dictionary``, ``--sizes`` and ``--fragments``.
A test that takes `size`, `lexicon` or `lexicon_path` runs once for each size, and one that takes
`depth` or `fragments` runs once for each depth.
"""

try:
    import pytest
except ImportError as error:
    error.add_note('wordgames.bench needs the bench extra: pip install ".[bench]"')
    raise

from pathlib import Path

from wordgames.bench._inputs import StudyInputs
from wordgames.errors import WordGamesError
from wordgames.lexicon import Lexicon

__all__ = ["dictionary", "fragments", "lexicon", "lexicon_path"]

_OPTIONS = ("dictionary", "sizes", "fragments")
_INPUTS_KEY = pytest.StashKey[StudyInputs]()


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the plugin's options to pytest's command line."""
    add = parser.getgroup("wordgames").addoption
    add("--dictionary", metavar="FILE", help="the word list; by default the embedded one")
    add("--sizes", metavar="N,N", help="the sizes of its samples, such as 1000,10000,all")
    add("--fragments", metavar="FILE", help="Ghost fragments; by default some from the list")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Run a test once for each size, and once for each depth, if it uses them."""
    if _needs_our_values(metafunc, "size"):
        metafunc.parametrize("size", _inputs_of(metafunc.config).sizes, ids="{}words".format)
    if _needs_our_values(metafunc, "depth"):
        metafunc.parametrize("depth", _inputs_of(metafunc.config).depths, ids="depth{}".format)


def _needs_our_values(metafunc: pytest.Metafunc, name: str) -> bool:
    """Return whether a test uses an argument, and does not parametrize that argument itself."""
    for mark in metafunc.definition.iter_markers("parametrize"):
        names = mark.args[0] if mark.args else mark.kwargs["argnames"]
        if name in (names.replace(",", " ").split() if isinstance(names, str) else names):
            return False
    # We define no fixture of that name, so any is the user's. pytest has no public way to ask.
    return name in metafunc.fixturenames and not metafunc._arg2fixturedefs.get(name)


def pytest_sessionstart(session: pytest.Session) -> None:
    """Read the inputs before any test, so that a bad option is reported only once."""
    if any(map(session.config.getoption, _OPTIONS)):
        _inputs_of(session.config)


def _inputs_of(config: pytest.Config) -> StudyInputs:
    """Return the inputs that the options name. They are read once in a session."""
    if _INPUTS_KEY not in config.stash:
        try:
            config.stash[_INPUTS_KEY] = StudyInputs.read(*map(config.getoption, _OPTIONS))
        except WordGamesError as error:
            raise pytest.UsageError(str(error)) from None
    return config.stash[_INPUTS_KEY]


@pytest.fixture(scope="session")
def dictionary(pytestconfig: pytest.Config) -> Lexicon:
    """The whole word list."""
    return _inputs_of(pytestconfig).dictionary


@pytest.fixture
def lexicon(request: pytest.FixtureRequest, size: int) -> Lexicon:
    """A random sample of the list, of each size in turn. It contains all the smaller samples."""
    sample = _inputs_of(request.config).sample(size)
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
    """Ghost fragments of each length in turn, from `lexicon` if the test uses it, or the list."""
    source = "lexicon" if "lexicon" in request.fixturenames else "dictionary"
    if not (found := _inputs_of(request.config).fragments(request.getfixturevalue(source), depth)):
        pytest.skip(f"no round of Ghost on these words lasts for {depth} letters")
    _record(request, depth=depth)
    return found


def _record(request: pytest.FixtureRequest, **facts: int) -> None:
    """Add facts to the benchmark's entry in the JSON, for a plot to use."""
    if "benchmark" in request.fixturenames:
        request.getfixturevalue("benchmark").extra_info.update(facts)
