"""Printing and prompting, alike on a terminal and through a pipe."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, NoReturn

from wordgames._support.checks import printable
from wordgames.cli._streams import discard_output

# Rich takes as long to import as the whole library does, so each function imports what it uses.
if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


def console() -> "Console":
    """Return a console that prints text as it is given: no markup, guessed colours or wrapping."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(*parts: "str | Text", style: str | None = None) -> None:
    """Print a line, with its styles if the output is a terminal."""
    is_styled = style is not None or not all(isinstance(part, str) for part in parts)
    if is_styled and sys.stdout.isatty():
        console().print(*parts, sep="", style=style)
    else:
        print(*parts, sep="")


def warn(message: str) -> None:
    """Print a line on standard error, with its control characters escaped."""
    if sys.stderr is None:  # If it is closed, print would use standard output.
        return
    try:
        print(printable(message), file=sys.stderr)
    except OSError:  # Nobody is left to read the message, which is no reason to stop the work.
        discard_output(sys.stderr)


def fail(message: str) -> NoReturn:
    """Print an error message, and exit with status 1."""
    warn(f"error: {message}")
    sys.exit(1)


def ask(prompt: str) -> str:
    """Read a line. Through a pipe the answer is echoed, so that the output reads as a dialogue."""
    answer = input(prompt)
    if not sys.stdin.isatty():
        print(printable(answer))
    return answer.strip()


@contextmanager
def progress(work: str, total: int, *, is_logged: bool = False) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the work done so far.

    A terminal gets a bar. With *is_logged*, anything else gets a line at each quarter.
    """
    from rich.console import Console
    from rich.progress import Progress

    is_terminal = sys.stderr is not None and sys.stderr.isatty()
    quarters_logged = 0
    bar = Progress(console=Console(stderr=True), transient=True)
    with bar if is_terminal else nullcontext():
        task = bar.add_task(work, total=total)

        def show(done: int) -> None:
            nonlocal quarters_logged
            bar.update(task, completed=done)
            if is_logged and not is_terminal and 4 * done // total > quarters_logged:
                quarters_logged = 4 * done // total
                warn(f"{work}: {done / total:.0%}")

        yield show


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> None:
    """Print a table whose cells are never cut or wrapped. *align* has < or > for each column."""
    # Rich's own tables take over a second for 3,000 rows, which is 80 times as long as this.
    from rich.cells import cell_len

    cells = [list(head), *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(cell_len(row[i]) for row in cells) for i in range(len(head))]
    for number, row in enumerate(cells):
        padded = []
        for cell, side, width in zip(row, align, widths, strict=False):
            padding = " " * (width - cell_len(cell))
            padded.append(cell + padding if side == "<" else padding + cell)
        say("  ".join(padded).rstrip(), style="bold" if number == 0 else None)
