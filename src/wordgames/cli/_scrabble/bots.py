"""``wordgames scrabble selfplay`` and ``train``."""

import json as json_module
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from wordgames import _checks, _files, scrabble
from wordgames._checks import printable
from wordgames.cli import _options
from wordgames.cli._scrabble.display import turn_text
from wordgames.cli._terminal import fail, print_json, progress, say, warn
from wordgames.scrabble import Leaves, Record, Report, Rules
from wordgames.scrabble._arena.bots import BOTS

app = typer.Typer()

RulesName = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="Built-in rules, or a TOML file.")
]
Games = Annotated[int, typer.Option(metavar="N", help="How many games to play.")]
Workers = Annotated[int, typer.Option(metavar="N", help="How many threads to use.")]


@app.command(epilog="Example: wordgames scrabble selfplay equity greedy --games 20000 --workers 2")
@_options.with_word_list
def selfplay(
    word_list: _options.WordList,
    first: Annotated[
        str, typer.Argument(help="easy, medium, greedy, equity or expert; equity:FILE sets leaves.")
    ] = "equity",
    second: Annotated[str, typer.Argument(help="The other bot.")] = "equity",
    games: Games = 1000,
    rules: RulesName = "standard",
    workers: Workers = 1,
    gcg: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each game here as GCG.")
    ] = None,
    jsonl: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add each game to this file as a JSON line.")
    ] = None,
    seed: _options.Seed = None,
    json: _options.Json = False,
) -> None:
    """Play games between two bots, and report how each did. Ctrl-C keeps what is finished."""
    game_rules = _options.load_rules(rules)
    bots = [_bot(name, game_rules) for name in (first, second)]
    lexicon = word_list.load(game_rules)
    report = scrabble.selfplay(game_rules, lexicon, bots, games=0, seed=seed, workers=workers)
    start, status = time.perf_counter(), 0
    with (
        _game_writer(gcg, jsonl) as write,
        progress("Playing", games) as show,
        _interrupt_flag() as stop,
    ):

        def note(so_far: Report) -> None:
            nonlocal report
            report = so_far
            show(report.games)
            if stop.is_set():  # only here do the files and the report agree
                raise KeyboardInterrupt

        try:
            scrabble.selfplay(
                game_rules, lexicon, bots, games=games, seed=report.seed, workers=workers,
                on_game=write, on_progress=note,
            )  # fmt: skip
        except KeyboardInterrupt:
            status = 130
    if status:
        warn(f"stopped after {report.games:,} of {games:,} games")
    _print_report(report, time.perf_counter() - start, json)
    raise typer.Exit(status)


@app.command(epilog="Example: wordgames scrabble train french.csv --rules french --words mots.txt")
@_options.with_word_list
def train(
    word_list: _options.WordList,
    target: Annotated[Path, typer.Argument(help="The CSV file to write.", readable=False)],
    games: Games = 20_000,
    rules: RulesName = "standard",
    workers: Workers = 1,
    seed: _options.Seed = None,
) -> None:
    """Learn leave values from self-play, for any rules and word list."""
    if target.is_dir() or not target.parent.is_dir():  # better said now than after the games
        fail(f"cannot write {target}: it must be a file in a folder that exists")
    if word_list.words:
        _options.check_not_overwritten(word_list.words, target)
    game_rules = _options.load_rules(rules)
    lexicon = word_list.load(game_rules)
    with progress("Playing", games) as show:
        leaves = scrabble.train_leaves(
            game_rules, lexicon, games=games, seed=seed, workers=workers, on_progress=show
        )
    leaves.save(target)
    say(printable(f"{target}: leave values from {games:,} games"))


def _bot(text: str, rules: Rules) -> scrabble.Bot:
    name, _, path = text.partition(":")
    leaves = Leaves.from_file(path, rules=rules) if path else None
    return scrabble.bot(_checks.choice("bot", name, BOTS), leaves=leaves)


@contextmanager
def _interrupt_flag() -> Iterator[threading.Event]:
    """Turn a first Ctrl-C into a flag. A second one interrupts at once."""
    flag = threading.Event()

    def raise_flag(*_: object) -> None:
        flag.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, raise_flag)
    try:
        yield flag
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _game_writer(
    folder: Path | None, path: Path | None
) -> Iterator[Callable[[Record], None] | None]:
    """Write games without replacing any that are there already."""
    with ExitStack() as stack:
        if folder is not None:
            with _files.explained("make the folder", folder):
                folder.mkdir(parents=True, exist_ok=True)
            names = (folder / f"game-{number:06}.gcg" for number in count(1))
        if path is not None:
            with _files.explained("write", path):
                lines = stack.enter_context(path.open("a", encoding="utf-8", buffering=1))

        def write(record: Record) -> None:
            if folder is not None:
                record.save(next(name for name in names if not name.exists()))
            if path is not None:
                lines.write(json_module.dumps(_as_json(record)) + "\n")

        yield write if folder or path else None


def _as_json(record: Record) -> dict[str, object]:
    turns = [
        {"seat": e.seat, "rack": e.rack, "turn": turn_text(e, board), "points": e.points}
        for e, board in zip(record.events, record.boards(), strict=False)
    ]
    return {
        "names": record.names,
        "scores": record.scores,
        "home": str(record.home),
        "turns": turns,
    }


def _print_report(report: Report, seconds: float, json: bool) -> None:
    if json:
        keys = "names", "seed", "games", "wins", "win_rates", "win_intervals", "mean_scores"
        print_json({key: getattr(report, key) for key in keys} | {"seconds": seconds})
        return
    rate = report.games / seconds
    say(f"{report.games:,} games with seed {report.seed}, {rate:,.1f} a second; intervals are 95%")
    if report.games:
        say(str(report))
    if report.games > 1:
        say(
            "{} leads by {:+.1f} to {:+.1f} points a game".format(
                report.names[0], *report.spread_interval
            )
        )
