"""The static evaluation of endgame moves. Each move gets an estimate and an upper bound, both in
points of spread for the mover from this node to the end of the game.

The estimate orders the moves, and it stands in for a move's value at the search's horizon. The
upper bound is proven. It comes from threats.pxi, from last_tile.pxi, or from passing.

There are two estimates, and a search uses one of them throughout:

- The *fitted* one is a linear regression on solved endgames from self-play. Its standard error
  is about 13 points. A search that cannot finish chooses better moves with it.
- The *optimistic* one greatly overrates a play whose leave can go out next. That steers the
  search into short variations, and a proof then takes fewer nodes.
"""


# These are in points, and were tuned for the fewest nodes.
cdef enum:
    # With the fitted estimate, a play whose leave has an out play is searched earlier by this much.
    OUT_IN_TWO_PRIORITY = 30
    # The optimistic estimate uses the next two. Both estimates use KEPT_TILE_COST for a pass.
    OUT_IN_TWO_BONUS = 110  # A play gains this if the tiles that it keeps have an out play.
    KEPT_TILE_COST = 5  # Any other move loses this for each tile that it keeps.

# These are the other factors of the optimistic estimate.
cdef enum:
    REPLY_DIVISOR = 2  # The opponent's best gain is divided by this.
    LEAVE_FACTOR = 2  # The face value of the kept tiles counts this many times.

# These are the weights of the fitted estimate, in tenths of a point.
cdef enum:
    TENTHS_PER_POINT = 10

    # The first five apply to a play whose leave has an out play.
    OUT_PLAY_WEIGHT = 6  # This multiplies the points of that out play, plus 1.
    OUT_REPLY_WEIGHT = 12  # This multiplies the opponent's best gain.
    OUT_LEAVE_WEIGHT = 3  # This multiplies what the leave costs if the opponent goes out first.
    SEVERAL_LINES_BONUS = 45  # The leave can go out on more than one line.
    ONE_LINE_COST = 35  # It can go out on only one line, which is easier to block.

    # The rest apply to any other play.
    LONG_ENDING_COST = 190  # This is the regression's constant term.
    LONG_REPLY_WEIGHT = 10  # This multiplies the opponent's best gain.
    KEPT_TILE_BONUS = 60  # Each kept tile is a gain, as it gives another turn in which to score.
    OUR_RACK_WEIGHT = 7  # This multiplies the face value of the leave.
    THEIR_RACK_WEIGHT = 5  # This multiplies the face value of the opponent's rack.
    OUR_STUCK_WEIGHT = 17  # This multiplies the face value of the mover's tiles that have no play.
    THEIR_STUCK_WEIGHT = 33  # This multiplies the same for the opponent.

cdef enum:
    SEVERAL_LINES = 255  # This is a value of `EvalContext.lines`.


cdef struct SearchMove:
    CachedPlay cached  # This is the play. For a pass it is all zeros.
    int32_t estimate  # Moves are searched in descending order of this.
    int32_t upper_bound  # The move's value is at most this, which is INFINITE if nothing is known.
    uint16_t id  # This is the move's `move_id`, or PASS_MOVE.
    bint is_deferred  # ABDADA has already sent the move to the end of the list once.


# This holds what the evaluation needs to know about one node.
cdef struct EvalContext:
    Threats threats  # These are the opponent's out plays.
    bint is_optimistic  # This chooses the estimate.
    int32_t reply_gain  # This is the `best_gain` of the opponent's plays.
    # The tiles that have no play at all are worth this much on the mover's rack and on the other.
    int32_t our_stuck_points, their_stuck_points
    int whole_rack  # This is the subrack number of the mover's whole rack.
    # For each subrack, this holds the points of its best play plus 1, or 0 if it has no play.
    int32_t best_points[MAX_SUBRACKS]
    # For each subrack that has a play, this holds the index of its only line, or SEVERAL_LINES.
    uint8_t lines[MAX_SUBRACKS]
    uint8_t last_tiles[MAX_SUBRACKS]  # For each subrack of one tile, this holds that tile.


cdef inline void prepare_evaluation(
    EvalContext* context, const SearchNode* node, const RackPlays* ours, const RackPlays* theirs,
    const CachedPlay* plays, const CoreRules* rules
) noexcept nogil:
    """Fill `context`, apart from `is_optimistic`. `plays` is the array that both sides index."""
    cdef int32_t* best = context.best_points
    cdef const Play* play
    cdef bint is_only_line
    cdef Rack single
    cdef size_t j
    cdef int i
    find_threats(&context.threats, theirs, plays, node.board)
    context.reply_gain = theirs.best_gain
    context.our_stuck_points = stuck_points(&node.mover.rack, ours, rules)
    context.their_stuck_points = stuck_points(&node.opponent.rack, theirs, rules)
    context.whole_rack = subrack_number(&node.mover.rack, &node.mover.rack)
    single.size = 1
    for i in range(node.mover.rack.size):
        single.tiles[0] = node.mover.rack.tiles[i]
        context.last_tiles[subrack_number(&node.mover.rack, &single)] = single.tiles[0]
    memset(best, 0, (context.whole_rack + 1) * sizeof(int32_t))
    for i in range(ours.line_count):
        for j in range(ours.lines[i].count):
            play = &plays[ours.lines[i].first + j].play
            is_only_line = (best[play.subrack] == 0) | (context.lines[play.subrack] == i)
            context.lines[play.subrack] = i if is_only_line else <int>SEVERAL_LINES
            best[play.subrack] = max(best[play.subrack], play.points + 1)


