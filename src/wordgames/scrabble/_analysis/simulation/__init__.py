"""Monte Carlo simulation, which judges turns by playing them out over random deals.

`simulate` has the public call, and ranks the results. `rollouts` sets up the core and runs it,
`candidates` chooses the turns to try, and `elimination` shares the rollouts among them. Late in
the game, `endgames` corrects their win chances with the solver.
"""
