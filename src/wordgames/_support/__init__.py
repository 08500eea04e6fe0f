"""Helpers that the lexicon and both games share. They import none of those packages."""
