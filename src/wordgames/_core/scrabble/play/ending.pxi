"""The rules for how a game of two ends. The same rules are in scrabble/_pieces/ending.py."""


# Python sees these numbers in `PositionArrays.kind`, so their order is fixed.
cdef enum TurnKind:
    PASS
    EXCHANGE
    PLAY


# The game ends when either count reaches 0.
cdef struct ScorelessCountdown:
    int turns  # This many more passes or exchanges in a row end the game.
    int passes  # This many more passes in a row end the game.
    # The player to move and the other one have made this many exchanges, which some rules limit.
    int movers_exchanges, opponents_exchanges


# This says who went out, as seen by the player whose score is being adjusted.
cdef enum Finisher:
    NOBODY
    WE
    THEY


cdef inline int32_t final_points(
    const CoreRules* rules, int32_t ours, int32_t theirs, Finisher finisher
) noexcept nogil:
    """Return what the racks add to our score at the end, given the face value of each rack.

    Under tournament scoring, whoever goes out gains twice the other rack. Under home scoring they
    gain it once, and the other player loses it. If nobody goes out, each loses their own rack.
    """
    if rules.rack_scoring == NO_SCORING:
        return 0
    if finisher == WE:
        return theirs if rules.rack_scoring == BOX_RULES_SCORING else 2 * theirs
    return -ours if finisher == NOBODY or rules.rack_scoring == BOX_RULES_SCORING else 0


cdef inline int32_t out_spread(const CoreRules* rules, int32_t left) noexcept nogil:
    """Return the spread that going out gains, with `left` points of tiles on the other rack."""
    return final_points(rules, 0, left, WE) - final_points(rules, left, 0, THEY)


cdef inline int32_t stalled_spread(const CoreRules* rules, int ours, int theirs) noexcept nogil:
    """Return the spread that racks of these face values give us if nobody goes out."""
    return final_points(rules, ours, theirs, NOBODY) - final_points(rules, theirs, ours, NOBODY)


cdef inline ScorelessCountdown full_countdown(const CoreRules* rules) noexcept nogil:
    """Return the countdown at the start of a game."""
    return ScorelessCountdown(rules.scoreless_limit, rules.pass_limit, 0, 0)


cdef inline ScorelessCountdown countdown_after(
    const CoreRules* rules, ScorelessCountdown before, TurnKind kind
) noexcept nogil:
    """Return the countdown after a turn, when it is the other player's move."""
    cdef ScorelessCountdown after = full_countdown(rules)
    after.movers_exchanges = before.opponents_exchanges
    after.opponents_exchanges = before.movers_exchanges + (kind == EXCHANGE)
    if kind == PASS:
        after.passes = before.passes - 1
    if kind == PASS or (kind == EXCHANGE and not rules.exchanges_restart_count):
        after.turns = before.turns - 1
    return after


cdef inline int passes_to_end(ScorelessCountdown countdown) noexcept nogil:
    """Return how many passes in a row would end the game from here. At 0 it is over."""
    return min(countdown.turns, countdown.passes)
