"""The Ghost explorer, which needs the ``tui`` extra. ``wordgames ghost explore`` is its way in."""

__all__: list[str] = []
