"""Options that several commands share."""

import copy
import functools
import inspect
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, get_args

import typer

from wordgames import Lexicon
from wordgames._support import checks, files
from wordgames.cli._terminal import warn
from wordgames.errors import ArgumentError, FormatError
from wordgames.lexicon import Capitalized, Layout, Vocabulary
from wordgames.lexicon._languages import ENGLISH, language_of

if TYPE_CHECKING:
    from wordgames.scrabble import Rules

WORDS_VARIABLE = "WORDGAMES_WORDS"
FOLDER_VARIABLE = "WORDGAMES_LEXICONS"

_WORDS_HELP = (
    "Use this word list or saved lexicon instead of the embedded English list."
    f" The environment variable {WORDS_VARIABLE} sets a default."
)
_READING_HINT = "For more options that say how to read it, run: wordgames words check --help"

# This makes an option that takes no value. Without the empty metavar, the help would show a type.
flag = functools.partial(typer.Option, metavar="")
# This makes an option that the help shows in the panel for word lists.
_list_option = functools.partial(typer.Option, rich_help_panel="Word list")
# A name is looked up in the folder of lexicons with each of these endings, in this order.
_SUFFIXES = (".wgl", ".kwg", ".txt", "", ".dic", ".csv", ".json")

BotLevel = TypeVar("BotLevel", bound=str)


@dataclass(frozen=True)
class ReadingFlags:
    """The options that say how to read a word list. `with_word_list` adds them to a command."""

    capitalized: Annotated[
        Capitalized,
        _list_option(
            metavar="NAME",
            help="What to do with capitalized words: keep, skip or auto."
            " With auto, they are skipped if the list looks like a spelling dictionary.",
        ),
    ] = "auto"
    fold_accents: Annotated[
        bool, _list_option("--fold-accents", metavar="", help="Drop accents, so é is read as e.")
    ] = False
    encoding: Annotated[
        str | None,
        _list_option(
            metavar="NAME",
            help="The list's encoding, such as cp1252, cp1250 or cp1251, if it is not Unicode.",
        ),
    ] = None
    layout: Annotated[
        Layout,
        _list_option(
            metavar="NAME",
            help="How the file is laid out: lines (one entry on each), definitions (a word and then"
            " any text), words (several on a line), table, json, stems (of a Hunspell dictionary)"
            " or auto.",
        ),
    ] = "auto"
    column: Annotated[
        str | None,
        _list_option(
            metavar="NAME|N",
            help="The table column that holds the words: a heading, or a number from 1.",
        ),
    ] = None
    weights: Annotated[
        str | None,
        _list_option(
            metavar="NAME|N",
            help="The column that holds the words' counts: a heading, a number from 1, or none.",
        ),
    ] = None
    no_letters_only: Annotated[
        bool,
        _list_option(
            "--no-letters-only",
            metavar="",
            help="Keep entries with more than letters, such as don't, mp3 and new york.",
        ),
    ] = False

    def read(self, path: Path, rules: "Rules | None" = None) -> Lexicon:
        """Open a list, and say in one line what was guessed and what was skipped."""
        lexicon = Lexicon.from_file(
            path,
            capitalized=self.capitalized,
            fold_accents=self.fold_accents or (rules is not None and rules.tiles.fold_accents),
            alphabet=_alphabet_of(rules) if rules else None,
            encoding=self.encoding,
            layout=self.layout,
            column=_heading_or_number(self.column),
            weights=False if self.weights == "none" else _heading_or_number(self.weights),
            letters_only=not self.no_letters_only,
        )
        remarks = list(lexicon.notices)
        if lexicon.skipped:
            remarks.append(f"skipped {'; '.join(map(str, lexicon.skipped))}")
        if remarks:
            warn(f"{path}: {len(lexicon):,} words; {'; '.join(remarks)}")
        return lexicon


