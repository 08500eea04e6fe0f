"""The trie: building it, searching it, and reading other programs' word graphs."""
