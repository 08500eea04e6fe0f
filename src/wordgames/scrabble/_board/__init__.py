"""A board, its positions, its legal moves and its pictures."""
