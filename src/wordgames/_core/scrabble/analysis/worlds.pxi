"""Let Python step through determinizations: games of two in which every hidden tile is dealt.

A `World` is one such game, with the opponent's rack and the order of the bag fixed. The pre-endgame
solver makes one for each possible draw. The endgame solver takes one whose bag is empty.
"""


@cython.final
cdef class CandidateTurn:
    """A turn, which can be taken in any world that has the same board and the tiles it needs."""

    cdef Choice choice
    cdef Rack rack  # The choice's subrack number refers to this rack.

    @property
    def turn(self):
        """The turn as a `ChosenTurn`."""
        return to_chosen_turn(&self.choice, &self.rack)

    @property
    def equity(self):
        """The turn's equity, in points."""
        return self.choice.equity / <double>EQUITY_PER_POINT

    @property
    def size(self):
        """The number of tiles that the turn plays or exchanges."""
        return 0 if self.choice.kind == PASS else tiles_used(self).size

    @property
    def is_play(self):
        """Whether the turn puts tiles on the board."""
        return self.choice.kind == PLAY

    @property
    def public_key(self):
        """A number that is equal for turns that the opponent cannot tell apart."""
        return zobrist_key_of_play(&self.choice.play) if self.choice.kind == PLAY else self.size


def public_key_of(tiles):
    """Return the `public_key` of the play that puts down these `LaidTile`s."""
    cdef uint64_t key = 0
    cdef int row, column, letter
    cdef bint is_blank
    for row, column, letter, is_blank in tiles:
        key += zobrist_key_of_tile(row * MAX_SIDE + column, letter + BLANK_FLAG * is_blank)
    return key


cdef inline Rack tiles_used(CandidateTurn candidate):
    return subrack_tiles(&candidate.rack, candidate.choice.play.subrack)


cdef CandidateTurn new_candidate(const Choice* choice, const Rack* rack):
    cdef CandidateTurn candidate = CandidateTurn.__new__(CandidateTurn)
    candidate.choice, candidate.rack = choice[0], rack[0]
    return candidate


cdef list candidates_of(const CorePosition* position, LeaveTable leaves, int most, bint with_plays):
    """Return a position's turns as `CandidateTurn`s, in order of equity.

    They are those of `top_choices` if `most` is positive, and otherwise those of `every_choice`.
    """
    cdef Generator generator = borrow_generator()
    cdef Choice* choices = NULL
    cdef int count, i
    try:
        with nogil:
            if most > 0:
                choices = <Choice*>allocate_zeroed(most, sizeof(Choice))
                count = top_choices(choices, most, ANY_MARGIN, generator, position, &leaves.data)
            else:
                count = every_choice(&choices, generator, position, &leaves.data, with_plays)
        return_generator(generator)
        return [new_candidate(&choices[i], &position.rack) for i in range(count)]
    finally:
        free(choices)


def turns_of(Viewpoint view not None, LeaveTable leaves not None, int most=0, bint with_plays=True):
    """Return up to *most* of the mover's turns, in order of equity.

    By default, return them all: every exchange, the pass and, if *with_plays*, every play.
    """
    return candidates_of(&view.position, leaves, most, with_plays)


def world_of(Viewpoint view not None, *, bytes other not None, bytes bag not None, long long lead):
    """Return the world of a position in which the opponent holds *other*.

    *bag* is in the order of drawing. The player to move takes seat 0, and leads by *lead*.
    """
    cdef World world = World.__new__(World)
    world.rulebook = view.grid.rulebook
    world.game.board = view.position.board[0]
    world.game.racks[0] = view.position.rack
    world.game.scores[0] = lead
    world.game.countdown = view.position.countdown
    return world.redealt(other, bag)


cdef inline bint wins_by_passing(const CoreGame* game, const CoreRules* rules) noexcept nogil:
    """Return whether a pass would end the game with a win for the mover."""
    if passes_to_end(game.countdown) != 1:
        return False
    cdef int ours = rack_points(&game.racks[game.seat], rules)
    cdef int theirs = rack_points(&game.racks[1 - game.seat], rules)
    return movers_lead(game) + stalled_spread(rules, ours, theirs) > 0


# With one or two tiles in the bag, a player who searches does much better than one who does not:
# they block, and they plan how to go out. A rollout credits a turn that it takes there with this
# many points. In close games the expert gains about 10% of a win there over the positional bot, and
# the figure is a cautious guess at what that is in points.
cdef enum:
    PLANNING_BONUS = 7
    LARGEST_PLANNED_BAG = 2


