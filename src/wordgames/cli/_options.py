"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from wordgames import Lexicon
from wordgames.cli._terminal import warn
from wordgames.errors import ArgumentError
from wordgames.scrabble._pieces.rules import BUILT_IN, LANGUAGES, Rules

_PANEL = "Word list"

Words = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="A word list or a saved lexicon, in place of the embedded English list.",
        rich_help_panel=_PANEL,
        readable=False,
    ),
]
Capitalized = Annotated[
    str,
    typer.Option(
        metavar="auto|keep|skip",
        help="What to do with words that have a capital; auto skips a dictionary's names.",
        rich_help_panel=_PANEL,
    ),
]
FoldAccents = Annotated[
    bool, typer.Option("--fold-accents", help="Read é as e.", rich_help_panel=_PANEL)
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The list's encoding, if not UTF-8, UTF-16 or Windows-1252.",
        rich_help_panel=_PANEL,
    ),
]
People = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="NAME", help="Seat a person. Repeat it for more."),
]
InputRules = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="The rules, if the input does not show them."),
]
Home = Annotated[
    str | None, typer.Option(metavar="SQUARE", help="The home square of an empty 12x12 board.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make what is random repeat.")]


def load_lexicon(
    words: Path | None,
    capitalized: str = "auto",
    fold_accents: bool = False,
    encoding: str | None = None,
    rules: Rules | None = None,
) -> Lexicon:
    """Open the list that the options name, and say in one line what was skipped."""
    if words is None:
        if rules and rules.name in LANGUAGES:
            warn(f"the embedded list is English: for {rules.name.title()} words, give --words")
        return Lexicon.default()
    lexicon = Lexicon.from_file(
        words,
        capitalized=capitalized,
        fold_accents=fold_accents or (rules is not None and rules.tiles.fold_accents),
        alphabet=rules.tiles.letters if rules else None,
        encoding=encoding,
    )
    if lexicon.skipped:
        warn(f"{words}: {len(lexicon):,} words; skipped {'; '.join(map(str, lexicon.skipped))}")
    return lexicon


def load_rules(name: str) -> Rules:
    """Return the built-in rules of a name, or else those of a file."""
    if name.lower() not in BUILT_IN and (Path(name).suffix or os.path.exists(name)):
        return Rules.from_file(name)
    return Rules.named(name.lower())


def check_not_overwritten(source: Path, target: Path) -> None:
    if os.path.exists(source) and os.path.exists(target) and source.samefile(target):
        raise ArgumentError(f"{target} is the input: name another file for the output")


def seat_bots(levels: list[str]) -> dict[str, str]:
    """Return a different name for each bot, with its level."""
    seats = {}
    for index, level in enumerate(levels):
        number = f" {levels[: index + 1].count(level)}" if levels.count(level) > 1 else ""
        seats[f"{level.title()} bot{number}"] = level
    return seats
