"""Whole games between two players: the core's own, or guests whose turns come from Python."""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.arena.learning cimport LeaveLearner
from wordgames._core.arena.logs cimport LoggedTurn
from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport Grid, CoreRules, BoardState, place, snapshot
from wordgames._core.movegen.plays cimport find_play
from wordgames._core.movegen.subracks cimport Rack, read_rack, subrack_number
from wordgames._core.play.ending cimport EXCHANGE, PASS, PLAY
from wordgames._core.play.match cimport HOME_BRANCH, Choice, CoreGame, CorePosition, can_exchange, start_game
from wordgames._core.play.match cimport to_chosen_turn, end_game, is_blocked, fill_position, take_turn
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

    cdef CoreGame game
    cdef int starter
    cdef CoreRules rules_of[3]  # the two players', then the game's
    cdef BoardState boards[2]  # the board by a player's own words, if those are not the game's
    cdef LoggedTurn* log
    cdef size_t log_capacity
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
        self.game.is_over = True

    def __dealloc__(self):
        free(self.log)

    def begin(self, uint64_t seed, bint is_second_to_start):
        cdef CoreRules* rules = &self.rules_of[2]
        cdef int player, square
        check_signals()
        self.starter = is_second_to_start
        self.turns_shown = 0
        self.rules_of[0] = self.first_grid.rulebook.rules
        self.rules_of[1] = self.second_grid.rulebook.rules
        self.rules_of[2] = self.grid.rulebook.rules
        self.boards[0] = self.boards[1] = self.grid.squares
        if self.draws_home:
            square = derive_seed(seed, HOME_BRANCH) % (rules.lines[0] * rules.lines[1])
            for player in range(3):
                self.rules_of[player].home[0] = square // rules.lines[1]
                self.rules_of[player].home[1] = square % rules.lines[1]
        start_game(&self.game, rules, &self.grid.squares, seed)

    def advance(self):
        """Play on to a guest's turn, and return their `PythonBotView`; or to the end."""
        cdef CoreGame* game = &self.game
        cdef int i
        with nogil:
            self.play_core_turns()
        if game.is_over:
            return None
        turns = [
            to_chosen_turn(&self.log[i].choice, &self.log[i].rack)
            for i in range(self.turns_shown, game.turns)
        ]
        self.turns_shown = game.turns
        scores = game.scores[game.seat], game.scores[1 - game.seat]
        bag_size = game.bag_end - game.bag_start
        return PythonBotView(game.seat, self.rack_of(game.seat), scores, bag_size, turns)

    def board(self):
        """Return the grid as it stands. If it is empty, its home square may not be the game's."""
        return snapshot(self.grid.rulebook, &self.game.squares)

    def take(self, tuple tiles not None, bytes exchanged not None):
        """Take a guest's turn, given as a `ChosenTurn` gives one. Return whether it is legal."""
        cdef CorePosition position
        cdef Choice choice
        cdef Rack given_up
        if self.game.is_over:
            return False
        fill_position(&position, &self.game, &self.rules_of[2])
        memset(&choice, 0, sizeof(choice))
        choice.kind = PLAY if tiles else EXCHANGE if exchanged else PASS
        if choice.kind == PLAY:
            if not find_play(
                &choice.play, self.generator, position.squares, position.rules, &position.rack, tiles
            ):
                return False
        elif choice.kind == EXCHANGE:
            read_rack(&given_up, position.rules, exchanged)
            if subrack_number(&position.rack, &given_up) < 0 or not can_exchange(&position, given_up.size):
                return False
            choice.play.subrack = subrack_number(&position.rack, &given_up)
        self.apply(&choice)
        return True

    def result(self, bint wants_log):
        cdef CoreGame* game = &self.game
        cdef size_t size = game.turns * sizeof(LoggedTurn)
        log = (<char*>self.log)[:size] if wants_log and size else b""
        racks = self.rack_of(0), self.rack_of(1)
        return PlayedGame((game.scores[0], game.scores[1]), game.lead_before_racks, racks, log)

    cdef bytes rack_of(self, int seat):
        return self.game.racks[seat].tiles[:self.game.racks[seat].size]

    cdef int play_core_turns(self) except -1 nogil:
        cdef CoreGame* game = &self.game
        cdef const CoreRules* rules = &self.rules_of[2]
        cdef CorePosition position
        cdef Choice choice
        cdef int player
        while not game.is_over:
            if is_blocked(game, self.generator, rules):
                end_game(game, rules)
                break
            player = game.seat ^ self.starter
            if self.second is None if player else self.first is None:
                break
            fill_position(&position, game, &self.rules_of[player])
            if position.rules.index != rules.index:
                position.squares = &self.boards[player]
            if self.learner is not None and position.bag_size >= rules.rack_size:
                self.learner.sample(self.generator, &position, derive_seed(~game.seed, game.turns))
            if player:
                self.second.choose(&choice, self.generator, &position)
            else:
                self.first.choose(&choice, self.generator, &position)
            self.apply(&choice)
        return 0

    cdef int apply(self, const Choice* choice) except -1 nogil:
        cdef CoreGame* game = &self.game
        cdef int player
        self.log = <LoggedTurn*>with_capacity(self.log, &self.log_capacity, game.turns + 1, sizeof(LoggedTurn))
        self.log[game.turns] = LoggedTurn(choice[0], game.racks[game.seat])
        for player in range(2):
            if choice.kind == PLAY and self.rules_of[player].index != self.rules_of[2].index:
                place(&self.boards[player], &self.rules_of[player], &choice.play)
        take_turn(game, &self.rules_of[2], choice)
        return 0
