"""The command groups, and the handler of every error that a command does not catch."""

import atexit
import gc
import importlib
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated

import typer

from wordgames import WordGamesError, __version__
from wordgames.cli._streams import discard_output, is_closed_pipe, set_up_streams
from wordgames.cli._terminal import fail, warn

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # This is a guess. Python 3.11 has 700.

# Each of these modules holds a command or a group of commands, as a Typer application named `app`.
_COMMAND_MODULES = {
    "ghost": "wordgames.cli._ghost.commands",
    "scrabble": "wordgames.cli._scrabble.commands",
    "words": "wordgames.cli._words",
    "bench": "wordgames.cli._bench",
}


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """Return the application. To start sooner, it has only the group that *arguments* name."""
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        # A command that has a -h of its own keeps it.
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(epilog="Example: wordgames ghost advise --players 3 gho")(_root_options)
    modules = list(_COMMAND_MODULES.values())
    if arguments and arguments[0] in _COMMAND_MODULES:
        modules = [_COMMAND_MODULES[arguments[0]]]
    for module in modules:
        app.add_typer(importlib.import_module(module).app)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"wordgames {__version__}")
        raise typer.Exit


def _root_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", metavar="", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ] = False,
) -> None:
    """Ghost and Scrabble: advice, games and analysis."""


def main() -> None:
    """Run the command line."""
    # Typer's imports make many objects that live to the end. Collecting among them, at start-up
    # and again at exit, would take a fifth of a short command's time.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if sys.stdout is None:
        fail("standard output is closed")
    set_up_streams()
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    try:
        try:
            # A Windows shell leaves it to the program to expand *.gcg. In every other command,
            # * and ? belong to a pattern or a rack, and are not wildcards for files.
            takes_files = sys.argv[1:3] in (["scrabble", "analyze"], ["scrabble", "replay"])
            build_app(sys.argv[1:])(prog_name="wordgames", windows_expand_args=takes_files)
        finally:
            sys.stdout.flush()
    except (WordGamesError, MemoryError, ImportError) as error:
        fail(str(error) or "out of memory")
    except RuntimeError as error:
        # Python has no class for the error whose message is "can't start new thread".
        if "new thread" not in str(error):
            raise
        fail("the system cannot start a thread")
    except OSError as error:
        # The library raises its own errors for files, so this one came from standard output.
        if not is_closed_pipe(error):
            warn(f"error: cannot write the output: {error.strerror}")
        discard_output(sys.stdout)
        sys.exit(1)
