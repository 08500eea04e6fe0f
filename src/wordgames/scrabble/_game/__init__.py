"""A game in progress: its states, its turns and its saved form."""
