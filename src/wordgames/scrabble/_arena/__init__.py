"""Bots, the games that they play against each other, and what is learnt from those."""
