"""Monte Carlo simulation: the public call, and how rollouts are shared among the candidates."""
