"""The records that the core returns for words and for Ghost."""

from collections.abc import Callable
from typing import NamedTuple

# A trie's weights as words/packed_weights.pxi writes them, or a function that returns those bytes.
PackedWeights = bytes | Callable[[], bytes]


class PackedTrie(NamedTuple):
    """All that it takes to make a trie. The weights are empty if it has none."""

    letters: str
    cells: bytes
    weights: PackedWeights


class RankedTurn(NamedTuple):
    """The figures of one option in Ghost, under the names of `ghost.Option`."""

    letter: str
    completes_word: bool
    losses_by_seat: tuple[int, ...]
    safe: bool
    expert_risk: float
    casual_risk: float
    fragment: str
    letters_left: int


class RankedFragment(NamedTuple):
    """The fragment that an option in Ghost makes. Seat 0 is the player who makes it."""

    fragment: str
    completes_word: bool
    safe_by_seat: tuple[bool, ...]
