"""The Ghost explorer, which ``wordgames ghost explore`` starts. It needs the ``tui`` extra."""

__all__: list[str] = []
