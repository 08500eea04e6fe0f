"""Judge candidate turns by Monte Carlo simulation.

A *deal* is one random guess at the opponent's rack and the order of the bag. A *rollout* makes a
candidate turn in one deal, and then a `Player` takes the turns of both seats for a few plies.

Deal number n depends only on the seed and on n, so every candidate meets the same deals. These
common random numbers let candidates be compared deal by deal, which cancels much of the luck.

If few tiles are unseen, one shuffle can serve for a run of deals, each cut one tile further on.
Every tile then takes every place once, which is stratified sampling.
"""


# A rollout measures two things, both for the player who makes the candidate turn.
cpdef enum Measure:
    SPREAD  # This is the spread that the player gains in the rollout.
    WIN  # This is the player's chance to win at the end of the rollout.
    MEASURES  # This is the number of measures.

cdef enum:
    RACK_BRANCH = 0  # This derives the seed for the opponent's rack from the seed of a deal.
    TOTAL_WEIGHT = 1 << 30  # The weights of the racks are scaled to add up to this.
    BASELINE_DEALS = 64  # `measure_usual_leave` takes the mean over this many deals.

# Rollouts play the endgame greedily, so their final lead is noisy. It becomes a win chance as
# logistic(lead / ENDGAME_NOISE), which makes a lead of 12 points worth 73%. The value is a guess.
cdef double ENDGAME_NOISE = 12


