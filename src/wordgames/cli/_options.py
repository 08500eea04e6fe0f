"""Options that several commands share."""

import functools
import inspect
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from wordgames import Lexicon
from wordgames._support import checks, files
from wordgames.cli._terminal import warn
from wordgames.errors import ArgumentError
from wordgames.lexicon._embedded import Vocabulary
from wordgames.lexicon._formats.options import Capitalized, Layout
from wordgames.lexicon._languages import ENGLISH, language_of

if TYPE_CHECKING:
    from wordgames.scrabble import Rules

WORDS_VARIABLE = "WORDGAMES_WORDS"
FOLDER_VARIABLE = "WORDGAMES_LEXICONS"

_PANEL = "Word list"
_SUFFIXES = (".wgl", ".kwg", ".txt", "", ".dic", ".csv", ".json")

BotLevel = TypeVar("BotLevel", bound=str)


@dataclass(frozen=True)
class Reading:
    """How to read a word list."""

    capitalized: Annotated[
        Capitalized,
        typer.Option(
            help="What to do with words that have a capital; auto skips a dictionary's names.",
            rich_help_panel=_PANEL,
        ),
    ] = "auto"
    fold_accents: Annotated[
        bool, typer.Option("--fold-accents", help="Read é as e.", rich_help_panel=_PANEL)
    ] = False
    encoding: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The list's encoding, if not UTF-8, UTF-16 or Windows-1252.",
            rich_help_panel=_PANEL,
        ),
    ] = None
    layout: Annotated[
        Layout,
        typer.Option(
            help="A word to a line, a run of words, a table or JSON.", rich_help_panel=_PANEL
        ),
    ] = "auto"
    column: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|N",
            help="The words' column in a table: its heading, or a number from 1.",
            rich_help_panel=_PANEL,
        ),
    ] = None

    def read(self, path: Path, rules: "Rules | None" = None) -> Lexicon:
        """Open a list, and say in one line what was guessed and what was skipped."""
        column = self.column
        lexicon = Lexicon.from_file(
            path,
            capitalized=self.capitalized,
            fold_accents=self.fold_accents or (rules is not None and rules.tiles.fold_accents),
            alphabet=rules.tiles.letters if rules else None,
            encoding=self.encoding,
            layout=self.layout,
            column=int(column) if column and re.fullmatch("[0-9]{1,9}", column) else column,
        )
        remarks = list(lexicon.notices)
        if lexicon.skipped:
            remarks.append(f"skipped {'; '.join(map(str, lexicon.skipped))}")
        if remarks:
            warn(f"{path}: {len(lexicon):,} words; {'; '.join(remarks)}")
        return lexicon


@dataclass(frozen=True)
class WordList(Reading):
    """Which words to use, and how to read them."""

    words: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A word list or a saved lexicon, in place of the embedded English list."
            f" By default, that which {WORDS_VARIABLE} names.",
            rich_help_panel=_PANEL,
            readable=False,
        ),
    ] = None
    vocabulary: Annotated[
        Vocabulary | None,
        typer.Option(
            metavar="NAME",
            help="How much of the embedded list counts: basic, common, large or full.",
            show_default="full",
            rich_help_panel=_PANEL,
        ),
    ] = None

    @property
    def path(self) -> Path | None:
        """The list that the options or the environment name, if any."""
        if self.words is not None and self.vocabulary is not None:
            raise ArgumentError("--vocabulary is part of the embedded list, so not for --words")
        given = self.words or (None if self.vocabulary else os.environ.get(WORDS_VARIABLE))
        if not given:
            return None
        return Path(given) if os.path.exists(given) else _shelved(str(given)) or Path(given)

    @property
    def lexicon_name(self) -> str | None:
        """What a record calls this list, if it is one that other programs may know."""
        name = self.path.name.partition(".")[0] if self.path else ""
        return name if language_of(name) else None

    def load(self, rules: "Rules | None" = None, named: str | None = None) -> Lexicon:
        """Open the list. *named* is the lexicon that the input says it was played with."""
        is_chosen = self.words is not None or self.vocabulary is not None
        path = (_shelved(named) if named and not is_chosen else None) or self.path
        if named:
            hint = (
                "" if is_chosen or path != self.path else f" (give --words, or {FOLDER_VARIABLE})"
            )
            used = path or "the embedded list"
            warn(f"the input names the lexicon {checks.quote(named)}; using {used}{hint}")
        if path is not None:
            return self.read(path, rules)
        if rules and rules.name != ENGLISH and language_of(rules.name) == rules.name:
            warn(f"the embedded list is English: for {rules.name.title()} words, give --words")
        return Lexicon.default(vocabulary=self.vocabulary or "full")


def _shelved(name: str) -> Path | None:
    """Look a lexicon's name up in the folder of lexicons, in any case."""
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        return None
    with files.explained(f"read {FOLDER_VARIABLE},", folder):
        by_name = {path.name.casefold(): path for path in Path(folder).iterdir() if path.is_file()}
    names = (f"{name.casefold()}{suffix}{end}" for suffix in _SUFFIXES for end in ("", ".gz"))
    return next((by_name[each] for each in names if each in by_name), None)


def with_word_list(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer a command's first parameter, a `Reading` or a `WordList`, as its options."""
    first, *others = inspect.signature(command).parameters.values()
    options = inspect.signature(first.annotation).parameters

    @functools.wraps(command)
    def run(**arguments: object) -> None:
        command(first.annotation(**{name: arguments.pop(name) for name in options}), **arguments)

    parameters = [*others, *sorted(options.values(), key=lambda option: option.name != "words")]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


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
Workers = Annotated[int, typer.Option(metavar="N", help="How many threads to use.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make what is random repeat.")]


def load_rules(name: str) -> "Rules":
    """Return the built-in rules of a name, or else those of a file."""
    # Scrabble is imported here, so that the commands that do not need it start sooner.
    from wordgames.scrabble._pieces.rules import BUILT_IN, Rules

    if name.lower() not in BUILT_IN and names_a_file(name):
        return Rules.from_file(name)
    return Rules.named(checks.choice("the rules", name.lower(), BUILT_IN))


def names_a_file(name: str) -> bool:
    return bool(Path(name).suffix) or os.sep in name or os.path.exists(name)


def check_not_overwritten(source: Path, target: Path) -> None:
    if os.path.exists(source) and os.path.exists(target) and source.samefile(target):
        raise ArgumentError(f"{target} is the input: name another file for the output")


def check_writable(target: Path, *inputs: Path | None) -> None:
    """Better said before a long run than after it."""
    if os.path.isdir(target) or not os.path.isdir(target.parent):
        raise ArgumentError(f"cannot write {target}: it must be a file in a folder that exists")
    for source in filter(None, inputs):
        check_not_overwritten(source, target)


def seat_bots(levels: Sequence[BotLevel]) -> dict[str, BotLevel]:
    """Return a different name for each bot, with its level."""
    seats = {}
    for index, level in enumerate(levels):
        number = f" {levels[: index + 1].count(level)}" if levels.count(level) > 1 else ""
        seats[f"{level.title()} bot{number}"] = level
    return seats
