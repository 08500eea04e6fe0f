"""Run a study's benchmarks under pytest-benchmark, in a process of their own."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wordgames import _files
from wordgames.errors import WordGamesError

Result = dict[str, Any]

_PROGRESS = re.compile(r"\[ *(\d+)%\]")
_SECONDS_A_BENCHMARK = 0.2
_LINES_SHOWN = 20


class Run(NamedTuple):
    results: list[Result]  # each benchmark's extra_info, with its median as "seconds"
    machine: str


def run_study(
    name: str, report: Path, options: Sequence[str], scratch: Path, show: Callable[[int], None]
) -> Run:
    """Write the JSON of a study to *report*, and call *show* with each percentage done."""
    (settings := scratch / "pytest.ini").write_text("[pytest]\n")
    draft = scratch / f"{name}.json"
    command = [sys.executable, "-m", "pytest", "--pyargs", f"wordgames.bench._{name}", "-v"]
    command += ["-p", "pytest_benchmark.plugin", "-p", "wordgames.bench", "-p", "no:cacheprovider"]
    command += [f"--config-file={settings}", "--noconftest", f"--basetemp={scratch / name}"]
    command += [f"--benchmark-max-time={_SECONDS_A_BENCHMARK}", "--benchmark-quiet"]
    command += [f"--benchmark-json={draft}", *options]
    # The user's own plugins and pytest options must not change what is measured.
    alone = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    alone["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    lines = []
    with subprocess.Popen(
        command, cwd=scratch, env=alone, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        for line in process.stdout or ():
            lines.append(line.decode(errors="replace").strip())
            if percent := _PROGRESS.search(lines[-1]):
                show(int(percent[1]))
    if process.returncode:
        raise WordGamesError(f"the {name} study failed: {' | '.join(lines[-_LINES_SHOWN:])}")
    document = json.loads(draft.read_text("utf-8"))
    results = [x["extra_info"] | {"seconds": x["stats"]["median"]} for x in document["benchmarks"]]
    _files.write_atomically(report, draft.read_bytes())
    return Run(results, _describe(document["machine_info"]))


def _describe(machine: Result) -> str:
    processor = machine["cpu"].get("brand_raw") or machine["machine"]
    python = f"{machine['python_implementation']} {machine['python_version']}"
    return f"{processor}, {os.cpu_count()} cores, {machine['system']}, {python}"
