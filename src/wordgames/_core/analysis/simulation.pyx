"""Judge candidate turns by Monte Carlo simulation.

A *deal* is one random guess at the opponent's rack and the order of the bag. A *rollout* makes a
candidate turn in one deal, and then both players take their turns of most equity for a few plies.

Deal number n depends only on the seed and on n, so every candidate meets the same deals. These
common random numbers let candidates be compared deal by deal, which cancels much of the luck.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from wordgames._core.analysis.worlds cimport CandidateTurn
from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.grid cimport CoreRules
from wordgames._core.movegen.subracks cimport EQUITY_PER_POINT, Rack, add_tile, read_rack
from wordgames._core.play.ending cimport PASS, PLAY, passes_to_end, stalled_spread
from wordgames._core.play.leaves cimport LeaveTable
from wordgames._core.play.match cimport Choice, CoreGame, CorePosition, Viewpoint, fill_bag
from wordgames._core.play.match cimport fill_position, rack_points, refill_rack, take_turn
from wordgames._core.play.player cimport best_choice
from wordgames._core.play.win_model cimport CoreWinModel, first_mover_bonus, logistic
from wordgames._core.play.win_model cimport win_chance_after, win_share
from wordgames._core.support.random_numbers cimport derive_seed, random_below
from wordgames._core.support.runtime cimport allocate_zeroed, check_signals


# A rollout measures two things, both for the player who makes the candidate turn.
cpdef enum Measure:
    SPREAD  # This is the spread that the player gains in the rollout.
    WIN  # This is the player's chance to win at the end of the rollout.
    MEASURES  # This is the number of measures.

cdef enum:
    RACK_BRANCH = 0  # This derives the seed for the opponent's rack from the seed of a deal.
    TOTAL_WEIGHT = 1 << 30  # The weights of the racks are scaled to add up to this.

# Rollouts play the endgame greedily, so their final lead is noisy. It becomes a win chance as
# logistic(lead / ENDGAME_NOISE), which makes a lead of 12 points worth 73%. The value is a guess.
cdef double ENDGAME_NOISE = 12


@cython.final
cdef class Simulation:
    """The rollouts of one position. It never changes, so threads can share it."""

    cdef Viewpoint view  # This is the position. The player to move takes seat 0 in the rollouts.
    cdef LeaveTable leaves
    cdef CoreWinModel model
    cdef int plies  # A rollout has at most this many turns after the candidate.
    cdef bint plays_to_win  # A player who can end the game and win by passing will do so.
    cdef int64_t lead  # This is the lead of the player to move, before the candidate.
    cdef uint64_t seed
    # Each deal gives the opponent one of these racks, and fills it up at random if it is short.
    cdef Rack* racks
    cdef uint32_t* cumulative_weights  # These are for sampling the racks by binary search.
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
        self.view, self.leaves, self.model = view, leaves, chances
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
        """Roll out the candidates in *options* on consecutive deals, from deal number *first*.

        *outcomes* is a flat array of shape (candidates, `MEASURES`, deals), so its length gives the
        number of deals. The rollouts are divided into *shares* parts, one for each thread, and this
        call does part number *share*. Each part has some of every deal, as deals differ in cost.
        """
        cdef size_t count = len(options), deal, i
        if not count or share >= shares or len(outcomes) % (count * MEASURES):
            raise ValueError
        cdef size_t deals = len(outcomes) // (count * MEASURES)
        cdef Choice* choices = <Choice*>allocate_zeroed(count, sizeof(Choice))
        cdef Generator generator = borrow_generator()
        cdef double* outcome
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
                            outcome = &outcomes[i * MEASURES * deals + deal]
                            self.rollout(outcome, deals, &start, &choices[i], generator)
            return_generator(generator)
            check_signals()
        finally:
            free(choices)

    def static_win_chance(self, CandidateTurn option not None):
        """Return the win model's chance after a candidate, with no rollout."""
        return win_chance_after(&self.model.data, &self.view.position, &option.choice, self.lead)

    cdef const Rack* sample_rack(self, uint64_t seed) noexcept nogil:
        """Return one of `racks` at random, in proportion to its weight."""
        cdef uint32_t drawn = random_below(&seed, TOTAL_WEIGHT)
        cdef size_t low = 0, high = self.rack_count - 1, middle
        while low < high:
            middle = (low + high) // 2
            if drawn < self.cumulative_weights[middle]:
                high = middle
            else:
                low = middle + 1
        return &self.racks[low]

    cdef void deal(self, CoreGame* game, uint64_t seed) noexcept nogil:
        """Set up a game at the position, with the unseen tiles dealt at random and no scores."""
        cdef const CorePosition* position = &self.view.position
        cdef const Rack* sampled = self.sample_rack(derive_seed(seed, RACK_BRANCH))
        cdef uint16_t counts[64]
        cdef int tile, i
        memcpy(counts, position.unseen, sizeof(counts))
        game.racks[0], game.racks[1].size = position.rack, 0
        for i in range(sampled.size):
            tile = sampled.tiles[i]
            if counts[tile]:
                counts[tile] -= 1
                add_tile(&game.racks[1], tile)
        game.board, game.countdown, game.seed = position.board[0], position.countdown, seed
        game.scores[0] = game.scores[1] = game.seat = game.turns = game.is_over = 0
        fill_bag(game, counts, seed)
        refill_rack(game, position.rules, 1)

    cdef int rollout(
        self, double* outcome, size_t stride, const CoreGame* start, const Choice* candidate,
        Generator generator
    ) except -1 nogil:
        """Play one rollout, and write each `Measure` to `outcome[measure * stride]`.

        Unless the game has ended, the spread includes the value of each player's last leave.
        """
        cdef CoreGame game = start[0]
        cdef Choice choice = candidate[0]
        cdef CorePosition position
        cdef int64_t leave_equity[2]
        cdef int64_t lead
        cdef double spread, chance = 0
        cdef int ply, sign, endgame_bonus = 0
        leave_equity[1] = 0
        for ply in range(self.plies + 1):
            fill_position(&position, &game, self.view.position.rules)
            sign = -1 if game.seat else 1  # This turns a figure for seat 0 into the mover's.
            lead = sign * (self.lead + game.scores[0] - game.scores[1])
            if ply > 0 and self.plays_to_win and wins_by_passing(&game, position.rules, lead):
                choice.kind, choice.play.points = PASS, 0
            elif ply > 0:
                best_choice(&choice, generator, &position, &self.leaves.data)
            if ply == self.plies:
                chance = win_chance_after(&self.model.data, &position, &choice, lead)
                chance = 1 - chance if game.seat else chance
            leave_equity[game.seat] = choice.equity - <int64_t>EQUITY_PER_POINT * choice.play.points
            take_turn(&game, position.rules, &choice)
            if game.is_over:
                break
            # If this turn has emptied the bag, the other player moves first in the endgame.
            if position.bag_size and game.bag_start == game.bag_end:
                endgame_bonus = -sign * first_mover_bonus(&game.racks[1 - game.seat])

        spread = game.scores[0] - game.scores[1]
        lead = self.lead + game.scores[0] - game.scores[1]
        if not game.is_over:
            spread += (leave_equity[0] - leave_equity[1]) / <double>EQUITY_PER_POINT
        elif self.view.position.bag_size and choice.kind == PLAY:
            # A player went out in an endgame that began during the rollout and was played greedily.
            chance = logistic((lead + endgame_bonus) / ENDGAME_NOISE)
        else:
            chance = win_share(lead)
        outcome[<int>SPREAD * stride], outcome[<int>WIN * stride] = spread, chance
        return 0


cdef inline bint wins_by_passing(
    const CoreGame* game, const CoreRules* rules, int64_t lead
) noexcept nogil:
    """Return whether a pass would end the game with a win for the mover, who leads by `lead`."""
    if passes_to_end(game.countdown) != 1:
        return False
    cdef int ours = rack_points(&game.racks[game.seat], rules)
    return lead + stalled_spread(rules, ours, rack_points(&game.racks[1 - game.seat], rules)) > 0


def mean_and_error(const double[::1] values not None, const double[::1] less=None):
    """Return the mean of the values and its standard error, by Welford's algorithm.

    With *less*, the figures are those of the paired differences, `values[i] - less[i]`.
    """
    cdef size_t count = len(values) if less is None else min(len(values), len(less)), i
    cdef double mean = 0, squares = 0, value, change
    for i in range(count):
        value = values[i] if less is None else values[i] - less[i]
        change = value - mean
        mean += change / (i + 1)
        squares += change * (value - mean)
    return mean, (sqrt(squares / (count - 1) / count) if count > 1 else 0.0)
