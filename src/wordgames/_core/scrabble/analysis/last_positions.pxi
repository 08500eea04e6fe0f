"""Collect the positions at which rollouts stop, for a win model that is written in Python."""


@cython.final
cdef class LastPositions:
    """Arrays with a row for each of *count* rollouts from one position.

    The `buffers` are laid out as those of `scrabble.PositionArrays` are, and are seen by the player
    to move. One more, "seat", has that player's seat, or -1 if the game has ended. *board* is the
    first position's board, and *opponents_score* is seat 1's score there.
    """

    cdef readonly size_t count  # There is a row for each of this many rollouts.
    cdef readonly dict buffers  # These own the memory of the arrays below, by name.
    cdef int8_t* board
    cdef int8_t* rack
    cdef int16_t* unseen
    cdef int32_t* scores
    cdef int32_t* bag_size
    cdef int8_t* seat
    cdef size_t squares, kinds  # These are the lengths of a row of `board` and of `rack`.
    cdef int32_t opponents_score

    def __cinit__(
        self, Viewpoint view not None, *, size_t count, bytes board not None, int opponents_score
    ):
        cdef const CoreRules* rules = view.position.rules
        self.count, self.opponents_score = count, opponents_score
        self.squares = rules.lines[0] * rules.lines[1]
        self.kinds = view.grid.rulebook.words.letter_count + 1
        if <size_t>len(board) != self.squares:
            raise ValueError
        self.buffers = {
            "board": bytearray(board) * count,
            "rack": bytearray(count * self.kinds),
            "unseen": bytearray(count * self.kinds * sizeof(int16_t)),
            "scores": bytearray(count * 2 * sizeof(int32_t)),
            "bag_size": bytearray(count * sizeof(int32_t)),
            "seat": bytearray(count),
        }
        self.board = <int8_t*><char*>self.buffers["board"]
        self.rack = <int8_t*><char*>self.buffers["rack"]
        self.unseen = <int16_t*><char*>self.buffers["unseen"]
        self.scores = <int32_t*><char*>self.buffers["scores"]
        self.bag_size = <int32_t*><char*>self.buffers["bag_size"]
        self.seat = <int8_t*><char*>self.buffers["seat"]

    cdef void write(self, size_t row, const CoreGame* game, const CoreRules* rules) noexcept nogil:
        """Fill in a row, apart from its board, on which the rollout has put its plays."""
        cdef CorePosition position
        cdef size_t blank = self.kinds - 1, kind
        self.seat[row] = -1 if game.is_over else game.seat
        fill_position(&position, game, rules)
        count_tiles(self.rack + row * self.kinds, &position.rack, blank)
        for kind in range(self.kinds):
            self.unseen[row * self.kinds + kind] = position.unseen[BLANK if kind == blank else kind]
        # A rollout counts both scores from what seat 1 had at its start.
        self.scores[2 * row] = self.opponents_score + game.scores[game.seat]
        self.scores[2 * row + 1] = self.opponents_score + game.scores[1 - game.seat]
        self.bag_size[row] = position.bag_size
