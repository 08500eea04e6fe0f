"""A board, its positions and its legal moves, and how they are written and drawn."""
