"""Judging turns: by equity, by simulation, by exact search, and through a whole record.

`analyze` chooses a method for a position, and `review` applies it to each turn of a game. The
methods do their work in `evaluation`, `simulation`, `preendgame` and `endgame`, and each gives its
results as `alternatives`. `methods` runs them with the settings of an analysis, and says how far
apart two turns must be for one to be clearly worse.

The core's `World` is a game of two players with every hidden tile dealt, so that nothing in it is
uncertain. A `CandidateTurn` is a turn in the core's form. The lead is the mover's total less the
opponent's, and the spread of a turn is how much the lead changes.
"""
