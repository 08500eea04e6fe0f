"""Play a game of two, and choose turns by static evaluation, with no look-ahead.

The modules are best read in this order:

    ending      The rules for the end of a game: scoreless turns, and the tiles left on the racks.
    match       The state of a game, what the player to move can see of it, and taking a turn.
    leaves      Tables of leave values. A *leave* is the tiles that a turn keeps on the rack.
    player      Choosing turns by *equity*, which is a turn's points plus the value of its leave.
    win_model   The chance to win after a turn, by logistic regression.

A *play* puts tiles on the board, and a *turn* is a play, an exchange or a pass. A player *goes out*
by playing their last tile. A *spread* is one player's points less the other's. Equity is counted in
whole units, of which a point has `EQUITY_PER_POINT`.
"""
