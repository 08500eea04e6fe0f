"""Helpers that every part of the package shares. They know nothing of words or games."""
