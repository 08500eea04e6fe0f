"""Scrabble's move generator, from its index up to the list of plays."""
