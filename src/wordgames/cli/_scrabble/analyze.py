"""``wordgames scrabble analyze``."""

from pathlib import Path
from typing import Annotated

import typer

from wordgames import Lexicon, WordGamesError, scrabble
from wordgames._checks import printable
from wordgames.cli import _options
from wordgames.cli._scrabble.display import turn_text, written_turn
from wordgames.cli._scrabble.reading import SOURCE_HELP, Source, read_source
from wordgames.cli._terminal import print_json, print_table, say, warn
from wordgames.scrabble import Leaves, Move, Position, Record

app = typer.Typer()

Row = dict[str, object]


@app.command(epilog="Example: wordgames scrabble analyze --words club.txt games/*.gcg")
@_options.with_word_list
def analyze(
    word_list: _options.WordList,
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    top: Annotated[
        int, typer.Option(metavar="N", help="How many turns of a position to try.")
    ] = 10,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="The time for each simulation or endgame search.")
    ] = 1,
    leaves: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own leave values.", readable=False)
    ] = None,
    rules: _options.InputRules = None,
    home: _options.Home = None,
    seed: _options.Seed = None,
    json: _options.Json = False,
) -> None:
    """Show what each turn of a game lost against the best, or the best turns of a position."""
    game = None if rules is None else _options.load_rules(rules)
    loaded: dict[object, tuple[Lexicon, Leaves | None]] = {}

    def load(read: Source) -> tuple[Lexicon, Leaves | None]:
        key = read.rules, read.lexicon_name, read.game and str(read.game.extras)
        if key not in loaded:
            values = Leaves.from_file(leaves, rules=read.rules) if leaves else None
            loaded[key] = read.words(word_list), values
        return loaded[key]

    results = []
    for source in sources:
        try:
            read = read_source(source, game, home)
            lexicon, values = load(read)
            if isinstance(read.content, Record):
                rows = _game_rows(read.content, lexicon, values, seconds)
            else:
                rows = _position_rows(read.position(lexicon), values, top, seconds, seed)
        except WordGamesError as error:
            warn(f"error: {error}")
            continue
        results.append({"source": source, "turns": rows})
        if not json:
            _print_rows(source, rows)
    if json:
        print_json(results)
    raise typer.Exit(0 if len(results) == len(sources) else 1)


def _game_rows(
    record: Record, lexicon: Lexicon, leaves: Leaves | None, seconds: float
) -> list[Row]:
    boards = list(record.boards())
    rows: list[Row] = []
    for verdict in scrabble.review(record, lexicon, leaves=leaves, seconds=seconds):
        event, board, best = verdict.event, boards[verdict.index], verdict.best
        rows.append(
            {
                "player": record.names[event.seat],
                "rack": event.rack,
                "played": turn_text(event, board),
                "points": event.points,
                "best": best and written_turn(best, board),
                "best_points": board.score(best).total if isinstance(best, Move) else best and 0,
                "loss": None if verdict.loss is None else round(float(verdict.loss), 1),
                "exact": verdict.exact,
            }
        )
    return rows


def _position_rows(
    position: Position, leaves: Leaves | None, top: int, seconds: float, seed: int | None
) -> list[Row]:
    board = position.board
    if position.bag_size:
        estimates = scrabble.simulate(
            position, candidates=top, seconds=seconds, seed=seed, leaves=leaves
        )
        return [
            {
                "turn": written_turn(estimate.turn, board),
                "points": estimate.points,
                "mean": round(estimate.mean, 1),
                "error": round(estimate.error, 1),
                "loss": round(estimates[0].mean - estimate.mean, 1),
                "iterations": estimate.iterations,
            }
            for estimate in estimates
        ]
    result = scrabble.solve_endgame(position, seconds=seconds)
    rows: list[Row] = []
    for ply, turn in enumerate(result.moves):
        text = written_turn(turn, board)
        points = board.play(turn).total if isinstance(turn, Move) else 0
        side, spread = ("opponent", None) if ply % 2 else ("mover", None if ply else result.spread)
        rows.append(
            {
                "player": side,
                "turn": text,
                "points": points,
                "spread": spread,
                "exact": result.exact,
            }
        )
    return rows


def _print_rows(source: str, rows: list[Row]) -> None:
    say(printable(source), style="bold")
    if not rows:
        return
    keys = list(rows[0])
    cells = [
        ["" if v is None or v is False else "yes" if v is True else v for v in row.values()]
        for row in rows
    ]
    align = "".join("<" if any(isinstance(row[key], str) for row in rows) else ">" for key in keys)
    print_table([key.replace("best_", "").title() for key in keys], cells, align)
    if "played" in keys:
        for name in dict.fromkeys(row["player"] for row in rows):
            losses = [
                x for row in rows if row["player"] == name and isinstance(x := row["loss"], float)
            ]
            say(printable(f"{name} lost {sum(losses):.1f} in {len(losses)} turns"))
