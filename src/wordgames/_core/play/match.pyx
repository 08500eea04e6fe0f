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


cdef void refill(Match* match, const CoreRules* rules, int seat) noexcept nogil:
    while match.racks[seat].size < rules.rack_size and match.bag_start < match.bag_end:
        add_tile(&match.racks[seat], match.bag[match.bag_start])
        match.bag_start += 1


cdef void fill_bag(Match* match, const uint16_t* counts) noexcept nogil:
    match.bag_start = 0
    match.bag_end = list_tiles(match.bag, counts)
    shuffle(match.bag, match.bag_end, derive_seed(match.seed, FIRST_SHUFFLE + match.turns))


cdef void deal(
    Match* match, const CoreRules* rules, const BoardState* empty, uint64_t seed
) noexcept nogil:
    cdef int seat
    match.squares = empty[0]
    match.seed = seed
    match.seat = match.turns = match.is_over = 0
    match.countdown = full_countdown(rules)
    fill_bag(match, rules.counts)
    for seat in range(2):
        match.scores[seat] = match.racks[seat].size = 0
        refill(match, rules, seat)


cdef void count_unseen(uint16_t* counts, const Match* match, const Rack* other) noexcept nogil:
    cdef int i
    memset(counts, 0, 64 * sizeof(uint16_t))
    for i in range(match.bag_start, match.bag_end):
        counts[match.bag[i]] += 1
    for i in range(other.size):
        counts[other.tiles[i]] += 1


cdef void look(Situation* now, const Match* match, const CoreRules* rules) noexcept nogil:
    """Show a match as the player to move sees it."""
    now.rules = rules
    now.squares = &match.squares
    now.rack = match.racks[match.seat]
    now.bag_size = match.bag_end - match.bag_start
    now.countdown = match.countdown
    count_unseen(now.unseen, match, &match.racks[1 - match.seat])
    add_up_unseen(now)


cdef void add_up_unseen(Situation* now) noexcept nogil:
    cdef int tile
    now.unseen_points = 0
    for tile in range(BLANK):
        now.unseen_points += now.unseen[tile] * now.rules.points[tile]


cdef void take_turn(Match* match, const CoreRules* rules, const Choice* choice) noexcept nogil:
    cdef Rack* rack = &match.racks[match.seat]
    cdef Rack given_up
    cdef uint16_t counts[64]
    match.turns += 1
    match.countdown = countdown_after(rules, match.countdown, choice.kind)
    if choice.kind == EXCHANGE:
        given_up = subrack_tiles(rack, choice.play.subrack)
    if choice.kind != PASS:
        rack[0] = subrack_left(rack, choice.play.subrack)
        refill(match, rules, match.seat)
    if choice.kind == PLAY:
        place(&match.squares, rules, &choice.play)
        match.scores[match.seat] += choice.play.points
    elif choice.kind == EXCHANGE:
        count_unseen(counts, match, &given_up)
        fill_bag(match, counts)
    match.seat = 1 - match.seat
    if not rack.size or passes_to_end(match.countdown) <= 0:
        finish(match, rules)


cdef bint is_blocked(const Match* match, Generator generator, const CoreRules* rules) except -1 nogil:
    """Return whether the game ends because nobody can form a word."""
    cdef int seat
    for seat in range(2 if rules.ends_when_blocked else 0):
        if generator.any_play(&match.squares, rules, &match.racks[seat]):
            return False
    return rules.ends_when_blocked


cdef void finish(Match* match, const CoreRules* rules) noexcept nogil:
    """End the game, and score the racks."""
    cdef Finisher finisher
    cdef int seat
    match.is_over = True
    match.lead_before_racks = match.scores[0] - match.scores[1]
    for seat in range(2):
        if not match.racks[seat].size:
            finisher = WE
        else:
            finisher = NOBODY if match.racks[1 - seat].size else THEY
        match.scores[seat] += final_points(
            rules, rack_points(&match.racks[seat], rules),
            rack_points(&match.racks[1 - seat], rules), finisher
        )


cdef object described(const Choice* choice, const Rack* rack):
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
        self.now.rules = &grid.rulebook.rules
        self.now.squares = &grid.squares
        read_rack(&self.now.rack, self.now.rules, rack)
        if not 0 <= bag_size <= len(unseen) <= MAX_TILES - len(rack):
            raise ValueError
        self.now.bag_size = bag_size
        self.now.countdown = ScorelessCountdown(turns_left, passes_left)
        for tile in unseen:
            if tile != BLANK and tile >= grid.rulebook.words.letter_count:
                raise ValueError
            self.now.unseen[tile] += 1
        add_up_unseen(&self.now)

    cdef object describe(self, const Choice* choice):
        return described(choice, &self.now.rack)
