"""``wordgames scrabble analyze``."""

import re
from pathlib import Path
from typing import Annotated

import typer

from wordgames import Lexicon, WordGamesError
from wordgames._support import checks, files
from wordgames._support.checks import counted, printable, quote
from wordgames.cli import _options, _outputs
from wordgames.cli._scrabble.findings import MAX_TOP, Findings, Request, findings_in, missed_words
from wordgames.cli._scrabble.page import review_page
from wordgames.cli._scrabble.reading import SOURCE_HELP, Source, read_source, with_changes
from wordgames.cli._scrabble.reports import print_report, report_of
from wordgames.cli._scrabble.summaries import Row, print_summaries, summaries
from wordgames.cli._stopping import finishing_with
from wordgames.cli._terminal import print_json, warn
from wordgames.errors import ArgumentError
from wordgames.scrabble import Leaves, Position, WinModel

app = typer.Typer()


@app.command(
    epilog="Example: wordgames scrabble analyze --words club.txt game.gcg --html review.html"
)
@_options.with_word_list
def analyze(
    word_list: _options.WordList,
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE", help=SOURCE_HELP)],
    deep: Annotated[
        bool,
        _options.flag(
            "--deep/--quick",
            help="--deep ranks the turns of a game by their chance of winning."
            " --quick saves time by ranking them by equity, which ignores the score and the board.",
        ),
    ] = True,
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
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="Strike this word out of the list. Repeat it for more."),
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
    win_model: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read the win model from this file.", readable=False),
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
    force: _outputs.Force = False,
) -> None:
    """Review a game turn by turn, or find the best turns in a position."""
    outputs = _outputs.Output(html, ".html"), missed
    inputs = [*sources, word_list.path, leaves, win_model, rules]
    _outputs.check(outputs, inputs=inputs, force=force)
    if top is not None:
        top = checks.integer("top", min(top, MAX_TOP), 1, MAX_TOP)
    excluded = tuple(" ".join(exclude or []).replace(",", " ").split())
    model = WinModel.from_file(win_model) if win_model else None
    request = Request(
        is_deep=deep,
        turn=turn,
        players=players or [],
        proposed_turns=tried or [],
        top=top,
        seconds=seconds,
        workers=workers,
        seed=seed,
        excluded_words=excluded,
        win_model=model,
    )
    given_rules = _options.optional_rules(rules)
    loaded: dict[object, tuple[Lexicon, Leaves | None]] = {}

    def load(read: Source) -> tuple[Lexicon, Leaves | None]:
        key = read.rules, read.lexicon_name, read.game and str(read.game.extras)
        if key not in loaded:
            values = Leaves.from_file(leaves, rules=read.rules) if leaves else None
            loaded[key] = read.words(word_list), values
        return loaded[key]

    # Every source is read first, since one may name a word list that an output must not replace.
    readings: list[tuple[str, Source]] = []
    for source in sources:
        try:
            read = _with_rack_and_scores(read_source(source, given_rules, home), rack, scores)
            readings.append((source, read))
        except WordGamesError as error:
            warn(f"error: {error}")
    named_lists = [path for _, read in readings for path in _lists_named_by(read, word_list)]
    _outputs.check(outputs, inputs=named_lists, force=force)
    found: list[Findings] = []
    reports: list[Row] = []

    def save_and_print() -> None:
        if stop.is_requested():
            warn(f"stopped early: this covers {len(found)} of {counted(len(sources), 'source')}")
        one_name = players[0] if players else None
        summed = summaries([report["turns"] for report in reports], one_name)
        # The files come first, because a pager can hold up the printing for ever.
        if html is not None and found:
            files.write_atomically(html, review_page(found, summed).encode())
        if missed is not None and found:
            _save_missed_words(missed, [findings for findings in found if findings.is_game])
        if json:
            print_json(reports)
        elif len(found) > 1 and summed:
            print_summaries(summed, [findings.source for findings in found])

    with finishing_with(save_and_print, needs_reader=html is None and missed is None) as stop:
        for source, read in readings:
            try:
                lexicon, values = load(read)
                lexicon_name = read.words_name(word_list)
                findings = findings_in(source, read, lexicon, lexicon_name, values, request)
                report = report_of(findings)
            except WordGamesError as error:
                warn(f"error: {error}")
                continue
            with stop.deferred():
                found.append(findings)
                reports.append(report)
                if not json:
                    print_report(report, findings, shows_each=turn is not None)
    raise typer.Exit(stop.status or (0 if len(found) == len(sources) else 1))


def _lists_named_by(source: Source, word_list: _options.WordList) -> list[Path | str | None]:
    """Return the files that a source may name as its word list."""
    noted = source.game.extras.get("words") if source.game else None
    return [word_list.path_for(source.lexicon_name), noted if isinstance(noted, str) else None]


def _save_missed_words(path: Path, games: list[Findings]) -> None:
    """Write the words that were missed in some games, one to a line."""
    if not games:
        warn(printable(f"{path} was not written, because --missed needs a game"))
        return
    words = sorted({word for findings in games for word in missed_words(findings)})
    files.write_atomically(path, "".join(f"{word}\n" for word in words).encode())
    warn(printable(f"{path}: {counted(len(words), 'missed word')}"))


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
