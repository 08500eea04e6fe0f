"""``wordgames words``: look words up, and compile lists."""

import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from wordgames._support import checks
from wordgames._support.checks import printable
from wordgames.cli import _options, _outputs, _study
from wordgames.cli._terminal import fail, print_json, print_table, say
from wordgames.errors import ArgumentError
from wordgames.lexicon import Edit, Lexicon
from wordgames.lexicon._languages import ENGLISH, language_of
from wordgames.scrabble import Rules

_STUDY_TOP = 100
_LONGEST_INPUT_LINE = 20_000_000

app = typer.Typer(
    name="words", help="Check, search, study and compile word lists.", no_args_is_help=True
)

# These are the headings of the table of words, in order, by their keys in the JSON.
_HEADINGS = {"front_hooks": "Front", "word": "Word", "back_hooks": "Back", "blanks": "Blanks"}

_MinLetters = Annotated[int, typer.Option(metavar="N", help="The fewest letters in a word.")]
_MaxLetters = Annotated[int | None, typer.Option(metavar="N", help="The most letters in a word.")]
_Limit = Annotated[int | None, typer.Option(metavar="N", help="List at most this many words.")]
_Hooks = Annotated[
    bool, _options.flag("--hooks", help="Show the letters that can go before and after each word.")
]
_TileRules = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="Use the tiles of these rules, such as the CH of Spanish.",
        show_default="those of a list such as FRA24.kwg",
    ),
]


@app.command(epilog="Example: wordgames words check qi zzyzx")
@_options.with_reading_flags_shown
def check(
    word_list: _options.WordList,
    candidates: Annotated[
        list[str], typer.Argument(metavar="WORD", help="One or more words to check.")
    ],
    json: _options.Json = False,
    rules: _TileRules = None,
) -> None:
    """Check whether words are in the list.

    It also shows each word's hooks, which are the letters that can go before or after it. The exit
    status is 1 if any word is not in the list. With rules, a word is checked as a play is, so été
    is valid in French if the list has ETE.
    """
    game_rules = _tile_rules(rules, word_list)
    lexicon = word_list.load(game_rules)
    verdicts = [_study.verdict(word.strip(), lexicon, game_rules) for word in candidates]
    if json:
        print_json([verdict._asdict() for verdict in verdicts])
    else:
        for word, is_valid, front, back in verdicts:
            line = f"{word}: {'valid' if is_valid else 'not a word'}"
            for end, hooks in ("front", front), ("back", back):
                line += f"; {end} hooks {hooks}" if hooks else ""
            say(printable(line))
    raise typer.Exit(0 if all(verdict.valid for verdict in verdicts) else 1)


@app.command(epilog="Example: wordgames words anagram 'retain?' --hooks --blanks")
@_options.with_reading_flags_shown
def anagram(
    word_list: _options.WordList,
    letters: Annotated[str, typer.Argument(help="The letters, with ? for a blank.")],
    partial: Annotated[
        bool, _options.flag("--partial", help="Also list words that use only some of the letters.")
    ] = False,
    hooks: _Hooks = False,
    blanks: Annotated[
        bool, _options.flag("--blanks", help="Show what each blank stands for.")
    ] = False,
    min_length: _MinLetters = 1,
    max_length: _MaxLetters = None,
    limit: _Limit = None,
    json: _options.Json = False,
    rules: _TileRules = None,
) -> None:
    """List the anagrams of some letters."""
    _check_bounds(min_length, max_length, limit)
    game_rules = _tile_rules(rules, word_list)
    lexicon = word_list.load(game_rules)
    if game_rules is None:
        letters = _study.without_brackets(letters)
        words = lexicon.anagrams(
            letters, partial=partial, min_length=min_length, max_length=max_length, limit=limit
        )
        blanks_of = {word: _study.blank_letters(word, letters) if blanks else "" for word in words}
    else:
        words = list(lexicon.words(min_length=min_length, max_length=max_length))
        blanks_of = _study.tile_anagrams(words, letters, game_rules.tiles, partial)
    found = list(blanks_of)[:limit]
    _print_found(found, lexicon, hooks=hooks, blanks=blanks_of if blanks else None, json=json)


