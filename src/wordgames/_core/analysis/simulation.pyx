"""Monte Carlo: play candidates out for a few turns, over deals of the unseen tiles."""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from wordgames._core.analysis.worlds cimport CandidateTurn
from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.subracks cimport EQUITY_PER_POINT, Rack, read_rack
from wordgames._core.play.win_model cimport CoreWinModel, win_chance_after, first_mover_bonus, logistic, win_share
from wordgames._core.play.ending cimport PASS, PLAY, passes_to_end, stalled_spread
from wordgames._core.play.leaves cimport LeaveTable
from wordgames._core.play.match cimport Choice, CoreGame, CorePosition, Viewpoint, list_tiles, fill_position
from wordgames._core.play.match cimport rack_points, refill_rack, take_turn
from wordgames._core.play.player cimport best_choice
from wordgames._core.support.random_numbers cimport random_below, derive_seed, shuffle
from wordgames._core.support.runtime cimport check_signals, allocate_zeroed


cpdef enum Measure:
    SPREAD
    WIN
    MEASURES

cdef enum:
    RACK_BRANCH = 0
    TOTAL_WEIGHT = 1 << 30

# A play-out ends its game roughly, so a near thing counts as less than sure: this lead is 73%.
cdef double ENDGAME_NOISE = 12


