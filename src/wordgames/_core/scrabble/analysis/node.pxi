"""A node of the endgame search: the board, both racks and the number of passes that end the game.
The scores are no part of a node, because its value counts only the points that are still to come.

The search is copy-make: a move makes a new node on a copy of the board, and is never undone.
"""


cdef enum:
    # This is larger than any spread.
    INFINITE = 1 << 30
    # The search treats two passes in a row as the end of the game, even if the rules allow more.
    # Further passes would only offer both players the same choices again.
    FINAL_PASSES = 2


cdef struct Side:
    Rack rack  # These are the player's tiles.
    uint64_t key  # This is the Zobrist key of the rack.
    int32_t points  # This is the face value of the rack.


cdef struct SearchNode:
    const BoardState* board  # The node does not own its board.
    uint64_t board_key  # This is the board's Zobrist key, which is known before the board is made.
    Side mover, opponent  # The mover is the side to move.
    int passes_left  # This many more passes in a row end the game.


cdef inline Side side_of(const Rack* rack, const CoreRules* rules) noexcept nogil:
    """Return a rack together with its Zobrist key and its face value."""
    cdef uint64_t key = 0
    cdef int i
    for i in range(rack.size):
        key += letter_key(rack.tiles[i])
    return Side(rack[0], mix(key + 1), rack_points(rack, rules))


cdef inline uint64_t zobrist_key_of_node(const SearchNode* node) noexcept nogil:
    """Return the key under which a node is stored in the transposition table.

    Keys are combined by addition and not by xor, so that two equal tiles do not cancel. The lowest
    three bits say which rack is to move, and how many passes are left. A pass changes only those,
    so its node has the same bucket, which is then already in the processor's cache.
    """
    cdef uint64_t tiles = node.board_key + node.mover.key + node.opponent.key
    return (tiles << 3) + 4 * (node.mover.key < node.opponent.key) + node.passes_left


cdef inline SearchNode child_of(
    const SearchNode* node, const Play* move, const CoreRules* rules
) noexcept nogil:
    """Return the node that a move leads to, but with the board as it was before the move.

    That is enough to look the node up in the table. A `Play` with no tiles is a pass.
    """
    if not move.count:
        return SearchNode(
            node.board, node.board_key, node.opponent, node.mover, node.passes_left - 1
        )
    cdef Rack leave = subrack_left(&node.mover.rack, move.subrack)
    return SearchNode(
        node.board, node.board_key + zobrist_key_of_play(move), node.opponent,
        side_of(&leave, rules), min(rules.pass_limit, <int>FINAL_PASSES)
    )


cdef inline void update_board(
    SearchNode* child, const Play* move, BoardState* board, const CoreRules* rules
) noexcept nogil:
    """Give a node from `child_of` its own board, in `board`, unless it has one or needs none."""
    if child.board.key != child.board_key and child.opponent.rack.size:
        copy_board(board, child.board, rules)
        place(board, rules, move)
        child.board = board


cdef inline void copy_board(
    BoardState* copy, const BoardState* board, const CoreRules* rules
) noexcept nogil:
    """Copy only the lines that the rules have. The two boards may be the same."""
    cdef int direction
    for direction in range(2):
        memmove(
            copy.lines[direction], board.lines[direction], rules.lines[direction] * sizeof(Line)
        )
    copy.key, copy.tile_count = board.key, board.tile_count


cdef inline SearchNode node_after(
    const SearchNode* node, const Play* move, BoardState* board, const CoreRules* rules
) noexcept nogil:
    """Return the node that a move leads to. If it needs a new board, that is written to `board`."""
    cdef SearchNode child = child_of(node, move, rules)
    update_board(&child, move, board, rules)
    return child


cdef inline bint has_ended(const SearchNode* node) noexcept nogil:
    """Return whether the move that led to a node has ended the game."""
    return not node.opponent.rack.size or not node.passes_left


cdef inline int32_t ending_spread(const SearchNode* node, const CoreRules* rules) noexcept nogil:
    """Return the spread that the racks give to the player whose move has just ended the game."""
    if not node.opponent.rack.size:
        return out_spread(rules, node.mover.points)
    return stalled_spread(rules, node.opponent.points, node.mover.points)
