"""Positions as the Scrabble commands take them: CGP or a grid, in an argument or a file."""

import os
import sys
from collections.abc import Callable
from functools import partial

from wordgames import Lexicon, _files
from wordgames.cli._scrabble.grids import CGP_BOARD, as_cgp
from wordgames.scrabble import Position, Rules

POSITION_LIMIT = _files.MIB


def is_record(argument: str) -> bool:
    return argument.lower().endswith((".gcg", ".gcg.gz"))


def read_position(
    argument: str,
    rules: Rules | None,
    home: str | None,
    load_lexicon: Callable[[Rules], Lexicon] | None = None,
) -> Position:
    """Read a position, and then the words, which depend on its rules."""
    cgp, marked_home = as_cgp(_position_text(argument))
    read = partial(Position.from_cgp, cgp, rules=rules, home=home or marked_home)
    return read(lexicon=load_lexicon(read().board.rules)) if load_lexicon else read()


def _position_text(argument: str) -> str:
    """Return the text that an argument is, or names: a file, or - for standard input."""
    if argument == "-":
        return sys.stdin.read(POSITION_LIMIT)
    is_inline = (
        "\n" in argument
        or (CGP_BOARD.match(argument) and argument.count("/") > 9)
        or " " in argument
    )
    if is_inline and not os.path.exists(argument):
        return argument
    return _files.read_text(argument, POSITION_LIMIT)
