# Move generation for the endgame search, with a cache of the plays of each rack along each line
# (a row or a column). A play changes only a few lines, and it changes them in the same way in most
# branches of a search. So at most nodes, nearly all of the lines are already in the cache.
#
# A line's id is its direction * MAX_SIDE + its row or column number.
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from wordgames._core.analysis.node cimport Side
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport BoardState, CoreRules, Play
from wordgames._core.movegen.placement cimport Plays
from wordgames._core.support.limits cimport MAX_SIDE


cdef enum:
    MAX_BOARD_LINES = 2 * MAX_SIDE
    IDS_PER_LINE = 1024  # Only this many of a line's plays get a `move_id`.
    PASS_MOVE = 0xFFFE  # This is the move id of the pass.
    NO_MOVE = 0xFFFF  # This stands for no move, or for a play that has no id.


cdef struct CachedPlay:
    Play play  # This is the play as the generator gave it.
    int32_t tile_points  # This is the face value of the tiles that the play uses.
    uint64_t key  # The play adds this to the Zobrist key of the board.


# This is one slot of the cache. It locates the plays of one rack along one line.
cdef struct LinePlays:
    uint64_t key  # This is a hash of the line's id, its contents and the rack.
    uint32_t first, count  # The plays are `count` items of `PlayCache.plays`, from `first` on.
    uint32_t out_count  # This many are out plays. They come first, with the most points first.
    int32_t best_gain  # The plays that do not go out have at most this `points + tile_points`.
    uint64_t letters  # The plays use the rack's tiles of these letters.


# This locates all the plays of one rack on one board.
cdef struct RackPlays:
    LinePlays lines[MAX_BOARD_LINES]  # These are the lines that have at least one play.
    uint8_t line_ids[MAX_BOARD_LINES]  # These are the ids of those lines.
    int line_count  # This many items of both arrays are in use.
    size_t play_count  # This is the number of plays along all the lines.
    int best_out_line  # This indexes the line with the best out play, or is -1 if there is none.
    int32_t best_gain  # This is the largest `best_gain` of the lines.
    uint64_t letters  # This is the union of the lines' `letters`.


cdef inline int move_id(const RackPlays* plays, int line, size_t index) noexcept nogil:
    """Return the 16-bit id of a play of `plays.lines[line]`. It is the same on every thread."""
    return plays.line_ids[line] * IDS_PER_LINE + index if index < IDS_PER_LINE else NO_MOVE


cdef class PlayCache:
    cdef Generator generator
    cdef const CoreRules* rules
    cdef LinePlays* slots  # This is a direct-mapped hash table.
    cdef CachedPlay* plays  # The slots index this array, which moves when it grows.
    cdef size_t count, capacity  # These are the used and allocated lengths of `plays`.
    cdef Plays generated  # The generator writes the plays of one line here.
    cdef uint64_t rack_key  # This is the key of the rack that the generator is set up for.

    cdef void clear_if_full(self) noexcept nogil
    cdef int find_plays(
        self, RackPlays* found, const BoardState* board, const Side* side
    ) except -1 nogil
    cdef int generate(
        self, LinePlays* line, const BoardState* board, int line_id, const Side* side
    ) except -1 nogil
