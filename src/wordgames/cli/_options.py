"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from wordgames import Lexicon
from wordgames.cli._terminal import warn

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
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make what is random repeat.")]


def load_lexicon(
    words: Path | None,
    capitalized: str = "auto",
    fold_accents: bool = False,
    encoding: str | None = None,
) -> Lexicon:
    """Open the list that the options name, and say in one line what was skipped."""
    if words is None:
        return Lexicon.default()
    lexicon = Lexicon.from_file(
        words, capitalized=capitalized, fold_accents=fold_accents, encoding=encoding
    )
    if lexicon.skipped:
        warn(f"{words}: {len(lexicon):,} words; skipped {'; '.join(map(str, lexicon.skipped))}")
    return lexicon


def seat_bots(levels: list[str]) -> dict[str, str]:
    """Return a different name for each bot, with its level."""
    seats = {}
    for index, level in enumerate(levels):
        number = f" {levels[: index + 1].count(level)}" if levels.count(level) > 1 else ""
        seats[f"{level.title()} bot{number}"] = level
    return seats
