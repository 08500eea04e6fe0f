"""A game: its turns and events, what each player sees and knows, and its record."""
