"""Options and fixtures of the benchmarks, and the closing table of ratios."""

import random
from collections import defaultdict
from pathlib import Path

import pytest

from wordgames.scrabble import STANDARD

pytest_plugins = ["wordgames.bench"]


def pytest_addoption(parser):
    parser.addoption("--magpie", type=Path, help="the folder of a MAGPIE that you have built")
    parser.addoption("--magpie-lexicon", default="TWL06", help="the name that ENABLE has there")
    parser.addoption("--huge", action="store_true", help="also build up to ten copies of the list")


@pytest.fixture(scope="session")
def dictionary_path(dictionary, tmp_path_factory):
    """The list as a clean file, which the peers can read too."""
    path = tmp_path_factory.mktemp("dictionary") / "words.txt"
    path.write_text("\n".join([*dictionary, ""]), "utf-8")
    return path


@pytest.fixture(scope="session", params=["plain", "weighted"])
def entries(request, dictionary):
    """The words as a sorted list, and then as a mapping to counts that follow Zipf's law."""
    words = list(dictionary)
    if request.param == "plain":
        return words
    ranks = random.Random(1).sample(range(1, len(words) + 1), len(words))
    return {word: 10**9 // rank for word, rank in zip(words, ranks, strict=True)}


@pytest.fixture(scope="session")
def words(dictionary):
    if len(STANDARD.unplayable_words(dictionary)) > len(dictionary) / 2:
        pytest.skip("the English tiles cannot spell this list")
    return dictionary


def pytest_terminal_summary(terminalreporter, config):
    """Set the first benchmark of each group, which is ours, against the others."""
    groups = defaultdict(list)
    for result in config._benchmarksession.benchmarks:
        if not result.has_error and result.stats.data:
            groups[result.group].append(result)
    terminalreporter.section("median times, and how many times longer than the first")
    for group, results in groups.items():
        terminalreporter.line(str(group))
        for result in results:
            median, ratio = result.stats.median, result.stats.median / results[0].stats.median
            extra = " ".join(f"{key}={value}" for key, value in result.extra_info.items())
            terminalreporter.line(
                f"  {result.name:52}{median * 1e3:12.4f} ms{ratio:9.2f}x  {extra}"
            )
