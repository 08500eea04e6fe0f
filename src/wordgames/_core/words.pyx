"""The trie that holds a lexicon's words. Equal subtrees are shared, so it is really a DAWG.

    trie: Checks, looks up and lists words. Its layout is in words.pxd, which is best read first.
    found: Collects the words that a search finds without the GIL.
    packed_weights: Writes weights as bytes, and reads them back.
    word_sort: Sorts the words that a builder has gathered.
    node_store: Holds the nodes that a builder has made, and shares those that are equal.
    builder: Makes a trie's cells from words in any order.
    cursor: Has the public `Cursor`, which steps through the trie a letter at a time.
    order: Finds the word at an index in sorted order, and the index of a word.
    weights: Holds the weight of each word.
    search: Finds anagrams, hooks, and words that match a pattern.
    complete: Finds the heaviest words that begin with a prefix.
    near: Finds the words within an edit distance.
    segment: Finds the words that begin a text, and splits a text into words.
    kwg: Reads the word graphs of other programs.

A letter's code is its index in the trie's alphabet. A fragment is the beginning of some word.
"""

cimport cython
from cpython.list cimport PyList_GET_ITEM, PyList_GET_SIZE
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.unicode cimport (
    PyUnicode_4BYTE_KIND, PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND, PyUnicode_READ
)
from libc.float cimport DBL_MAX
from libc.math cimport log
from libc.stdint cimport UINT32_MAX, UINT64_MAX, int64_t
from libc.stdlib cimport free, malloc, qsort
from libc.string cimport memset

from wordgames._core.support.bits cimport (
    bits_below, highest_bit, lowest_bit, pop_lowest_bit, prefetch
)
from wordgames._core.support.limits cimport MAX_WORDS
from wordgames._core.support.runtime cimport (
    allocate_zeroed, check_signals, check_signals_rarely, out_of_memory, with_capacity
)

import re
from itertools import islice
from sys import getsizeof
from unicodedata import category, is_normalized, normalize

from wordgames._core.support.errors import Damaged, Overflow
from wordgames._core.support.records import PackedTrie

include "words/trie.pxi"
include "words/found.pxi"
include "words/packed_weights.pxi"
include "words/word_sort.pxi"
include "words/node_store.pxi"
include "words/builder.pxi"
include "words/cursor.pxi"
include "words/order.pxi"
include "words/weights.pxi"
include "words/search.pxi"
include "words/complete.pxi"
include "words/near.pxi"
include "words/segment.pxi"
include "words/kwg.pxi"
