# The plays of a rack along one line, kept for whenever that line and rack meet again. A play
# changes only a few lines, and changes them alike in most branches of a search, so few are new.
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from wordgames._core.movegen.placement cimport Plays
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport Play, CoreRules, BoardState
from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.support.limits cimport MAX_SIDE


cdef enum:
    LINES = 2 * MAX_SIDE
    IDS_PER_LINE = 1024  # in a line
    PASS_MOVE = 0xFFFE
    NO_MOVE = 0xFFFF


cdef struct CachedPlay:
    Play play
    int32_t tile_points  # of the tiles that it uses
    uint64_t key  # which it adds to the board's


cdef struct LinePlays:
    uint64_t key
    uint32_t first, count  # in the cache's `listed`
    uint32_t out_count  # these come first, with the most points first: the plays that go out
    int32_t best_worth  # the most points and tile points of the others, or 0


# All the plays of a rack on a board.
cdef struct RackPlays:
    LinePlays lines[LINES]  # those that have any
    uint8_t numbers[LINES]  # way * MAX_SIDE + number
    int count
    size_t plays
    int best_out  # its line's place in `lines`, or -1
    int32_t best_worth


cdef inline int move_id(const RackPlays* gathered, int line, size_t index) noexcept nogil:
    """Name a play in 16 bits, the same on every thread."""
    return gathered.numbers[line] * IDS_PER_LINE + index if index < IDS_PER_LINE else NO_MOVE


cdef inline void best_by_subrack(
    int32_t* best, int subracks, const RackPlays* gathered, const CachedPlay* listed
) noexcept nogil:
    """Write one more than the points of each subrack's best play, or 0 if it has none."""
    cdef const Play* play
    cdef size_t j
    cdef int i
    memset(best, 0, subracks * sizeof(int32_t))
    for i in range(gathered.count):
        for j in range(gathered.lines[i].count):
            play = &listed[gathered.lines[i].first + j].play
            best[play.subrack] = max(best[play.subrack], play.points + 1)


cdef uint64_t zobrist_key_of_rack(const Rack* rack) noexcept nogil


cdef class LineCache:
    cdef Generator generator
    cdef const CoreRules* rules
    cdef LinePlays* slots
    cdef CachedPlay* listed
    cdef size_t count, capacity
    cdef Plays fresh
    cdef uint64_t prepared  # the key of the generator's rack

    cdef void clear_if_full(self) noexcept nogil
    cdef int find_plays(
        self, RackPlays* gathered, const BoardState* squares, const Rack* rack, uint64_t rack_key
    ) except -1 nogil
    cdef int generate(
        self, LinePlays* line, const BoardState* squares, int number, const Rack* rack
    ) except -1 nogil
