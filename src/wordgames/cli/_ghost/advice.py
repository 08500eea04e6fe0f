"""Where Ghost fragments come from, and how advice is printed."""

import dataclasses
import sys
from collections.abc import Iterator
from pathlib import Path

from wordgames._support import files
from wordgames._support.checks import printable
from wordgames.cli._terminal import print_table, say, warn
from wordgames.ghost import Analysis
from wordgames.ghost._analysis import COLUMNS, option_row
from wordgames.ghost._fragments import read_fragments
from wordgames.lexicon._formats.lines import content


def print_advice(analysis: Analysis, *, with_options: bool) -> None:
    say(printable(f"{analysis.fragment or '(start)'} -> {analysis.letter}  {analysis.reason}"))
    if with_options and analysis.options:
        print_table(COLUMNS, map(option_row, analysis.options), "<<>>>><")
        say()
    sys.stdout.flush()  # a program at the other end of a pipe may be waiting for the answer


def as_json(analysis: Analysis) -> dict[str, object]:
    options = [
        dataclasses.asdict(option) | {"losses": option.losses, "wins": option.wins}
        for option in analysis.options
    ]
    return {
        "fragment": analysis.fragment,
        "letter": analysis.letter,
        "players": analysis.players,
        "reason": analysis.reason,
        "finished_word": analysis.finished_word,
        "options": options,
    }


def gather_fragments(given: list[str] | None, path: Path | None) -> list[str]:
    """Return the fragments of the command line, and then those of the file."""
    fragments = [fragment.strip() for fragment in given or []]
    return fragments if path is None else fragments + read_fragments(path)


def typed_fragments() -> Iterator[str]:
    at_terminal = sys.stdin.isatty()
    if at_terminal:
        warn("Type a fragment, or just Enter for the first letter. Ctrl-D leaves.")
    while True:
        if at_terminal:
            print("fragment> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline(files.MIB)):
            break
        if (text := content(line.lstrip("\ufeff"))) or at_terminal:
            yield text.strip('"')
    if at_terminal:
        warn("")
