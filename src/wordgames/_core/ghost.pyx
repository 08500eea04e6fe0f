"""Ghost and its variants: the graph of a game, advice on it, and solutions for two players.

    superghost: Builds the graph of the variants in which a fragment grows at both ends.
    graph: The fragments of any variant, and the turns between them.
    cache: Keeps the value of each node, for threads that share it without a lock.
    evaluator: Works out the value of every turn from a fragment, for any number of players.
    advisor: Ranks those turns, for players who may know only some of the words.
    known_words: Finds the words that matter to such players.
    strategy: Finds who wins a game of two, and the fewest words that the winner has to know.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport UINT32_MAX, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc, qsort
from libc.string cimport memcpy, memmove, memset

from wordgames._core.support.atomics cimport (
    increment, load_acquire, load_pointer, set_if_null, store_release
)
from wordgames._core.support.bits cimport atomic_load, bit, highest_bit, mix
from wordgames._core.support.limits cimport MAX_GHOST_PLAYERS, MAX_LENGTH, MAX_LETTERS, MAX_PIECES
from wordgames._core.support.runtime cimport (
    allocate_zeroed, check_signals_rarely, out_of_memory, with_capacity
)
from wordgames._core.words cimport (
    Edges, Letter, Nodes, Trie, Walk, child, child_count, children_of, edges_of, is_word, next_edge,
    next_word, start_walk
)

from wordgames._core.support.errors import Overflow
from wordgames._core.support.records import RankedFragment, RankedTurn

include "ghost/superghost.pxi"
include "ghost/graph.pxi"
include "ghost/cache.pxi"
include "ghost/evaluator.pxi"
include "ghost/advisor.pxi"
include "ghost/known_words.pxi"
include "ghost/strategy.pxi"
