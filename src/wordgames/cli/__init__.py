"""The ``wordgames`` command. Its modules parse, call the library and print."""

from wordgames.cli._app import main

__all__ = ["main"]
