"""Leave values, which say what the tiles that a turn keeps are worth, and their file formats."""
