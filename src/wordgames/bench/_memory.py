"""Peak memory, measured in a process of its own so that earlier work does not count."""

import multiprocessing
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

_STATUS = Path("/proc/self/status")


def _kilobytes(field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", _STATUS.read_text())[0])


def _growth(function: Callable[..., object], *arguments: object) -> float:
    before = _kilobytes("VmRSS")
    function(*arguments)
    return round((_kilobytes("VmHWM") - before) * 1024 / 1e6, 1)


def peak_megabytes(function: Callable[..., object], *arguments: object) -> float | None:
    """Return how far a call raises the resident size, or None where the system does not say."""
    if not _STATUS.exists():
        return None
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_growth, function, *arguments).result()
