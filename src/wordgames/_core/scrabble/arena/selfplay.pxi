"""Play whole games between two players, each of whom is a core `Player` or a bot in Python."""


@cython.final
cdef class GameRunner:
    """Plays one game after another between the same two players, on one thread.

    To play a game, call `begin`, and then call `advance` until it returns None. Whenever it returns
    a view instead, call `take` with the turn of the Python bot. Then call `result`.

    *first* and *second* are the players, with None for a Python bot. *grid* is the empty board with
    the game's lexicon. A player may know fewer words, so each has an empty board with their own.
    With *has_random_home*, each game draws the square that its first play must cover.
    """

    cdef Grid grid
    cdef CoreRules rules  # This is a copy of the grid's rules, with this game's home square.
    cdef bint has_random_home
    cdef LeaveLearner learner  # If this is not None, it samples the boards of the core's players.
    cdef Generator generator

    cdef Player first, second  # Either player may take seat 0.
    cdef tuple player_grids  # This keeps alive the word maps that `player_rules` point to.

    # These arrays are indexed by player, where 0 is `first`.
    cdef bint is_python_bot[2]
    cdef CoreRules player_rules[2]  # These are the rules with the player's own lexicon.
    # A board's cross-checks depend on the lexicon, so a player with another needs their own board.
    cdef BoardState player_boards[2]

    cdef CoreGame game
    cdef int starter  # This player has seat 0.
    cdef LoggedTurn* log
    cdef size_t log_capacity
    cdef int turns_shown  # `advance` has already reported this many turns.

    def __cinit__(
        self, Grid grid not None, *, bint has_random_home, Player first, Grid first_grid not None,
        Player second, Grid second_grid not None, LeaveLearner learner=None
    ):
        cdef Grid player_grid
        self.grid, self.rules = grid, grid.rulebook.rules
        self.has_random_home, self.learner = has_random_home, learner
        self.first, self.second, self.player_grids = first, second, (first_grid, second_grid)
        self.is_python_bot = [first is None, second is None]
        for i, player_grid in enumerate(self.player_grids):
            self.player_rules[i] = player_grid.rulebook.rules
        self.generator = Generator()
        self.game.is_over = True

    def __dealloc__(self):
        free(self.log)

    def begin(self, uint64_t seed, bint is_second_to_start):
        """Deal a new game."""
        check_signals()
        self.starter = is_second_to_start
        self.turns_shown = 0
        self.game.board = self.player_boards[0] = self.player_boards[1] = self.grid.squares
        if self.has_random_home:
            draw_home(&self.rules, seed)
            self.player_rules[0].home = self.rules.home
            self.player_rules[1].home = self.rules.home
        start_game(&self.game, &self.rules, seed)

    def advance(self):
        """Play until a Python bot is to move and return its `PythonBotView`, or None at the end."""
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
        """Return a copy of the board as a `Grid`. It does not know of a drawn home square."""
        return snapshot(self.grid.rulebook, &self.game.board)

    def take(self, tuple tiles not None, bytes exchanged not None):
        """Take a Python bot's turn if it is legal, and return whether it was.

        The arguments are the fields of a `ChosenTurn`. If both are empty, the turn is a pass.
        """
        cdef CorePosition position
        cdef Choice choice
        cdef Rack given_up
        if self.game.is_over:
            return False
        fill_position(&position, &self.game, &self.rules)
        memset(&choice, 0, sizeof(choice))
        choice.kind, is_legal = PASS, True
        if tiles:
            choice.kind = PLAY
            is_legal = find_play(
                &choice.play, self.generator, position.board, position.rules, &position.rack, tiles
            )
        elif exchanged:
            read_rack(&given_up, position.rules, exchanged)
            number = subrack_number(&position.rack, &given_up)
            choice.kind, choice.play.subrack = EXCHANGE, number
            is_legal = number >= 0 and can_exchange(&position, given_up.size)
        if is_legal:
            self.log_and_take(&choice)
        return is_legal

    def result(self, bint wants_log):
        """Return the finished game as a `PlayedGame`. Its log is empty unless it is wanted."""
        cdef CoreGame* game = &self.game
        cdef size_t size = game.turns * sizeof(LoggedTurn)
        log = (<char*>self.log)[:size] if wants_log and size else b""
        racks = self.rack_of(0), self.rack_of(1)
        return PlayedGame((game.scores[0], game.scores[1]), game.lead_before_racks, racks, log)

    cdef bytes rack_of(self, int seat):
        return self.game.racks[seat].tiles[:self.game.racks[seat].size]

    cdef int play_core_turns(self) except -1 nogil:
        """Take the turns of the core's players, until the game ends or a Python bot is to move."""
        cdef CoreGame* game = &self.game
        cdef CorePosition position
        cdef Choice choice
        cdef int player
        while True:
            end_if_blocked(game, self.generator, &self.rules)
            player = (self.starter + game.seat) % 2
            if game.is_over or self.is_python_bot[player]:
                return 0
            fill_position(&position, game, &self.player_rules[player])
            if position.rules.index != self.rules.index:  # The player has their own lexicon.
                position.board = &self.player_boards[player]
            if self.learner is not None and position.bag_size >= self.rules.rack_size:
                # Inverting the seed keeps the learner's draws independent of the game's shuffles.
                self.learner.sample(self.generator, &position, derive_seed(~game.seed, game.turns))
            if player == 0:
                self.first.choose(&choice, self.generator, &position, movers_lead(game))
            else:
                self.second.choose(&choice, self.generator, &position, movers_lead(game))
            self.log_and_take(&choice)

    cdef int log_and_take(self, const Choice* choice) except -1 nogil:
        """Log a turn, and take it in the game and on any boards that the players have."""
        cdef CoreGame* game = &self.game
        cdef int player
        self.log = <LoggedTurn*>with_capacity(
            self.log, &self.log_capacity, game.turns + 1, sizeof(LoggedTurn)
        )
        self.log[game.turns] = LoggedTurn(choice[0], game.racks[game.seat])
        for player in range(2):
            if choice.kind == PLAY and self.player_rules[player].index != self.rules.index:
                place(&self.player_boards[player], &self.player_rules[player], &choice.play)
        take_turn(game, &self.rules, choice)
        return 0
