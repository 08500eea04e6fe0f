# The last step of a search turns anagrams into scored plays, and gives them to a MoveRecorder.
from libc.stdint cimport int64_t

from wordgames._core.movegen.grid cimport CoreRules, Line, Play
from wordgames._core.movegen.lookup cimport Anagram, AnagramRange
from wordgames._core.movegen.spans cimport Span
from wordgames._core.movegen.subracks cimport Subracks


# A growing array of plays. A struct of zeros is an empty one.
cdef struct Plays:
    Play* items  # The owner of the struct frees this.
    size_t count, capacity  # These are the used and the allocated length of `items`.


# The plays of most equity so far, best first.
cdef struct Leaders:
    Play* items  # The owner of the struct provides room for `most` plays.
    int count, most
    int64_t margin  # A play is of no interest if its equity is more than this below the best.


# A recorder lists all the plays of a search, or keeps the best few, or keeps only the best.
cdef struct MoveRecorder:
    const CoreRules* rules  # These give the points of the tiles and the premiums.
    const Subracks* subracks  # These give the value of each play's leave.
    Plays* plays  # Plays are appended to this. It may be NULL.
    Leaders* leaders  # If `plays` is NULL, the best few are kept here. It may be NULL too.
    Play best  # If both are NULL, this is the best play so far. Its count is 0 until there is one.
    int64_t best_equity  # A play with less equity than this will not be kept.


cdef int place_anagrams(
    MoveRecorder* recorder, const Span* span, const Line* line, const Anagram* anagrams,
    AnagramRange found
) except -1 nogil
