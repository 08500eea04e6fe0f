"""Deal, take turns and end a game between two players, with no Python in between."""

cimport cython
from libc.string cimport memset

from wordgames._core.movegen.grid cimport place
from wordgames._core.movegen.plays cimport laid_tiles
from wordgames._core.movegen.subracks cimport EQUITY_PER_POINT, add_tile, read_rack, subrack_left
from wordgames._core.movegen.subracks cimport subrack_tiles
from wordgames._core.movegen.wordmap cimport BLANK
from wordgames._core.play.ending cimport EXCHANGE, NOBODY, PASS, PLAY, THEY, WE, Finisher
from wordgames._core.play.ending cimport final_points, full_countdown, passes_to_end, countdown_after
from wordgames._core.support.random_numbers cimport derive_seed, shuffle

from wordgames._core.support.records import ChosenTurn


cdef int32_t rack_points(const Rack* rack, const CoreRules* rules) noexcept nogil:
    cdef int32_t points = 0
    cdef int i
    for i in range(rack.size):
        points += rules.points[rack.tiles[i]]
    return points


cdef int list_tiles(uint8_t* tiles, const uint16_t* counts) noexcept nogil:
    """Write out counted tiles in order, and return how many there are."""
    cdef int size = 0, tile
    for tile in range(64):
        for _ in range(counts[tile]):
            tiles[size] = tile
            size += 1
    return size


cdef void refill_rack(CoreGame* game, const CoreRules* rules, int seat) noexcept nogil:
    while game.racks[seat].size < rules.rack_size and game.bag_start < game.bag_end:
        add_tile(&game.racks[seat], game.bag[game.bag_start])
        game.bag_start += 1


cdef void fill_bag(CoreGame* game, const uint16_t* counts) noexcept nogil:
    game.bag_start = 0
    game.bag_end = list_tiles(game.bag, counts)
    shuffle(game.bag, game.bag_end, derive_seed(game.seed, FIRST_SHUFFLE + game.turns))


cdef void start_game(
    CoreGame* game, const CoreRules* rules, const BoardState* empty, uint64_t seed
) noexcept nogil:
    cdef int seat
    game.squares = empty[0]
    game.seed = seed
    game.seat = game.turns = game.is_over = 0
    game.countdown = full_countdown(rules)
    fill_bag(game, rules.counts)
    for seat in range(2):
        game.scores[seat] = game.racks[seat].size = 0
        refill_rack(game, rules, seat)


cdef void count_unseen(uint16_t* counts, const CoreGame* game, const Rack* other) noexcept nogil:
    cdef int i
    memset(counts, 0, 64 * sizeof(uint16_t))
    for i in range(game.bag_start, game.bag_end):
        counts[game.bag[i]] += 1
    for i in range(other.size):
        counts[other.tiles[i]] += 1


cdef void fill_position(CorePosition* position, const CoreGame* game, const CoreRules* rules) noexcept nogil:
    """Show a match as the player to move sees it."""
    position.rules = rules
    position.squares = &game.squares
    position.rack = game.racks[game.seat]
    position.bag_size = game.bag_end - game.bag_start
    position.countdown = game.countdown
    count_unseen(position.unseen, game, &game.racks[1 - game.seat])
    sum_unseen_points(position)


cdef void sum_unseen_points(CorePosition* position) noexcept nogil:
    cdef int tile
    position.unseen_points = 0
    for tile in range(BLANK):
        position.unseen_points += position.unseen[tile] * position.rules.points[tile]


cdef void take_turn(CoreGame* game, const CoreRules* rules, const Choice* choice) noexcept nogil:
    cdef Rack* rack = &game.racks[game.seat]
    cdef Rack given_up
    cdef uint16_t counts[64]
    game.turns += 1
    game.countdown = countdown_after(rules, game.countdown, choice.kind)
    if choice.kind == EXCHANGE:
        given_up = subrack_tiles(rack, choice.play.subrack)
    if choice.kind != PASS:
        rack[0] = subrack_left(rack, choice.play.subrack)
        refill_rack(game, rules, game.seat)
    if choice.kind == PLAY:
        place(&game.squares, rules, &choice.play)
        game.scores[game.seat] += choice.play.points
    elif choice.kind == EXCHANGE:
        count_unseen(counts, game, &given_up)
        fill_bag(game, counts)
    game.seat = 1 - game.seat
    if not rack.size or passes_to_end(game.countdown) <= 0:
        end_game(game, rules)


cdef bint is_blocked(const CoreGame* game, Generator generator, const CoreRules* rules) except -1 nogil:
    """Return whether the game ends because nobody can form a word."""
    cdef int seat
    for seat in range(2 if rules.ends_when_blocked else 0):
        if generator.any_play(&game.squares, rules, &game.racks[seat]):
            return False
    return rules.ends_when_blocked


cdef void end_game(CoreGame* game, const CoreRules* rules) noexcept nogil:
    """End the game, and score the racks."""
    cdef Finisher finisher
    cdef int seat
    game.is_over = True
    game.lead_before_racks = game.scores[0] - game.scores[1]
    for seat in range(2):
        if not game.racks[seat].size:
            finisher = WE
        else:
            finisher = NOBODY if game.racks[1 - seat].size else THEY
        game.scores[seat] += final_points(
            rules, rack_points(&game.racks[seat], rules),
            rack_points(&game.racks[1 - seat], rules), finisher
        )


cdef object to_chosen_turn(const Choice* choice, const Rack* rack):
    cdef Rack exchanged = subrack_tiles(rack, choice.play.subrack if choice.kind == EXCHANGE else 0)
    return ChosenTurn(
        points=choice.play.points if choice.kind == PLAY else 0,
        tiles=laid_tiles(&choice.play) if choice.kind == PLAY else (),
        exchanged=exchanged.tiles[:exchanged.size],
        equity=choice.equity / <double>EQUITY_PER_POINT,
    )


@cython.final
cdef class Viewpoint:
    """A situation that Python has set up."""

    def __cinit__(
        self, Grid grid not None, *, bytes rack not None, bytes unseen not None, int bag_size,
        int turns_left, int passes_left
    ):
        self.grid = grid
        self.position.rules = &grid.rulebook.rules
        self.position.squares = &grid.squares
        read_rack(&self.position.rack, self.position.rules, rack)
        if not 0 <= bag_size <= len(unseen) <= MAX_TILES - len(rack):
            raise ValueError
        self.position.bag_size = bag_size
        self.position.countdown = ScorelessCountdown(turns_left, passes_left)
        for tile in unseen:
            if tile != BLANK and tile >= grid.rulebook.words.letter_count:
                raise ValueError
            self.position.unseen[tile] += 1
        sum_unseen_points(&self.position)

    cdef object describe(self, const Choice* choice):
        return to_chosen_turn(choice, &self.position.rack)
