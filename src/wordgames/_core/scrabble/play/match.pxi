"""Deal, take turns in and end a game between two players, without calling Python.

Self-play and simulation use these games. The home of the rules is wordgames/scrabble/_game/,
and the tests replay the core's games through it.
"""


cdef enum:
    # These derive further seeds from a game's seed, and must agree with scrabble/_game/dealing.py.
    HOME_BRANCH = 1  # This draws the square that the first play must cover, if the rules draw one.
    FIRST_SHUFFLE = 2  # The shuffle after n turns uses this number plus n.


# This is a turn that a player has chosen or is considering.
cdef struct Choice:
    TurnKind kind  # The turn is a play, an exchange or a pass.
    Play play  # For an exchange, `play.subrack` gives the tiles, and there is no placement.
    int64_t equity  # This is the turn's points plus the value of its leave, in units of equity.


# This is all that the player to move may know, apart from the scores.
cdef struct CorePosition:
    const CoreRules* rules  # The position does not own its rules.
    const BoardState* board  # The position does not own its board.
    Rack rack  # These are the mover's tiles.
    int bag_size  # This many tiles are in the bag.
    ScorelessCountdown countdown  # This says how soon scoreless turns would end the game.
    int32_t unseen_points  # This is the face value of all the unseen tiles.
    uint16_t unseen[64]  # This counts, by tile, what is in the bag or on another rack.


# This is the whole state of a game. Seat 0 moves first.
cdef struct CoreGame:
    BoardState board  # These are the tiles that have been played.
    Rack racks[2]  # The racks are indexed by seat.
    int64_t scores[2]  # The scores are indexed by seat.
    int64_t lead_before_racks  # At the end, this is seat 0's lead before the racks were scored.
    int seat  # This seat is to move.
    int turns  # This many turns have been taken.
    ScorelessCountdown countdown  # This says how soon scoreless turns would end the game.
    bint is_over  # The game has ended, and the scores include the racks.
    uint64_t seed  # Every shuffle of the bag is derived from this.
    int bag_start, bag_end  # The tiles that remain are `bag[bag_start:bag_end]`.
    uint8_t bag[MAX_TILES]  # The tiles are in the order of drawing.


cdef inline bint can_exchange(const CorePosition* position, int count) noexcept nogil:
    """Return whether the rules let the mover exchange this many tiles."""
    if position.countdown.movers_exchanges == position.rules.exchange_limit:
        return False
    return 0 < count <= position.bag_size and position.bag_size >= position.rules.exchange_minimum


cdef inline int64_t lead_of(const CoreGame* game) noexcept nogil:
    """Return seat 0's score less seat 1's."""
    return game.scores[0] - game.scores[1]


cdef inline int64_t movers_lead(const CoreGame* game) noexcept nogil:
    """Return the score of the player to move, less the opponent's."""
    return game.scores[game.seat] - game.scores[1 - game.seat]


cdef inline Rack leave_of(const Rack* rack, const Choice* choice) noexcept nogil:
    """Return the tiles of a rack that a turn keeps."""
    return subrack_left(rack, 0 if choice.kind == PASS else choice.play.subrack)


cdef int32_t rack_points(const Rack* rack, const CoreRules* rules) noexcept nogil:
    """Return the face value of a rack."""
    cdef int32_t points = 0
    cdef int i
    for i in range(rack.size):
        points += rules.points[rack.tiles[i]]
    return points


cdef int list_tiles(uint8_t* tiles, const uint16_t* counts) noexcept nogil:
    """Write `counts[tile]` copies of each tile to `tiles`, in order, and return the total."""
    cdef int size = 0, tile
    for tile in range(64):
        for _ in range(counts[tile]):
            tiles[size] = tile
            size += 1
    return size


cdef void refill_rack(CoreGame* game, const CoreRules* rules, int seat) noexcept nogil:
    """Draw tiles for a seat until its rack is full or the bag is empty."""
    while game.racks[seat].size < rules.rack_size and game.bag_start < game.bag_end:
        add_tile(&game.racks[seat], game.bag[game.bag_start])
        game.bag_start += 1


