"""Run a study's benchmarks under pytest-benchmark, in a process of their own."""

import json
import os
import re
import statistics
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen
from typing import Any, NamedTuple

import pytest

from wordgames._support import files
from wordgames.bench._timing import PASSES
from wordgames.errors import WordGamesError

# This is a benchmark's entry in pytest-benchmark's JSON, or that entry's "extra_info".
BenchmarkInfo = dict[str, Any]

# pytest's own percentage counts a repeated benchmark only once, so the lines are counted here.
_COLLECTED = re.compile(r"collected .*?(\d+) (?:items?|selected)$")
_FINISHED = re.compile(r"::test_.* (PASSED|SKIPPED)")
# Each benchmark is repeated for about this long in each pass. The number is a guess.
_SECONDS_PER_BENCHMARK = 0.04
# The scaling study times these itself, and stores them in "extra_info".
_EXTRA_TIMES = ("lookup", "first_advice", "cached_advice")
# pytest shows a message of the plugin in one of these two ways, when it stops for a bad input.
_REFUSAL = re.compile(r"^ERROR: (.*)|\bExit: (.*?)[ !]*$")
# A line of the plugin that begins with this is for the user to see at once.
NOTICE_PREFIX = "wordgames: "
# If pytest fails, the error quotes this many of its last lines.
_ERROR_LINES_SHOWN = 20


class StudyRun(NamedTuple):
    """What one study measured.

    Attributes:
        results: The "extra_info" of each benchmark, as `merge_passes` leaves it.
        machine: A line that describes the machine.
    """

    results: list[BenchmarkInfo]
    machine: str


def run_study(
    name: str,
    report: Path,
    options: Sequence[str],
    scratch: Path,
    *,
    against: str | None,
    show: Callable[[int], None],
    notify: Callable[[str], None],
) -> StudyRun:
    """Run the study in the module ``_<name>``, and write its JSON to *report*.

    pytest gets *options*, and keeps its files in *scratch*. *against* names the user's class.
    *show* is called with each percentage done, and *notify* with each notice for the user.
    """
    (settings := scratch / "pytest.ini").write_text("[pytest]\n")
    draft = scratch / f"{name}.json"
    # pytest runs in the user's folder, where their class may look for files. -P keeps the modules
    # of that folder from hiding those of pytest.
    command = [sys.executable, "-P", "-m", "pytest", "-vx", "--keep-duplicates", "--pyargs"]
    command += [f"wordgames.bench._{name}"] * PASSES
    command += ["-p", "pytest_benchmark.plugin", "-p", "wordgames.bench", "-p", "no:cacheprovider"]
    command += [f"--config-file={settings}", "--noconftest", f"--basetemp={scratch / name}"]
    command += [f"--benchmark-max-time={_SECONDS_PER_BENCHMARK}", "--benchmark-quiet", "--color=no"]
    command += [f"--benchmark-json={draft}", f"--benchmark-storage={scratch}", *options]
    command += ["-k", "not user_class"] if against is None else [f"--against={against}"]
    status, lines = _run_pytest(command, show, notify)
    refusals = [match[1] or match[2] for line in lines if (match := _REFUSAL.search(line))]
    if status == pytest.ExitCode.USAGE_ERROR and refusals:
        raise WordGamesError(refusals[-1])
    study = f"the {name} study" if against is None else f"the {name} study of {against}"
    if status and status in list(pytest.ExitCode):
        raise WordGamesError(f"{study} failed: {' | '.join(lines[-_ERROR_LINES_SHOWN:])}")
    # A class that ends the process may leave a status of 0.
    if status or not draft.exists() or not draft.stat().st_size:
        raise WordGamesError(
            f"{study} failed: its process ended with status {status}. It may have crashed, or run"
            " out of memory."
        )
    document = json.loads(draft.read_text("utf-8"))
    document["benchmarks"] = merge_passes(document["benchmarks"])
    files.write_atomically(report, json.dumps(document, indent=4).encode())
    results = [benchmark["extra_info"] for benchmark in document["benchmarks"]]
    return StudyRun(results, _describe_machine(document["machine_info"]))


def _run_pytest(
    command: list[str], show: Callable[[int], None], notify: Callable[[str], None]
) -> tuple[int, list[str]]:
    """Run pytest while reporting its progress, and return its exit status and its output."""
    # The user's own plugins and pytest options must not change what is measured.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONIOENCODING": "utf-8"}
    lines, finished, total = [], 0, 0
    with Popen(command, env=environment, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT) as process:
        try:
            for line in process.stdout or ():
                lines.append(text := line.decode(errors="replace").strip())
                if text.startswith(NOTICE_PREFIX):
                    notify(text.removeprefix(NOTICE_PREFIX))
                elif collected := _COLLECTED.search(text):
                    total = int(collected[1])
                elif total and _FINISHED.search(text):
                    finished += 1
                    show(100 * finished // total)
        except BaseException:
            process.kill()  # A user's class may never return.
            raise
    return process.returncode, lines


def merge_passes(benchmarks: Sequence[BenchmarkInfo]) -> list[BenchmarkInfo]:
    """Keep one entry for each benchmark of pytest-benchmark's JSON: that of its median pass.

    Its extra_info gains "passes", which gives each time as it was measured in every pass.
    """
    by_name: dict[str, list[BenchmarkInfo]] = {}
    for benchmark in benchmarks:
        by_name.setdefault(benchmark["name"], []).append(benchmark)
    merged = []
    for passes in by_name.values():
        seconds = [entry["stats"]["min"] for entry in passes]
        median = passes[seconds.index(statistics.median_low(seconds))]
        info = median["extra_info"] | {"passes": {"seconds": seconds}}
        for key in _EXTRA_TIMES:
            if key in info:
                info["passes"][key] = [entry["extra_info"][key] for entry in passes]
                info[key] = statistics.median_low(info["passes"][key])
        merged.append(median | {"extra_info": info})
    return merged


def _describe_machine(machine: BenchmarkInfo) -> str:
    """Return one line that names the processor, the system and the Python."""
    processor = machine["cpu"].get("brand_raw") or machine["machine"]
    python = f"{machine['python_implementation']} {machine['python_version']}"
    return f"{processor}, {os.cpu_count()} cores, {machine['system']}, {python}"