@app.command(epilog="Example: wordgames words match '[^c]r??e' --include a --exclude st")
@_options.with_reading_flags_shown
def match(
    word_list: _options.WordList,
    pattern: Annotated[
        str, typer.Argument(help="The pattern. Quote it, so the shell leaves it alone.")
    ],
    include: Annotated[
        str,
        typer.Option(
            metavar="LETTERS", help="Letters that the word must have: ee is at least two Es."
        ),
    ] = "",
    exclude: Annotated[
        str,
        typer.Option(
            metavar="LETTERS", help="Letters that it must not have, beyond those of --include."
        ),
    ] = "",
    only: Annotated[
        str | None,
        typer.Option(metavar="LETTERS", help="Allow only these letters, each any number of times."),
    ] = None,
    min_length: _MinLetters = 1,
    max_length: _MaxLetters = None,
    limit: _Limit = None,
    hooks: _Hooks = False,
    count: Annotated[bool, _options.flag("--count", help="Only say how many words fit.")] = False,
    json: _options.Json = False,
) -> None:
    """List the words that fit a pattern.

    A ? matches any letter, and a * matches any number of letters. Letters in square brackets match
    any one of them. If ^ comes first in the brackets, they match any other letter.
    """
    _check_bounds(min_length, max_length, limit)
    if count and (hooks or limit is not None):
        fail(f"--count cannot go with {'--hooks' if hooks else '--limit'}")
    lexicon = word_list.load()
    letters = {"include": include, "exclude": exclude, "only": only}
    options: dict[str, Any] = {**letters, "min_length": min_length, "max_length": max_length}
    with _as_flags(*letters):
        if count:
            print(lexicon.count_matches(pattern, **options))  # A number is also JSON.
            return
        found = lexicon.match(pattern, **options, limit=limit)
    _print_found(found, lexicon, hooks=hooks, blanks=None, json=json)


@app.command(epilog="Example: wordgames words weight the zebra")
@_options.with_reading_flags_shown
def weight(
    word_list: _options.WordList,
    asked: Annotated[list[str], typer.Argument(metavar="WORD", help="One or more listed words.")],
    json: _options.Json = False,
) -> None:
    """Show the weights of words, such as their counts in a frequency list."""
    lexicon = word_list.load()
    weights = [(word, lexicon.weight(word)) for word in map(str.strip, asked)]
    if json:
        print_json([{"word": word, "weight": number} for word, number in weights])
    else:
        print_table(("Word", "Weight"), [(word, f"{number:,}") for word, number in weights], "<>")


@app.command(epilog="Example: wordgames words complete wh --limit 5")
@_options.with_reading_flags_shown
def complete(
    word_list: _options.WordList,
    prefix: Annotated[str, typer.Argument(help="The letters that the words begin with.")],
    limit: _Limit = 10,
    json: _options.Json = False,
) -> None:
    """List the words that begin with some letters, commonest first."""
    with _as_flags("limit"):
        _print_words(word_list.load().complete(prefix, limit=limit), json)


@app.command(epilog="Example: wordgames words near dictionery --limit 3")
@_options.with_reading_flags_shown
def near(
    word_list: _options.WordList,
    word: Annotated[str, typer.Argument(help="The word, which may be misspelt.")],
    distance: Annotated[int, typer.Option(metavar="N", help="The most edits to allow.")] = 2,
    limit: _Limit = None,
    edits: Annotated[
        str, typer.Option(metavar="KINDS", help="The kinds of edit to allow, with commas between.")
    ] = ",".join(get_args(Edit)),
    json: _options.Json = False,
) -> None:
    """Suggest spellings: list the words within a few edits of a word.

    The nearest come first, and of those the commonest. An edit inserts, deletes or replaces a
    letter, or swaps two neighbours.
    """
    kinds = [checks.choice("--edits", kind.strip(), get_args(Edit)) for kind in edits.split(",")]
    with _as_flags("distance", "limit"):
        found = word_list.load().near(word, distance=distance, limit=limit, edits=kinds)
    if json:
        print_json([{"word": each, "distance": count} for each, count in found])
    elif found:
        print_table(("Word", "Distance"), found, "<>")