cdef void fill_bag(CoreGame* game, const uint16_t* counts, uint64_t seed) noexcept nogil:
    """Replace the bag with `counts[tile]` copies of each tile, shuffled by `seed`."""
    game.bag_start = 0
    game.bag_end = list_tiles(game.bag, counts)
    shuffle(game.bag, game.bag_end, seed)


cdef void draw_home(CoreRules* rules, uint64_t seed) noexcept nogil:
    """Set the square that the first play must cover, for rules that draw one for each game."""
    cdef int columns = rules.lines[1]
    cdef int square = derive_seed(seed, HOME_BRANCH) % (rules.lines[0] * columns)
    rules.home[0], rules.home[1] = square // columns, square % columns


cdef void deal_game(
    CoreGame* game, const CorePosition* position, const Rack* known, int64_t lead, uint64_t seed,
    int cut=0
) noexcept nogil:
    """Set up a game at a position, with the unseen tiles dealt at random.

    The player to move takes seat 0, and leads by `lead`. The opponent gets the `known` tiles first.
    After the shuffle, `cut` tiles go from the front of the bag to its back.
    """
    cdef uint16_t counts[64]
    cdef int tile, i
    memcpy(counts, position.unseen, sizeof(counts))
    game.racks[0], game.racks[1].size = position.rack, 0
    for i in range(known.size):
        tile = known.tiles[i]
        if counts[tile]:
            counts[tile] -= 1
            add_tile(&game.racks[1], tile)
    game.board, game.countdown, game.seed = position.board[0], position.countdown, seed
    game.scores[0] = lead
    game.scores[1] = game.seat = game.turns = game.is_over = 0
    fill_bag(game, counts, seed)
    for _ in range(cut):
        for i in range(1, game.bag_end):
            game.bag[i - 1], game.bag[i] = game.bag[i], game.bag[i - 1]
    refill_rack(game, position.rules, 1)


cdef void start_game(CoreGame* game, const CoreRules* rules, uint64_t seed) noexcept nogil:
    """Shuffle a full bag and deal both racks. The caller sets up the empty board."""
    cdef int seat
    game.seed = seed
    game.seat = game.turns = game.is_over = 0
    game.countdown = full_countdown(rules)
    fill_bag(game, rules.counts, derive_seed(seed, FIRST_SHUFFLE))
    for seat in range(2):
        game.scores[seat] = game.racks[seat].size = 0
        refill_rack(game, rules, seat)


cdef void count_bag_and(uint16_t* counts, const CoreGame* game, const Rack* rack) noexcept nogil:
    """Set `counts` to the number of each tile in the bag and on `rack` together."""
    cdef int i
    memset(counts, 0, 64 * sizeof(uint16_t))
    for i in range(game.bag_start, game.bag_end):
        counts[game.bag[i]] += 1
    for i in range(rack.size):
        counts[rack.tiles[i]] += 1


cdef void fill_position(
    CorePosition* position, const CoreGame* game, const CoreRules* rules
) noexcept nogil:
    """Fill `position` with a game as the player to move sees it."""
    position.rules = rules
    position.board = &game.board
    position.rack = game.racks[game.seat]
    position.bag_size = game.bag_end - game.bag_start
    position.countdown = game.countdown
    count_bag_and(position.unseen, game, &game.racks[1 - game.seat])
    sum_unseen_points(position)


cdef void sum_unseen_points(CorePosition* position) noexcept nogil:
    """Set a position's `unseen_points` from its `unseen`."""
    cdef int tile
    position.unseen_points = 0
    for tile in range(BLANK):
        position.unseen_points += position.unseen[tile] * position.rules.points[tile]


cdef inline void place_if_play(
    BoardState* board, const CoreRules* rules, const Choice* choice
) noexcept nogil:
    if choice.kind == PLAY:
        place(board, rules, &choice.play)


cdef void take_turn(CoreGame* game, const CoreRules* rules, const Choice* choice) noexcept nogil:
    """Take a legal turn. End the game if the mover goes out or the scoreless turns run out."""
    place_if_play(&game.board, rules, choice)
    take_turn_off_board(game, rules, choice)


