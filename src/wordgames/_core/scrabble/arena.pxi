"""Play whole games between two players, and collect data from them.

The modules are best read in this order:

    selfplay        Runs games. Each player is a `Player` of the core or a bot written in Python.
    logs            Turns the log of a game into turns, score sheets, arrays or regression samples.
    learning        Samples racks during self-play, to estimate leave values.
    turn_sampling   Rolls candidate turns out during self-play, to train the win model's network.

The docstring of the `play` package defines the terms that these modules use.
"""

include "arena/logs.pxi"
include "arena/learning.pxi"
include "arena/selfplay.pxi"
include "arena/turn_sampling.pxi"
