"""Bots, the games that they play against each other, and what is learnt from those games.

`bots` has the built-in players. `pairing` plays numbered games between two bots in the compiled
core, and `python_bots` handles the turns of a bot that the core cannot play by itself.

The public calls are all built on `pairing`:

- `selfplay` adds up the results, and can give each game as a record (`score_sheet`) or as JSON
  (`json_lines`).
- `datasets` gives the positions of the same games as numpy arrays.
- `tournament` plays every pair of several bots, and fits their Elo `ratings`.
- `leave_training` and `win_training` learn leave values and a model of the chance to win.
  `network_fitting` trains that model's neural network.

A *seat* is a place in one game's order of play, so seat 0 moves first. The *first bot* is the first
one that the caller gave, whichever seat it has. A *leave* is the tiles that a turn keeps, and a
turn's *equity* is its points plus the value of its leave. The *home* square is the one that the
first play must cover. Some rules pick it at random for each game.
"""
