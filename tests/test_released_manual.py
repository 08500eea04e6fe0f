"""A program that follows the last release's README and guides keeps working.

The examples of that release are read from the repository's history, and run on this code.
"""

import doctest
import re
import shlex
import subprocess
from functools import cache
from pathlib import Path

import pytest

LAST_RELEASE = "864c28a"
ROOT = Path(__file__).parent.parent

# These examples give another result by design. CHANGELOG.md has the upgrade step for each.
CHANGED = {'basic.near("wierd", distance=1)'}


def git(*arguments):
    command = ["git", "-C", ROOT, *arguments]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


@cache
def released_pages():
    """Return the paths of the release's pages, or none if there is no history to read."""
    try:
        paths = git("ls-tree", "--name-only", LAST_RELEASE, "README.md", "docs/").split()
    except (OSError, subprocess.CalledProcessError):
        return []
    return [path for path in paths if path.endswith(".md")]


@cache
def text_of(page):
    return git("show", f"{LAST_RELEASE}:{page}")


def pages_with(marker):
    absent = pytest.param(None, marks=pytest.mark.skip(reason="the git history is absent"))
    return [page for page in released_pages() if marker in text_of(page)] or [absent]


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with(">>> "))
def test_the_released_examples_give_the_same_results(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(text_of(page), {}, page, page, 0)
    for example in test.examples:
        if example.source.strip() in CHANGED:
            example.want = "..."
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test, out=report.append).failed == 0, "".join(report)


@pytest.mark.parametrize("page", pages_with("$ wordgames "))
def test_the_released_commands_and_their_flags_are_still_known(page, run):
    for line in re.findall(r"(?m)^\$ wordgames ([^|#\n]*)", text_of(page)):
        # The help is printed only after every command and flag before it has been recognized.
        result = run(*shlex.split(line), "--help")
        assert (result.status, "Usage:" in result.out) == (0, True), line