@cython.final
cdef class Simulation:
    """It never changes, so threads can share it. Deal number n is the same for all of them."""

    cdef Viewpoint view
    cdef LeaveTable leaves
    cdef CoreWinModel chances
    cdef int plies
    cdef bint plays_to_win
    cdef int64_t lead
    cdef uint64_t seed
    cdef Rack* racks  # what the opponent may be known to hold
    cdef uint32_t* cumulative_weights  # those below each rack's are for it or an earlier one
    cdef size_t rack_count

    def __cinit__(
        self, Viewpoint view not None, *, LeaveTable leaves not None, CoreWinModel chances not None,
        list racks not None, list weights not None, int plies, bint plays_to_win, int64_t lead,
        uint64_t seed
    ):
        cdef double total = sum(weights), so_far = 0
        cdef size_t i
        if not racks or len(racks) != len(weights) or not total > 0:
            raise ValueError
        self.view, self.leaves, self.chances = view, leaves, chances
        self.plies, self.plays_to_win, self.lead, self.seed = plies, plays_to_win, lead, seed
        self.racks = <Rack*>allocate_zeroed(len(racks), sizeof(Rack))
        self.cumulative_weights = <uint32_t*>allocate_zeroed(len(racks), sizeof(uint32_t))
        self.rack_count = len(racks)
        for i in range(self.rack_count):
            read_rack(&self.racks[i], view.position.rules, racks[i])
            so_far += weights[i]
            self.cumulative_weights[i] = <uint32_t>(so_far / total * <int>TOTAL_WEIGHT)

    def __dealloc__(self):
        free(self.racks)
        free(self.cumulative_weights)

    def run(
        self, list options not None, double[::1] outcomes not None, *, uint64_t first,
        size_t share, size_t shares
    ):
        """Fill in, for each option, each `Measure` of each deal from the *first* on.

        Only one of some *shares* is done. Each has part of every deal, as deals differ in cost.
        """
        cdef size_t count = len(options), deal, i
        if not count or not share < shares or len(outcomes) % (count * MEASURES):
            raise ValueError
        cdef size_t deals = len(outcomes) // (count * MEASURES)
        cdef Choice* choices = <Choice*>allocate_zeroed(count, sizeof(Choice))
        cdef Generator generator = borrow_generator()
        cdef CoreGame start
        try:
            for i in range(count):
                choices[i] = (<CandidateTurn?>options[i]).choice
            with nogil:
                for deal in range(deals):
                    self.deal(&start, derive_seed(self.seed, first + deal))
                    for i in range(count):
                        if i % 64 == 63:
                            check_signals()
                        if (deal + i) % shares == share:
                            self.rollout(
                                &outcomes[i * MEASURES * deals + deal], deals, &start, &choices[i],
                                generator
                            )
            return_generator(generator)
            check_signals()
        finally:
            free(choices)

    def static_win_chance(self, CandidateTurn option not None):
        """Return the model's chance after a turn, with no play-out."""
        return win_chance_after(&self.chances.model, &self.view.position, &option.choice, self.lead)

    cdef const Rack* sample_rack(self, uint64_t seed) noexcept nogil:
        cdef uint32_t ticket = random_below(&seed, TOTAL_WEIGHT)
        cdef size_t low = 0, high = self.rack_count - 1, middle
        while low < high:
            middle = (low + high) // 2
            if ticket < self.cumulative_weights[middle]:
                high = middle
            else:
                low = middle + 1
        return &self.racks[low]

    cdef void deal(self, CoreGame* game, uint64_t seed) noexcept nogil:
        cdef const CorePosition* position = &self.view.position
        cdef const Rack* known = self.sample_rack(derive_seed(seed, RACK_BRANCH))
        cdef uint16_t counts[64]
        cdef uint8_t tile
        cdef int i
        memcpy(counts, position.unseen, sizeof(counts))
        game.racks[0], game.racks[1].size = position.rack, 0
        for i in range(known.size):
            tile = known.tiles[i]
            if counts[tile]:
                counts[tile] -= 1
                game.racks[1].tiles[game.racks[1].size] = tile
                game.racks[1].size += 1
        game.squares = position.squares[0]
        game.scores[0] = game.scores[1] = game.seat = game.turns = game.is_over = 0
        game.countdown = position.countdown
        game.seed = seed
        game.bag_start = 0
        game.bag_end = list_tiles(game.bag, counts)
        shuffle(game.bag, game.bag_end, seed)
        refill_rack(game, position.rules, 1)

    cdef int rollout(
        self, double* outcomes, size_t stride, const CoreGame* start, const Choice* first,
        Generator generator
    ) except -1 nogil:
        """The spread has the value of what each player last kept, unless the game has ended."""
        cdef CoreGame game = start[0]
        cdef Choice choice = first[0]
        cdef CorePosition position
        cdef int64_t kept[2]
        cdef int64_t lead
        cdef double chance = 0
        cdef int ply, underrated = 0
        kept[1] = 0
        for ply in range(self.plies + 1):
            fill_position(&position, &game, self.view.position.rules)
            lead = self.lead + game.scores[0] - game.scores[1]
            lead = -lead if game.seat else lead
            if ply and self.plays_to_win and wins_by_passing(&game, &position, lead):
                choice.kind, choice.play.points = PASS, 0
            elif ply:
                best_choice(&choice, generator, &position, &self.leaves.values)
            if ply == self.plies:
                chance = win_chance_after(&self.chances.model, &position, &choice, lead)
                chance = 1 - chance if game.seat else chance
            kept[game.seat] = choice.equity - <int64_t>EQUITY_PER_POINT * choice.play.points
            take_turn(&game, position.rules, &choice)
            if game.is_over:
                break
            if position.bag_size and game.bag_start == game.bag_end:
                underrated = first_mover_bonus(&game.racks[1 - game.seat]) * (-1 if game.seat else 1)
        outcomes[<int>SPREAD * stride] = game.scores[0] - game.scores[1]
        lead = self.lead + game.scores[0] - game.scores[1]
        if not game.is_over:
            outcomes[<int>SPREAD * stride] += (kept[0] - kept[1]) / <double>EQUITY_PER_POINT
        elif self.view.position.bag_size and choice.kind == PLAY:
            chance = logistic((lead + underrated) / ENDGAME_NOISE)
        else:
            chance = win_share(lead)
        outcomes[<int>WIN * stride] = chance
        return 0


cdef inline bint wins_by_passing(
    const CoreGame* game, const CorePosition* position, int64_t lead
) noexcept nogil:
    return passes_to_end(position.countdown) == 1 and 0 < lead + stalled_spread(
        position.rules, rack_points(&position.rack, position.rules),
        rack_points(&game.racks[1 - game.seat], position.rules)
    )


def mean_and_error(const double[::1] values not None, const double[::1] less=None):
    """Return the mean and its standard error: of the values, or of each less its pair."""
    cdef size_t count = len(values) if less is None else min(len(values), len(less)), i
    cdef double mean = 0, squares = 0, value, change
    for i in range(count):  # Welford's running sums
        value = values[i] if less is None else values[i] - less[i]
        change = value - mean
        mean += change / (i + 1)
        squares += change * (value - mean)
    return mean, sqrt(squares / (count - 1) / count) if count > 1 else 0.0
