"""Collect the samples on which the win model's network is trained.

The model plays against itself, as a positional player does. At each turn, several candidates are
rolled out on the same few deals. The differences between their results are far less noisy than the
result of a game. A rollout that does not reach the end is valued by the model as it is so far.
"""


# These index the figures of a sample, which follow its INPUTS. All are for the player to move.
cpdef enum Figure:
    LOGIT  # The regression gives these log odds of a win.
    SLOPE  # One more point adds this much to them.
    CHANCE  # This is the mean win chance of the rollouts.
    GAIN  # This is the mean spread that the rollouts gain, less the candidate's equity.
    REPLY  # This is the mean score of the opponent's reply.
    FIGURES  # This is the number of figures.

cpdef enum:
    SAMPLES_PER_TURN = 8

cdef size_t SAMPLE_SIZE = <size_t>INPUTS + <size_t>FIGURES

# The constants below are guesses.
cdef enum:
    # The candidates are chosen as a positional player's are, but more widely.
    SAMPLER_CANDIDATES = 14
    SAMPLER_MARGIN = 18
    SAMPLER_SMALL_BAG_MARGIN = 35

    BEST_SAMPLED = 5  # The model's best candidates are always sampled. The others are drawn.
    DEALS = 3
    PLIES = 2
    # A rollout runs to the end of the game if bag_size <= 2 * rack_size - SHORT_OF_TWO_RACKS.
    SHORT_OF_TWO_RACKS = 2
    PLIES_TO_THE_END = 100
    # One turn in EXPLORING_TURNS is drawn from the best EXPLORED, which varies the positions.
    EXPLORING_TURNS = 5
    EXPLORED = 4

# A final lead counts as logistic(lead / SMOOTHING) of a win, which is less noisy than 0 or 1.
cdef double SMOOTHING = 4


