"""List or sample the possible contents of the bag, with how likely each is.

Here a draw is one guess at the whole bag: which of the unseen tiles are in it, and in what order.
The opponent holds the rest. Tiles are the core's codes, one byte each.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

# These two are guesses. No turn is tried on more draws than this.
_MAX_DRAWS = 20_000
# Every turn's draws begin with the same random bags, so that turns are compared on the same luck.
_SHARED_SAMPLES = 500


class Draw(NamedTuple):
    """One possible bag.

    Attributes:
        bag: The tiles in the order of drawing. Those that the turn draws at once are sorted,
            because their order makes no difference.
        weight: How many of the equally likely orders of the unseen tiles give this bag.
    """

    bag: bytes
    weight: int


class Draws:
    """The draws of one position. *pool* is the unseen tiles that may be in the bag."""

    def __init__(self, pool: bytes, bag_size: int, seed: int) -> None:
        # The weights of all of a turn's draws add up to this.
        self.total_weight = math.perm(len(pool), bag_size)
        self._pool, self._bag_size, self._rng = Counter(pool), bag_size, Random(seed)
        self._samples = [bytes(self._rng.sample(pool, bag_size)) for _ in range(_SHARED_SAMPLES)]
        # For each number of tiles drawn, this has the draws listed so far and the source of more.
        self._lists: dict[int, tuple[list[Draw], Iterator[Draw]]] = {}

    def first(self, count: int, drawn: int) -> list[Draw]:
        """Return up to *count* different draws, for a turn that takes *drawn* tiles from the bag.

        They are in random order, and a larger count extends the same list.
        """
        drawn = max(1, min(drawn, self._bag_size))
        if drawn not in self._lists:
            self._lists[drawn] = [], self._distinct_draws(drawn)
        listed, more = self._lists[drawn]
        listed += islice(more, max(0, min(count, _MAX_DRAWS) - len(listed)))
        return listed[:count]

    def tiles_outside(self, bag: bytes) -> bytes:
        """Return the tiles of the pool that are not in *bag*, and so are the opponent's."""
        return bytes((self._pool - Counter(bag)).elements())

    def _distinct_draws(self, drawn: int) -> Iterator[Draw]:
        """Yield each draw once, with its weight."""
        seen = set()
        for order in self._shuffled_bags(drawn):
            bag = bytes(sorted(order[:drawn])) + order[drawn:]
            if bag not in seen:
                seen.add(bag)
                # The weight is the number of ways to pick these letters from the pool, times the
                # number of different orders of the tiles that are drawn at once.
                picks = math.prod(math.perm(self._pool[x], n) for x, n in Counter(bag).items())
                repeats = math.prod(map(math.factorial, Counter(bag[:drawn]).values()))
                yield Draw(bag, picks * math.factorial(drawn) // repeats)

    def _shuffled_bags(self, drawn: int) -> Iterator[bytes]:
        """Yield the shared samples and then every bag, or more samples if there are too many."""
        yield from self._samples
        if self.total_weight > _MAX_DRAWS * math.factorial(drawn):
            pool = list(self._pool.elements())
            for _ in range(2 * _MAX_DRAWS):
                yield bytes(self._rng.sample(pool, self._bag_size))
        else:
            every = list(self._bags_starting_with(b"", drawn))
            self._rng.shuffle(every)
            yield from every

    def _bags_starting_with(self, start: bytes, drawn: int) -> Iterator[bytes]:
        """Yield every bag that begins with *start*, and has its first *drawn* tiles sorted."""
        if len(start) == self._bag_size:
            yield start
            return
        for tile, count in self._pool.items():
            is_unsorted = 0 < len(start) < drawn and tile < start[-1]
            if not is_unsorted and start.count(tile) < count:
                yield from self._bags_starting_with(start + bytes([tile]), drawn)
