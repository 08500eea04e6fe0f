"""The commands that play bots against each other: ``selfplay``, ``tournament`` and ``train``."""

import dataclasses
import os
import time
from contextlib import nullcontext
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Annotated

import typer

from wordgames import scrabble
from wordgames._support import checks
from wordgames.cli import _options, _outputs
from wordgames.cli._scrabble.players import (
    BOT_HELP,
    BotsWinModel,
    bot_file,
    describe_work,
    load_named_bots,
)
from wordgames.cli._scrabble.saving import gcg_writer, holds_json_games, json_lines_writer
from wordgames.cli._stopping import finishing_with
from wordgames.cli._terminal import fail, print_json, progress, say, warn
from wordgames.cli._workers import worker_processes

app = typer.Typer()

RulesOption = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="The name of built-in rules, or a TOML file.")
]
GamesOption = Annotated[int, typer.Option(metavar="N", help="How many games to play.")]


@app.command(epilog="Example: wordgames scrabble selfplay equity greedy --games 20000 --workers 2")
@_options.with_word_list
def selfplay(
    word_list: _options.WordList,
    first: Annotated[str, typer.Argument(help=BOT_HELP)] = "equity",
    second: Annotated[str, typer.Argument(help="The other bot.")] = "equity",
    games: GamesOption = 1000,
    rules: RulesOption = "standard",
    win_model: BotsWinModel = None,
    workers: _options.Workers = 1,
    gcg: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write each game to this folder as a GCG record."),
    ] = None,
    jsonl: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Add each game to this file as a JSON line.", readable=False
        ),
    ] = None,
    seed: _options.Seed = None,
    json: _options.Json = False,
    force: _outputs.Force = False,
) -> None:
    """Play games between two bots, and report how each did.

    If you stop it with Ctrl-C, it reports the games that have finished.
    """
    game_rules = _options.load_rules(rules)
    bot_files = bot_file(first), bot_file(second), win_model
    _outputs.check(
        [_outputs.Output(jsonl, holds_json_games)],
        inputs=[word_list.path, rules, *bot_files],
        force=force,
        folder=gcg,
    )
    bots = load_named_bots([first, second], game_rules, win_model)
    lexicon = word_list.load_for_bots(game_rules)
    games = checks.integer("games", games, 0)
    play = partial(scrabble.selfplay, game_rules, lexicon, bots, workers=workers)
    # Playing no games checks the other options before any file is made. It also picks the seed,
    # and gives the report to start from.
    report = play(games=0, seed=seed)
    start = time.perf_counter()
    write_gcg = gcg_writer(gcg, word_list.lexicon_name) if gcg else None
    # Finished games wait in these lists until the report that counts them arrives.
    records: list[scrabble.Record] = []
    json_games: list[object] = []

    def keep_finished_games(latest: scrabble.Report) -> None:
        """Write the waiting games and keep their report, so that the files and the report agree."""
        nonlocal report
        with stop.deferred():
            while write_gcg and records:
                write_gcg(records.pop(0))
            while write_json and json_games:
                write_json(json_games.pop(0))
            report = latest
        show(report.games)

    def print_report() -> None:
        if games and not report.games and not stop.is_requested():
            return  # An error came before any game, so there is only the error to show.
        if report.games < games:
            warn(f"stopped after {report.games:,} of {games:,} games")
        _print_report(report, time.perf_counter() - start, json)

    with (
        json_lines_writer(jsonl) if jsonl else nullcontext() as write_json,
        finishing_with(print_report) as stop,
        progress("Playing", games) as show,
    ):
        play(
            games=games,
            seed=report.seed,
            on_game=records.append if gcg else None,
            on_json=json_games.append if jsonl else None,
            on_progress=keep_finished_games,
        )
    raise typer.Exit(stop.status)


