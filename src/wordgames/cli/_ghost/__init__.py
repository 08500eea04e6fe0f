"""``wordgames ghost``."""