cdef inline int32_t stuck_points(
    const Rack* rack, const RackPlays* plays, const CoreRules* rules
) noexcept nogil:
    """Return the face value of a rack's tiles that none of its plays uses."""
    cdef int32_t points = 0
    cdef int i
    for i in range(rack.size):
        if not plays.letters >> rack.tiles[i] & 1:
            points += rules.points[rack.tiles[i]]
    return points


cdef inline int32_t upper_bound_of(
    const CachedPlay* cached, const SearchNode* node, const EvalContext* context,
    const CoreRules* rules, int32_t alpha
) noexcept nogil:
    """Return an upper bound on the value of a play. Any bound of at most `alpha` is good enough."""
    cdef const Play* play = &cached.play
    cdef int leave = context.whole_rack - play.subrack
    cdef int32_t threat = best_threat_after(&context.threats, play), bound = INFINITE
    if threat >= 0 and leave:
        bound = play.points - threat - out_spread(rules, node.mover.points - cached.tile_points)
    if bound > alpha and play.count == node.mover.rack.size - 1:
        return min(bound, last_tile_bound(
            play, node, rules, context.last_tiles[leave], context.best_points[leave] - 1, alpha
        ))
    return bound


cdef inline void estimate_play(
    SearchMove* move, const SearchNode* node, const EvalContext* context, const CoreRules* rules
) noexcept nogil:
    """Set the estimate of a play that already has its upper bound."""
    cdef const Play* play = &move.cached.play
    cdef int32_t leave_points = node.mover.points - move.cached.tile_points
    cdef int leave = context.whole_rack - play.subrack, kept = node.mover.rack.size - play.count
    move.estimate = play.points
    if context.best_points[leave]:  # The tiles that the play keeps could go out on this board.
        move.estimate += out_in_two_estimate(context, node, leave, leave_points, rules)
    else:
        move.estimate += long_ending_estimate(context, node, kept, leave_points, rules)
    move.estimate = min(move.estimate, move.upper_bound)


cdef inline int32_t ordering_bonus(const EvalContext* context, const Play* play) noexcept nogil:
    """Return what to add to a move's estimate for the order of the search, not for its value."""
    if context.is_optimistic or not play.count:
        return 0
    return OUT_IN_TWO_PRIORITY if context.best_points[context.whole_rack - play.subrack] else 0


cdef inline int32_t out_in_two_estimate(
    const EvalContext* context, const SearchNode* node, int leave, int32_t leave_points,
    const CoreRules* rules
) noexcept nogil:
    """Estimate what follows a play whose leave, a subrack, has an out play."""
    cdef int32_t out = context.best_points[leave], racks = out_spread(rules, node.opponent.points)
    if context.is_optimistic:
        return out + racks + OUT_IN_TWO_BONUS - context.reply_gain // REPLY_DIVISOR
    cdef int32_t tenths = OUT_PLAY_WEIGHT * out - OUT_REPLY_WEIGHT * context.reply_gain
    tenths -= OUT_LEAVE_WEIGHT * out_spread(rules, leave_points)
    if context.lines[leave] == SEVERAL_LINES:
        tenths += SEVERAL_LINES_BONUS
    else:
        tenths -= ONE_LINE_COST
    return racks + tenths // TENTHS_PER_POINT


cdef inline int32_t long_ending_estimate(
    const EvalContext* context, const SearchNode* node, int kept, int32_t leave_points,
    const CoreRules* rules
) noexcept nogil:
    """Estimate what follows a move that keeps `kept` tiles, which have no out play."""
    if context.is_optimistic:
        return (
            stalled_spread(rules, LEAVE_FACTOR * leave_points, node.opponent.points)
            - KEPT_TILE_COST * kept - context.reply_gain // REPLY_DIVISOR
        )
    cdef int32_t tenths = KEPT_TILE_BONUS * kept - LONG_REPLY_WEIGHT * context.reply_gain
    tenths -= LONG_ENDING_COST
    tenths += stalled_spread(
        rules, OUR_RACK_WEIGHT * leave_points, THEIR_RACK_WEIGHT * node.opponent.points
    )
    tenths += stalled_spread(
        rules, OUR_STUCK_WEIGHT * context.our_stuck_points,
        THEIR_STUCK_WEIGHT * context.their_stuck_points
    )
    return tenths // TENTHS_PER_POINT


cdef inline void evaluate_pass(
    SearchMove* move, const SearchNode* node, const EvalContext* context, const CoreRules* rules
) noexcept nogil:
    """Set the upper bound and the estimate of a pass, which blocks no threat."""
    cdef int32_t stalled = stalled_spread(rules, node.mover.points, node.opponent.points)
    cdef int32_t threatened
    # If one more pass would end the game, the opponent can hold the mover to that ending.
    move.upper_bound = stalled if node.passes_left <= FINAL_PASSES else INFINITE
    if context.threats.count and node.passes_left > 1:
        threatened = -context.threats.points[0] - out_spread(rules, node.mover.points)
        move.upper_bound = min(move.upper_bound, threatened)
    move.estimate = stalled - context.reply_gain - KEPT_TILE_COST * node.mover.rack.size
    move.estimate = min(move.estimate, move.upper_bound)
