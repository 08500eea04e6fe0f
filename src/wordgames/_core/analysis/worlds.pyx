"""Worlds: games of two with every hidden tile dealt, which Python can step through."""

cimport cython
from libc.stdlib cimport free

from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.grid cimport CoreRules, zobrist_key_of_play
from wordgames._core.movegen.subracks cimport read_rack, subrack_number, subrack_tiles
from wordgames._core.play.ending cimport PASS, PLAY
from wordgames._core.play.leaves cimport LeaveTable
from wordgames._core.play.match cimport CorePosition, Viewpoint, to_chosen_turn, end_game, is_blocked, fill_position
from wordgames._core.play.match cimport take_turn
from wordgames._core.play.player cimport best_choice, every_choice, top_choices
from wordgames._core.movegen.wordmap cimport BLANK
from wordgames._core.support.limits cimport MAX_TILES
from wordgames._core.support.runtime cimport allocate_zeroed


@cython.final
cdef class CandidateTurn:
    """A turn. It can be taken in any world with the same board and the tiles that it needs."""

    @property
    def turn(self):
        return to_chosen_turn(&self.choice, &self.rack)

    @property
    def size(self):
        """How many tiles it plays or exchanges."""
        return 0 if self.choice.kind == PASS else tiles_used(self).size

    @property
    def is_play(self):
        return self.choice.kind == PLAY

    @property
    def public_key(self):
        """It is the same for turns that the opponent cannot tell apart."""
        return zobrist_key_of_play(&self.choice.play) if self.choice.kind == PLAY else self.size


cdef inline Rack tiles_used(CandidateTurn option):
    return subrack_tiles(&option.rack, option.choice.play.subrack)


cdef CandidateTurn new_candidate(const Choice* choice, const Rack* rack):
    cdef CandidateTurn option = CandidateTurn.__new__(CandidateTurn)
    option.choice, option.rack = choice[0], rack[0]
    return option


def non_plays(Viewpoint view not None, LeaveTable leaves not None):
    """Return every exchange, and the pass, in order of equity."""
    cdef Generator generator = borrow_generator()
    cdef Choice* choices = NULL
    cdef int count, i
    try:
        count = every_choice(&choices, generator, &view.position, &leaves.values, False)
        return_generator(generator)
        return [new_candidate(&choices[i], &view.position.rack) for i in range(count)]
    finally:
        free(choices)


def world_of(Viewpoint view not None, *, bytes other not None, bytes bag not None, long long lead):
    """Deal the opponent's rack, and the bag in the order of drawing. The mover has seat 0."""
    cdef World world = World.__new__(World)
    world.rulebook = view.grid.rulebook
    world.game.squares = view.grid.squares
    world.game.racks[0] = view.position.rack
    world.game.scores[0] = lead
    world.game.countdown = view.position.countdown
    return world.redealt(other, bag)


@cython.final
cdef class World:
    """It never changes, so threads can share it. A turn makes a new one."""

    @property
    def seat(self):
        return self.game.seat

    @property
    def is_over(self):
        return self.game.is_over

    @property
    def bag_size(self):
        return self.game.bag_end - self.game.bag_start

    @property
    def bag(self):
        return self.game.bag[self.game.bag_start:self.game.bag_end]

    @property
    def key(self):
        """It is equal for worlds from which the rest of the game is the same."""
        cdef const CoreGame* game = &self.game
        lead = game.scores[0] - game.scores[1]
        countdown = game.countdown.turns, game.countdown.passes
        return game.squares.key, game.seat, lead, countdown, self.rack(0), self.rack(1), self.bag

    def rack(self, bint seat):
        return self.game.racks[<int>seat].tiles[:self.game.racks[<int>seat].size]

    def redealt(self, bytes other not None, bytes bag not None):
        """Return it with other tiles on the rack of the player not to move, and in the bag."""
        cdef World world = self.copy()
        cdef const CoreRules* rules = &self.rulebook.rules
        read_rack(&world.game.racks[1 - self.game.seat], rules, other)
        if len(bag) > MAX_TILES:
            raise ValueError
        world.game.bag_start = world.game.bag_end = 0
        for tile in bag:
            if tile != BLANK and tile >= self.rulebook.words.letter_count:
                raise ValueError
            world.game.bag[world.game.bag_end] = tile
            world.game.bag_end += 1
        return world

    def options(self, LeaveTable leaves not None, int most):
        """Return the turns of most equity. If *most* is 0, all: every exchange, and the pass."""
        cdef Generator generator = borrow_generator()
        cdef Choice* choices = NULL
        cdef CorePosition position
        cdef int count, i
        fill_position(&position, &self.game, &self.rulebook.rules)
        try:
            with nogil:
                if most > 0:
                    choices = <Choice*>allocate_zeroed(most, sizeof(Choice))
                    count = top_choices(choices, most, generator, &position, &leaves.values)
                else:
                    count = every_choice(&choices, generator, &position, &leaves.values, True)
            return_generator(generator)
            return [new_candidate(&choices[i], &position.rack) for i in range(count)]
        finally:
            free(choices)

    def after(self, CandidateTurn option not None):
        cdef World world = self.copy()
        cdef Choice choice = option.choice
        cdef Rack used = tiles_used(option)
        cdef int number = subrack_number(&self.game.racks[self.game.seat], &used)
        if number < 0 or self.game.is_over:
            raise ValueError
        choice.play.subrack = number
        cdef Generator generator = borrow_generator()
        take(&world.game, generator, &self.rulebook.rules, &choice)
        return_generator(generator)
        return world

    def played_to_empty_bag(self, LeaveTable leaves not None):
        """Return it once both have taken their turns of most equity until the bag is empty."""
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
                best_choice(&choice, generator, &position, &leaves.values)
                take(game, generator, rules, &choice)
        return_generator(generator)
        return world

    cdef World copy(self):
        cdef World world = World.__new__(World)
        world.rulebook, world.game = self.rulebook, self.game
        return world


cdef int take(
    CoreGame* game, Generator generator, const CoreRules* rules, const Choice* choice
) except -1 nogil:
    take_turn(game, rules, choice)
    if not game.is_over and is_blocked(game, generator, rules):
        end_game(game, rules)
    return 0
