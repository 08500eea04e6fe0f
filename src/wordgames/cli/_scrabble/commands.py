"""``wordgames scrabble``: the group, and its commands ``moves``, ``replay`` and ``draw``."""

from pathlib import Path
from typing import Annotated

import typer

from wordgames import WordGamesError
from wordgames._support import checks, files
from wordgames._support.checks import counted, printable
from wordgames.cli import _options, _outputs
from wordgames.cli._scrabble import analyze, bots, play
from wordgames.cli._scrabble.display import print_board, turn_text
from wordgames.cli._scrabble.reading import SOURCE_HELP, read_source
from wordgames.cli._terminal import fail, print_json, print_table, say, warn
from wordgames.scrabble import Record

app = typer.Typer(
    name="scrabble", help="Scrabble: moves, games, records and analysis.", no_args_is_help=True
)
for module in play, analyze, bots:
    app.add_typer(module.app)

Events = Annotated[
    int | None, typer.Option(metavar="N", help="Use the position after the first N events.")
]


@app.command(epilog="Example: wordgames scrabble moves board.txt 'AEINRS?' --top 5")
@_options.with_word_list
def moves(
    word_list: _options.WordList,
    position: Annotated[str, typer.Argument(help=SOURCE_HELP)],
    rack: Annotated[
        str | None,
        typer.Argument(help="The tiles, with ? for a blank. By default, the position's own rack."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many plays to list.")] = 10,
    events: Events = None,
    rules: _options.InputRules = None,
    home: _options.Home = None,
    json: _options.Json = False,
) -> None:
    """List the plays that score most, with the words that each forms."""
    top = checks.integer("--top", top, 0)
    given_rules = _options.optional_rules(rules)
    source = read_source(position, given_rules, home)
    current = source.position(source.words(word_list), events)
    if not (rack := rack or current.racks[0]):
        fail("the position has no rack for the player to move: give one after it")
    board = current.board
    if unknown := board.invalid_words():
        warn(f"on the board but not in the lexicon: {', '.join(unknown)}")
    legal = board.legal_moves(rack)
    best = [(board.format_move(move), board.score(move)) for move, _ in legal.top(top)]
    if json:
        plays = [
            {
                "move": text,
                "points": score.total,
                "words": [{"text": word.text, "points": word.points} for word in score.words],
                "bonus": score.bonus,
            }
            for text, score in best
        ]
        print_json({"count": len(legal), "moves": plays})
        return
    say(counted(len(legal), "legal move"))
    if best:
        print_table(("Move", "Points", "Words"), [(text, s.total, s) for text, s in best], "<><")


@app.command(epilog="Example: wordgames scrabble replay --quiet games/*.gcg")
def replay(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE", help=SOURCE_HELP)],
    quiet: Annotated[
        bool, _options.flag("--quiet", help="Print only results and problems.")
    ] = False,
    rules: _options.InputRules = None,
    home: _options.Home = None,
    json: _options.Json = False,
) -> None:
    """Show game records, and check their scores.

    The exit status is 1 if a record cannot be read.
    """
    given_rules = _options.optional_rules(rules)
    results = []
    for path in sources:
        try:
            record = read_source(path, given_rules, home).record()
        except WordGamesError as error:
            warn(f"error: {error}")
            continue
        problems = [{"line": p.line, "message": p.message} for p in record.problems]
        result = {"file": path, "names": record.names, "scores": record.scores}
        results.append(result | {"problems": problems})
        if not json:
            _print_record(path, record, quiet)
    if json:
        print_json(results)
    raise typer.Exit(0 if len(results) == len(sources) else 1)


def _print_record(path: str, record: Record, quiet: bool) -> None:
    """Print a record's result and problems, after its turns and last board unless *quiet*."""
    if not quiet:
        *boards_before, last_board = record.boards()
        rows = []
        for event, board in zip(record.events, boards_before, strict=True):
            name, turn = record.names[event.seat], turn_text(event, board)
            rows.append((name, event.rack, turn, f"{event.points:+}", event.total))
        if rows:
            print_table(("Player", "Rack", "Turn", "Points", "Total"), rows, "<<<>>")
        print_board(last_board)
    result = ", ".join(f"{n} {total}" for n, total in zip(record.names, record.scores, strict=True))
    say(printable(f"{path}: {result}"), style="bold")
    for problem in record.problems:
        say(printable(f"  {problem}"), style="yellow")


@app.command(epilog="Example: wordgames scrabble draw game.gcg --events 12 --out board.svg")
def draw(
    source: Annotated[str, typer.Argument(help=SOURCE_HELP)],
    events: Events = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write to this file instead of standard output.", readable=False
        ),
    ] = None,
    rules: _options.InputRules = None,
    home: _options.Home = None,
    force: _outputs.Force = False,
) -> None:
    """Draw a board as SVG."""
    inputs = source, rules
    _outputs.check([_outputs.Output(out, ".svg")], inputs=inputs, force=force)
    given_rules = _options.optional_rules(rules)
    board = read_source(source, given_rules, home).position(events=events).board
    if out is None:
        # Standard output may have any encoding, so other letters become character references.
        print(board.to_svg().encode("ascii", "xmlcharrefreplace").decode())
    else:
        files.write_atomically(out, board.to_svg().encode())
