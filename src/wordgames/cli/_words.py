"""``wordgames words``: look words up, and compile lists."""

from pathlib import Path
from typing import Annotated

import typer

from wordgames._checks import printable
from wordgames.cli import _options
from wordgames.cli._terminal import print_json, say

app = typer.Typer(help="Check, search and compile word lists.", no_args_is_help=True)


@app.command(epilog="Example: wordgames words check qi zzyzx")
@_options.with_word_list
def check(
    word_list: _options.WordList,
    candidates: Annotated[list[str], typer.Argument(metavar="WORD...", show_default=False)],
    json: _options.Json = False,
) -> None:
    """Say whether each is a word, with its hooks. The exit status is 1 if one is not."""
    lexicon = word_list.load()
    results = []
    for word in candidates:
        front, back = lexicon.hooks(word)
        results.append(
            {"word": word, "valid": word in lexicon, "front_hooks": front, "back_hooks": back}
        )
        hooks = (f"; {end} hooks {x}" for end, x in [("front", front), ("back", back)] if x)
        if not json:
            say(
                printable(f"{word}: {'valid' if word in lexicon else 'not a word'}{''.join(hooks)}")
            )
    if json:
        print_json(results)
    raise typer.Exit(0 if all(result["valid"] for result in results) else 1)


@app.command(epilog="Example: wordgames words anagram 'retain?'")
@_options.with_word_list
def anagram(
    word_list: _options.WordList,
    letters: str,
    partial: Annotated[bool, typer.Option("--partial", help="Use any of the letters.")] = False,
    json: _options.Json = False,
) -> None:
    """List the words that use all of the letters. ? is a blank."""
    lexicon = word_list.load()
    _print_words(lexicon.anagrams(letters, partial=partial), json)


@app.command(epilog="Example: wordgames words match 'c?t*'")
@_options.with_word_list
def match(
    word_list: _options.WordList,
    pattern: str,
    json: _options.Json = False,
) -> None:
    """List the words that fit a pattern. ? is any letter, and * any run of letters."""
    lexicon = word_list.load()
    _print_words(lexicon.match(pattern), json)


@app.command(
    "compile", epilog="Example: wordgames words compile club.txt club.wgl --rules standard"
)
@_options.with_word_list
def compile_list(
    reading: _options.Reading,
    source: Annotated[Path, typer.Argument(help="A word list or KWG file.", readable=False)],
    target: Annotated[Path, typer.Argument(help="The saved lexicon to write.", readable=False)],
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="Fit the list to these rules' tiles, and store its move index.",
        ),
    ] = None,
    json: _options.Json = False,
) -> None:
    """Save a list as a lexicon, which opens at once."""
    _options.check_not_overwritten(source, target)
    game = None if rules is None else _options.load_rules(rules)
    lexicon = reading.read(source, game)
    lexicon.save(target, index_for=game)
    size = target.stat().st_size
    if json:
        print_json({"path": str(target), "words": len(lexicon), "bytes": size})
    else:
        say(printable(f"{target}: {len(lexicon):,} words in {size:,} bytes"))


def _print_words(words: list[str], json: bool) -> None:
    if json:
        print_json(words)
    elif words:
        print("\n".join(words))
