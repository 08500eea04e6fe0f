"""Worlds: games of two with every hidden tile dealt, which Python can step through."""

cimport cython
from libc.stdlib cimport free

from wordgames._core.movegen.generator cimport Generator, borrow_generator, return_generator
from wordgames._core.movegen.grid cimport CoreRules, zobrist_key_of_play
from wordgames._core.movegen.subracks cimport read_rack, subrack_number, subrack_tiles
from wordgames._core.play.ending cimport PASS, PLAY
from wordgames._core.play.leaves cimport LeaveTable
from wordgames._core.play.match cimport Situation, Viewpoint, described, finish, is_blocked, look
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
        return described(&self.choice, &self.rack)

    @property
    def size(self):
        """How many tiles it plays or exchanges."""
        return 0 if self.choice.kind == PASS else used_by(self).size

    @property
    def is_play(self):
        return self.choice.kind == PLAY

    @property
    def public_key(self):
        """It is the same for turns that the opponent cannot tell apart."""
        return zobrist_key_of_play(&self.choice.play) if self.choice.kind == PLAY else self.size


cdef inline Rack used_by(CandidateTurn option):
    return subrack_tiles(&option.rack, option.choice.play.subrack)


cdef CandidateTurn option_of(const Choice* choice, const Rack* rack):
    cdef CandidateTurn option = CandidateTurn.__new__(CandidateTurn)
    option.choice, option.rack = choice[0], rack[0]
    return option


def non_plays(Viewpoint view not None, LeaveTable leaves not None):
    """Return every exchange, and the pass, in order of equity."""
    cdef Generator generator = borrow_generator()
    cdef Choice* choices = NULL
    cdef int count, i
    try:
        count = every_choice(&choices, generator, &view.now, &leaves.values, False)
        return_generator(generator)
        return [option_of(&choices[i], &view.now.rack) for i in range(count)]
    finally:
        free(choices)


def world_of(Viewpoint view not None, *, bytes other not None, bytes bag not None, long long lead):
    """Deal the opponent's rack, and the bag in the order of drawing. The mover has seat 0."""
    cdef World world = World.__new__(World)
    world.rulebook = view.grid.rulebook
    world.match.squares = view.grid.squares
    world.match.racks[0] = view.now.rack
    world.match.scores[0] = lead
    world.match.countdown = view.now.countdown
    return world.redealt(other, bag)


@cython.final
cdef class World:
    """It never changes, so threads can share it. A turn makes a new one."""

    @property
    def seat(self):
        return self.match.seat

    @property
    def is_over(self):
        return self.match.is_over

    @property
    def bag_size(self):
        return self.match.bag_end - self.match.bag_start

    @property
    def bag(self):
        return self.match.bag[self.match.bag_start:self.match.bag_end]

    @property
    def key(self):
        """It is equal for worlds from which the rest of the game is the same."""
        cdef const Match* match = &self.match
        lead = match.scores[0] - match.scores[1]
        countdown = match.countdown.turns, match.countdown.passes
        return match.squares.key, match.seat, lead, countdown, self.rack(0), self.rack(1), self.bag

    def rack(self, bint seat):
        return self.match.racks[<int>seat].tiles[:self.match.racks[<int>seat].size]

    def redealt(self, bytes other not None, bytes bag not None):
        """Return it with other tiles on the rack of the player not to move, and in the bag."""
        cdef World world = self.copy()
        cdef const CoreRules* rules = &self.rulebook.rules
        read_rack(&world.match.racks[1 - self.match.seat], rules, other)
        if len(bag) > MAX_TILES:
            raise ValueError
        world.match.bag_start = world.match.bag_end = 0
        for tile in bag:
            if tile != BLANK and tile >= self.rulebook.words.letter_count:
                raise ValueError
            world.match.bag[world.match.bag_end] = tile
            world.match.bag_end += 1
        return world

    def options(self, LeaveTable leaves not None, int most):
        """Return the turns of most equity. If *most* is 0, all: every exchange, and the pass."""
        cdef Generator generator = borrow_generator()
        cdef Choice* choices = NULL
        cdef Situation now
        cdef int count, i
        look(&now, &self.match, &self.rulebook.rules)
        try:
            with nogil:
                if most > 0:
                    choices = <Choice*>allocate_zeroed(most, sizeof(Choice))
                    count = top_choices(choices, most, generator, &now, &leaves.values)
                else:
                    count = every_choice(&choices, generator, &now, &leaves.values, True)
            return_generator(generator)
            return [option_of(&choices[i], &now.rack) for i in range(count)]
        finally:
            free(choices)

    def after(self, CandidateTurn option not None):
        cdef World world = self.copy()
        cdef Choice choice = option.choice
        cdef Rack used = used_by(option)
        cdef int number = subrack_number(&self.match.racks[self.match.seat], &used)
        if number < 0 or self.match.is_over:
            raise ValueError
        choice.play.subrack = number
        cdef Generator generator = borrow_generator()
        take(&world.match, generator, &self.rulebook.rules, &choice)
        return_generator(generator)
        return world

    def played_to_empty_bag(self, LeaveTable leaves not None):
        """Return it once both have taken their turns of most equity until the bag is empty."""
        if self.match.is_over or not self.bag_size:
            return self
        cdef World world = self.copy()
        cdef Match* match = &world.match
        cdef const CoreRules* rules = &self.rulebook.rules
        cdef Generator generator = borrow_generator()
        cdef Situation now
        cdef Choice choice
        with nogil:
            while not match.is_over and match.bag_start < match.bag_end:
                look(&now, match, rules)
                best_choice(&choice, generator, &now, &leaves.values)
                take(match, generator, rules, &choice)
        return_generator(generator)
        return world

    cdef World copy(self):
        cdef World world = World.__new__(World)
        world.rulebook, world.match = self.rulebook, self.match
        return world


cdef int take(
    Match* match, Generator generator, const CoreRules* rules, const Choice* choice
) except -1 nogil:
    take_turn(match, rules, choice)
    if not match.is_over and is_blocked(match, generator, rules):
        finish(match, rules)
    return 0