@app.command(epilog="Example: wordgames words prefixes carpeting")
@_options.with_reading_flags_shown
def prefixes(
    word_list: _options.WordList,
    text: Annotated[str, typer.Argument(help="Any text.")],
    json: _options.Json = False,
) -> None:
    """List the words that a text begins with, shortest first."""
    _print_words(word_list.load().prefixes(text), json)


@app.command(epilog="Example: wordgames words segment thequickbrownfox")
@_options.with_reading_flags_shown
def segment(
    word_list: _options.WordList,
    text: Annotated[
        str | None, typer.Argument(help="The text.", show_default="each line of standard input")
    ] = None,
    json: _options.Json = False,
) -> None:
    """Split text that lacks spaces into its likeliest words."""
    lexicon = word_list.load()
    splits = map(lexicon.segment, _input_lines() if text is None else [text])
    if json:
        print_json(list(splits) if text is None else next(splits))
    else:
        for pieces in splits:
            print(printable(" ".join(pieces)))


@app.command(epilog="Example: wordgames words study --length 7 --top 500")
@_options.with_reading_flags_shown
def study(
    word_list: _options.WordList,
    length: Annotated[int, typer.Option(metavar="N", help="The number of tiles in a word.")] = 7,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Stop at this rank.", show_default=f"{_STUDY_TOP}, or all with --only"
        ),
    ] = None,
    start: Annotated[int, typer.Option(metavar="N", help="Start at this rank.")] = 1,
    blanks: Annotated[
        int, typer.Option(metavar="N", help="How many blanks to allow in the probabilities.")
    ] = 2,
    quiz: Annotated[
        bool, _options.flag("--quiz", help="Quiz me on them, in a random order.")
    ] = False,
    rules: _TileRules = None,
    seed: _options.Seed = None,
    json: _options.Json = False,
    only: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Study only the words in this file.", readable=False),
    ] = None,
) -> None:
    """List the racks that you are most likely to draw, with the words that they make.

    Each rack is shown as an alphagram, which is its letters in alphabetical order.
    """
    length = checks.integer("--length", length, 1)
    start = checks.integer("--start", start, 1)
    if top is not None or only is None:
        top = checks.integer("--top", _STUDY_TOP if top is None else top, start)
    blanks = checks.integer("--blanks", blanks, 0)
    if quiz and json:
        fail("--quiz cannot go with --json")
    lexicon, game_rules = _list_to_study(word_list, rules)
    if only is None:
        ranked = _study.alphagrams(lexicon, game_rules.tiles, length, blanks)
    else:
        wanted = word_list.read_second_file(only, "--only", game_rules)
        ranked = _study.alphagrams_of(wanted, lexicon, game_rules.tiles, blanks)
    chosen = ranked[start - 1 : top]
    if json:
        print_json([_study.as_json(alphagram, lexicon) for alphagram in chosen])
    elif not chosen:
        fail(
            f"the list has {checks.counted(len(ranked), 'alphagram')}"
            + ("" if only else f" of {length} tiles")
        )
    elif quiz:
        _study.quiz(random.Random(seed).sample(chosen, len(chosen)), lexicon, game_rules.tiles)
    else:
        _study.print_list(chosen, lexicon, game_rules.tiles)


