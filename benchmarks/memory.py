"""Peak memory, measured in a process of its own so that earlier work does not count."""

import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

STATUS = Path("/proc/self/status")


def _kilobytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", STATUS.read_text())[1])


def _growth(function, *arguments):
    before = _kilobytes("VmRSS")
    function(*arguments)
    return round((_kilobytes("VmHWM") - before) * 1024 / 1e6, 1)


def peak_megabytes(function, *arguments):
    """Return how far a call raises the resident size, or None where the system does not say."""
    if not STATUS.exists():
        return None
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_growth, function, *arguments).result()
