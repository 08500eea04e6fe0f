"""``wordgames words``: look words up, and compile lists."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from wordgames._support import checks
from wordgames._support.checks import printable
from wordgames.cli import _options, _study
from wordgames.cli._terminal import fail, print_json, print_table, say
from wordgames.errors import ArgumentError
from wordgames.lexicon import Lexicon

_STUDY_TOP = 100

app = typer.Typer(
    name="words", help="Check, search, study and compile word lists.", no_args_is_help=True
)

# These are the headings of the table of anagrams, in order, by their keys in the JSON.
_HEADINGS = {"front_hooks": "Front", "word": "Word", "back_hooks": "Back", "blanks": "Blanks"}

_MinLetters = Annotated[int, typer.Option(metavar="N", help="The fewest letters in a word.")]
_MaxLetters = Annotated[int | None, typer.Option(metavar="N", help="The most letters in a word.")]


@app.command(epilog="Example: wordgames words check qi zzyzx")
@_options.with_reading_flags_shown
def check(
    word_list: _options.WordList,
    candidates: Annotated[
        list[str], typer.Argument(metavar="WORD", help="One or more words to check.")
    ],
    json: _options.Json = False,
) -> None:
    """Check whether words are in the list.

    It also shows each word's hooks, which are the letters that can go before or after it. The exit
    status is 1 if any word is not in the list.
    """
    lexicon = word_list.load()
    if json:
        print_json(
            [{"word": x, "valid": x in lexicon} | _study.hooks_json(lexicon, x) for x in candidates]
        )
    else:
        for word in candidates:
            line = f"{word}: {'valid' if word in lexicon else 'not a word'}"
            for end, hooks in zip(["front", "back"], lexicon.hooks(word), strict=True):
                line += f"; {end} hooks {hooks}" if hooks else ""
            say(printable(line))
    raise typer.Exit(0 if all(word in lexicon for word in candidates) else 1)


@app.command(epilog="Example: wordgames words anagram 'retain?' --hooks --blanks")
@_options.with_reading_flags_shown
def anagram(
    word_list: _options.WordList,
    letters: Annotated[str, typer.Argument(help="The letters, with ? for a blank.")],
    partial: Annotated[
        bool, _options.flag("--partial", help="Also list words that use only some of the letters.")
    ] = False,
    hooks: Annotated[
        bool,
        _options.flag("--hooks", help="Show the letters that can go before and after each word."),
    ] = False,
    blanks: Annotated[
        bool, _options.flag("--blanks", help="Show what each blank stands for.")
    ] = False,
    min_length: _MinLetters = 1,
    max_length: _MaxLetters = None,
    json: _options.Json = False,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help="Use the tiles of these rules, such as the CH of Spanish."
        ),
    ] = None,
) -> None:
    """List the anagrams of some letters."""
    _check_lengths(min_length, max_length)
    game_rules = None if rules is None else _options.load_rules(rules)
    lexicon = word_list.load(game_rules)
    if game_rules is None:
        letters = letters.replace("[", "").replace("]", "")  # `study` puts a long tile in brackets.
        words = lexicon.anagrams(
            letters, partial=partial, min_length=min_length, max_length=max_length
        )
        blanks_of = {word: _study.blank_letters(word, letters) if blanks else "" for word in words}
    else:
        words = list(lexicon.words(min_length=min_length, max_length=max_length))
        blanks_of = _study.tile_anagrams(words, letters, game_rules.tiles, partial)
    found = list(blanks_of)
    if not hooks and not blanks:
        _print_words(found, json)
        return
    rows = []
    for word in found:
        row = {"word": word}
        if hooks:
            row |= _study.hooks_json(lexicon, word)
        if blanks:
            row["blanks"] = blanks_of[word]
        rows.append(row)
    if json:
        print_json(rows)
    elif rows:
        keys = [key for key in _HEADINGS if key in rows[0]]
        align = "".join(">" if key == "front_hooks" else "<" for key in keys)
        cells = [[row[key] for key in keys] for row in rows]
        print_table([_HEADINGS[key] for key in keys], cells, align)


@app.command(epilog="Example: wordgames words match '[^c]r??e' --include a --exclude st")
@_options.with_reading_flags_shown
def match(
    word_list: _options.WordList,
    pattern: Annotated[
        str, typer.Argument(help="The pattern. Quote it, so the shell leaves it alone.")
    ],
    include: Annotated[
        str, typer.Option(metavar="LETTERS", help="Letters that must be in the word.")
    ] = "",
    exclude: Annotated[
        str, typer.Option(metavar="LETTERS", help="Letters that must not be in the word.")
    ] = "",
    only: Annotated[
        str | None,
        typer.Option(metavar="LETTERS", help="Allow only these letters, each any number of times."),
    ] = None,
    min_length: _MinLetters = 1,
    max_length: _MaxLetters = None,
    json: _options.Json = False,
) -> None:
    """List the words that fit a pattern.

    A ? matches any letter, and a * matches any number of letters. Letters in square brackets match
    any one of them. If ^ comes first in the brackets, they match any other letter.
    """
    _check_lengths(min_length, max_length)
    with _as_flags("include", "exclude", "only"):
        found = word_list.load().match(
            pattern,
            include=include,
            exclude=exclude,
            only=only,
            min_length=min_length,
            max_length=max_length,
            strict=True,
        )
    _print_words(found, json)


@app.command(epilog="Example: wordgames words near dictionery --distance 1")
@_options.with_reading_flags_shown
def near(
    word_list: _options.WordList,
    word: Annotated[str, typer.Argument(help="The word, which may be misspelt.")],
    distance: Annotated[int, typer.Option(metavar="N", help="The most edits to allow.")] = 2,
    json: _options.Json = False,
) -> None:
    """Suggest spellings: list the words within a few edits of a word, nearest first.

    An edit inserts, deletes or replaces a letter, or swaps two neighbours.
    """
    with _as_flags("distance"):
        found = word_list.load().near(word, distance=distance)
    if json:
        print_json([{"word": each, "distance": edits} for each, edits in found])
    elif found:
        print_table(("Word", "Distance"), found, "<>")


@app.command(epilog="Example: wordgames words study --length 7 --top 500")
@_options.with_reading_flags_shown
def study(
    word_list: _options.WordList,
    length: Annotated[int, typer.Option(metavar="N", help="The number of tiles in a word.")] = 7,
    top: Annotated[
        int | None, typer.Option(metavar="N", help="Stop at this rank.", show_default="100")
    ] = None,
    start: Annotated[int, typer.Option(metavar="N", help="Start at this rank.")] = 1,
    blanks: Annotated[
        int, typer.Option(metavar="N", help="How many blanks to allow in the probabilities.")
    ] = 2,
    quiz: Annotated[
        bool, _options.flag("--quiz", help="Quiz me on them, in a random order.")
    ] = False,
    rules: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="Take the tile set from these rules.")
    ] = "standard",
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
    game_rules = _options.load_rules(rules)
    lexicon = word_list.load(game_rules)
    if only is None:
        ranked = _study.alphagrams(lexicon, game_rules.tiles, length, blanks)
    else:
        ranked = _study.alphagrams_of(Lexicon.from_file(only), lexicon, game_rules.tiles, blanks)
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
        _study.print_list(chosen, lexicon)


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
) -> None:
    """Convert a word list to a saved lexicon, which opens much faster."""
    _options.check_not_overwritten(source, target)
    game_rules = None if rules is None else _options.load_rules(rules)
    lexicon = reading.read(source, game_rules)
    lexicon.save(target, index_for=game_rules)
    size = target.stat().st_size
    if json:
        print_json({"path": str(target), "words": len(lexicon), "bytes": size})
    else:
        say(printable(f"{target}: {len(lexicon):,} words in {size:,} bytes"))


@contextmanager
def _as_flags(*parameters: str) -> Iterator[None]:
    """Report a library error that begins with one of these *parameters* under its flag's name."""
    try:
        yield
    except ArgumentError as error:
        fail(f"--{error}" if str(error).startswith(parameters) else str(error))


def _check_lengths(min_length: int, max_length: int | None) -> None:
    min_length = checks.integer("--min-length", min_length, 0)
    if max_length is not None:
        max_length = checks.integer("--max-length", max_length, min_length)


def _print_words(words: list[str], json: bool) -> None:
    if json:
        print_json(words)
    elif words:
        print("\n".join(words))
