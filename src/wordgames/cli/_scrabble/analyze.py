"""``wordgames scrabble analyze``."""

import re
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from wordgames import Lexicon, WordGamesError
from wordgames._support import files
from wordgames._support.checks import counted, printable, quote
from wordgames.cli import _options
from wordgames.cli._scrabble import reports
from wordgames.cli._scrabble.findings import Findings, Request, findings_in, missed_words
from wordgames.cli._scrabble.page import review_page
from wordgames.cli._scrabble.reading import SOURCE_HELP, Source, read_source, with_changes
from wordgames.cli._scrabble.summary import Row, print_summaries, summaries
from wordgames.cli._stopping import finishing_with
from wordgames.cli._terminal import print_json, warn
from wordgames.errors import ArgumentError
from wordgames.scrabble import Leaves, Position

app = typer.Typer()


@app.command(
    epilog="Example: wordgames scrabble analyze --words club.txt game.gcg --html review.html"
)
@_options.with_word_list
def analyze(
    word_list: _options.WordList,
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE", help=SOURCE_HELP)],
    deep: Annotated[
        bool | None,
        _options.flag(
            "--deep/--quick",
            help="--deep ranks turns by their chance of winning."
            " --quick ranks the turns of a game by equity, and those of a position by spread.",
            show_default="quick; deep with --turn, --try or --html",
        ),
    ] = None,
    turn: Annotated[
        int | None,
        typer.Option(metavar="N", help="Analyze only this turn, counted from 1."),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--player",
            metavar="NAME",
            help="Analyze only this player's turns. Repeat it for their other names.",
        ),
    ] = None,
    tried: Annotated[
        list[str] | None,
        typer.Option("--try", metavar="MOVE", help="Analyze this move too. Repeat it to try more."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the review as a web page.", readable=False),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many of the best turns to show.",
            show_default="10 for a position; 5 for a game",
        ),
    ] = None,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="The seconds to spend on each turn or position.")
    ] = 1,
    workers: _options.Workers = 1,
    leaves: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read leave values from this file.", readable=False),
    ] = None,
    rules: _options.InputRules = None,
    home: _options.Home = None,
    seed: _options.Seed = None,
    json: _options.Json = False,
    missed: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the missed words to this file.", readable=False),
    ] = None,
    rack: Annotated[
        str | None,
        typer.Option(metavar="TILES", help="Your rack, if the input is a position or a grid."),
    ] = None,
    scores: Annotated[
        str | None,
        typer.Option(metavar="N,N", help="The scores of a position or a grid, with yours first."),
    ] = None,
) -> None:
    """Review a game turn by turn, or find the best turns in a position."""
    for target in filter(None, [html, missed]):
        _options.check_writable(target, *map(Path, sources), word_list.path, leaves)
    if deep is None:
        deep = turn is not None or bool(tried) or html is not None
    request = Request(deep, turn, players or [], tried or [], top, seconds, workers, seed)
    game = None if rules is None else _options.load_rules(rules)
    loaded: dict[object, tuple[Lexicon, Leaves | None]] = {}

    def load(read: Source) -> tuple[Lexicon, Leaves | None]:
        key = read.rules, read.lexicon_name, read.game and str(read.game.extras)
        if key not in loaded:
            values = Leaves.from_file(leaves, rules=read.rules) if leaves else None
            loaded[key] = read.words(word_list), values
        return loaded[key]

    def result_of(source: str) -> reports.Result:
        read = _with_rack_and_scores(read_source(source, game, home), rack, scores)
        lexicon, values = load(read)
        if isinstance(read.content, Position) and request.is_plain and html is None:
            return reports.of_position(source, read.position(lexicon), values, request)
        findings = findings_in(read, lexicon, read.words_name(word_list), values, request)
        result = reports.of_findings(source, findings, shows_each=turn is not None)
        reviews.append(_Review(source, findings, result.data["turns"], values))
        return result

    reviews: list[_Review] = []
    results: list[object] = []

    def print_results() -> None:
        if stop.is_requested():
            warn(f"stopped early: this covers {len(results)} of {counted(len(sources), 'source')}")
        one_name = players[0] if players else None
        summed = summaries([each.rows for each in reviews], one_name)
        if json:
            print_json(results)
        elif len(reviews) > 1 and summed:
            print_summaries(summed, [each.source for each in reviews])
        if html is not None and reviews:
            games = [(each.source, each.findings, each.leaves) for each in reviews]
            files.write_atomically(html, review_page(games, summed).encode())
        if missed is not None and results and not reviews:
            warn(printable(f"{missed} was not written, because --missed needs a game"))
        if missed is not None and reviews:
            words = sorted({word for each in reviews for word in missed_words(each.findings)})
            files.write_atomically(missed, "".join(f"{word}\n" for word in words).encode())
            warn(printable(f"{missed}: {counted(len(words), 'missed word')}"))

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


class _Review(NamedTuple):
    """A game that has been reviewed, with the rows of its report and the leave values used."""

    source: str
    findings: Findings
    rows: list[Row]
    leaves: Leaves | None


def _with_rack_and_scores(source: Source, rack: str | None, scores: str | None) -> Source:
    """Give a position the rack and the scores that were typed for it."""
    if rack is None and scores is None:
        return source
    if not isinstance(position := source.content, Position):
        raise ArgumentError("--rack and --scores are for a position or a grid, and not for a game")
    if scores is not None and not re.fullmatch(r"\s*-?\d{1,9}(\s*[,/ ]\s*-?\d{1,9})+\s*", scores):
        raise ArgumentError(f"--scores takes numbers, as in 120,95, and not {quote(scores)}")
    totals = [int(number) for number in re.findall(r"-?\d+", scores or "")]
    racks = None if rack is None else [rack, *position.racks[1:]]
    return source._replace(content=with_changes(position, racks=racks, scores=totals))
