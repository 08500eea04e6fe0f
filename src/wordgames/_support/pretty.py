"""The hook by which hypothesis and IPython show a value as more than its repr."""

from collections.abc import Sequence
from typing import Protocol


class Printer(Protocol):
    def text(self, text: str, /) -> None: ...
    def break_(self) -> None: ...


def print_lines(printer: Printer, text: str) -> None:
    """Print text so that each of its lines is indented as the printer's others are."""
    first, *others = text.split("\n")
    printer.text(first)
    for line in others:
        printer.break_()
        printer.text(line)


def call_source(name: str, lines: Sequence[str]) -> str:
    """Return a call with one argument, or comment, to a line."""
    body = "\n".join(line if line.startswith("#") else f"{line}," for line in lines)
    indented = "\n".join(f"    {line}" if line else line for line in body.split("\n"))
    return f"{name}(\n{indented}\n)"
