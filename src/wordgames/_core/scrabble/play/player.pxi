"""`Player.choose` is the one place where the core chooses a turn without looking ahead.

Self-play, rollouts, training and the pre-endgame solver all call it. Throughout, `lead` is the
mover's score less the opponent's, before the turn.
"""


# A positional player chooses among MAX_CANDIDATES turns, and ignores those whose equity is more
# than MARGIN points below the best. Leave values mean less near the end of the bag, so with up to
# SMALL_BAG tiles the margin is wider. More candidates would cost time, and win few more games.
cdef enum:
    MAX_CANDIDATES = 8
    MARGIN = 11
    SMALL_BAG_MARGIN = 30
    SMALL_BAG = 10


@cython.final
cdef class Player:
    """One of three kinds of player.

    With no *leaves*, the player is greedy for points. With *leaves*, they take the turn of most
    equity. With a *win_model* too, they are positional: among the turns of most equity, they take
    the one that the model values most. Once the bag is empty, they go by equity alone.
    """

    cdef LeaveTable table  # This keeps `leaves` alive.
    cdef const LeaveTableData* leaves  # This is NULL for a greedy player.
    cdef CoreWinModel win_model  # This keeps `model` alive.
    cdef const WinModelData* model  # This is NULL unless the player is positional.

    def __cinit__(self, LeaveTable leaves, CoreWinModel win_model=None):
        self.table, self.win_model = leaves, win_model
        self.leaves = NULL if leaves is None else &leaves.data
        self.model = NULL if win_model is None else &win_model.data

    cdef int choose(
        self, Choice* choice, Generator generator, const CorePosition* position, int64_t lead
    ) except -1 nogil:
        """Set `choice` to the player's turn."""
        if self.model == NULL or not position.bag_size:
            return best_choice(choice, generator, position, self.leaves)
        cdef Choice choices[MAX_CANDIDATES]
        cdef int margin = MARGIN if position.bag_size > SMALL_BAG else SMALL_BAG_MARGIN, count, i
        cdef double best = 0, worth
        count = top_choices(choices, MAX_CANDIDATES, margin, generator, position, self.leaves)
        choice[0] = choices[0]
        if count == 1:
            return 0
        for i in range(count):
            worth = utility(value_of(self.model, generator, position, &choices[i], lead))
            if i == 0 or worth > best:
                best, choice[0] = worth, choices[i]
        return 0

    def turn(self, Viewpoint view not None, int64_t lead=0):
        """Return the player's turn, as a `ChosenTurn`."""
        cdef Choice choice
        cdef Generator generator = borrow_generator()
        with nogil:
            self.choose(&choice, generator, &view.position, lead)
        return_generator(generator)
        return to_chosen_turn(&choice, &view.position.rack)

    def best_exchange(self, Viewpoint view not None, int size):
        """Return the exchange of *size* tiles that keeps the best leave, even if it is illegal."""
        cdef Generator generator = borrow_generator()
        cdef const Subracks* subracks = generator.subracks
        cdef Choice choice
        set_rack_and_leaves(generator, &view.position, self.leaves)
        choice.kind, choice.play.subrack, choice.equity = EXCHANGE, 0, INT64_MIN
        if 0 <= size <= subracks.rack.size:
            choice.play.subrack = best_to_give_up(subracks, size)
            choice.equity = leave_after(subracks, choice.play.subrack)
        return_generator(generator)
        return to_chosen_turn(&choice, &view.position.rack)

    def leave_equity(self, Viewpoint view not None, bytes kept not None):
        """Return the value of keeping some of the rack's tiles, in points."""
        cdef Choice choice = choice_keeping(&view.position, self.leaves, kept, False, 0)
        return choice.equity / <double>EQUITY_PER_POINT

    def win_chance(self, Viewpoint view not None, CoreWinModel model not None, int64_t lead):
        """Return the chance to win after the player's turn, by *model*.

        If a pass would end the game and gives a better chance, return that chance instead.
        """
        cdef const CorePosition* position = &view.position
        cdef Generator generator = borrow_generator()
        cdef Choice choice
        cdef double chance
        with nogil:
            self.choose(&choice, generator, position, lead)
            chance = value_of(&model.data, generator, position, &choice, lead).chance
        return_generator(generator)
        if passes_to_end(position.countdown) == 1:
            return max(chance, win_chance_if_stalled(position, position.rack, lead))
        return chance

    def win_chance_keeping(
        self, Viewpoint view not None, CoreWinModel model not None, int64_t lead, *,
        bytes kept not None, Grid after, int points
    ):
        """Return the chance to win after a turn that scores *points* and keeps *kept*.

        *after* is the board after a play, which may be a phony. It is None for any other turn.
        """
        cdef const CorePosition* position = &view.position
        cdef Choice choice = choice_keeping(position, self.leaves, kept, after is not None, points)
        cdef Generator generator = borrow_generator()
        cdef Valuation valuation = value_after(
            &model.data, generator, position, &choice,
            position.board if after is None else &after.squares, lead
        )
        return_generator(generator)
        return valuation.chance