@cython.final
cdef class TurnSampler:
    """The sampler of one thread. *grid* is the empty board."""

    cdef Grid grid
    cdef CoreRules rules  # This is a copy of the grid's rules, with this game's home square.
    cdef bint has_random_home
    cdef CoreWinModel model
    cdef Player player  # This equity player plays the rollouts.
    cdef Generator generator
    cdef Rollout* rollouts  # There is one for each sample of a turn.
    cdef float* samples  # The samples of the current game lie here end to end.
    cdef size_t sample_count, capacity

    def __cinit__(
        self, Grid grid not None, *, bint has_random_home, LeaveTable leaves not None,
        CoreWinModel model not None
    ):
        self.grid, self.rules = grid, grid.rulebook.rules
        self.has_random_home, self.model = has_random_home, model
        self.player, self.generator = Player(leaves), Generator()
        self.rollouts = <Rollout*>allocate_zeroed(SAMPLES_PER_TURN, sizeof(Rollout))

    def __dealloc__(self):
        free(self.rollouts)
        free(self.samples)

    def network_samples(self, uint64_t seed):
        """Play a game, and return a bytearray of floats with `SAMPLES_PER_TURN` for each turn.

        A sample is the network's inputs for a candidate, and then each `Figure`. A turn with few
        candidates repeats them, and one with none to learn from has no samples.
        """
        self.sample_count = 0
        with nogil:
            self.play_game(seed)
        if not self.sample_count:
            return bytearray()
        return bytearray((<char*>self.samples)[:self.sample_count * SAMPLE_SIZE * sizeof(float)])

    def calibration_samples(self, uint64_t seed):
        """Play a game of equity against equity, and return a bytearray of doubles.

        For each turn that does not end the game, they are the calibration's features and then the
        mover's final lead. The model's own calibration must leave the log odds as they are.
        """
        cdef CoreGame game
        cdef CorePosition position
        cdef Choice choice
        cdef double features[CALIBRATION_WEIGHTS]
        cdef double logit
        cdef int64_t lead
        turns = []
        self.begin(&game, seed)
        check_signals()
        while not game.is_over:
            with nogil:
                fill_position(&position, &game, &self.rules)
                lead = movers_lead(&game)
                self.player.choose(&choice, self.generator, &position, lead)
                logit = value_of(&self.model.data, self.generator, &position, &choice, lead).logit
                write_calibration_features(features, logit, position.bag_size)
            if not ends_game(&position, &choice):
                turns.append((features, -1 if game.seat else 1))
            take_turn(&game, &self.rules, &choice)
            end_if_blocked(&game, self.generator, &self.rules)
        samples = array("d")
        for row, sign in turns:
            samples.extend([*row, sign * lead_of(&game)])
        return bytearray(samples)

    cdef int begin(self, CoreGame* game, uint64_t seed) except -1 nogil:
        """Deal a new game."""
        game.board = self.grid.squares
        if self.has_random_home:
            draw_home(&self.rules, seed)
        start_game(game, &self.rules, seed)
        return end_if_blocked(game, self.generator, &self.rules)

    cdef int play_game(self, uint64_t seed) except -1 nogil:
        """Play one game, and append the samples of its turns."""
        cdef CoreGame game
        cdef CorePosition position
        cdef Choice choices[SAMPLER_CANDIDATES]
        cdef Choice taken
        cdef Rack kept  # The last turn kept these tiles.
        cdef uint64_t random = ~seed  # This keeps the draws independent of the game's shuffles.
        cdef int64_t lead
        cdef int margin, count
        kept.size = 0
        self.begin(&game, seed)
        while not game.is_over:
            check_signals()
            fill_position(&position, &game, &self.rules)
            lead = movers_lead(&game)
            margin = SAMPLER_MARGIN if position.bag_size > SMALL_BAG else SAMPLER_SMALL_BAG_MARGIN
            count = top_choices(
                choices, SAMPLER_CANDIDATES, margin, self.generator, &position, self.player.leaves
            )
            taken = choices[0]  # Once the bag is empty, the turn of most equity is taken.
            self.sort_by_utility(choices, count, &position, lead)
            if position.bag_size:
                taken = choices[explored_rank(count, &random)]
            count = pick_samples(choices, count, &position, &random)
            if count:
                self.sample_turn(choices, count, &position, lead, &kept, derive_seed(random, 0))
            kept = leave_of(&position.rack, &taken)
            take_turn(&game, &self.rules, &taken)
            end_if_blocked(&game, self.generator, &self.rules)
        return 0

    cdef void sort_by_utility(
        self, Choice* choices, int count, const CorePosition* position, int64_t lead
    ) noexcept nogil:
        """Sort turns by what the model makes of them, best first, by insertion."""
        cdef double worth[SAMPLER_CANDIDATES]
        cdef int at, i
        for i in range(count):
            worth[i] = utility(
                value_of(&self.model.data, self.generator, position, &choices[i], lead)
            )
            at = i
            while at and worth[at] > worth[at - 1]:
                worth[at], worth[at - 1] = worth[at - 1], worth[at]
                choices[at], choices[at - 1] = choices[at - 1], choices[at]
                at -= 1

    cdef int sample_turn(
        self, const Choice* choices, int count, const CorePosition* position, int64_t lead,
        const Rack* opponents_leave, uint64_t seed
    ) except -1 nogil:
        """Append the samples of one turn. In each deal, the opponent has their real leave."""
        cdef size_t sample_bytes = SAMPLE_SIZE * sizeof(float)
        cdef size_t new_count = self.sample_count + SAMPLES_PER_TURN
        self.samples = <float*>with_capacity(self.samples, &self.capacity, new_count, sample_bytes)
        cdef float* samples = self.samples + self.sample_count * SAMPLE_SIZE
        cdef int deals = DEALS if position.bag_size else 1, deal, i
        cdef CoreGame start
        self.sample_count = new_count
        for i in range(count):
            self.start_sample(samples + i * SAMPLE_SIZE, position, &choices[i], lead)
        for deal in range(deals):
            deal_game(&start, position, opponents_leave, lead, derive_seed(seed, deal))
            self.add_deal(samples, 1.0 / deals, &start, choices, count)
        for i in range(count, SAMPLES_PER_TURN):
            memcpy(samples + i * SAMPLE_SIZE, samples + (i - count) * SAMPLE_SIZE, sample_bytes)
        return 0

    cdef void start_sample(
        self, float* sample, const CorePosition* position, const Choice* choice, int64_t lead
    ) noexcept nogil:
        """Write the parts of a sample that need no rollout."""
        cdef Regression regression = regress(&self.model.data, position, choice, lead)
        cdef float* figures = sample + INPUTS
        cdef BoardState after = position.board[0]
        if choice.kind == PLAY:
            place(&after, position.rules, &choice.play)
        write_inputs(
            sample, &self.model.data.values, &self.generator.memory.forecasts, position, choice,
            &after, regression
        )
        figures[<int>LOGIT], figures[<int>SLOPE] = regression.logit, regression.slope
        figures[<int>CHANCE] = figures[<int>REPLY] = 0
        # `add_deal` adds the lead at the end of the rollouts, which turns this into their gain.
        figures[<int>GAIN] = -lead - choice.equity / <double>EQUITY_PER_POINT

    cdef int add_deal(
        self, float* samples, double weight, const CoreGame* start, const Choice* choices, int count
    ) except -1 nogil:
        """Roll every candidate out on one deal, and add the results to their samples."""
        cdef RolloutSettings settings = RolloutSettings(
            &self.rules, PLIES, plays_to_win=False, needs_last_board=True
        )
        cdef const Rollout* rollout
        cdef float* figures
        cdef Valuation valuation
        cdef double mean_leave = 0, head_start
        cdef int i
        if start.bag_end - start.bag_start <= 2 * self.rules.rack_size - SHORT_OF_TWO_RACKS:
            settings.plies = PLIES_TO_THE_END
        for i in range(count):
            self.rollouts[i].game = start[0]
            place_if_play(&self.rollouts[i].game.board, &self.rules, &choices[i])
            play_out(&self.rollouts[i], &choices[i], settings, self.player, self.generator, NULL)
            mean_leave += self.rollouts[i].leave_values[1] / count
        for i in range(count):
            rollout, figures = &self.rollouts[i], samples + i * SAMPLE_SIZE + INPUTS
            if rollout.game.is_over:
                valuation = Valuation(logistic(lead_of(&rollout.game) / SMOOTHING), 0, 0)
            else:
                # The model cannot see what the opponent kept. A candidate that made them give up
                # better tiles than the others did is credited with the difference.
                head_start = mean_leave - rollout.leave_values[1]
                valuation = value_rollout(rollout, &self.model.data, self.generator, head_start)
                valuation.points += head_start - rollout.choice.play.points
            figures[<int>CHANCE] += weight * valuation.chance
            figures[<int>GAIN] += weight * (lead_of(&rollout.game) + valuation.points)
            figures[<int>REPLY] += weight * rollout.reply_points
        return 0


cdef int explored_rank(int count, uint64_t* random) noexcept nogil:
    """Return the rank of the turn to take. It is usually 0, and sometimes one of the best few."""
    if random_below(random, EXPLORING_TURNS):
        return 0
    return random_below(random, min(count, <int>EXPLORED))


cdef int pick_samples(
    Choice* choices, int count, const CorePosition* position, uint64_t* random
) noexcept nogil:
    """Move the turns that will be sampled to the front, and return how many they are.

    A turn that ends the game is left out, because the network is never asked about one.
    """
    cdef int kept = 0, drawn, i
    for i in range(count):
        if not ends_game(position, &choices[i]):
            choices[kept] = choices[i]
            kept += 1
    for i in range(BEST_SAMPLED, min(kept, <int>SAMPLES_PER_TURN)):
        drawn = i + random_below(random, kept - i)
        choices[i], choices[drawn] = choices[drawn], choices[i]
    return min(kept, <int>SAMPLES_PER_TURN)
