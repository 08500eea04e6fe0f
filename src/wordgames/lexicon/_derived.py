"""A cache on each trie for values that depend only on its words, such as its move index."""

import os
import threading
from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar

from wordgames._core.support.records import PackedWeights
from wordgames._core.words import WeightedTrie

T = TypeVar("T")


class CachingTrie(WeightedTrie):
    """A trie that holds the cache which `derived` reads and fills."""

    __slots__ = ("_cache", "_locks")
    _cache: dict[Hashable, Any]
    # Each process ID has its own lock. A forked child inherits its parent's lock, which it could
    # never acquire if another thread held it during the fork.
    _locks: dict[int, threading.RLock]

    def __new__(cls, letters: str, cells: bytes, weights: PackedWeights) -> Self:
        trie = super().__new__(cls, letters, cells, weights)
        trie._cache = {}
        trie._locks = {}
        return trie


def derived(trie: CachingTrie, key: Hashable, compute: Callable[[], T]) -> T:
    """Return the value cached under *key*. On first use, one thread calls *compute* for it.

    The value must not refer to the trie. That would be a reference cycle, which would keep both in
    memory until the garbage collector runs.
    """
    if key not in trie._cache:
        with trie._locks.setdefault(os.getpid(), threading.RLock()):
            if key not in trie._cache:
                trie._cache[key] = compute()
    value: T = trie._cache[key]
    return value


def store_derived(trie: CachingTrie, key: Hashable, value: object) -> None:
    """Put a value in the cache, so that `derived` need not compute it."""
    trie._cache[key] = value
