"""A game of two players, and a player who looks no further than this turn."""
