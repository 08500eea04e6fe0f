"""Collect the fragments that ``wordgames ghost`` is asked about, and print the advice."""

import dataclasses
import sys
from collections.abc import Iterator
from pathlib import Path

from wordgames._support import files
from wordgames._support.checks import printable
from wordgames.cli._options import WordList
from wordgames.cli._streams import end_of_input_keys
from wordgames.cli._terminal import print_table, say, warn
from wordgames.ghost import Analysis
from wordgames.ghost._fragments import read_fragments, typed_fragment


def print_advice(analysis: Analysis, *, with_options: bool) -> None:
    """Print the best letter and the reason, and if asked, the table of options."""
    say(printable(f"{analysis.fragment or '(start)'} -> {analysis.letter}  {analysis.reason}"))
    if with_options and analysis.options:
        head, *rows = analysis.table()
        print_table(head, rows, "<<>>>><")
        say()
    sys.stdout.flush()  # A program at the other end of a pipe may be waiting for the answer.


def as_json(analysis: Analysis) -> dict[str, object]:
    """Return an analysis as ``--json`` prints it."""
    options = [
        dataclasses.asdict(option) | {"losses": option.losses, "wins": option.wins}
        for option in analysis.options
    ]
    keys = "fragment", "letter", "players", "reason", "finished_word"
    return {key: getattr(analysis, key) for key in keys} | {"options": options}


def gather_fragments(given: list[str] | None, path: Path | None, word_list: WordList) -> list[str]:
    """Return the fragments of the command line, and then those of the file."""
    fragments = [fragment.strip() for fragment in given or []]
    if path is None:
        return fragments
    # If there is a word file, --encoding describes that one.
    return fragments + read_fragments(path, None if word_list.path else word_list.encoding)


def typed_fragments() -> Iterator[str]:
    """Yield the fragments on standard input, with a prompt for each if it is a terminal."""
    at_terminal = sys.stdin.isatty()
    if at_terminal:
        warn(f"Type a fragment, or just Enter for the first letter. {end_of_input_keys()} quits.")
    while True:
        if at_terminal:
            print("fragment> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline(files.MIB)):
            break
        # A blank line means the empty fragment at a terminal, and is skipped in a pipe.
        if (fragment := typed_fragment(line)) is not None or at_terminal:
            yield fragment or ""
    if at_terminal:
        warn("")
