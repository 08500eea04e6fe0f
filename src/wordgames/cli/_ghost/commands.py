"""``wordgames ghost``: advice, the tree, solutions, the explorer and the game."""

import dataclasses
import sys
import textwrap
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from wordgames import ghost
from wordgames._support import checks, files
from wordgames._support.checks import counted, printable
from wordgames._support.extras import imported
from wordgames.cli import _options
from wordgames.cli._streams import end_of_input_keys
from wordgames.cli._terminal import fail, print_json, print_table, say, warn
from wordgames.errors import ArgumentError
from wordgames.ghost import BOT_NAMES, PLAYER_LIMIT, Analysis, Variant, WordTree
from wordgames.ghost._fragments import read_fragments, typed_fragment
from wordgames.lexicon import Lexicon

app = typer.Typer(
    name="ghost",
    help="Ghost: take turns to add letters, without finishing a word.",
    no_args_is_help=True,
)

# For a list of more words than this, --history prints only the subtree of each fragment.
_WHOLE_TREE_MAX_WORDS = 1000
# For a tree of this many lines, --history says how to print less.
_LONG_TREE_LINES = 2000

# Typer accepts a list of enum members as a repeated option, but not a list of Literals.
BotChoice = StrEnum("BotChoice", BOT_NAMES)  # type: ignore[misc]
Fragments = Annotated[
    list[str] | None,
    typer.Argument(metavar="FRAGMENT", help="The letters played so far.", show_default=False),
]
FragmentsFile = Annotated[
    Path | None,
    typer.Option(
        "--fragments",
        metavar="FILE",
        help="Read fragments from this file, one on each line.",
        readable=False,
    ),
]
Players = Annotated[int, typer.Option(metavar="N", help="The number of players, from 1 to 9.")]
MinWordLength = Annotated[
    int, typer.Option(metavar="N", help="The fewest letters in a word that counts.")
]
VariantName = Annotated[
    Variant, typer.Option(metavar="NAME", help="The game: ghost, superghost or superduperghost.")
]
Known = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="The words that the players know, which the advice will prefer: basic, common, large,"
        " full or a file.",
        show_default="common; full if you give --words",
    ),
]
StartFragment = Annotated[
    str, typer.Argument(metavar="FRAGMENT", help="The letters to start from.", show_default=False)
]


@app.command(epilog="Example: wordgames ghost advise --words /usr/share/dict/words --players 3 gho")
@_options.with_word_list
def advise(
    word_list: _options.WordList,
    fragments: Fragments = None,
    fragments_file: FragmentsFile = None,
    players: Players = 2,
    variant: VariantName = "ghost",
    known: Known = None,
    min_length: MinWordLength = 3,
    no_cache: Annotated[
        bool, _options.flag("--no-cache", help="Turn the cache off, to see what it saves.")
    ] = False,
    history: Annotated[
        bool,
        _options.flag("--history", "-h", help="Print the tree, and the figures for every letter."),
    ] = False,
    depth: Annotated[
        int | None,
        typer.Option(metavar="N", help="With --history, show only N levels of the tree."),
    ] = None,
    json: _options.Json = False,
) -> None:
    """Recommend the next letter for each fragment.

    A fragment is the letters played so far. If you give none, the command asks for them. It prints
    @ if no letter leads to a word. A turn that does more than add a letter at the end is printed as
    the whole new fragment.
    """
    players = checks.integer("--players", players, 1, PLAYER_LIMIT)
    min_length = checks.integer("--min-length", min_length, 1)
    listed = _gather_fragments(fragments, fragments_file, word_list)
    asked: Iterable[str] = listed or _typed_fragments()
    if depth is not None:
        depth = checks.integer("--depth", depth, 0)
    lexicon = word_list.load()
    known_words = _known_words(known, word_list)
    tree = WordTree(
        lexicon, variant=variant, known=known_words, min_length=min_length, cache=not no_cache
    )
    is_small = len(lexicon) <= _WHOLE_TREE_MAX_WORDS
    if history and is_small:
        _print_tree(tree, "", depth, json)
    results = []
    for fragment in asked:
        analysis = tree.analyze(fragment, players=players)
        if history and not is_small:
            _print_tree(tree, fragment, depth, json)
        if json:
            results.append(_as_json(analysis))
        else:
            _print_advice(analysis, with_options=history)
    if json:
        print_json(results)


