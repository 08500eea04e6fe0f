"""How long a search may go on: by the clock, or by a count that is the same on every machine."""

import math
import time
from typing import NamedTuple

from wordgames._support import checks

ENDLESS = 2**62
SEARCH_WORKER_LIMIT = 64  # Each worker has some tens of megabytes of its own.


class Budget(NamedTuple):
    deadline: float = math.inf
    nodes: int = ENDLESS

    @classmethod
    def of(cls, seconds: float | None) -> "Budget":
        """None is no limit."""
        if seconds is None:
            return cls()
        return cls(time.perf_counter() + checks.duration("seconds", seconds))

    @property
    def seconds(self) -> float:
        """The time that is left."""
        return max(0.0, self.deadline - time.perf_counter())

    def part(self, share: float) -> "Budget":
        """Return a share of what is left."""
        nodes = self.nodes if self.nodes == ENDLESS else int(self.nodes * share)
        return Budget(time.perf_counter() + self.seconds * share, nodes)
