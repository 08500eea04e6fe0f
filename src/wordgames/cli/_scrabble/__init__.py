"""``wordgames scrabble``."""
