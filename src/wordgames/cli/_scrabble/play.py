"""``wordgames scrabble play``: set up a table, or resume one."""

from pathlib import Path
from typing import Annotated, Any

import typer

from wordgames import Lexicon, _checks, _files
from wordgames.cli import _options
from wordgames.cli._scrabble.table import Table, ask_names
from wordgames.cli._terminal import fail, say
from wordgames.errors import FormatError
from wordgames.scrabble import Game, bot
from wordgames.scrabble._board.position import PLAYER_LIMIT
from wordgames.scrabble._game import saved as _saved_game
from wordgames.scrabble._game.state import CHALLENGE_RULES

app = typer.Typer()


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
    game_rules = _options.load_rules(rules)
    people, seats = people or [], _options.seat_bots(bots or [])
    _checks.choice("--challenge", challenge, CHALLENGE_RULES)
    for level in seats.values():
        bot(level)  # refuse an unknown one before anyone has typed a name
    named = len(people) + len(seats)
    _checks.integer("the number of players", players or max(named, 2), max(named, 2), PLAYER_LIMIT)
    if check is None:
        check = rules.lower() != "twelve" or words is not None or challenge != "void"
    if challenge != "void" and not check:
        fail("a challenge needs a word list, so --challenge cannot go with --no-check")
    lexicon = None
    if check:
        lexicon = _options.load_lexicon(words, capitalized, False, encoding, game_rules)
    try:
        people += ask_names((players or 2) - named, [*people, *seats])
    except (EOFError, KeyboardInterrupt):
        say()
        return
    game = Game(game_rules, [*people, *seats], lexicon, seed=seed, challenge=challenge)
    path = str(words.resolve()) if words and check else None
    settings = {"bots": seats, "words": path, "capitalized": capitalized, "encoding": encoding}
    Table(game, settings).run()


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
