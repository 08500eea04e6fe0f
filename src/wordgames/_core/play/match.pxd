# A game between two players, for self-play and simulation. The home of these rules is
# scrabble/_game/, and the tests replay the core's games through it.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport BoardState, CoreRules, Grid, Play
from wordgames._core.movegen.subracks cimport Rack, subrack_left
from wordgames._core.play.ending cimport PASS, ScorelessCountdown, TurnKind
from wordgames._core.support.limits cimport MAX_TILES


cdef enum:
    # These derive further seeds from a game's seed, and must agree with scrabble/_game/dealing.py.
    HOME_BRANCH = 1  # This draws the square that the first play must cover, if the rules draw one.
    FIRST_SHUFFLE = 2  # The shuffle after n turns uses this number plus n.


# This is a turn that a player has chosen or is considering.
cdef struct Choice:
    TurnKind kind  # The turn is a play, an exchange or a pass.
    Play play  # For an exchange, `play.subrack` gives the tiles, and there is no placement.
    int64_t equity  # This is the turn's points plus the value of its leave, in units of equity.


# This is all that the player to move may know, apart from the scores.
cdef struct CorePosition:
    const CoreRules* rules  # The position does not own its rules.
    const BoardState* board  # The position does not own its board.
    Rack rack  # These are the mover's tiles.
    int bag_size  # This many tiles are in the bag.
    ScorelessCountdown countdown  # This says how soon scoreless turns would end the game.
    int32_t unseen_points  # This is the face value of all the unseen tiles.
    uint16_t unseen[64]  # This counts, by tile, what is in the bag or on another rack.


# This is the whole state of a game. Seat 0 moves first.
cdef struct CoreGame:
    BoardState board  # These are the tiles that have been played.
    Rack racks[2]  # The racks are indexed by seat.
    int64_t scores[2]  # The scores are indexed by seat.
    int64_t lead_before_racks  # At the end, this is seat 0's lead before the racks were scored.
    int seat  # This seat is to move.
    int turns  # This many turns have been taken.
    ScorelessCountdown countdown  # This says how soon scoreless turns would end the game.
    bint is_over  # The game has ended, and the scores include the racks.
    uint64_t seed  # Every shuffle of the bag is derived from this.
    int bag_start, bag_end  # The tiles that remain are `bag[bag_start:bag_end]`.
    uint8_t bag[MAX_TILES]  # The tiles are in the order of drawing.


cdef inline bint can_exchange(const CorePosition* position, int count) noexcept nogil:
    """Return whether the rules let the mover exchange this many tiles."""
    if position.countdown.movers_exchanges == position.rules.exchange_limit:
        return False
    return 0 < count <= position.bag_size and position.bag_size >= position.rules.exchange_minimum


cdef inline int64_t lead_of(const CoreGame* game) noexcept nogil:
    """Return seat 0's score less seat 1's."""
    return game.scores[0] - game.scores[1]


cdef inline int64_t movers_lead(const CoreGame* game) noexcept nogil:
    """Return the score of the player to move, less the opponent's."""
    return game.scores[game.seat] - game.scores[1 - game.seat]


cdef inline Rack leave_of(const Rack* rack, const Choice* choice) noexcept nogil:
    """Return the tiles of a rack that a turn keeps."""
    return subrack_left(rack, 0 if choice.kind == PASS else choice.play.subrack)


cdef int32_t rack_points(const Rack* rack, const CoreRules* rules) noexcept nogil
cdef int list_tiles(uint8_t* tiles, const uint16_t* counts) noexcept nogil
cdef void sum_unseen_points(CorePosition* position) noexcept nogil
cdef void refill_rack(CoreGame* game, const CoreRules* rules, int seat) noexcept nogil
cdef void fill_bag(CoreGame* game, const uint16_t* counts, uint64_t seed) noexcept nogil
cdef void draw_home(CoreRules* rules, uint64_t seed) noexcept nogil
cdef void deal_game(
    CoreGame* game, const CorePosition* position, const Rack* known, int64_t lead, uint64_t seed
) noexcept nogil
cdef void start_game(CoreGame* game, const CoreRules* rules, uint64_t seed) noexcept nogil
cdef void fill_position(
    CorePosition* position, const CoreGame* game, const CoreRules* rules
) noexcept nogil
cdef void take_turn(CoreGame* game, const CoreRules* rules, const Choice* choice) noexcept nogil
cdef int end_if_blocked(CoreGame* game, Generator generator, const CoreRules* rules) except -1 nogil
cdef object to_chosen_turn(const Choice* choice, const Rack* rack)


cdef class Viewpoint:
    cdef Grid grid  # This keeps the position's board and rules alive.
    cdef CorePosition position
