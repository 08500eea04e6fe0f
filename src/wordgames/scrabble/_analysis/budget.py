"""How long a search may go on: by the clock, or by a count that is the same on every machine."""

import math
import os
import time
from typing import NamedTuple

from wordgames._support import checks

# A count this large is never reached, and it still fits the core's 64-bit integers.
UNLIMITED = 2**62
# The number of threads is limited because each takes some tens of megabytes.
SEARCH_WORKER_LIMIT = 64
# The first look at each turn may run past the deadline, by this share of the time that was asked
# for plus these seconds. So a call ends within twice that time, plus one second.
_OVERTIME_SHARE, _OVERTIME_SECONDS = 0.5, 0.3


class Budget(NamedTuple):
    """The limits of one search, which stops when it reaches either.

    Attributes:
        deadline: When to stop, on the clock of `time.perf_counter`.
        nodes: How many search nodes it may visit. A simulation counts rollouts instead.
        overtime_end: When to stop even the first look at each turn, which goes on past the
            deadline. The turns that are left then get an estimate with no search.
    """

    deadline: float = math.inf
    nodes: int = UNLIMITED
    overtime_end: float = math.inf

    @classmethod
    def of(cls, seconds: float | None, nodes: int = UNLIMITED) -> "Budget":
        """Return a budget that starts at this moment. If *seconds* is None, it has no deadline."""
        if seconds is None:
            return cls(nodes=nodes)
        seconds = checks.duration("seconds", seconds)
        deadline = time.perf_counter() + seconds
        return cls(deadline, nodes, deadline + _OVERTIME_SHARE * seconds + _OVERTIME_SECONDS)

    @property
    def seconds(self) -> float:
        """The time that is left."""
        return max(0.0, self.deadline - time.perf_counter())

    @property
    def seconds_with_overtime(self) -> float:
        """The time that is left for the first look at each turn."""
        return max(0.0, self.overtime_end - time.perf_counter())

    def less(self, seconds: float) -> "Budget":
        """Return a budget that ends this much sooner."""
        return Budget(self.deadline - seconds, self.nodes, self.overtime_end - seconds)

    def part(self, share: float) -> "Budget":
        """Return a budget with a share of the time that is left, and that share of the nodes."""
        nodes = self.nodes if self.nodes == UNLIMITED else int(self.nodes * share)
        return Budget(time.perf_counter() + self.seconds * share, nodes, self.overtime_end)


def usable_threads(workers: int) -> int:
    """Return how many threads to start. Having more threads than processors only wastes time."""
    return min(workers, max(2, os.cpu_count() or 1))
