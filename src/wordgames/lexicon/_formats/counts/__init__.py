"""Read the numbers beside the words of a list, and take its counts as weights."""
