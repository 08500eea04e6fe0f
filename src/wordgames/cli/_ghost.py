"""``wordgames ghost``: advice."""

import dataclasses
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from wordgames import _checks, _files
from wordgames._checks import printable, quote
from wordgames._core.ghost import PLAYER_LIMIT
from wordgames.cli import _options
from wordgames.cli._terminal import print_json, print_table, say, warn
from wordgames.errors import FormatError
from wordgames.ghost import Analysis, WordTree
from wordgames.ghost._analysis import COLUMNS, option_row
from wordgames.lexicon._layout import content
from wordgames.lexicon._letters import is_word

app = typer.Typer(help="Ghost: add letters, and do not finish a word.", no_args_is_help=True)

FRAGMENTS_LIMIT = 16 * _files.MIB
_WHOLE_TREE = 1000  # words; past this, --history prints only the subtree of each fragment

Fragments = Annotated[list[str] | None, typer.Argument(metavar="[FRAGMENT]...", show_default=False)]
FragmentsFile = Annotated[
    Path | None,
    typer.Option("--fragments", metavar="FILE", help="Fragments, one to a line.", readable=False),
]
Players = Annotated[int, typer.Option(metavar="N", help="The number of players, from 1 to 9.")]
MinLength = Annotated[int, typer.Option(metavar="N", help="The shortest word that counts.")]


@app.command(epilog="Example: wordgames ghost advise --words /usr/share/dict/words --players 3 gho")
def advise(
    fragments: Fragments = None,
    fragments_file: FragmentsFile = None,
    players: Players = 2,
    min_length: MinLength = 3,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Walk the whole subtree every time.")
    ] = False,
    history: Annotated[
        bool, typer.Option("--history", help="Print the tree, and the figures of every option.")
    ] = False,
    json: _options.Json = False,
    words: _options.Words = None,
    capitalized: _options.Capitalized = "auto",
    fold_accents: _options.FoldAccents = False,
    encoding: _options.Encoding = None,
) -> None:
    """Recommend the next letter for each fragment, or @ if there is none.

    With no fragments, it asks for them.
    """
    _checks.integer("--players", players, 1, PLAYER_LIMIT)
    _checks.integer("--min-length", min_length, 1)
    asked: Iterable[str] = gather_fragments(fragments, fragments_file) or _typed_fragments()
    lexicon = _options.load_lexicon(words, capitalized, fold_accents, encoding)
    tree = WordTree(lexicon, min_length=min_length, cache=not no_cache)
    is_small = len(lexicon) <= _WHOLE_TREE
    if history and is_small:
        _print_tree(tree, "", json)
    results = []
    for fragment in asked:
        analysis = tree.analyze(fragment, players=players)
        if history and not is_small:
            _print_tree(tree, fragment, json)
        if json:
            results.append(_as_json(analysis))
        else:
            print_advice(analysis, with_options=history)
    if json:
        print_json(results)


def print_advice(analysis: Analysis, *, with_options: bool) -> None:
    say(printable(f"{analysis.fragment or '(start)'} -> {analysis.letter}  {analysis.reason}"))
    if with_options and analysis.options:
        print_table(COLUMNS, map(option_row, analysis.options), "<<>>>><")
        say()
    sys.stdout.flush()  # a program at the other end of a pipe may be waiting for the answer


def _print_tree(tree: WordTree, fragment: str, beside_json: bool) -> None:
    stream = sys.stderr if beside_json else sys.stdout
    stream.writelines(f"{printable(line)}\n" for line in tree._lines(fragment))
    print("(* marks a word)\n", file=stream)


def _as_json(analysis: Analysis) -> dict[str, object]:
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
    if path is None:
        return fragments
    lines = _files.read_text(path, FRAGMENTS_LIMIT).split("\n")
    listed = [(number, text) for number, line in enumerate(lines, 1) if (text := content(line))]
    if not listed:
        raise FormatError(f"{path} holds no fragment")
    for number, text in listed:
        fragment = text.strip('"')
        if fragment and not is_word(fragment):
            raise FormatError(
                f"{path}, line {number}: {quote(text)} is not a fragment."
                ' Put letters alone on each line, "" for the start, or # before a comment.'
            )
        fragments.append(fragment)
    return fragments


def _typed_fragments() -> Iterator[str]:
    at_terminal = sys.stdin.isatty()
    if at_terminal:
        warn("Type a fragment, or just Enter for the first letter. Ctrl-D leaves.")
    while True:
        if at_terminal:
            print("fragment> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline(_files.MIB)):
            break
        if (text := content(line.lstrip("\ufeff"))) or at_terminal:
            yield text.strip('"')
    if at_terminal:
        warn("")