@dataclass(frozen=True)
class WordList(ReadingFlags):
    """The options that choose a word list, along with those that say how to read it."""

    words: Annotated[
        Path | None,
        _list_option(metavar="FILE", help=_WORDS_HELP, readable=False),
    ] = None
    vocabulary: Annotated[
        Vocabulary | None,
        _list_option(
            metavar="NAME",
            help="Use only part of the embedded list: basic, common, large or full.",
            show_default="full",
        ),
    ] = None

    @property
    def is_chosen(self) -> bool:
        """Whether an option names the list, and not the environment or the default."""
        return self.words is not None or self.vocabulary is not None

    @property
    def path(self) -> Path | None:
        """The list that the options or the environment name, if any."""
        if self.words is not None and self.vocabulary is not None:
            raise ArgumentError(
                "--vocabulary picks part of the embedded list, so it cannot go with --words"
            )
        given = self.words or (None if self.vocabulary else os.environ.get(WORDS_VARIABLE))
        if not given:
            return None
        if os.path.exists(given):
            return Path(given)
        return _find_in_lexicon_folder(str(given)) or Path(given)

    @property
    def lexicon_name(self) -> str | None:
        """The name to write in a game record, if other programs may know this list by it."""
        name = self.path.name.partition(".")[0] if self.path else ""
        return name if language_of(name) else None

    def path_for(self, named: str | None) -> Path | None:
        """Return the word file for an input with this lexicon, or None for the embedded list."""
        # An option comes first, then the input's own lexicon, and then the environment variable.
        found = _find_in_lexicon_folder(named) if named and not self.is_chosen else None
        return found or self.path

    def load(self, rules: "Rules | None" = None, named: str | None = None) -> Lexicon:
        """Open the list. *named* is the lexicon that the input says it was played with."""
        path = self.path_for(named)
        is_default = not self.is_chosen and not (named and _find_in_lexicon_folder(named))
        if rules is not None and is_default and path is not None:
            _check_default_language(path, rules, named or "")
        if path is None:
            lexicon = Lexicon.default(vocabulary=self.vocabulary or "full")
        else:
            lexicon = self.read(path, rules)
        if rules is not None and is_default:
            _check_default_suits(lexicon, path, rules, named or "")
        if named:
            hint = f" (give --words, or {FOLDER_VARIABLE})" if is_default else ""
            used = path or "the embedded list"
            warn(f"the input names the lexicon {checks.quote(named)}; using {used}{hint}")
        return lexicon

    def load_for_bots(self, rules: "Rules") -> Lexicon:
        """Open the list for a match between bots, which is fair on any list that both share."""
        from wordgames.scrabble._board.word_list import needed_list

        if self.path is None and self.vocabulary is None and (needed := needed_list(rules)):
            warn(f"the bots play the embedded English list: for {needed}, give --words")
            return Lexicon.default()
        return self.load(rules)

    def read_second_file(self, path: Path, flag: str, rules: "Rules | None" = None) -> Lexicon:
        """Open the file of words that *flag* names, such as ``--known``, beside the main list.

        The options that say how to read a file apply to this one only if the main list is the
        embedded one, since two files may differ in encoding or layout.
        """
        if self.path is None:
            return self.read(path, rules)
        plain = replace(self, encoding=None, layout="auto", column=None, weights=None)
        try:
            return plain.read(path, rules)
        except FormatError as error:
            raise FormatError(
                f"{error}. Here those options describe --words, so give them to wordgames words"
                f" compile, and give its output to {flag}"
            ) from None


def _heading_or_number(column: str | None) -> str | int | None:
    return int(column) if column and re.fullmatch("[0-9]{1,9}", column) else column


def _alphabet_of(rules: "Rules") -> Sequence[str]:
    """Return the tiles to read a list with. English ones may be there only by default."""
    from wordgames.lexicon._formats.options import AssumedAlphabet
    from wordgames.scrabble._board.word_list import has_english_tiles

    letters = rules.tiles.letters
    return AssumedAlphabet(letters) if has_english_tiles(rules) else letters


def _check_default_language(path: Path, rules: "Rules", named: str) -> None:
    """Refuse a list that the user did not choose, if its name is that of another language's."""
    from wordgames.scrabble._board.word_list import has_english_tiles, needed_list
    from wordgames.scrabble._pieces.rulesets import tile_set_name

    listed, played = language_of(path.name), language_of(named)
    if played is None:
        played = ENGLISH if has_english_tiles(rules) else language_of(tile_set_name(rules) or "")
    if listed and played and listed != played:
        needed = needed_list(rules, named) or "an English word list"
        raise _unsuitable_default(needed, listed)


def _unsuitable_default(needed: str, language: str) -> ArgumentError:
    article = "an" if language == ENGLISH else "a"
    return ArgumentError(
        f"this game needs {needed}, and {WORDS_VARIABLE} names {article} {language.title()} one:"
        " give it with --words"
    )


