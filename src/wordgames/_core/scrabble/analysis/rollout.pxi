"""Play a candidate turn and a few more in a game whose tiles are all dealt, and value the result.

Simulation and the training of the win model share these rollouts. They ignore the rule
`ends_when_blocked`, and go on with passes or exchanges.
"""


# How the turns after the candidate are played.
cdef struct RolloutSettings:
    const CoreRules* rules
    int plies  # A rollout has at most this many turns after the candidate.
    bint plays_to_win  # A player who can end the game and win by passing will do so.
    bint needs_last_board  # Unless this is set, the last ply's tiles are not put on the board.


# A rollout that has been played. Seat 0 made the candidate turn.
cdef struct Rollout:
    CoreGame game  # This is the game after the last turn.
    CorePosition position  # This is the position before the last turn, apart from its board.
    Choice choice  # This is the last turn.
    double leave_values[2]  # Each seat's last turn kept tiles that are worth this many points.
    int32_t reply_points  # The opponent's first turn scored this.
    int endgame_bonus  # This sums `planning_bonus` and `first_mover_bonus`, in favour of seat 0.


cdef inline int first_mover_bonus(const Rack* opponent) noexcept nogil:
    """Return the points by which a greedily played endgame underrates the player who moves first.

    The more tiles the opponent has, the more the first player gains by planning ahead. The figure
    of 4/3 of a point for each tile is the mean error against solved endgames from self-play.
    """
    return 4 * opponent.size // 3


cdef int play_out(
    Rollout* rollout, const Choice* candidate, RolloutSettings settings, Player player,
    Generator generator, int8_t* squares
) except -1 nogil:
    """Make the candidate turn for seat 0, and let `player` take the next turns for both seats.

    The caller sets `rollout.game` to the deal, with the candidate's tiles already on its board.
    Unless `squares` is NULL, the plays are also written to it by `write_public_codes`.
    """
    cdef const CoreRules* rules = settings.rules
    cdef CoreGame* game = &rollout.game
    cdef Choice* choice = &rollout.choice
    cdef int ply, bonus
    choice[0] = candidate[0]
    rollout.leave_values[1] = rollout.reply_points = rollout.endgame_bonus = 0
    for ply in range(settings.plies + 1):
        fill_position(&rollout.position, game, rules)
        if ply > 0 and settings.plays_to_win and wins_by_passing(game, rules):
            choice.kind, choice.play.points = PASS, 0
        elif ply > 0:
            player.choose(choice, generator, &rollout.position, movers_lead(game))
            bonus = planning_bonus(rollout.position.bag_size)
            rollout.endgame_bonus += -bonus if game.seat else bonus
        if ply == 1:
            rollout.reply_points = choice.play.points
        rollout.leave_values[game.seat] = choice.equity / <double>EQUITY_PER_POINT
        rollout.leave_values[game.seat] -= choice.play.points
        if squares != NULL and choice.kind == PLAY:
            write_public_codes(squares, rules.lines[1], &choice.play)
        if ply == 0 or (ply == settings.plies and not settings.needs_last_board):
            take_turn_off_board(game, rules, choice)
        else:
            take_turn(game, rules, choice)
        if game.is_over:
            break
        # If this turn has emptied the bag, the other player moves first in the endgame.
        if rollout.position.bag_size and game.bag_start == game.bag_end:
            bonus = first_mover_bonus(&game.racks[1 - game.seat])
            rollout.endgame_bonus += -bonus if game.seat else bonus
    return 0


cdef Valuation value_rollout(
    const Rollout* rollout, const WinModelData* model, Generator generator, double head_start
) noexcept nogil:
    """Value the last turn of a rollout that has not ended the game, for seat 0.

    `head_start` is added to seat 0's lead first.
    """
    # The seat that is not to move took the last turn. `lead` is that seat's lead before the turn.
    cdef int sign = 1 if rollout.game.seat == 1 else -1
    cdef double lead = sign * (lead_of(&rollout.game) + head_start) - rollout.choice.play.points
    cdef Valuation valuation = value_after(
        model, generator, &rollout.position, &rollout.choice, &rollout.game.board, lead
    )
    if sign < 0:
        return Valuation(1 - valuation.chance, -valuation.logit, -valuation.points)
    return valuation
