from libc.stdint cimport int64_t

from wordgames._core.movegen.grid cimport Line, Play, CoreRules
from wordgames._core.movegen.lookup cimport Anagram, AnagramRange
from wordgames._core.movegen.spans cimport Span
from wordgames._core.movegen.subracks cimport Subracks


cdef struct Plays:
    Play* items
    size_t count, capacity


# What a search has found so far.
cdef struct MoveRecorder:
    const CoreRules* rules
    const Subracks* subracks
    Plays* plays  # where plays go, or NULL to keep only the best
    Play best  # of no tiles, until there is one
    int64_t best_equity


# Tally the plays of those anagrams that agree with the span's tiles and cross-checks.
cdef int place_anagrams(
    MoveRecorder* recorder, const Span* span, const Line* line, const Anagram* anagrams, AnagramRange found
) except -1 nogil