@cython.final
cdef class Simulation:
    """The rollouts of one position. Threads can share it, because `run` does not change it."""

    cdef Viewpoint view  # This is the position. The player to move takes seat 0 in the rollouts.
    cdef Player player  # This player takes the turns after the candidate.
    cdef CoreWinModel model
    cdef RolloutSettings settings
    cdef bint counts_hidden_leave  # See `measure_usual_leave`, which sets this and the next field.
    cdef double usual_leave
    cdef int64_t lead  # This is the lead of the player to move, before the candidate.
    cdef uint64_t seed
    cdef int deals_per_shuffle
    # Each deal gives the opponent one of these racks, and fills it up at random if it is short.
    cdef Rack* racks
    cdef uint32_t* cumulative_weights  # These are for sampling the racks by binary search.
    cdef size_t rack_count

    def __cinit__(
        self, Viewpoint view not None, *, Player player not None, CoreWinModel model not None,
        list racks not None, list weights not None, int plies, bint plays_to_win, int64_t lead,
        uint64_t seed, int deals_per_shuffle
    ):
        cdef double total = sum(weights), so_far = 0
        cdef size_t i
        if not racks or len(racks) != len(weights) or not total > 0 or deals_per_shuffle < 1:
            raise ValueError
        self.view, self.player, self.model = view, player, model
        self.settings = RolloutSettings(
            view.position.rules, plies, plays_to_win, needs_last_board=model.data.network != NULL
        )
        self.lead, self.seed, self.deals_per_shuffle = lead, seed, deals_per_shuffle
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
        self, list options not None, outcomes, *, uint64_t first, size_t share, size_t shares,
        LastPositions last=None
    ):
        """Roll out the candidates in *options* on consecutive deals, from deal number *first*.

        *outcomes* is a flat array of shape (candidates, `MEASURES`, deals), so its length gives the
        number of deals. The rollouts are divided into *shares* parts, one for each thread, and this
        call does part number *share*. Each part has some of every deal, as deals differ in cost.

        If *last* is given, each rollout also fills its row number `candidate * deals + deal`.
        """
        cdef HeldArray held = hold_array(outcomes, "d", is_writable=True)
        cdef size_t count = len(options), done = 0, deal, i
        if not count or share >= shares or held.count % (count * MEASURES):
            raise ValueError
        cdef size_t deals = held.count // (count * MEASURES)
        if last is not None and last.count != count * deals:
            raise ValueError
        cdef Choice* choices = <Choice*>allocate_zeroed(count, sizeof(Choice))
        cdef Generator generator = borrow_generator()
        cdef int8_t* squares = NULL
        cdef double* outcome
        cdef BoardState after
        cdef Rollout rollout
        try:
            for i in range(count):
                choices[i] = (<CandidateTurn?>options[i]).choice
            with nogil:
                # A candidate's rollouts come together, since they share the cached lines.
                for i in range(count):
                    after = self.view.position.board[0]
                    place_if_play(&after, self.settings.rules, &choices[i])
                    for deal in range(deals):
                        if (deal + i) % shares != share:
                            continue
                        done += 1
                        if done % 64 == 0:
                            check_signals()
                        self.deal(&rollout.game, self.seed, first + deal)
                        rollout.game.board = after
                        if last is not None:
                            squares = last.board + (i * deals + deal) * last.squares
                        play_out(
                            &rollout, &choices[i], self.settings, self.player, generator, squares
                        )
                        if last is not None:
                            last.write(i * deals + deal, &rollout.game, self.settings.rules)
                        outcome = &(<double*>held.view.buf)[i * MEASURES * deals + deal]
                        outcome[<int>SPREAD * deals] = self.spread_of(&rollout)
                        outcome[<int>WIN * deals] = self.win_chance_of(&rollout, generator)
            return_generator(generator)
            check_signals()
        finally:
            free(choices)

    def world(self, uint64_t number):
        """Return the game at the position, with the tiles as the deal of this number has them."""
        cdef World world = World.__new__(World)
        world.rulebook = self.view.grid.rulebook
        self.deal(&world.game, self.seed, number)
        return world

    def measure_usual_leave(self, CandidateTurn option not None):
        """Make later rollouts count the leave that the win model cannot see. Call this before them.

        The model values a rollout's last turn without seeing the other player's leave, so it
        assumes an average one. This measures the mean value of that leave over rollouts of
        *option*. Each later rollout credits that player with their real leave, less the mean.
        """
        cdef Generator generator = borrow_generator()
        cdef double total = 0
        cdef Rollout rollout
        cdef int deal
        with nogil:
            for deal in range(BASELINE_DEALS):
                self.deal(&rollout.game, ~self.seed, deal)
                place_if_play(&rollout.game.board, self.settings.rules, &option.choice)
                play_out(&rollout, &option.choice, self.settings, self.player, generator, NULL)
                total += rollout.leave_values[rollout.game.seat]
        return_generator(generator)
        self.usual_leave, self.counts_hidden_leave = total / <int>BASELINE_DEALS, True

    def static_utilities(self, list options not None):
        """Return the win model's utility of each candidate, with no rollout."""
        cdef Generator generator = borrow_generator()
        cdef const CorePosition* position = &self.view.position
        cdef CandidateTurn option
        cdef Valuation valuation
        utilities = []
        for option in options:
            valuation = value_of(&self.model.data, generator, position, &option.choice, self.lead)
            utilities.append(utility(valuation))
        return_generator(generator)
        return utilities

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

    cdef void deal(self, CoreGame* game, uint64_t seed, uint64_t number) noexcept nogil:
        """Set up a game at the position, with the unseen tiles dealt at random."""
        cdef const Rack* known = self.sample_rack(
            derive_seed(derive_seed(seed, number), RACK_BRANCH)
        )
        cdef uint64_t shuffle_seed = derive_seed(seed, number // self.deals_per_shuffle)
        cdef int cut = number % self.deals_per_shuffle
        deal_game(game, &self.view.position, known, self.lead, shuffle_seed, cut)

    cdef double spread_of(self, const Rollout* rollout) noexcept nogil:
        """Return the spread that a rollout gains. Unless the game has ended, the leaves count."""
        cdef double spread = lead_of(&rollout.game) - self.lead
        if not rollout.game.is_over:
            spread += rollout.leave_values[0] - rollout.leave_values[1]
        return spread

    cdef double win_chance_of(self, const Rollout* rollout, Generator generator) noexcept nogil:
        """Return the chance to win at the end of a rollout."""
        cdef int64_t lead = lead_of(&rollout.game)
        cdef double head_start = 0
        if not rollout.game.is_over:
            if self.counts_hidden_leave:
                head_start = rollout.leave_values[rollout.game.seat] - self.usual_leave
                head_start = -head_start if rollout.game.seat else head_start
            return value_rollout(rollout, &self.model.data, generator, head_start).chance
        if self.view.position.bag_size and rollout.choice.kind == PLAY:
            # A player went out in an endgame that began during the rollout and was played greedily.
            return logistic((lead + rollout.endgame_bonus) / ENDGAME_NOISE)
        return win_share(lead)


def mean_and_error(values, less=None):
    """Return the mean of the values and its standard error, by Welford's algorithm.

    With *less*, the figures are those of the paired differences, `values[i] - less[i]`.
    """
    cdef HeldArray held = hold_array(values, "d", is_writable=False)
    cdef HeldArray held_less = held if less is None else hold_array(less, "d", is_writable=False)
    cdef const double* first = <double*>held.view.buf
    cdef const double* second = <double*>held_less.view.buf
    cdef size_t count = min(held.count, held_less.count), i
    cdef double mean = 0, squares = 0, value, change
    for i in range(count):
        value = first[i] if less is None else first[i] - second[i]
        change = value - mean
        mean += change / (i + 1)
        squares += change * (value - mean)
    return mean, (sqrt(squares / (count - 1) / count) if count > 1 else 0.0)
