"""The JSON of a saved game and of a view. See docs/formats.md."""