@app.command("tree", epilog="Example: wordgames ghost tree dwa --dot | dot -Tsvg > dwa.svg")
@_options.with_word_list
def show_tree(
    word_list: _options.WordList,
    fragment: StartFragment = "",
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="Show only N levels of the tree.")
    ] = None,
    dot: Annotated[bool, _options.flag("--dot", help="Print Graphviz DOT.")] = False,
    variant: VariantName = "ghost",
    min_length: MinWordLength = 3,
) -> None:
    """Print the tree below a fragment, with * after each word."""
    tree = WordTree(word_list.load(), variant=variant, min_length=min_length)
    if dot:
        print(tree.to_dot(fragment, depth=depth))
    else:
        sys.stdout.writelines(f"{line}\n" for line in tree.render_lines(fragment, depth=depth))


@app.command(epilog="Example: wordgames ghost solve --variant superghost --min-length 4")
@_options.with_word_list
def solve(
    word_list: _options.WordList,
    fragment: StartFragment = "",
    variant: VariantName = "ghost",
    min_length: MinWordLength = 3,
    json: _options.Json = False,
) -> None:
    """Solve the game for two players, from the start or from a fragment."""
    solution = ghost.solve(word_list.load(), fragment, variant=variant, min_length=min_length)
    if json:
        print_json(dataclasses.asdict(solution))
        return
    if solution.winning_fragments:
        say(f"The player to move wins with: {' '.join(solution.winning_fragments)}")
    else:
        say("The player to move has no winning turn.")
    if strategy := solution.strategy_words:
        say(f"The winner needs to know {counted(len(strategy), 'ending word')}:")
        say(textwrap.fill(" ".join(strategy), 79, initial_indent="  ", subsequent_indent="  "))


@app.command(epilog="Example: wordgames ghost explore --players 3 gho")
@_options.with_word_list
def explore(
    word_list: _options.WordList,
    fragments: Fragments = None,
    fragments_file: FragmentsFile = None,
    players: Players = 2,
    variant: VariantName = "ghost",
    known: Known = None,
    min_length: MinWordLength = 3,
    history: Annotated[
        bool,
        _options.flag(
            "--history", "-h", help="Show a log of every recommendation, with its figures."
        ),
    ] = False,
) -> None:
    """Browse the tree and its advice, with the mouse or the keyboard."""
    imported("textual", "tui")
    players = checks.integer("--players", players, 1, PLAYER_LIMIT)
    listed = _gather_fragments(fragments, fragments_file, word_list)
    lexicon = word_list.load()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        fail("the explorer needs a terminal; through a pipe, use ghost advise --history")
    from wordgames.tui._explorer import Explorer

    known_words = _known_words(known, word_list)
    tree = WordTree(lexicon, variant=variant, known=known_words, min_length=min_length)
    Explorer(tree, players=players, fragments=listed, history=history).run()