cdef inline int planning_bonus(int bag_size) noexcept nogil:
    """Return the points by which a turn that was chosen with no search underrates its player."""
    return PLANNING_BONUS if 0 < bag_size <= LARGEST_PLANNED_BAG else 0


@cython.final
cdef class World:
    """A game with every tile dealt. It never changes, so threads can share it."""

    cdef readonly Rulebook rulebook
    cdef CoreGame game

    @property
    def seat(self):
        """The seat of the player to move, which is 0 or 1."""
        return self.game.seat

    @property
    def is_over(self):
        """Whether the game has ended."""
        return self.game.is_over

    @property
    def bag_size(self):
        """The number of tiles in the bag."""
        return self.game.bag_end - self.game.bag_start

    @property
    def bag(self):
        """The tiles in the bag, in the order of drawing."""
        return self.game.bag[self.game.bag_start:self.game.bag_end]

    @property
    def key(self):
        """A hashable value that is equal for worlds in which the rest of the game is the same."""
        cdef const CoreGame* game = &self.game
        lead = game.scores[0] - game.scores[1]
        cdef object countdown = (game.countdown.turns, game.countdown.passes)
        if self.rulebook.rules.exchange_limit >= 0:
            exchanges = game.countdown.movers_exchanges, game.countdown.opponents_exchanges
            countdown = countdown, exchanges
        return game.board.key, game.seat, lead, countdown, self.rack(0), self.rack(1), self.bag

    def rack(self, bint seat):
        """Return the tiles of the player in a seat."""
        return self.game.racks[<int>seat].tiles[:self.game.racks[<int>seat].size]

    def redealt(self, bytes other not None, bytes bag not None):
        """Return a copy in which the player who is not to move holds *other*, with a new bag."""
        cdef World world = self.copy()
        read_rack(&world.game.racks[1 - self.game.seat], &self.rulebook.rules, other)
        if len(bag) > MAX_TILES:
            raise ValueError
        world.game.bag_start = world.game.bag_end = 0
        for tile in bag:
            if tile != BLANK and tile >= self.rulebook.words.letter_count:
                raise ValueError
            world.game.bag[world.game.bag_end] = tile
            world.game.bag_end += 1
        return world

    @property
    def passes_to_end(self):
        """How many more passes in a row would end the game."""
        return passes_to_end(self.game.countdown)

    def options(self, LeaveTable leaves not None, int most=0, bint with_plays=True):
        """Return the mover's turns, as `turns_of` does."""
        cdef CorePosition position
        fill_position(&position, &self.game, &self.rulebook.rules)
        return candidates_of(&position, leaves, most, with_plays)

    def after(self, CandidateTurn option not None):
        """Return the world after the mover takes a turn, which may come from another world."""
        cdef World world = self.copy()
        cdef Choice choice = option.choice
        cdef Rack used = tiles_used(option)
        # The same tiles have a different subrack number on a different rack.
        cdef int number = subrack_number(&self.game.racks[self.game.seat], &used)
        if number < 0 or self.game.is_over:
            raise ValueError
        choice.play.subrack = number
        cdef Generator generator = borrow_generator()
        take_turn(&world.game, &self.rulebook.rules, &choice)
        end_if_blocked(&world.game, generator, &self.rulebook.rules)
        return_generator(generator)
        return world

    def played_to_empty_bag(self, Player player not None, *, bint credits_planning=False):
        """Return the world after *player* has moved for both seats until the bag or game ends.

        A player who can end the game and win by passing will do so. With *credits_planning*, the
        scores include the `planning_bonus` of each turn.
        """
        if self.game.is_over or not self.bag_size:
            return self
        cdef World world = self.copy()
        cdef CoreGame* game = &world.game
        cdef const CoreRules* rules = &self.rulebook.rules
        cdef Generator generator = borrow_generator()
        cdef CorePosition position
        cdef Choice choice
        with nogil:
            while not game.is_over and game.bag_start < game.bag_end:
                fill_position(&position, game, rules)
                if wins_by_passing(game, rules):
                    choice.kind = PASS
                else:
                    player.choose(&choice, generator, &position, movers_lead(game))
                    if credits_planning:
                        game.scores[game.seat] += planning_bonus(position.bag_size)
                take_turn(game, rules, &choice)
                end_if_blocked(game, generator, rules)
        return_generator(generator)
        return world

    cdef World copy(self):
        cdef World world = World.__new__(World)
        world.rulebook, world.game = self.rulebook, self.game
        return world
