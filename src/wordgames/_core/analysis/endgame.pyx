"""Solve an endgame: negamax with null windows, a transposition table and iterative deepening.

A search is cut off at a horizon, where racks are scored as they stand. A result is exact when the
proof of it touched no horizon, and the search deepens until that is so.

Two passes running are searched as the end of the game. Further passes would only offer both
players the same choices again.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wordgames._core.movegen.generator cimport Plays, borrow_generator, give_back
from wordgames._core.movegen.grid cimport AS_BLANK, Play, Setup, Squares, place
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, Rack, Subrack, subrack_left
from wordgames._core.play.ending cimport PASS, PLAY, out_spread, passes_to_end, stalled_spread
from wordgames._core.play.match cimport Viewpoint, described, list_tiles, rack_points
from wordgames._core.support.bits cimport lowest, mix
from wordgames._core.support.limits cimport MAX_TILES
from wordgames._core.support.runtime cimport budget_of, grown, spend, zeroed

from wordgames._core.support.records import SolvedEndgame


cdef enum:
    INFINITE = 1 << 30
    PROVEN = 255  # the depth of a result that no horizon touched
    NO_TURN = 0xFFFF
    AT_LEAST = 1
    AT_MOST = 2
    HISTORY = 1 << 14  # slots for the plays that have refuted others
    REFUTER_BONUS = 8  # points of priority for such a play
    RANKED_TURNS = 200  # further down the list, order hardly matters
    FINAL_PASSES = 2
    # Added to a tile's number before it is hashed, so that the two racks differ.
    MOVER_SALT = 1000
    OTHER_SALT = 2000
    ROW_STRIDE = 32
    SQUARE_STRIDE = 2 * AS_BLANK


cdef struct Memory:
    uint64_t key
    int32_t value
    uint16_t turn  # the best one, by its place in the generator's order
    uint8_t depth, bounds


cdef struct Node:
    const Squares* squares
    uint64_t key  # of the tiles that the search has placed
    Rack mover, other
    int passes_left


cdef struct Ranked:
    int32_t priority
    int32_t turn  # an index among the node's plays; one past them is the pass


cdef struct Search:
    const Setup* setup
    Budget* budget
    bint is_stopped, may_stop
    Memory* table
    size_t table_size
    Plays plays  # a stack: the plays of each node on the path
    Ranked* ranks
    size_t ranks_room
    int32_t best_with[MAX_SUBRACKS]  # while ranking: one more than the best play of each subrack
    Squares boards[MAX_PLIES + 1]
    Variation variations[MAX_PLIES + 1]
    uint8_t refuted[2][HISTORY]  # for each side, the plays that have lately cut a search short


cdef struct Value:
    int32_t spread
    bint is_proven


cdef inline uint64_t key_of_node(const Node* node) noexcept nogil:
    cdef uint64_t key = node.key + node.passes_left
    cdef int i
    for i in range(node.mover.size):
        key += mix(MOVER_SALT + node.mover.tiles[i])
    for i in range(node.other.size):
        key += mix(OTHER_SALT + node.other.tiles[i])
    return key


cdef inline uint64_t key_of_play(const Play* play) noexcept nogil:
    cdef uint64_t key = 0, squares = play.squares
    cdef int row, column, i
    for i in range(play.count):
        row = lowest(squares) if play.way else play.row
        column = play.column if play.way else lowest(squares)
        squares &= squares - 1
        key += mix(((row + 1) * ROW_STRIDE + column) * SQUARE_STRIDE + play.tiles[i])
    return key


cdef int rank_turns(
    Search* search, Generator generator, const Node* node, size_t first, int ply, int favourite
) except -1 nogil:
    """Give each turn a priority, with the pass last in the list. Return how many there are."""
    cdef int count = search.plays.count - first, whole = generator.subs.count - 1, i
    cdef const Play* plays = search.plays.items + first
    cdef const Subrack* used
    cdef int32_t prize = rack_points(&node.other, search.setup), priority
    cdef int32_t* best_with = search.best_with
    memset(best_with, 0, generator.subs.count * sizeof(int32_t))
    search.ranks = <Ranked*>grown(
        search.ranks, &search.ranks_room, search.plays.count + ply + 1, sizeof(Ranked)
    )
    cdef Ranked* ranks = search.ranks + first + ply
    for i in range(count):
        best_with[plays[i].subrack] = max(best_with[plays[i].subrack], plays[i].points + 1)
    for i in range(count):
        used = &generator.subs.by_number[plays[i].subrack]
        priority = plays[i].points + used.points
        if used.number == whole:
            priority = INFINITE // 2 + plays[i].points  # it costs nothing to search
        elif best_with[whole - used.number]:  # the rest of the rack can go out next turn
            priority += best_with[whole - used.number] + prize
        priority += search.refuted[ply & 1][key_of_play(&plays[i]) % HISTORY]
        ranks[i] = Ranked(priority, i)
    ranks[count] = Ranked(-1, count)
    if favourite <= count and favourite != NO_TURN:
        ranks[favourite].priority = INFINITE
    return count + 1


cdef inline int next_turn(Ranked* ranks, int tried, int count) noexcept nogil:
    """Pick the best turn not yet tried. Most nodes need only one, so nothing is sorted ahead."""
    cdef int best = tried, i
    if tried >= RANKED_TURNS:
        return ranks[tried].turn
    for i in range(tried + 1, count):
        if ranks[i].priority > ranks[best].priority:
            best = i
    ranks[tried], ranks[best] = ranks[best], ranks[tried]
    return ranks[tried].turn


cdef int negamax(
    Value* value, Search* search, Generator generator, const Node* node, int ply, int depth,
    int32_t alpha, int32_t beta
) except -1 nogil:
    cdef uint64_t key = key_of_node(node)
    cdef Memory* memory = &search.table[(key >> 32) * search.table_size >> 32]
    cdef int favourite = NO_TURN
    cdef bint is_main_line = beta > alpha + 1
    search.variations[ply].length = 0
    if memory.key == key:
        favourite = memory.turn
        if not is_main_line and memory.depth >= depth and (
            memory.bounds & (AT_LEAST if memory.value >= beta else AT_MOST)
        ):
            value[0] = Value(memory.value, memory.depth == PROVEN)
            return 0
    if not spend(search.budget) and search.may_stop:
        search.is_stopped = True
        return 0

    cdef size_t first = search.plays.count
    generator.set_rack(search.setup, &node.mover)
    generator.all_plays(node.squares, &search.plays)
    cdef int count = rank_turns(search, generator, node, first, ply, favourite), tried, turn
    cdef int32_t floor = alpha
    cdef Value outcome
    cdef Choice choice
    value[0] = Value(-INFINITE, True)
    for tried in range(count):
        turn = next_turn(search.ranks + first + ply, tried, count)
        choice.kind = PLAY if turn < count - 1 else PASS
        if choice.kind == PLAY:
            choice.play = search.plays.items[first + turn]
        try_turn(&outcome, search, generator, node, &choice, ply, depth, alpha, beta, tried == 0)
        if search.is_stopped:
            break
        value.is_proven &= outcome.is_proven
        if outcome.spread > value.spread:
            value.spread = outcome.spread
            if outcome.spread > alpha:
                alpha = outcome.spread
                favourite = min(turn, <int>NO_TURN)
                if is_main_line:
                    extend(&search.variations[ply], &choice, &search.variations[ply + 1])
        if alpha >= beta:
            value.is_proven = outcome.is_proven  # one refutation is proof enough
            if choice.kind == PLAY:
                search.refuted[ply & 1][key_of_play(&choice.play) % HISTORY] = REFUTER_BONUS
            break
    search.plays.count = first
    if not search.is_stopped:
        memory[0] = Memory(key, value.spread, favourite, PROVEN if value.is_proven else depth, 0)
        if value.spread > floor:
            memory.bounds |= AT_LEAST
        if value.spread < beta:
            memory.bounds |= AT_MOST
    return 0


cdef inline void extend(
    Variation* variation, const Choice* choice, const Variation* rest
) noexcept nogil:
    variation.turns[0] = choice[0]
    memcpy(variation.turns + 1, rest.turns, rest.length * sizeof(Choice))
    variation.length = 1 + rest.length


cdef inline int try_turn(
    Value* outcome, Search* search, Generator generator, const Node* node, const Choice* choice,
    int ply, int depth, int32_t alpha, int32_t beta, bint is_first
) except -1 nogil:
    """Find what a turn is worth to the mover, as far as the window needs."""
    cdef const Setup* setup = search.setup
    cdef int passes_left = node.passes_left - 1
    if choice.kind == PLAY:
        passes_left = min(setup.pass_limit, <int>FINAL_PASSES)
    cdef Node child = Node(node.squares, node.key, node.other, node.mover, passes_left)
    cdef int32_t points = 0, theirs = rack_points(&node.other, setup)
    search.variations[ply + 1].length = 0
    if choice.kind == PLAY:
        points = choice.play.points
        child.other = subrack_left(&node.mover, choice.play.subrack)
        if not child.other.size:
            outcome[0] = Value(points + out_spread(setup, theirs), True)
            return 0
    if not child.passes_left or depth == 1:
        outcome.spread = points + stalled_spread(setup, rack_points(&child.other, setup), theirs)
        outcome.is_proven = not child.passes_left
        return 0
    if choice.kind == PLAY:
        search.boards[ply] = node.squares[0]
        place(&search.boards[ply], setup, &choice.play)
        child.squares = &search.boards[ply]
        child.key += key_of_play(&choice.play)
    if not is_first and beta > alpha + 1:
        negamax(outcome, search, generator, &child, ply + 1, depth - 1, points - alpha - 1,
                points - alpha)
        outcome.spread = points - outcome.spread
        if search.is_stopped or not alpha < outcome.spread < beta:
            return 0
    negamax(outcome, search, generator, &child, ply + 1, depth - 1, points - beta, points - alpha)
    outcome.spread = points - outcome.spread
    return 0


cdef int solve(
    Result* result, Generator generator, const Situation* now, size_t table_bytes, Budget* budget
) except -1 nogil:
    cdef Search* search = <Search*>zeroed(1, sizeof(Search))
    cdef uint8_t unseen[MAX_TILES]
    cdef Node root
    cdef Value value
    cdef int depth
    root.squares = now.squares
    root.key = 0
    root.mover = now.rack
    root.other.size = min(list_tiles(unseen, now.unseen), now.setup.rack_size)
    memcpy(root.other.tiles, unseen, root.other.size)
    root.passes_left = max(1, min(passes_to_end(now.patience), <int>FINAL_PASSES))
    search.setup = now.setup
    search.budget = budget
    try:
        search.table_size = max(<size_t>1, min(table_bytes // sizeof(Memory), <size_t>1 << 31))
        search.table = <Memory*>zeroed(search.table_size, sizeof(Memory))
        for depth in range(1, MAX_PLIES):
            value.spread = 0
            negamax(&value, search, generator, &root, 0, depth, -INFINITE, INFINITE)
            if search.is_stopped:
                break
            result[0] = Result(search.variations[0], value.spread, value.is_proven)
            if value.is_proven:
                break
            search.may_stop = True
    finally:
        free(search.table)
        free(search.plays.items)
        free(search.ranks)
        free(search)
    return 0


def run(Viewpoint view not None, *, size_t table_bytes, double seconds):
    cdef Result result
    cdef Budget budget = budget_of(1LL << 62, seconds)
    cdef Generator generator = borrow_generator()
    cdef int i
    with nogil:
        solve(&result, generator, &view.now, table_bytes, &budget)
    give_back(generator)
    turns = [
        described(&result.variation.turns[i], &view.now.rack)
        for i in range(result.variation.length)
    ]
    return SolvedEndgame(result.spread, turns, is_exact=result.is_exact, nodes=budget.spent)
