"""Run a study's benchmarks under pytest-benchmark, in a process of their own."""

import json
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wordgames._support import files
from wordgames.bench._timing import PASSES
from wordgames.errors import WordGamesError

# This is a benchmark's entry in pytest-benchmark's JSON, or that entry's "extra_info".
BenchmarkInfo = dict[str, Any]

# pytest's own percentage counts a repeated benchmark only once, so the lines are counted here.
_COLLECTED = re.compile(r"collected (\d+) item")
_FINISHED = re.compile(r"::test_.* (PASSED|SKIPPED)")
# Each benchmark is repeated for about this long in each pass. The number is a guess.
_SECONDS_PER_BENCHMARK = 0.04
# The scaling study times these two itself, and stores them in "extra_info".
_ADVICE_TIMES = ("first_advice", "cached_advice")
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
    name: str, report: Path, options: Sequence[str], scratch: Path, show: Callable[[int], None]
) -> StudyRun:
    """Run the study in the module ``_<name>``, and write its JSON to *report*.

    pytest runs in the folder *scratch*, with *options*. *show* is called with each percentage done.
    """
    (settings := scratch / "pytest.ini").write_text("[pytest]\n")
    draft = scratch / f"{name}.json"
    command = [sys.executable, "-m", "pytest", "-v", "--keep-duplicates", "--pyargs"]
    command += [f"wordgames.bench._{name}"] * PASSES
    command += ["-p", "pytest_benchmark.plugin", "-p", "wordgames.bench", "-p", "no:cacheprovider"]
    command += [f"--config-file={settings}", "--noconftest", f"--basetemp={scratch / name}"]
    command += [f"--benchmark-max-time={_SECONDS_PER_BENCHMARK}", "--benchmark-quiet", "--color=no"]
    command += [f"--benchmark-json={draft}", *options]
    # The user's own plugins and pytest options must not change what is measured.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    lines, finished, total = [], 0, 0
    with subprocess.Popen(
        command, cwd=scratch, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        for line in process.stdout or ():
            lines.append(line.decode(errors="replace").strip())
            if collected := _COLLECTED.search(lines[-1]):
                total = int(collected[1])
            elif total and _FINISHED.search(lines[-1]):
                finished += 1
                show(100 * finished // total)
    if process.returncode:
        raise WordGamesError(f"the {name} study failed: {' | '.join(lines[-_ERROR_LINES_SHOWN:])}")
    document = json.loads(draft.read_text("utf-8"))
    document["benchmarks"] = merge_passes(document["benchmarks"])
    files.write_atomically(report, json.dumps(document, indent=4).encode())
    results = [benchmark["extra_info"] for benchmark in document["benchmarks"]]
    return StudyRun(results, _describe_machine(document["machine_info"]))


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
        for key in _ADVICE_TIMES:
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
