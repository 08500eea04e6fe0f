"""``wordgames scrabble``: moves, the game, records and pictures."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from wordgames import Lexicon, WordGamesError, _checks, _files
from wordgames._checks import printable
from wordgames.cli import _options
from wordgames.cli._scrabble_display import print_board, turn_text
from wordgames.cli._scrabble_input import is_record, read_position
from wordgames.cli._scrabble_play import Table, ask_names
from wordgames.cli._terminal import fail, print_json, print_table, say, warn
from wordgames.errors import FormatError
from wordgames.scrabble import Game, Record, _saved_game, bot, read_gcg
from wordgames.scrabble._position import PLAYER_LIMIT
from wordgames.scrabble._state import CHALLENGE_RULES

app = typer.Typer(help="Scrabble: moves, games, records and analysis.", no_args_is_help=True)


@app.command(epilog="Example: wordgames scrabble moves board.txt 'AEINRS?' --top 5")
def moves(
    position: Annotated[
        str, typer.Argument(help="CGP text, or a file (- for input) of CGP or a grid with dots.")
    ],
    rack: Annotated[
        str | None,
        typer.Argument(help="The tiles, with ? for a blank; by default CGP's first rack."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many plays to list.")] = 10,
    rules: _options.InputRules = None,
    home: _options.Home = None,
    json: _options.Json = False,
    words: _options.Words = None,
    capitalized: _options.Capitalized = "auto",
    encoding: _options.Encoding = None,
) -> None:
    """List the plays that score most, with the words that each forms."""
    _checks.integer("--top", top, 0)
    game = None if rules is None else _options.load_rules(rules)
    load = partial(_options.load_lexicon, words, capitalized, False, encoding)
    moment = read_position(position, game, home, load)
    if not (rack := rack or moment.racks[0]):
        fail("the position has no rack for the player to move: give one after it")
    board = moment.board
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
    say(f"{len(legal):,} legal move{'s' * (len(legal) != 1)}")
    if best:
        print_table(("Move", "Points", "Words"), [(text, s.total, s) for text, s in best], "<><")


@app.command(epilog="Example: wordgames scrabble play --rules standard --bot equity")
def play(
    rules: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help="twelve, standard, super, french, german, spanish, polish, or a TOML file.",
        ),
    ] = "twelve",
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Seats in all, from 2 to 4.", show_default="2")
    ] = None,
    people: _options.People = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="NAME", help="Seat easy, medium, greedy, equity or expert."),
    ] = None,
    check: Annotated[
        bool | None,
        typer.Option(help="Check words. By default, only the 12x12 game takes any letters."),
    ] = None,
    challenge: Annotated[
        str, typer.Option(metavar="RULE", help="void, single, double or five-point.")
    ] = "void",
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.", readable=False)
    ] = None,
    seed: _options.Seed = None,
    words: _options.Words = None,
    capitalized: _options.Capitalized = "auto",
    encoding: _options.Encoding = None,
) -> None:
    """Play a game. By default it is the 12x12 game between two people, with any letters a word."""
    if resume is not None:
        _resumed_table(resume, words).run()
        return
    game_rules, seats, people = (
        _options.load_rules(rules),
        _options.seat_bots(bots or []),
        people or [],
    )
    _checks.choice("--challenge", challenge, CHALLENGE_RULES)
    for level in seats.values():
        bot(level)  # refuse an unknown one before anyone has typed a name
    named = len(people) + len(seats)
    _checks.integer("the number of players", players or max(named, 2), max(named, 2), PLAYER_LIMIT)
    if check is None:
        check = rules.lower() != "twelve" or words is not None or challenge != "void"
    if challenge != "void" and not check:
        fail("a challenge needs a word list, so --challenge cannot go with --no-check")
    lexicon = (
        _options.load_lexicon(words, capitalized, False, encoding, game_rules) if check else None
    )
    try:
        people += ask_names((players or 2) - named, [*people, *seats])
    except (EOFError, KeyboardInterrupt):
        say()
        return
    game = Game(game_rules, [*people, *seats], lexicon, seed=seed, challenge=challenge)
    path = str(words.resolve()) if words and check else None
    Table(
        game, {"bots": seats, "words": path, "capitalized": capitalized, "encoding": encoding}
    ).run()


def _resumed_table(path: Path, words: Path | None) -> Table:
    saved = _saved_game.read(path)
    settings: dict[str, Any] = {"bots": {}, "words": None, "capitalized": "auto", "encoding": None}
    settings.update(saved.table)
    if not isinstance(settings["bots"], dict) or not isinstance(settings["words"], str | None):
        raise FormatError(f"{path} is a damaged saved game: its table cannot be read")
    lexicon: Lexicon | None = None
    if source := words or settings["words"]:
        settings["words"] = str(_files.as_path(source).resolve())
        lexicon = _options.load_lexicon(
            Path(source), settings["capitalized"], False, settings["encoding"], saved.rules
        )
    return Table(Game._resumed(saved, lexicon, path), settings, path)


@app.command(epilog="Example: wordgames scrabble replay --quiet games/*.gcg")
def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
    quiet: Annotated[
        bool, typer.Option("--quiet", help="Print only results and problems.")
    ] = False,
    rules: _options.InputRules = None,
    json: _options.Json = False,
) -> None:
    """Show GCG records and check their scores. The exit status is 1 if one cannot be read."""
    game, results = None if rules is None else _options.load_rules(rules), []
    for path in files:
        try:
            record = read_gcg(path, rules=game)
        except WordGamesError as error:
            warn(f"error: {error}")
            continue
        problems = [{"line": p.line, "message": p.message} for p in record.problems]
        results.append(
            {
                "file": str(path),
                "names": record.names,
                "scores": record.scores,
                "problems": problems,
            }
        )
        if not json:
            _print_record(path, record, quiet)
    if json:
        print_json(results)
    raise typer.Exit(0 if len(results) == len(files) else 1)


def _print_record(path: Path, record: Record, quiet: bool) -> None:
    if not quiet:
        boards = record._boards()
        rows = [
            (
                record.names[event.seat],
                event.rack,
                turn_text(event, board),
                f"{event.points:+}",
                event.total,
            )
            for event, board in zip(record.events, boards, strict=False)
        ]
        print_table(("Player", "Rack", "Turn", "Points", "Total"), rows, "<<<>>")
        print_board(next(boards))
    result = ", ".join(f"{n} {total}" for n, total in zip(record.names, record.scores, strict=True))
    say(printable(f"{path}: {result}"), style="bold")
    for problem in record.problems:
        say(printable(f"  {problem}"), style="yellow")


@app.command(epilog="Example: wordgames scrabble draw game.gcg --events 12 --out board.svg")
def draw(
    source: Annotated[str, typer.Argument(help="A .gcg file, or a position as for moves.")],
    events: Annotated[
        int | None, typer.Option(metavar="N", help="Stop a record after N events.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    rules: _options.InputRules = None,
    home: _options.Home = None,
) -> None:
    """Draw a board as SVG."""
    game = None if rules is None else _options.load_rules(rules)
    if is_record(source):
        board = read_gcg(source, rules=game).position(events).board
    else:
        board = read_position(source, game, home).board
    if out is None:
        print(board.to_svg().encode("ascii", "xmlcharrefreplace").decode())
    else:
        _options.check_not_overwritten(Path(source), out)
        _files.write_atomically(out, board.to_svg().encode())
