"""How the studies time a call, so that other programs on the machine change the result little."""

import math
import sys
import time
import timeit
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import pytest

if TYPE_CHECKING:
    from pytest_benchmark.fixture import BenchmarkFixture

T = TypeVar("T")

# CPU time leaves out the time for which other programs had the processor. On Windows it advances
# only every 16 ms, which is longer than most rounds, so elapsed time is used there.
if sys.platform == "win32":
    CLOCK, CLOCK_NAME = time.perf_counter, "elapsed time"
else:
    CLOCK, CLOCK_NAME = time.process_time, "CPU time"

# A study goes through all of its benchmarks this many times. A slow spell of the machine then
# spoils one pass of several figures, and not every round of one figure. The number is a guess.
PASSES = 5

# Reading the CPU clock can take a microsecond or two, so a round repeats a short call until it
# has lasted this long. This time and the numbers of rounds below are guesses.
_SHORTEST_ROUND_SECONDS = 0.0002
# No call of a Python function is quicker than this.
_SHORTEST_CALL_SECONDS = 5e-8
# pytest-benchmark runs at least this many rounds of a benchmark in each pass.
_FEWEST_ROUNDS = 3
# `fastest_seconds` runs this many rounds.
_ROUNDS = 5
# A call of a user's class that lasts this long gets only one round in each pass.
_SLOW_CALL_SECONDS = 0.05

_is_slow_by_benchmark: dict[str, bool] = {}

study_timing = pytest.mark.benchmark(
    timer=CLOCK, min_time=_SHORTEST_ROUND_SECONDS, min_rounds=_FEWEST_ROUNDS
)


def benchmark_maybe_slow(benchmark: "BenchmarkFixture", function: Callable[[], T]) -> T:
    """Time a call as the benchmark's own, in a single round if it is slow. Return its result."""
    if benchmark.name not in _is_slow_by_benchmark:
        _is_slow_by_benchmark[benchmark.name] = seconds_once(function) > _SLOW_CALL_SECONDS
    if _is_slow_by_benchmark[benchmark.name]:
        return benchmark_once(benchmark, function)
    result: T = benchmark(function)
    return result


def benchmark_once(benchmark: "BenchmarkFixture", function: Callable[[], T]) -> T:
    """Time a single call as the benchmark's own, and return its result."""
    result: T = benchmark.pedantic(function)  # type: ignore[no-untyped-call]
    return result


def seconds_once(function: Callable[[], object]) -> float:
    """Return the time of one call. It is never 0, however coarse the clock."""
    return max(timeit.timeit(function, timer=CLOCK, number=1), _SHORTEST_CALL_SECONDS)


def fastest_seconds(function: Callable[[], object]) -> float:
    """Time a call that is not the benchmark's own, and return its time in the fastest round."""
    once = min(seconds_once(function), seconds_once(function))
    if once > _SLOW_CALL_SECONDS:
        return once
    calls = math.ceil(_SHORTEST_ROUND_SECONDS / once)
    return min(timeit.repeat(function, timer=CLOCK, number=calls, repeat=_ROUNDS)) / calls
