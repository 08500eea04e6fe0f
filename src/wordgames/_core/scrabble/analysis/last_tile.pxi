"""Bound the value of a play that keeps one tile, without making the play.

The opponent can always answer by passing. The mover can then do no better than to go out with the
last tile, or to pass too. If the opponent is stuck with a tile that they cannot play, this bound is
close to the true value, and it prunes the last two plies, which have most of the nodes.

A play changes what a single tile scores only at the ends of the words that it forms. On any other
square, the tile scores at most what it does now.
"""


cdef struct LastTile:
    const CoreRules* rules
    const BoardState* board  # This is the board before the play.
    int32_t points  # This is the face value of the last tile.
    uint64_t letters  # It can be played as any of these letters.
    int32_t harmless  # A score of at most this is not worth checking against the lexicon.


cdef int32_t best_score_beside(const LastTile* tile, const Play* play) noexcept nogil:
    """Return a bound on what the tile scores at an end of any word that a play forms.

    A bound above `tile.harmless` is exact. A lower one may come from a word that is not valid. A
    bound of -1 means that the tile fits none of those ends.
    """
    cdef int direction = play.direction, number = line_number_of(play), i
    cdef uint32_t squares = play.squares
    cdef int32_t best = best_score_at_ends(tile, direction, number, play.squares, play.tiles), score
    for i in range(play.count):
        score = best_score_at_ends(
            tile, 1 - direction, pop_lowest_bit(&squares), bit(number), play.tiles + i
        )
        best = max(best, score)
    return best


cdef inline int32_t best_score_at_ends(
    const LastTile* tile, int direction, int number, uint32_t new_squares, const uint8_t* new_tiles
) noexcept nogil:
    """Return the bound for both ends of the word that some new tiles make along one line."""
    cdef const Line* line = &tile.board.lines[direction][number]
    cdef int before = gap_before(line, lowest_bit(new_squares))
    cdef int after = gap_after(line, highest_bit(new_squares))
    cdef int32_t best = -1
    if before >= 0 and line.cross_checks[before] & tile.letters:
        best = score_at(
            tile, direction, number, new_squares, new_tiles,
            start=gap_before(line, before) + 1, at=before, end=after
        )
    if after < tile.rules.lines[1 - direction] and line.cross_checks[after] & tile.letters:
        best = max(best, score_at(
            tile, direction, number, new_squares, new_tiles,
            start=before + 1, at=after, end=gap_after(line, after)
        ))
    return best


cdef inline int32_t score_at(
    const LastTile* tile, int direction, int number, uint32_t new_squares, const uint8_t* new_tiles,
    int start, int at, int end
) noexcept nogil:
    """Return the score of the tile on square `at`, in the word from `start` up to `end`.

    Return -1 if the score is more than harmless and that word is not valid.
    """
    cdef const CoreRules* rules = tile.rules
    cdef const Line* line = &tile.board.lines[direction][number]
    cdef int32_t own = tile.points * rules.letter_factor[direction][number][at], score = own
    cdef uint8_t word[MAX_SIDE]
    cdef int square
    for square in range(start, end):
        if new_squares & bit(square):
            word[square] = new_tiles[0] % BLANK_FLAG
            score += rules.points[min(<int>new_tiles[0], <int>BLANK)]
            new_tiles += 1
        elif square != at:
            word[square] = line.letters[square]
            score += line.points[square]
    if line.crossed & bit(at):
        score += own + line.points[at]
    score *= rules.word_factor[direction][number][at]
    if score <= tile.harmless:
        return score
    word[at] = 0
    cdef uint64_t letters = tile.letters & line.cross_checks[at]
    return score if fill_gap(rules.index, word + start, end - start, at - start, letters) else -1


cdef inline int32_t last_tile_bound(
    const Play* play, const SearchNode* node, const CoreRules* rules, int kept, int32_t score,
    int32_t alpha
) noexcept nogil:
    """Return an upper bound on the value of a play that keeps only the tile `kept`.

    `score` is that tile's best score before the play, or -1 if it has no play. The result is
    INFINITE if it is clear at once that no bound could be as low as `alpha`.
    """
    cdef int32_t points = rules.points[kept]
    cdef int32_t stalled = play.points + stalled_spread(rules, points, node.opponent.points)
    cdef int32_t out = play.points + out_spread(rules, node.opponent.points)
    if stalled > alpha or (score >= 0 and out + score > alpha):
        return INFINITE
    cdef uint64_t letters = rules.index.alphabet if kept == BLANK else bit(kept)
    cdef LastTile tile = LastTile(rules, node.board, points, letters, harmless=alpha - out)
    score = max(score, best_score_beside(&tile, play))
    return max(stalled, out + score) if score >= 0 else stalled