@app.command(epilog="Example: wordgames ghost play --player Ann --player Bo --bot easy")
@_options.with_word_list
def play(
    word_list: _options.WordList,
    people: _options.People = None,
    bots: Annotated[
        list[BotChoice] | None,
        typer.Option(
            "--bot",
            metavar="NAME",
            help="Add a bot: easy, medium or perfect. Repeat it to add more.",
        ),
    ] = None,
    variant: VariantName = "ghost",
    known: Known = None,
    min_length: MinWordLength = 3,
    last_standing: Annotated[
        bool, _options.flag("--last-standing", help="Play on until one player is left.")
    ] = False,
    seed: _options.Seed = None,
    resume: _options.Resume = None,
) -> None:
    """Play a game. By default, you play against the medium bot."""
    from wordgames.cli._ghost import saving
    from wordgames.cli._ghost.play import Dialogue

    if resume is not None:
        changes_rules = variant != "ghost" or min_length != 3 or last_standing
        if people or bots or changes_rules or seed is not None:
            warn("a saved game keeps its own rules, players and seed, whatever the options say")
        Dialogue(*saving.resume_game(resume, word_list, known, _known_words), resume).run()
        return
    people = people or []
    levels = [checks.choice("bot", level.value, BOT_NAMES) for level in bots or []]
    if not levels and len(people) < 2:
        levels = ["medium"]
    if len(people) + len(levels) < 2:
        people = ["Player"]
    seats = _options.seat_bots(levels)
    game = ghost.Game(
        [*people, *seats],
        word_list.load(),
        known=_known_words(known, word_list),
        min_length=min_length,
        variant=variant,
        last_standing=last_standing,
        seed=seed,
    )
    game.extras["bots"] = seats
    saving.note_word_lists(game, word_list, known)
    Dialogue(game, {name: ghost.bot(level) for name, level in seats.items()}).run()


def _known_words(name: str | None, word_list: _options.WordList) -> Lexicon | None:
    """Return the words that ``--known`` stands for, or None if every word is known."""
    if name is None:
        name = "common" if word_list.path is None else "full"
    if name.lower() == "full":
        return None
    try:
        # Lexicon.default checks the name. A vocabulary is preferred to a file of the same name.
        return Lexicon.default(vocabulary=name.lower())  # type: ignore[arg-type]
    except ArgumentError as error:
        if not _options.names_a_file(name):
            fail(f"--known names no file, and a {error}")
    return word_list.read_second_file(Path(name), "--known")


def _print_tree(tree: WordTree, fragment: str, depth: int | None, beside_json: bool) -> None:
    """Print a subtree for ``--history``. Beside JSON, it goes to standard error."""
    lines = tree.render_lines(fragment, depth=depth)
    first_lines = list(islice(lines, _LONG_TREE_LINES))
    if depth is None and len(first_lines) == _LONG_TREE_LINES:
        warn("this tree is long: --depth N cuts it after N letters")
    stream = sys.stderr if beside_json else sys.stdout
    stream.writelines(f"{line}\n" for line in chain(first_lines, lines))
    print("(* marks a word)\n", file=stream)


def _print_advice(analysis: Analysis, *, with_options: bool) -> None:
    """Print the best turn and the reason, and if asked, the table of options."""
    say(printable(f"{analysis.fragment or '(start)'} -> {analysis.turn}  {analysis.reason}"))
    if with_options and analysis.options:
        head, *rows = analysis.table()
        print_table(head, rows, "<<>>>><")
        say()
    sys.stdout.flush()  # A program at the other end of a pipe may be waiting for the answer.


def _as_json(analysis: Analysis) -> dict[str, object]:
    """Return an analysis as ``--json`` prints it."""
    options = [
        dataclasses.asdict(option) | {"losses": option.losses, "wins": option.wins}
        for option in analysis.options
    ]
    keys = "fragment", "letter", "turn", "players", "variant", "reason", "finished_word"
    return {key: getattr(analysis, key) for key in keys} | {"options": options}


def _gather_fragments(
    given: list[str] | None, path: Path | None, word_list: _options.WordList
) -> list[str]:
    """Return the fragments of the command line, and then those of the file."""
    fragments = [fragment.strip() for fragment in given or []]
    if path is None:
        return fragments
    # If there is a word file, --encoding describes that one.
    return fragments + read_fragments(path, None if word_list.path else word_list.encoding)


def _typed_fragments() -> Iterator[str]:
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
