"""Keep, with a trie, whatever else is worked out from its words alone."""

import os
import threading
from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar

from wordgames._core.words.order import OrderedTrie

T = TypeVar("T")


class CachingTrie(OrderedTrie):
    __slots__ = ("_derived", "_locks")
    _derived: dict[Hashable, Any]
    # By process, since after a fork nobody releases a lock that another thread held.
    _locks: dict[int, threading.RLock]

    def __new__(cls, letters: str, cells: bytes) -> Self:
        trie = super().__new__(cls, letters, cells)
        trie._derived = {}
        trie._locks = {}
        return trie


def derived(trie: CachingTrie, key: Hashable, make: Callable[[], T]) -> T:
    """Return what is kept under *key*. One thread makes it, once.

    It must not refer to the trie, or the two would outlive their last use until a collection.
    """
    if key not in trie._derived:
        with trie._locks.setdefault(os.getpid(), threading.RLock()):
            if key not in trie._derived:
                trie._derived[key] = make()
    made: T = trie._derived[key]
    return made


def keep(trie: CachingTrie, key: Hashable, value: object) -> None:
    """Supply what `derived` would otherwise make."""
    trie._derived[key] = value
