"""A threat is an out play that the opponent could make on the present board. Our play can block it
only by putting a tile on one of its squares, at an end of its word, or at an end of one of its
cross-words. After any other play the opponent can still go out for the same points. That gives an
upper bound on the value of our play, with no search.
"""


cdef enum:
    MAX_THREATS = 24  # Only the best threats are kept. This is a guess, and it must be under 32.
    PADDED_SIDE = MAX_SIDE + 2  # The map of blocking squares has a square past each edge.


cdef struct Threats:
    int count  # This is the number of threats.
    int32_t points[MAX_THREATS]  # These are their points, with the most first.
    uint32_t blocks[PADDED_SIDE * PADDED_SIDE]  # Bit i is set where a tile may block threat i.


cdef inline int padded_square(int direction, int line, int at) noexcept nogil:
    """Return the index in `Threats.blocks` of a place along a line. Either number may be -1."""
    if direction:
        return (at + 1) * PADDED_SIDE + line + 1
    return (line + 1) * PADDED_SIDE + at + 1


cdef inline void find_threats(
    Threats* threats, const RackPlays* theirs, const CachedPlay* plays, const BoardState* board
) noexcept nogil:
    """Fill `threats` from the opponent's plays. `plays` is the array that `theirs` indexes."""
    cdef const Play* best[MAX_THREATS + 1]
    cdef const Play* play
    cdef uint32_t last_squares, j
    cdef int count = 0, i, at
    threats.count = 0
    # On an empty board, any play of ours changes where the opponent may play.
    if theirs.best_out_line < 0 or not board.tile_count:
        return
    for i in range(theirs.line_count):
        last_squares = 0
        for j in range(theirs.lines[i].out_count):
            play = &plays[theirs.lines[i].first + j].play
            # Whatever blocks the last threat also blocks a lesser one on the same squares.
            if play.count > 1 and play.squares == last_squares:
                continue
            last_squares = play.squares
            at = count
            while at and best[at - 1].points < play.points:
                best[at] = best[at - 1]
                at -= 1
            best[at] = play
            count = min(count + 1, <int>MAX_THREATS)
    threats.count = count
    memset(threats.blocks, 0, sizeof(threats.blocks))
    for i in range(count):
        threats.points[i] = best[i].points
        mark_blocking_squares(threats.blocks, bit(i), best[i], board)


cdef inline void mark_blocking_squares(
    uint32_t* blocks, uint32_t threat_bit, const Play* play, const BoardState* board
) noexcept nogil:
    """Set a threat's bit on every square where a tile may block it or change its points."""
    cdef int direction = play.direction, number = line_number_of(play), at
    cdef const Line* line = &board.lines[direction][number]
    cdef uint32_t squares = play.squares
    # These are the empty squares at both ends of the main word.
    blocks[padded_square(direction, number, gap_before(line, lowest_bit(squares)))] |= threat_bit
    blocks[padded_square(direction, number, gap_after(line, highest_bit(squares)))] |= threat_bit
    while squares:
        at = pop_lowest_bit(&squares)
        line = &board.lines[1 - direction][at]
        # These are the square of one tile, and the empty squares at both ends of its cross-word.
        blocks[padded_square(direction, number, at)] |= threat_bit
        blocks[padded_square(direction, gap_before(line, number), at)] |= threat_bit
        blocks[padded_square(direction, gap_after(line, number), at)] |= threat_bit


cdef inline int32_t best_threat_after(const Threats* threats, const Play* play) noexcept nogil:
    """Return the points of the best threat that a play cannot block, or -1 if there is none."""
    cdef uint32_t unblocked = bit(threats.count) - 1, squares = play.squares
    cdef int number = line_number_of(play)
    cdef const uint32_t* line = &threats.blocks[padded_square(play.direction, number, 0)]
    cdef int stride = PADDED_SIDE if play.direction else 1
    while squares and unblocked:
        unblocked &= ~line[pop_lowest_bit(&squares) * stride]
    return threats.points[lowest_bit(unblocked)] if unblocked else -1
