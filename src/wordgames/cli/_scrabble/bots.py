"""``wordgames scrabble selfplay``, ``tournament`` and ``train``."""

import dataclasses
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Annotated

import typer

from wordgames import scrabble
from wordgames._support.checks import printable
from wordgames.cli import _options
from wordgames.cli._scrabble.players import BOT_HELP, leave_file, load_bot
from wordgames.cli._scrabble.saving import game_writer
from wordgames.cli._terminal import print_json, progress, say, warn
from wordgames.scrabble import Report, Standings
from wordgames.scrabble._arena.pairing import check_match_options
from wordgames.scrabble._arena.selfplay import pairing_of, played_batches, tallied

app = typer.Typer()

INTERRUPTED = 130

RulesOption = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="Built-in rules, or a TOML file.")
]
Games = Annotated[int, typer.Option(metavar="N", help="How many games to play.")]


@app.command(epilog="Example: wordgames scrabble selfplay equity greedy --games 20000 --workers 2")
@_options.with_word_list
def selfplay(
    word_list: _options.WordList,
    first: Annotated[str, typer.Argument(help=BOT_HELP)] = "equity",
    second: Annotated[str, typer.Argument(help="The other bot.")] = "equity",
    games: Games = 1000,
    rules: RulesOption = "standard",
    workers: _options.Workers = 1,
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
    bots = [load_bot(name, game_rules) for name in (first, second)]
    for source in word_list.path, Path(rules), leave_file(first), leave_file(second):
        if source and jsonl:
            _options.check_not_overwritten(source, jsonl)
    lexicon = word_list.load(game_rules)
    check_match_options(game_rules, games, workers, None)
    pairing = pairing_of(game_rules, lexicon, bots, seed, wants_logs=bool(gcg or jsonl))
    report, start, status = Report(pairing.names, pairing.seed), time.perf_counter(), 0
    with (
        game_writer(pairing, gcg, jsonl, word_list.lexicon_name) as write,
        progress("Playing", games) as show,
        _interrupts_handled(signal.default_int_handler),  # a background job may start deaf to them
    ):
        try:
            for batch in played_batches(pairing, games, workers):
                with _interrupts_held():  # so that the files and the report agree
                    for number, game in batch:
                        write(number, game)
                    report = tallied(report, pairing, batch)
                show(report.games)
        except KeyboardInterrupt:
            status = INTERRUPTED
    if status:
        warn(f"stopped after {report.games:,} of {games:,} games")
    _print_report(report, time.perf_counter() - start, json)
    raise typer.Exit(status)


@app.command(epilog="Example: wordgames scrabble tournament greedy equity mybots:careful")
@_options.with_word_list
def tournament(
    word_list: _options.WordList,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP)],
    games: Annotated[int, typer.Option(metavar="N", help="How many games each pair plays.")] = 1000,
    rules: RulesOption = "standard",
    workers: _options.Workers = 1,
    processes: Annotated[
        bool, typer.Option("--processes", help="Make the workers processes, for bots in Python.")
    ] = False,
    stop_when_clear: Annotated[
        bool, typer.Option("--stop-when-clear", help="Stop early once the order is clear.")
    ] = False,
    seed: _options.Seed = None,
    json: _options.Json = False,
) -> None:
    """Play every bot against every other, and rate them. Ctrl-C reports the rounds so far."""
    game_rules = _options.load_rules(rules)
    check_match_options(game_rules, games, workers, None)
    players = [load_bot(name, game_rules) for name in bots]
    play = partial(scrabble.tournament, game_rules, word_list.load(game_rules), players)
    latest, status = [play(games=0, seed=seed)], 0
    pool = ProcessPoolExecutor(workers, initializer=_ignore_interrupts) if processes else None
    with progress("Playing", games) as show:

        def note(standings: Standings) -> None:
            latest[0] = standings
            show(standings.games)

        try:
            play(
                games=games,
                seed=latest[0].seed,
                workers=workers,
                executor=pool,
                stop_when_clear=stop_when_clear,
                on_progress=note,
            )
        except KeyboardInterrupt:
            status = INTERRUPTED
        finally:
            if pool is not None:
                pool.shutdown(cancel_futures=True)
    standings = latest[0]
    if json:
        print_json(dataclasses.asdict(standings))
    else:
        order = "clear" if standings.is_clear else "not yet clear"
        say(f"{standings.games:,} games a pair with seed {standings.seed}; the order is {order}")
        say(str(standings))
    raise typer.Exit(status)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@app.command(epilog="Example: wordgames scrabble train french.csv --rules french --words mots.txt")
@_options.with_word_list
def train(
    word_list: _options.WordList,
    target: Annotated[Path, typer.Argument(help="The CSV file to write.", readable=False)],
    wins: Annotated[
        bool, typer.Option("--wins", help="Fit a model of win chances, not leave values.")
    ] = False,
    games: Games = 20_000,
    rules: RulesOption = "standard",
    workers: _options.Workers = 1,
    seed: _options.Seed = None,
) -> None:
    """Learn leave values, or win chances, from self-play, for any rules and word list."""
    _options.check_writable(target, word_list.path)
    game_rules = _options.load_rules(rules)
    lexicon = word_list.load(game_rules)
    with progress("Playing", games) as show:
        learnt = (scrabble.train_win_model if wins else scrabble.train_leaves)(
            game_rules, lexicon, games=games, seed=seed, workers=workers, on_progress=show
        )
    learnt.save(target)
    say(printable(f"{target}: {'win chances' if wins else 'leave values'} from {games:,} games"))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put a Ctrl-C off until the end of the block. A second one interrupts at once."""
    held = []

    def hold(*_: object) -> None:
        held.append(signal.signal(signal.SIGINT, signal.default_int_handler))

    with _interrupts_handled(hold):
        yield
    if held:
        raise KeyboardInterrupt


@contextmanager
def _interrupts_handled(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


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