@app.command(epilog="Example: wordgames scrabble tournament greedy equity mybots:careful")
@_options.with_word_list
def tournament(
    word_list: _options.WordList,
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=BOT_HELP)],
    games: Annotated[int, typer.Option(metavar="N", help="How many games each pair plays.")] = 1000,
    rules: RulesOption = "standard",
    win_model: BotsWinModel = None,
    workers: _options.Workers = 1,
    processes: Annotated[
        bool, _options.flag("--processes", help="Use processes, which suit bots written in Python.")
    ] = False,
    stop_when_clear: Annotated[
        bool, _options.flag("--stop-when-clear", help="Stop early once the ranking is clear.")
    ] = False,
    seed: _options.Seed = None,
    json: _options.Json = False,
) -> None:
    """Play every bot against every other, and rate them.

    If you stop it with Ctrl-C, it reports the rounds that have finished.
    """
    game_rules = _options.load_rules(rules)
    players = load_named_bots(bots, game_rules, win_model)
    play = partial(scrabble.tournament, game_rules, word_list.load_for_bots(game_rules), players)
    # Playing no games checks the options, picks the seed, and gives the standings to start from.
    standings = play(games=0, seed=seed, workers=workers)
    games = checks.integer("games", games, 0)

    def keep_standings(latest: scrabble.Standings) -> None:
        nonlocal standings
        standings = latest
        show(standings.games)

    def print_standings() -> None:
        if games and not standings.games and not stop.is_requested():
            return  # An error came before any game, so there is only the error to show.
        if standings.games < games and not (stop_when_clear and standings.is_clear):
            warn(f"stopped after {standings.games:,} of {games:,} games a pair")
        if json:
            print_json(dataclasses.asdict(standings))
            return
        order = "clear" if standings.is_clear else "not yet clear"
        say(f"{standings.games:,} games a pair with seed {standings.seed}; the order is {order}")
        say(str(standings))

    describe = partial(describe_work, game_rules, standings.names)
    with (
        finishing_with(print_standings) as stop,
        worker_processes(workers, describe) if processes else nullcontext() as pool,
        progress("Playing", games) as show,
    ):
        play(
            games=games,
            seed=standings.seed,
            workers=workers,
            executor=pool,
            stop_when_clear=stop_when_clear,
            on_progress=keep_standings,
        )
    raise typer.Exit(stop.status)


@app.command(epilog="Example: wordgames scrabble train leaves.csv --rules mine.toml --words it.txt")
@_options.with_word_list
def train(
    word_list: _options.WordList,
    target: Annotated[Path, typer.Argument(help="The CSV file to write.", readable=False)],
    wins: Annotated[
        bool, _options.flag("--wins", help="Train a model of win chances instead of leave values.")
    ] = False,
    leaves: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="With --wins, the leave values that the model will be used with.",
            readable=False,
        ),
    ] = None,
    games: GamesOption = 20_000,
    rules: RulesOption = "standard",
    workers: _options.Workers = 1,
    seed: _options.Seed = None,
    force: _outputs.Force = False,
) -> None:
    """Train leave values or a win model by self-play, for any rules and word list."""
    if leaves is not None and not wins:
        fail("--leaves is for training a win model, so it needs --wins")
    inputs = word_list.path, rules, leaves
    _outputs.check([target], inputs=inputs, force=force)
    game_rules = _options.load_rules(rules)
    lexicon = word_list.load(game_rules)
    values = None if leaves is None else scrabble.Leaves.from_file(leaves, rules=game_rules)
    learn = partial(scrabble.train_win_model, leaves=values) if wins else scrabble.train_leaves
    learnt: scrabble.WinModel | scrabble.Leaves | None = None
    played = 0

    def count_games(games_so_far: int) -> None:
        nonlocal played
        played = games_so_far
        show(played)

    def save() -> None:
        if learnt is None:
            return
        is_whole = played >= games
        # What is there may have been learnt from many more games, or saved since this run began.
        is_taken = os.path.isfile(target) and os.path.getsize(target) > 0
        path = _name_beside(target, played) if is_taken and not (force and is_whole) else target
        learnt.save(path)
        if not is_whole:
            warn(f"stopped after {played:,} of {games:,} games")
        contents = "win chances" if wins else "leave values"
        say(checks.printable(f"{path}: {contents} from {played:,} games"))

    with finishing_with(save) as stop, progress("Playing", games) as show, stop.deferred():
        learnt = learn(
            game_rules,
            lexicon,
            games=games,
            seed=seed,
            workers=workers,
            on_progress=count_games,
            should_stop=stop.is_requested,
        )
    raise typer.Exit(stop.status)


def _name_beside(target: Path, games: int) -> Path:
    """Return an unused name like *target*, for what was learnt from a number of games."""
    stem = f"{target.stem}-{games}-games"
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(path for path in map(target.with_stem, stems) if not os.path.lexists(path))


def _print_report(report: scrabble.Report, seconds: float, json: bool) -> None:
    """Print the results of self-play that took *seconds*, as JSON or as text."""
    if json:
        keys = "names", "seed", "games", "wins", "win_rates", "win_intervals", "mean_scores"
        print_json({key: getattr(report, key) for key in keys} | {"seconds": seconds})
        return
    rate = report.games / seconds
    say(f"{report.games:,} games with seed {report.seed}, {rate:,.1f} a second; intervals are 95%")
    if report.games:
        say(str(report))
    if report.games > 1:
        low, high = report.spread_interval
        say(f"{report.names[0]} leads by {low:+.1f} to {high:+.1f} points a game")
