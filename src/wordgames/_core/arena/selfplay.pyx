"""Whole games between two players: the core's own, or guests whose turns come from Python."""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.arena.learning cimport LeaveLearner
from wordgames._core.arena.logs cimport Logged
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport Grid, CoreRules, BoardState, place, snapshot
from wordgames._core.movegen.plays cimport find_play
from wordgames._core.movegen.subracks cimport Rack, read_rack, subrack_number
from wordgames._core.play.ending cimport EXCHANGE, PASS, PLAY
from wordgames._core.play.match cimport HOME_BRANCH, Choice, Match, Situation, can_exchange, deal
from wordgames._core.play.match cimport described, finish, is_blocked, look, take_turn
from wordgames._core.play.player cimport Player
from wordgames._core.support.random_numbers cimport derive_seed
from wordgames._core.support.runtime cimport check_signals, with_capacity

from wordgames._core.support.records import PlayedGame, PythonBotView


@cython.final
cdef class GameRunner:
    """Two players and their empty boards, for one thread. A player may know fewer words.

    For a game: `begin`, then `advance` until it returns None, with `take` for each guest's turn.
    """

    cdef Grid grid, first_grid, second_grid
    cdef Player first, second  # None for a guest
    cdef LeaveLearner learner
    cdef bint draws_home
    cdef Generator generator

    cdef Match match
    cdef int starter
    cdef CoreRules setups[3]  # the two players', then the game's
    cdef BoardState views[2]  # the board by a player's own words, if those are not the game's
    cdef Logged* log
    cdef size_t log_room
    cdef int turns_shown  # to guests

    def __cinit__(
        self, Grid grid not None, *, bint draws_home, Player first, Grid first_grid not None,
        Player second, Grid second_grid not None, LeaveLearner learner=None
    ):
        """Each player comes with the empty board for their words."""
        self.grid = grid
        self.draws_home = draws_home
        self.first, self.first_grid = first, first_grid
        self.second, self.second_grid = second, second_grid
        self.learner = learner
        self.generator = Generator()
        self.match.is_over = True

    def __dealloc__(self):
        free(self.log)

    def begin(self, uint64_t seed, bint is_second_to_start):
        cdef CoreRules* rules = &self.setups[2]
        cdef int player, square
        check_signals()
        self.starter = is_second_to_start
        self.turns_shown = 0
        self.setups[0] = self.first_grid.rulebook.rules
        self.setups[1] = self.second_grid.rulebook.rules
        self.setups[2] = self.grid.rulebook.rules
        self.views[0] = self.views[1] = self.grid.squares
        if self.draws_home:
            square = derive_seed(seed, HOME_BRANCH) % (rules.lines[0] * rules.lines[1])
            for player in range(3):
                self.setups[player].home[0] = square // rules.lines[1]
                self.setups[player].home[1] = square % rules.lines[1]
        deal(&self.match, rules, &self.grid.squares, seed)

    def advance(self):
        """Play on to a guest's turn, and return their `PythonBotView`; or to the end."""
        cdef Match* match = &self.match
        cdef int i
        with nogil:
            self.play_on()
        if match.is_over:
            return None
        turns = [
            described(&self.log[i].choice, &self.log[i].rack)
            for i in range(self.turns_shown, match.turns)
        ]
        self.turns_shown = match.turns
        scores = match.scores[match.seat], match.scores[1 - match.seat]
        bag_size = match.bag_end - match.bag_start
        return PythonBotView(match.seat, self.rack_of(match.seat), scores, bag_size, turns)

    def board(self):
        """Return the grid as it stands. If it is empty, its home square may not be the game's."""
        return snapshot(self.grid.rulebook, &self.match.squares)

    def take(self, tuple tiles not None, bytes exchanged not None):
        """Take a guest's turn, given as a `ChosenTurn` gives one. Return whether it is legal."""
        cdef Situation now
        cdef Choice choice
        cdef Rack given_up
        if self.match.is_over:
            return False
        look(&now, &self.match, &self.setups[2])
        memset(&choice, 0, sizeof(choice))
        choice.kind = PLAY if tiles else EXCHANGE if exchanged else PASS
        if choice.kind == PLAY:
            if not find_play(
                &choice.play, self.generator, now.squares, now.rules, &now.rack, tiles
            ):
                return False
        elif choice.kind == EXCHANGE:
            read_rack(&given_up, now.rules, exchanged)
            if subrack_number(&now.rack, &given_up) < 0 or not can_exchange(&now, given_up.size):
                return False
            choice.play.subrack = subrack_number(&now.rack, &given_up)
        self.apply(&choice)
        return True

    def result(self, bint wants_log):
        cdef Match* match = &self.match
        cdef size_t size = match.turns * sizeof(Logged)
        log = (<char*>self.log)[:size] if wants_log and size else b""
        racks = self.rack_of(0), self.rack_of(1)
        return PlayedGame((match.scores[0], match.scores[1]), match.lead_before_racks, racks, log)

    cdef bytes rack_of(self, int seat):
        return self.match.racks[seat].tiles[:self.match.racks[seat].size]

    cdef int play_on(self) except -1 nogil:
        cdef Match* match = &self.match
        cdef const CoreRules* rules = &self.setups[2]
        cdef Situation now
        cdef Choice choice
        cdef int player
        while not match.is_over:
            if is_blocked(match, self.generator, rules):
                finish(match, rules)
                break
            player = match.seat ^ self.starter
            if self.second is None if player else self.first is None:
                break
            look(&now, match, &self.setups[player])
            if now.rules.index != rules.index:
                now.squares = &self.views[player]
            if self.learner is not None and now.bag_size >= rules.rack_size:
                self.learner.sample(self.generator, &now, derive_seed(~match.seed, match.turns))
            if player:
                self.second.choose(&choice, self.generator, &now)
            else:
                self.first.choose(&choice, self.generator, &now)
            self.apply(&choice)
        return 0

    cdef int apply(self, const Choice* choice) except -1 nogil:
        cdef Match* match = &self.match
        cdef int player
        self.log = <Logged*>with_capacity(self.log, &self.log_room, match.turns + 1, sizeof(Logged))
        self.log[match.turns] = Logged(choice[0], match.racks[match.seat])
        for player in range(2):
            if choice.kind == PLAY and self.setups[player].index != self.setups[2].index:
                place(&self.views[player], &self.setups[player], &choice.play)
        take_turn(match, &self.setups[2], choice)
        return 0
