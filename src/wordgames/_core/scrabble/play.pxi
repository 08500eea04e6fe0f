"""Play a game of two, and choose turns by static evaluation, with no look-ahead.

The modules are best read in this order:

    ending          The rules for the end of a game: scoreless turns, and the tiles left on racks.
    match           The state of a game, what the player to move can see of it, and taking a turn.
    leaves          Tables of leave values. A *leave* is the tiles that a turn keeps on the rack.
    choices         Ranking turns by *equity*, which is a turn's points plus the value of its leave.
    network         The win model's neural network.
    network_inputs  What that network is told about a turn, and about the board after it.
    win_model       The one place where a turn is valued: the chance to win after it.
    player          The one place where a turn is chosen: by points, by equity or by the win model.

A *play* puts tiles on the board, and a *turn* is a play, an exchange or a pass. A player *goes out*
by playing their last tile. A *spread* is one player's points less the other's. Equity is counted in
whole units, of which a point has `EQUITY_PER_POINT`.
"""

include "play/ending.pxi"
include "play/match.pxi"
include "play/leaves.pxi"
include "play/choices.pxi"
include "play/network.pxi"
include "play/network_inputs.pxi"
include "play/win_model.pxi"
include "play/player.pxi"