def _check_default_suits(lexicon: Lexicon, path: Path | None, rules: "Rules", named: str) -> None:
    """Refuse a list that the user did not choose, if it is English and the game is not."""
    from wordgames.lexicon._familiarity import is_english
    from wordgames.scrabble._board.word_list import needed_list, stand_in_words

    if path is None:
        stand_in_words(rules, named, "give it with --words")
    elif (needed := needed_list(rules, named)) is not None and is_english(lexicon):
        raise _unsuitable_default(needed, ENGLISH)


def _find_in_lexicon_folder(name: str) -> Path | None:
    """Return the file for a lexicon's name, in any case, from the user's folder of lexicons."""
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        return None
    with files.explained(f"read {FOLDER_VARIABLE},", folder):
        by_name = {path.name.casefold(): path for path in Path(folder).iterdir() if path.is_file()}
    names = (f"{name.casefold()}{suffix}{end}" for suffix in _SUFFIXES for end in ("", ".gz"))
    return next((by_name[each] for each in names if each in by_name), None)


def with_word_list(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for word lists. Its help leaves out most `ReadingFlags`."""
    return _with_list_options(command, show_reading_flags=False)


def with_reading_flags_shown(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for word lists, and show them all in its help."""
    return _with_list_options(command, show_reading_flags=True)


def _with_list_options(
    command: Callable[..., None], *, show_reading_flags: bool
) -> Callable[..., None]:
    """Wrap a command whose first parameter is a `ReadingFlags` or a `WordList`.

    Typer has no way to share a group of options among commands. So it is shown one option for each
    field of that class in its place, and the wrapper gathers their values into an instance.
    """
    first, *others = inspect.signature(command).parameters.values()
    fields = inspect.signature(first.annotation).parameters
    reading_names = inspect.signature(ReadingFlags).parameters

    @functools.wraps(command)
    def run(**arguments: object) -> None:
        command(first.annotation(**{name: arguments.pop(name) for name in fields}), **arguments)

    choosing = [field for name, field in fields.items() if name not in reading_names]
    reading = [field for name, field in fields.items() if name in reading_names]
    if not show_reading_flags:
        reading = [_changed_option(field, hidden=field.name != "encoding") for field in reading]
        words, vocabulary = choosing
        choosing = [_changed_option(words, help=f"{_WORDS_HELP} {_READING_HINT}"), vocabulary]
    parameters = [*others, *choosing, *reading]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _changed_option(parameter: inspect.Parameter, **settings: object) -> inspect.Parameter:
    """Return a copy of a parameter whose Typer option has other *settings*."""
    value_type, option = get_args(parameter.annotation)
    option = copy.copy(option)
    vars(option).update(settings)
    return parameter.replace(annotation=Annotated[value_type, option])


People = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="NAME", help="Add a human player. Repeat it to add more."),
]
Resume = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Continue a saved game.", readable=False)
]
InputRules = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="The rules to use, if the input does not name them."),
]
Home = Annotated[
    str | None, typer.Option(metavar="SQUARE", help="The home square of an empty 12x12 board.")
]
Json = Annotated[bool, flag("--json", help="Print JSON.")]
Workers = Annotated[int, typer.Option(metavar="N", help="How many workers to run at once.")]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="A random seed, to make the run repeatable.")
]


def load_rules(name: str) -> "Rules":
    """Return the built-in rules of a name, or else those of a file."""
    # Scrabble is imported here, so that the commands that do not need it start sooner.
    from wordgames.scrabble import Rules

    try:
        return Rules.named(name.lower())  # type: ignore[arg-type]  # It refuses any other name.
    except ArgumentError:
        if not names_a_file(name):
            raise
    return Rules.from_file(name)


def optional_rules(name: str | None) -> "Rules | None":
    """Do as `load_rules` does, or return None if ``--rules`` was not given."""
    return None if name is None else load_rules(name)


def names_a_file(name: str) -> bool:
    """Return whether *name* has a suffix or a folder in it, or is a path that exists."""
    return bool(Path(name).suffix) or os.sep in name or os.path.exists(name)


def seat_bots(levels: Sequence[BotLevel]) -> dict[str, BotLevel]:
    """Return a different name for each bot, with its level."""
    seats = {}
    for index, level in enumerate(levels):
        # Bots of the same level are numbered, as in "Easy bot 1" and "Easy bot 2".
        number = f" {levels[: index + 1].count(level)}" if levels.count(level) > 1 else ""
        seats[f"{level.title()} bot{number}"] = level
    return seats
