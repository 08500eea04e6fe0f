"""The Scrabble engine, in four layers. Each uses only those before it.

    movegen: Finds the plays that a rack has on a board.
    play: Plays a game of two, and chooses turns with no look-ahead.
    analysis: Looks ahead, by simulation or by an endgame search.
    arena: Plays whole games, and collects data for training.

Each layer is a folder in scrabble/. The file of the same name is its reading guide, and includes
the folder's files.
"""

cimport cython
from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS, PyBUF_FORMAT, PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release,
    PyObject_GetBuffer
)
from cpython.sequence cimport PySequence_GetItem, PySequence_SetItem
from libc.math cimport fabs, sqrt, sqrtf
from libc.stdint cimport (
    INT64_MIN, SIZE_MAX, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
)
from libc.stdlib cimport free, qsort
from libc.string cimport memcmp, memcpy, memset, strcmp

from wordgames._core.support.bits cimport (
    atomic_load, atomic_store, bit, bits_below, highest_bit, lowest_bit, mix, pop_lowest_bit,
    popcount, prefetch
)
from wordgames._core.support.limits cimport (
    MAX_LEAVE_POINTS, MAX_LENGTH, MAX_LETTERS, MAX_PLAYS, MAX_RACK, MAX_SIDE, MAX_TILE_LENGTH,
    MAX_TILES, MAX_WORDS
)
from wordgames._core.support.random_numbers cimport derive_seed, random_below, shuffle
from wordgames._core.support.runtime cimport (
    SearchLimits, allocate_zeroed, check_signals, check_signals_rarely, clock_seconds, count_steps,
    search_limits, with_capacity
)
from wordgames._core.words cimport END_OF_ENTRY, Trie, Walk, next_word, start_walk

import itertools
from array import array
from collections import deque

from wordgames._core.support.errors import Damaged, Overflow
from wordgames._core.support.records import (
    ChosenTurn, EndgameOutcome, LaidTile, PlayColumns, PlayedGame, PythonBotView, ScoreSheetLine,
    SolvedEndgame
)

include "scrabble/buffers.pxi"
include "scrabble/movegen.pxi"
include "scrabble/play.pxi"
include "scrabble/analysis.pxi"
include "scrabble/arena.pxi"
