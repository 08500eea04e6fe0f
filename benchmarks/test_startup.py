"""How long a fresh process takes to start and answer, in starts of a bare Python."""

import os
import statistics
import subprocess
import sys
from functools import partial

import pytest

from benchmarks.race import seconds

IMPORT = "from wordgames import Lexicon; print(Lexicon())"
ADVICE = (
    "from wordgames import Lexicon, ghost;"
    " print(ghost.WordTree(Lexicon.default(), known={known!r}).analyze('gho').letter)"
)
ROUNDS = 40


def run_python(*arguments):
    # An installed package has its bytecode cached, so caching is allowed whatever the shell says.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, *arguments]
    return subprocess.run(command, check=True, capture_output=True, env=environment).stdout


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        pytest.param(["-c", IMPORT], b"Lexicon([])", id="import"),
        pytest.param(["-c", ADVICE.format(known=None)], b"s", id="advice"),
        pytest.param(["-c", ADVICE.format(known="common")], b"s", id="advice on known words"),
        pytest.param(["-m", "wordgames", "ghost", "advise", "gho"], b"gho -> s", id="command"),
    ],
)
def test_startup(benchmark, arguments, output):
    benchmark.group = "a fresh process"
    bare_times = []

    def start_bare_python():
        bare_times.append(seconds(partial(run_python, "-c", "pass")))

    printed = benchmark.pedantic(
        partial(run_python, *arguments), setup=start_bare_python, rounds=ROUNDS
    )
    assert printed.startswith(output)
    pairs = zip(benchmark.stats.stats.data, bare_times, strict=True)
    benchmark.extra_info["bare_starts"] = round(statistics.median(a / b for a, b in pairs), 1)
