"""``wordgames scrabble analyze``."""

from pathlib import Path
from typing import Annotated

import typer

from wordgames import Lexicon, WordGamesError
from wordgames._support import files
from wordgames._support.checks import counted
from wordgames.cli import _options
from wordgames.cli._scrabble import reports
from wordgames.cli._scrabble.findings import Request, findings_in
from wordgames.cli._scrabble.page import review_page
from wordgames.cli._scrabble.reading import SOURCE_HELP, Source, read_source
from wordgames.cli._stopping import finishing_with
from wordgames.cli._terminal import fail, print_json, warn
from wordgames.scrabble import Leaves, Position

app = typer.Typer()


@app.command(
    epilog="Example: wordgames scrabble analyze --words club.txt game.gcg --html review.html"
)
@_options.with_word_list
def analyze(
    word_list: _options.WordList,
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    deep: Annotated[
        bool | None,
        typer.Option(
            "--deep/--quick",
            help="Judge for the win, by simulation and the solvers, or else by equity.",
            show_default="deep with --turn, --try or --html",
        ),
    ] = None,
    turn: Annotated[
        int | None,
        typer.Option(metavar="N", help="Only this turn, counted from 1, with the best ones."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this player's turns.")
    ] = None,
    tried: Annotated[
        list[str] | None,
        typer.Option(
            "--try", metavar="MOVE", help="Weigh a turn of your own too. It may be repeated."
        ),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the review as a page.", readable=False),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many of the best turns to show.",
            show_default="10 of a position, 5 in a game",
        ),
    ] = None,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="The time for each simulation or search.")
    ] = 1,
    workers: _options.Workers = 1,
    leaves: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own leave values.", readable=False)
    ] = None,
    rules: _options.InputRules = None,
    home: _options.Home = None,
    seed: _options.Seed = None,
    json: _options.Json = False,
) -> None:
    """Show what each turn of a game lost against the best, or the best turns of a position."""
    if html is not None:
        if len(sources) > 1:
            fail("--html writes the page of one game: give one source")
        _options.check_writable(html, Path(sources[0]), word_list.path, leaves)
    if deep is None:
        deep = turn is not None or bool(tried) or html is not None
    request = Request(deep, turn, player, tried or [], top, seconds, workers, seed)
    game = None if rules is None else _options.load_rules(rules)
    loaded: dict[object, tuple[Lexicon, Leaves | None]] = {}

    def load(read: Source) -> tuple[Lexicon, Leaves | None]:
        key = read.rules, read.lexicon_name, read.game and str(read.game.extras)
        if key not in loaded:
            values = Leaves.from_file(leaves, rules=read.rules) if leaves else None
            loaded[key] = read.words(word_list), values
        return loaded[key]

    def result_of(source: str) -> reports.Result:
        read = read_source(source, game, home)
        lexicon, values = load(read)
        if isinstance(read.content, Position) and request.is_plain and html is None:
            return reports.of_position(source, read.position(lexicon), values, request)
        findings = findings_in(read, lexicon, values, request)
        if html is not None:
            files.write_atomically(html, review_page(findings, values).encode())
        if word_list.path is None and any("phony" in x.marks for x in findings.verdicts.values()):
            warn("a word that the list lacks counts as a phony: name the game's list with --words")
        return reports.of_findings(source, findings, shows_each=turn is not None)

    results: list[object] = []

    def print_results() -> None:
        if stop.is_requested():
            warn(f"stopped early: this covers {len(results)} of {counted(len(sources), 'source')}")
        if json:
            print_json(results)

    with finishing_with(print_results) as stop:
        for source in sources:
            try:
                result = result_of(source)
            except WordGamesError as error:
                warn(f"error: {error}")
                continue
            with stop.deferred():
                results.append(result.data)
                if not json:
                    result.show()
    raise typer.Exit(stop.status or (0 if len(results) == len(sources) else 1))
