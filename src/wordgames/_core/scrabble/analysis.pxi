"""Look ahead in a game of two: by Monte Carlo simulation, or by search once the bag is empty.

Python calls these modules:

    simulation            Rollouts of candidate turns, with common random numbers.
    last_positions        The positions at which rollouts stop, as arrays for a user's win model.
    endgame               The solver, which drives `search` by iterative deepening.
    worlds                Games with every hidden tile dealt, which the solver takes as input.
    transposition_table   The table of search results that a solver's threads share.

`rollout` plays one rollout, for `simulation` and for the training of the win model.

The solver is built from these, which are best read in this order:

    node          A position in the search tree, its Zobrist key, and the position after a move.
    play_cache    The search's move generation, which caches the plays along each row and column.
    threats       The opponent's out plays, which bound the value of a move without a search.
    static_eval   The estimate of a move, for move ordering and for the search's horizon.
    search        Negamax with alpha-beta pruning, and ABDADA for several threads.
    stuck_tile    A beam search for endgames in which the opponent can only pass.

A *play* puts tiles on the board, and an *out play* uses the whole rack, which ends the game. A
*turn* is a play, an exchange or a pass. An endgame has no exchanges, so in the search a *move* is a
play or a pass. A *line* is a row or a column of the board, and a sequence of moves is a
*variation*. A *spread* is one player's points less the other's. A *subrack* is a selection of a
rack's tiles, which is known by its number: see movegen/subracks.pxd.
"""

include "analysis/worlds.pxi"
include "analysis/rollout.pxi"
include "analysis/last_positions.pxi"
include "analysis/simulation.pxi"
include "analysis/node.pxi"
include "analysis/transposition_table.pxi"
include "analysis/play_cache.pxi"
include "analysis/threats.pxi"
include "analysis/static_eval.pxi"
include "analysis/search.pxi"
include "analysis/stuck_tile.pxi"
include "analysis/endgame.pxi"
