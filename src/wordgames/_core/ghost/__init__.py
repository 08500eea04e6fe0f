"""Ghost on the trie: advice, smallest strategies and the variants."""