@app.command(
    "compile", epilog="Example: wordgames words compile club.txt club.wgl --rules standard"
)
@_options.with_reading_flags_shown
def compile_list(
    reading: _options.ReadingFlags,
    source: Annotated[Path, typer.Argument(help="A word list or KWG file.", readable=False)],
    target: Annotated[Path, typer.Argument(help="The saved lexicon to write.", readable=False)],
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="Keep the words that these rules can play, and save their move index too.",
        ),
    ] = None,
    json: _options.Json = False,
    force: _outputs.Force = False,
) -> None:
    """Convert a word list to a saved lexicon, which opens much faster."""
    inputs = [source, rules]
    _outputs.check([_outputs.Output(target, ".wgl")], inputs=inputs, force=force)
    game_rules = _options.optional_rules(rules)
    lexicon = reading.read(source, game_rules)
    lexicon.save(target, index_for=game_rules)
    size = target.stat().st_size
    if json:
        print_json({"path": str(target), "words": len(lexicon), "bytes": size})
    else:
        say(printable(f"{target}: {len(lexicon):,} words in {size:,} bytes"))


def _input_lines() -> Iterator[str]:
    """Yield the lines of standard input. One that never ends is cut where `segment` refuses it."""
    while line := sys.stdin.readline(_LONGEST_INPUT_LINE):
        yield line.removeprefix("\ufeff")


def _tile_rules(name: str | None, word_list: _options.WordList) -> Rules | None:
    """Return the rules that ``--rules`` names, or else those of a game's list such as FRA24.

    A plain dictionary such as /usr/share/dict/french has no rules, because it keeps its accents.
    """
    if name is not None:
        return _options.load_rules(name)
    if (path := word_list.path) is None or (language := _foreign_language(word_list)) is None:
        return None
    is_dictionary = language in path.name.lower() and ".kwg" not in path.name.lower()
    return None if is_dictionary else _options.load_rules(language)


def _list_to_study(word_list: _options.WordList, name: str | None) -> tuple[Lexicon, Rules]:
    """Open the list, and return it with the rules whose tiles rank its words."""
    if (name := name or _foreign_language(word_list)) is not None:
        rules = _options.load_rules(name)
        return word_list.load(rules), rules
    rules = _options.load_rules("standard")
    lexicon = word_list.load(rules)
    if word_list.lexicon_name is None and _study.is_foreign(lexicon):
        fail(
            f"{word_list.path} does not seem to be English, so its tiles are not known:"
            " give --rules, such as --rules french or --rules standard"
        )
    return lexicon, rules


def _foreign_language(word_list: _options.WordList) -> str | None:
    """Return the language that the list's name stands for, if that is not English."""
    language = language_of(word_list.lexicon_name or "")
    return None if language == ENGLISH else language


@contextmanager
def _as_flags(*parameters: str) -> Iterator[None]:
    """Report a library error that begins with one of these *parameters* under its flag's name."""
    try:
        yield
    except ArgumentError as error:
        fail(f"--{error}" if str(error).startswith(parameters) else str(error))


def _check_bounds(min_length: int, max_length: int | None, limit: int | None) -> None:
    min_length = checks.integer("--min-length", min_length, 0)
    if max_length is not None:
        max_length = checks.integer("--max-length", max_length, min_length)
    if limit is not None:
        checks.integer("--limit", limit, 0)


def _print_found(
    words: list[str], lexicon: Lexicon, *, hooks: bool, blanks: Mapping[str, str] | None, json: bool
) -> None:
    """Print words, as a table if it shows their hooks or what their *blanks* stand for."""
    if not hooks and blanks is None:
        _print_words(words, json)
        return
    rows = []
    for word in words:
        row = {"word": word}
        if hooks:
            row |= _study.hooks_json(lexicon, word)
        if blanks is not None:
            row["blanks"] = blanks[word]
        rows.append(row)
    if json:
        print_json(rows)
    elif rows:
        keys = [key for key in _HEADINGS if key in rows[0]]
        align = "".join(">" if key == "front_hooks" else "<" for key in keys)
        cells = [[row[key] for key in keys] for row in rows]
        print_table([_HEADINGS[key] for key in keys], cells, align)


def _print_words(words: list[str], json: bool) -> None:
    if json:
        print_json(words)
    elif words:
        print("\n".join(words))
