"""How the studies time a call, so that other programs on the machine change the result little."""

import math
import sys
import time
import timeit
from collections.abc import Callable

import pytest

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
# pytest-benchmark runs at least this many rounds of a benchmark in each pass.
_FEWEST_ROUNDS = 3
# `fastest_seconds` runs this many rounds.
_ADVICE_ROUNDS = 5

study_timing = pytest.mark.benchmark(
    timer=CLOCK, min_time=_SHORTEST_ROUND_SECONDS, min_rounds=_FEWEST_ROUNDS
)


def fastest_seconds(function: Callable[[], object]) -> float:
    """Time a call that is not the benchmark's own, and return its time in the fastest round."""
    once = min(timeit.repeat(function, number=1, repeat=2))
    # The lower bound on the time keeps a round to about 1,000 calls, and avoids dividing by 0.
    calls = math.ceil(_SHORTEST_ROUND_SECONDS / max(once, _SHORTEST_ROUND_SECONDS / 1000))
    return min(timeit.repeat(function, timer=CLOCK, number=calls, repeat=_ADVICE_ROUNDS)) / calls
