"""The Scrabble engine, in five layers.

    vectors: Has the innermost loops, in C.
    movegen: Finds the plays that a rack has on a board.
    play: Plays a game of two, and chooses turns with no look-ahead.
    analysis: Looks ahead, by simulation or by an endgame search.
    arena: Plays whole games, and collects data for training.

Each layer is a folder in scrabble/, whose README.md is its reading guide. The files that are
included below share one namespace, and each uses only those that come before it.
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
from libc.string cimport memcmp, memcpy, memmove, memset, strcmp

from wordgames._core.support.bits cimport (
    atomic_load, atomic_store, bit, bits_below, highest_bit, lowest_bit, mix, pop_lowest_bit,
    prefetch
)
from wordgames._core.support.limits cimport (
    MAX_LEAVE_POINTS, MAX_LENGTH, MAX_LETTERS, MAX_PLAYS, MAX_RACK, MAX_SIDE, MAX_TILE_LENGTH,
    MAX_TILES, MAX_WORDS
)
from wordgames._core.support.random_numbers cimport derive_seed, random_below, shuffle
from wordgames._core.support.runtime cimport (
    SearchLimits, allocate_zeroed, check_signals, check_signals_rarely, count_steps, search_limits,
    with_capacity
)
from wordgames._core.words cimport END_OF_ENTRY, Letter, Trie, Walk, next_word, start_walk

import itertools
from array import array
from collections import deque
from os import environ

from wordgames._core.support.errors import Damaged, Overflow
from wordgames._core.support.scrabble_records import (
    ChosenTurn, EndgameOutcome, LaidTile, PlayColumns, PlayedGame, PythonBotView, ScoreSheetLine,
    SolvedEndgame
)


cdef extern from "small_code.h":
    pass

include "scrabble/buffers.pxi"
include "scrabble/vectors/vectors.pxi"

include "scrabble/movegen/affix_lengths.pxi"
include "scrabble/movegen/letter_statistics.pxi"
include "scrabble/movegen/wordmap.pxi"
include "scrabble/movegen/grid.pxi"
include "scrabble/movegen/subracks.pxi"
include "scrabble/movegen/rack_bounds.pxi"
include "scrabble/movegen/line_cache.pxi"
include "scrabble/movegen/spans.pxi"
include "scrabble/movegen/lookup.pxi"
include "scrabble/movegen/placement.pxi"
include "scrabble/movegen/forecast.pxi"
include "scrabble/movegen/generator.pxi"
include "scrabble/movegen/plays.pxi"

include "scrabble/play/ending.pxi"
include "scrabble/play/match.pxi"
include "scrabble/play/leaves.pxi"
include "scrabble/play/choices.pxi"
include "scrabble/play/network.pxi"
include "scrabble/play/network_inputs.pxi"
include "scrabble/play/win_model.pxi"
include "scrabble/play/player.pxi"

include "scrabble/analysis/worlds.pxi"
include "scrabble/analysis/rollout.pxi"
include "scrabble/analysis/last_positions.pxi"
include "scrabble/analysis/simulation.pxi"
include "scrabble/analysis/node.pxi"
include "scrabble/analysis/transposition_table.pxi"
include "scrabble/analysis/play_cache.pxi"
include "scrabble/analysis/threats.pxi"
include "scrabble/analysis/last_tile.pxi"
include "scrabble/analysis/static_eval.pxi"
include "scrabble/analysis/search.pxi"
include "scrabble/analysis/stuck_tile.pxi"
include "scrabble/analysis/endgame.pxi"

include "scrabble/arena/logs.pxi"
include "scrabble/arena/learning.pxi"
include "scrabble/arena/selfplay.pxi"
include "scrabble/arena/turn_sampling.pxi"
