"""What a player can do, what they see, and what is written down about it."""
