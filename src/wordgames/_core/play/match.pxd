# A game between two players, for self-play and simulation. The rules' home is scrabble/_game/,
# and the tests replay these games through it.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport Grid, Play, CoreRules, BoardState
from wordgames._core.movegen.subracks cimport Rack
from wordgames._core.play.ending cimport TurnKind, ScorelessCountdown
from wordgames._core.support.limits cimport MAX_TILES


cdef enum:
    # The branches of a game's seed, as in scrabble/_game/game.py.
    HOME_BRANCH = 1
    FIRST_SHUFFLE = 2


cdef struct Choice:
    TurnKind kind
    Play play  # of an exchange, only `subrack` is set
    int64_t equity


# All that the player to move may know.
cdef struct CorePosition:
    const CoreRules* rules
    const BoardState* squares
    Rack rack
    int bag_size
    ScorelessCountdown countdown
    int32_t unseen_points
    uint16_t unseen[64]  # how many of each tile are in the bag or on another rack


cdef struct CoreGame:
    BoardState squares
    Rack racks[2]
    int64_t scores[2]
    int64_t lead_before_racks  # of seat 0, once the game is over
    int seat, turns
    ScorelessCountdown countdown
    bint is_over
    uint64_t seed
    int bag_start, bag_end
    uint8_t bag[MAX_TILES]


cdef inline bint can_exchange(const CorePosition* position, int count) noexcept nogil:
    return 0 < count <= position.bag_size and position.bag_size >= position.rules.exchange_minimum


cdef int32_t rack_points(const Rack* rack, const CoreRules* rules) noexcept nogil
cdef int list_tiles(uint8_t* tiles, const uint16_t* counts) noexcept nogil
cdef void sum_unseen_points(CorePosition* position) noexcept nogil
cdef void refill_rack(CoreGame* game, const CoreRules* rules, int seat) noexcept nogil
cdef void start_game(CoreGame* game, const CoreRules* rules, const BoardState* empty, uint64_t seed) noexcept nogil
cdef void fill_position(CorePosition* position, const CoreGame* game, const CoreRules* rules) noexcept nogil
cdef void take_turn(CoreGame* game, const CoreRules* rules, const Choice* choice) noexcept nogil
cdef bint is_blocked(const CoreGame* game, Generator generator, const CoreRules* rules) except -1 nogil
cdef void end_game(CoreGame* game, const CoreRules* rules) noexcept nogil


cdef class Viewpoint:
    cdef Grid grid
    cdef CorePosition position

    cdef object describe(self, const Choice* choice)


cdef object to_chosen_turn(const Choice* choice, const Rack* rack)
