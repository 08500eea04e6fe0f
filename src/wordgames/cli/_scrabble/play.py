"""``wordgames scrabble play``: set up a table, or resume one."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any

import typer

from wordgames import Lexicon, _checks, _files
from wordgames.cli import _options
from wordgames.cli._scrabble.table import Table, ask_names
from wordgames.cli._terminal import fail, say
from wordgames.errors import FormatError
from wordgames.scrabble import Game
from wordgames.scrabble._arena.bots import BOTS
from wordgames.scrabble._board.position import PLAYER_LIMIT
from wordgames.scrabble._game import saved
from wordgames.scrabble._game.state import ChallengeRule

app = typer.Typer()


@app.command(epilog="Example: wordgames scrabble play --rules standard --bot equity")
@_options.with_word_list
def play(
    word_list: _options.WordList,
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
        ChallengeRule, typer.Option(metavar="RULE", help="void, single, double or five-point.")
    ] = "void",
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.", readable=False)
    ] = None,
    seed: _options.Seed = None,
) -> None:
    """Play a game. By default it is the 12x12 game between two people, with any letters a word."""
    if resume is not None:
        Table(_resumed_game(resume, word_list.words), resume).run()
        return
    game_rules = _options.load_rules(rules)
    people, seats = people or [], _options.seat_bots(bots or [])
    for level in seats.values():
        _checks.choice("bot", level, BOTS)  # before anyone has typed a name
    named = len(people) + len(seats)
    _checks.integer("the number of players", players or max(named, 2), max(named, 2), PLAYER_LIMIT)
    if check is None:
        has_words = word_list.words is not None or word_list.vocabulary is not None
        check = rules.lower() != "twelve" or has_words or challenge != "void"
    if challenge != "void" and not check:
        fail("a challenge needs a word list, so --challenge cannot go with --no-check")
    lexicon = None
    if check:
        lexicon = word_list.load(game_rules)
    try:
        people += ask_names((players or 2) - named, [*people, *seats])
    except (EOFError, KeyboardInterrupt):
        say()
        return
    game = Game(game_rules, [*people, *seats], lexicon, seed=seed, challenge=challenge)
    path = str(word_list.words.resolve()) if word_list.words and check else None
    game.extras.update(dataclasses.asdict(word_list), words=path, bots=seats)
    Table(game).run()


def _resumed_game(path: Path, words: Path | None) -> Game:
    """The game's extras say which list it was played with, and who is a bot."""
    stored = saved.read(path)
    extras: dict[str, Any] = {"bots": {}, "words": None, **stored.extras}
    if not isinstance(extras["bots"], dict) or not isinstance(extras["words"], str | None):
        raise FormatError(f"{path} is a damaged saved game: its table cannot be read")
    lexicon: Lexicon | None = None
    if source := words or extras["words"]:
        extras["words"] = str(_files.as_path(source).resolve())
        options = (field.name for field in dataclasses.fields(_options.Reading))
        reading = _options.Reading(**{name: extras[name] for name in options if name in extras})
        lexicon = reading.read(Path(source), stored.rules)
    elif stored.words == "own" and extras.get("vocabulary"):
        lexicon = Lexicon.default(vocabulary=extras["vocabulary"])
    game = Game.from_file(path, lexicon=lexicon)
    game.extras.update(extras)
    return game
