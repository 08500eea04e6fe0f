"""Fixtures for the tests, the benchmarks and the examples in the docs."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from wordgames import Lexicon

brief = settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("brief", brief)
settings.register_profile("full", brief, max_examples=100)
settings.register_profile("thorough", brief, max_examples=3000, derandomize=False)
settings.load_profile("brief")

REFERENCE_DATA = Path(os.environ.get("WORDGAMES_DATA", Path(__file__).parent / "../shared/data"))


def pytest_collection_finish():
    """Keep the garbage collector from walking every imported module and test, time after time."""
    gc.freeze()


def _present(path):
    if not path.exists():
        pytest.skip(f"{path} is absent")
    return path.resolve()


@pytest.fixture(scope="session")
def reference():
    """Find a file of the reference data, or skip the test."""
    return lambda name: _present(REFERENCE_DATA / name)


@pytest.fixture(scope="session")
def system_list():
    """Find a system dictionary, or skip the test."""
    return lambda name: _present(Path("/usr/share/dict") / name)


@pytest.fixture(scope="session")
def enable(reference):
    return Lexicon.from_file(reference("enable1.txt"))


@pytest.fixture(autouse=True)
def _docstrings_know_lexicon(request, doctest_namespace):
    """A page of the manual must import what it uses, as its reader will."""
    doctest_namespace.pop("Lexicon", None)
    if request.node.path.suffix == ".py":
        doctest_namespace["Lexicon"] = Lexicon


@pytest.fixture(autouse=True)
def _examples_write_to_a_scratch_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
