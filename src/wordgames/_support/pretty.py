"""Helpers for ``_repr_pretty_``, the method by which Hypothesis and IPython display a value."""

from collections.abc import Sequence
from typing import Protocol


class Printer(Protocol):
    """The part of their pretty printer that we use."""

    def text(self, text: str, /) -> None: ...
    def break_(self) -> None: ...


def print_lines(printer: Printer, text: str) -> None:
    """Print *text* line by line, so that the printer indents every line and not only the first."""
    first, *others = text.split("\n")
    printer.text(first)
    for line in others:
        printer.break_()
        printer.text(line)


def call_source(name: str, lines: Sequence[str]) -> str:
    """Return the source of a call to *name*. Each of *lines* is an argument or a comment."""
    body = "\n".join(line if line.startswith("#") else f"{line}," for line in lines)
    indented = "\n".join(f"    {line}" if line else line for line in body.split("\n"))
    return f"{name}(\n{indented}\n)"