cdef void take_turn_off_board(
    CoreGame* game, const CoreRules* rules, const Choice* choice
) noexcept nogil:
    """Do all that `take_turn` does, except to put a play's tiles on the board."""
    cdef Rack* rack = &game.racks[game.seat]
    cdef Rack exchanged
    cdef uint16_t counts[64]
    game.turns += 1
    game.countdown = countdown_after(rules, game.countdown, choice.kind)
    if choice.kind == EXCHANGE:
        exchanged = subrack_tiles(rack, choice.play.subrack)
    if choice.kind != PASS:
        rack[0] = subrack_left(rack, choice.play.subrack)
        refill_rack(game, rules, game.seat)
    if choice.kind == PLAY:
        game.scores[game.seat] += choice.play.points
    elif choice.kind == EXCHANGE:  # The old tiles go into the bag after the new ones are drawn.
        count_bag_and(counts, game, &exchanged)
        fill_bag(game, counts, derive_seed(game.seed, FIRST_SHUFFLE + game.turns))
    game.seat = 1 - game.seat
    if not rack.size or passes_to_end(game.countdown) <= 0:
        end_game(game, rules)


cdef int end_if_blocked(
    CoreGame* game, Generator generator, const CoreRules* rules
) except -1 nogil:
    """End the game if neither player has a play, under rules that end a game for that."""
    cdef int seat
    if game.is_over or not rules.ends_when_blocked:
        return 0
    for seat in range(2):
        if generator.any_play(&game.board, rules, &game.racks[seat]):
            return 0
    end_game(game, rules)
    return 0


cdef void end_game(CoreGame* game, const CoreRules* rules) noexcept nogil:
    """End the game, and add the racks to the scores."""
    cdef Finisher finisher
    cdef int ours, theirs, seat
    game.is_over = True
    game.lead_before_racks = lead_of(game)
    for seat in range(2):
        if not game.racks[seat].size:
            finisher = WE
        else:
            finisher = NOBODY if game.racks[1 - seat].size else THEY
        ours = rack_points(&game.racks[seat], rules)
        theirs = rack_points(&game.racks[1 - seat], rules)
        game.scores[seat] += final_points(rules, ours, theirs, finisher)


cdef object to_chosen_turn(const Choice* choice, const Rack* rack):
    """Return a turn that was chosen from `rack` as the record that Python receives."""
    cdef Rack exchanged = subrack_tiles(rack, choice.play.subrack if choice.kind == EXCHANGE else 0)
    return ChosenTurn(
        points=choice.play.points if choice.kind == PLAY else 0,
        tiles=laid_tiles(&choice.play) if choice.kind == PLAY else (),
        exchanged=exchanged.tiles[:exchanged.size],
        equity=choice.equity / <double>EQUITY_PER_POINT,
    )


@cython.final
cdef class Viewpoint:
    """A `CorePosition` that Python has set up.

    *unseen* holds the tiles in the bag and on the other racks. *turns_left* and *passes_left* are
    the counts of its `ScorelessCountdown`, as are *exchanges_made* by each player, mover first.
    """

    cdef Grid grid  # This keeps the position's board and rules alive.
    cdef CorePosition position

    def __cinit__(
        self, Grid grid not None, *, bytes rack not None, bytes unseen not None, int bag_size,
        int turns_left, int passes_left, tuple exchanges_made not None=(0, 0)
    ):
        self.grid = grid
        self.position.rules = &grid.rulebook.rules
        self.position.board = &grid.squares
        read_rack(&self.position.rack, self.position.rules, rack)
        if not 0 <= bag_size <= len(unseen) <= MAX_TILES - len(rack):
            raise ValueError
        self.position.bag_size = bag_size
        self.position.countdown = ScorelessCountdown(
            turns_left, passes_left, exchanges_made[0], exchanges_made[1]
        )
        for tile in unseen:
            if tile != BLANK and tile >= grid.rulebook.words.letter_count:
                raise ValueError
            self.position.unseen[tile] += 1
        sum_unseen_points(&self.position)
