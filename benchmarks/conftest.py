"""Options and fixtures of the benchmarks, and the closing table of ratios."""

from collections import defaultdict
from pathlib import Path

import pytest

from wordgames import Lexicon


def pytest_addoption(parser):
    parser.addoption("--dictionary", type=Path, help="the word list of the two studies")
    parser.addoption("--magpie", type=Path, help="the folder of a MAGPIE that you have built")
    parser.addoption("--magpie-lexicon", default="TWL06", help="the name that ENABLE has there")
    parser.addoption("--huge", action="store_true", help="also build lists of up to 40M words")


@pytest.fixture(scope="session")
def dictionary_path(request, system_list):
    return request.config.getoption("dictionary") or system_list("words")


@pytest.fixture(scope="session")
def dictionary(dictionary_path):
    return Lexicon.from_file(dictionary_path)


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
