"""Ghost on the trie: advice, smallest strategies and the variants.

    advisor: Ranks the letters that can follow a fragment, for any number of players.
    known_words: Combines two advisors, for players who know only some of the words.
    strategy: Finds the fewest words that the winner of a game of two has to know.
    superghost: Solves the variants in which a fragment grows at both ends.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from wordgames._core.support.bits cimport bit, lowest_bit, mix, popcount
from wordgames._core.support.limits cimport MAX_GHOST_PLAYERS, MAX_LENGTH, MAX_LETTERS, MAX_PIECES
from wordgames._core.support.runtime cimport (
    allocate_zeroed, check_signals_rarely, out_of_memory, with_capacity
)
from wordgames._core.words cimport (
    Letter, Trie, Walk, child, children_of, is_word, letters_of, next_word, start_walk
)

from threading import RLock

from wordgames._core.support.errors import Overflow
from wordgames._core.support.records import RankedLetter

include "ghost/advisor.pxi"
include "ghost/known_words.pxi"
include "ghost/strategy.pxi"
include "ghost/superghost.pxi"
