"""The ways that the unseen tiles may lie: which are in the bag, and in what order."""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

_MOST_LISTED = 20_000
_SAMPLES = 500  # that come first, and are the same deals for every turn


class Draw(NamedTuple):
    bag: bytes  # in the order of drawing, with the tiles that the turn draws at once sorted
    orders: int  # how many equally likely orders of the bag come to this


class Draws:
    """Those of one position. *pool* is the unseen tiles that may be in the bag."""

    def __init__(self, pool: bytes, bag_size: int, seed: int) -> None:
        self.orders = math.perm(len(pool), bag_size)
        self._pool, self._size, self._rng = Counter(pool), bag_size, Random(seed)
        self._samples = [bytes(self._rng.sample(pool, bag_size)) for _ in range(_SAMPLES)]
        self._lists: dict[int, tuple[list[Draw], Iterator[Draw]]] = {}

    def first(self, count: int, drawn: int) -> list[Draw]:
        """Return different draws for a turn that takes *drawn* tiles: a fair sample, or all."""
        drawn = max(1, min(drawn, self._size))
        if drawn not in self._lists:
            self._lists[drawn] = [], self._different(drawn)
        listed, more = self._lists[drawn]
        while len(listed) < min(count, _MOST_LISTED) and (draw := next(more, None)):
            listed.append(draw)
        return listed[:count]

    def rest(self, bag: bytes) -> bytes:
        return bytes((self._pool - Counter(bag)).elements())

    def _different(self, drawn: int) -> Iterator[Draw]:
        seen = set()
        for order in self._orders(drawn):
            if (bag := bytes(sorted(order[:drawn])) + order[drawn:]) not in seen:
                seen.add(bag)
                ways = math.prod(math.perm(self._pool[x], n) for x, n in Counter(bag).items())
                repeats = math.prod(map(math.factorial, Counter(bag[:drawn]).values()))
                yield Draw(bag, ways * math.factorial(drawn) // repeats)

    def _orders(self, drawn: int) -> Iterator[bytes]:
        yield from self._samples
        if self.orders > _MOST_LISTED * math.factorial(drawn):  # too many ever to be tried
            pool = list(self._pool.elements())
            for _ in range(2 * _MOST_LISTED):
                yield bytes(self._rng.sample(pool, self._size))
        else:
            every = list(self._continued(b"", drawn))
            self._rng.shuffle(every)
            yield from every

    def _continued(self, start: bytes, drawn: int) -> Iterator[bytes]:
        if len(start) == self._size:
            yield start
            return
        for tile, count in self._pool.items():
            is_in_order = not 0 < len(start) < drawn or start[-1] <= tile
            if is_in_order and start.count(tile) < count:
                yield from self._continued(start + bytes([tile]), drawn)
