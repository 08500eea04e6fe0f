"""Measure the memory that a call needs at its peak, and the memory that its result holds."""

import gc
import multiprocessing
import re
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

_STATUS = Path("/proc/self/status")
_MEMORY_INFO = Path("/proc/meminfo")


def _kilobytes(field: str, source: Path = _STATUS) -> int:
    """Return one figure from a file of Linux's /proc, whose kB are 1,024 bytes."""
    return int(re.findall(rf"{field}:\s*(\d+)", source.read_text())[0])


def _peak_megabytes_here(function: Callable[..., object], *arguments: object) -> float:
    """Call a function, and return how far this process's peak memory is above its size before."""
    before = _kilobytes("VmRSS")
    function(*arguments)
    return round((_kilobytes("VmHWM") - before) * 1024 / 1e6, 1)


def machine_bytes() -> int | None:
    """Return how much memory the machine has, or None where the system does not say."""
    return _kilobytes("MemTotal", _MEMORY_INFO) * 1024 if _MEMORY_INFO.exists() else None


def peak_megabytes(function: Callable[..., object], *arguments: object) -> float | None:
    """Return how far a call raises the resident size, or None where the system does not say."""
    if not _STATUS.exists():
        return None
    # A process of its own keeps earlier work from counting.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_peak_megabytes_here, function, *arguments).result()


def held_megabytes(function: Callable[[], object]) -> float:
    """Return how much memory a call's result holds, of what is allocated through Python."""
    tracemalloc.start()
    try:
        _result = function()
        gc.collect()
        return tracemalloc.get_traced_memory()[0] / 1e6
    finally:
        tracemalloc.stop()
