# The static evaluation of endgame moves. Each move gets an estimate and an upper bound, both in
# points of spread for the mover from this node to the end of the game.
#
# The estimate orders the moves, and it stands in for a move's value at the search's horizon. It can
# be tens of points off. The upper bound comes from a threat (see threats.pxd), and it is proven.
from libc.stdint cimport int32_t, uint16_t
from libc.string cimport memset

from wordgames._core.analysis.node cimport INFINITE, SearchNode
from wordgames._core.analysis.play_cache cimport CachedPlay, RackPlays
from wordgames._core.analysis.threats cimport Threats, best_threat_after, find_threats
from wordgames._core.movegen.grid cimport CoreRules, Play
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, subrack_number
from wordgames._core.play.ending cimport out_spread, stalled_spread


cdef enum:
    # These are in points. They were tuned for the fewest nodes, rather than for true estimates.
    OUT_IN_TWO_BONUS = 35  # A play gains this if the tiles that it keeps have an out play.
    KEPT_TILE_COST = 5  # Any other move loses this for each tile that it keeps.


cdef struct SearchMove:
    CachedPlay cached  # This is the play. For a pass it is all zeros.
    int32_t estimate  # Moves are searched in descending order of this.
    int32_t upper_bound  # The move's value is at most this, which is INFINITE if nothing is known.
    uint16_t id  # This is the move's `move_id`, or PASS_MOVE.
    bint is_deferred  # ABDADA has already sent the move to the end of the list once.


# This holds what the evaluation needs to know about one node.
cdef struct EvalContext:
    Threats threats  # These are the opponent's out plays.
    int32_t reply_cost  # The opponent's next play is assumed to cost the mover this much.
    int whole_rack  # This is the subrack number of the mover's whole rack.
    # For each subrack, this holds the points of its best play plus 1, or 0 if it has no play.
    int32_t best_points[MAX_SUBRACKS]


cdef inline void prepare_evaluation(
    EvalContext* context, const SearchNode* node, const RackPlays* ours, const RackPlays* theirs,
    const CachedPlay* plays
) noexcept nogil:
    """Fill `context` from both sides' plays. `plays` is the array that both index."""
    cdef int32_t* best = context.best_points
    cdef const Play* play
    cdef size_t j
    cdef int i
    find_threats(&context.threats, theirs, plays, node.board)
    context.reply_cost = theirs.best_gain // 2
    context.whole_rack = subrack_number(&node.mover.rack, &node.mover.rack)
    memset(best, 0, (context.whole_rack + 1) * sizeof(int32_t))
    for i in range(ours.line_count):
        for j in range(ours.lines[i].count):
            play = &plays[ours.lines[i].first + j].play
            best[play.subrack] = max(best[play.subrack], play.points + 1)


cdef inline void evaluate_play(
    SearchMove* move, const SearchNode* node, const EvalContext* context, const CoreRules* rules
) noexcept nogil:
    """Set the upper bound and the estimate of a play."""
    cdef const Play* play = &move.cached.play
    cdef int32_t leave_points = node.mover.points - move.cached.tile_points
    cdef int32_t threat = best_threat_after(&context.threats, play)
    # This is nonzero if the tiles that the play keeps could all be played on the present board.
    cdef int32_t next_out = context.best_points[context.whole_rack - play.subrack]
    move.upper_bound = INFINITE
    if threat >= 0 and play.subrack != context.whole_rack:
        move.upper_bound = play.points - threat - out_spread(rules, leave_points)
    move.estimate = play.points - context.reply_cost
    if next_out:
        move.estimate += next_out + out_spread(rules, node.opponent.points) + OUT_IN_TWO_BONUS
    else:
        move.estimate += stalled_spread(rules, leave_points, node.opponent.points)
        move.estimate -= KEPT_TILE_COST * (node.mover.rack.size - play.count)
    move.estimate = min(move.estimate, move.upper_bound)


cdef inline void evaluate_pass(
    SearchMove* move, const SearchNode* node, const EvalContext* context, const CoreRules* rules
) noexcept nogil:
    """Set the upper bound and the estimate of a pass, which blocks no threat."""
    move.upper_bound = INFINITE
    if context.threats.count and node.passes_left > 1:
        move.upper_bound = -context.threats.points[0] - out_spread(rules, node.mover.points)
    move.estimate = stalled_spread(rules, node.mover.points, node.opponent.points)
    move.estimate -= 2 * context.reply_cost + KEPT_TILE_COST * node.mover.rack.size
    move.estimate = min(move.estimate, move.upper_bound)
