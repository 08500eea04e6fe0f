"""``wordgames scrabble play``: set up a table, or resume one."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from wordgames._support import checks
from wordgames.cli import _options
from wordgames.cli._scrabble.game_session import GameSession, ask_names
from wordgames.cli._scrabble.players import BOT_HELP, is_users_own, load_bot, short_name
from wordgames.cli._scrabble.reading import list_played_with
from wordgames.cli._terminal import fail, say
from wordgames.errors import FormatError
from wordgames.scrabble import Game
from wordgames.scrabble._board.position import PLAYER_LIMIT
from wordgames.scrabble._game import saved
from wordgames.scrabble._game.state import CHALLENGE_RULES, ChallengeRule

app = typer.Typer()


@app.command(epilog="Example: wordgames scrabble play --rules standard --bot equity")
@_options.with_word_list
def play(
    word_list: _options.WordList,
    rules: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help="twelve, standard, super, a language such as french, or a TOML file.",
        ),
    ] = "twelve",
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Seats in all, from 2 to 4.", show_default="2")
    ] = None,
    people: _options.People = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="NAME", help=f"Seat a bot: {BOT_HELP}"),
    ] = None,
    check: Annotated[
        bool | None,
        typer.Option(help="Check words. By default, only the 12x12 game takes any letters."),
    ] = None,
    challenge: Annotated[
        ChallengeRule, typer.Option(metavar="RULE", help=f"One of {', '.join(CHALLENGE_RULES)}.")
    ] = "void",
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.", readable=False)
    ] = None,
    seed: _options.Seed = None,
) -> None:
    """Play a game. By default it is the 12x12 game between two people, with any letters a word."""
    if resume is not None:
        _resumed_session(resume, word_list.words, bots or []).run()
        return
    game_rules = _options.load_rules(rules)
    people, bots = people or [], bots or []
    seats = dict(zip(_options.seat_bots(list(map(short_name, bots))), bots, strict=True))
    seated = {name: load_bot(text, game_rules) for name, text in seats.items()}
    named = len(people) + len(seats)
    checks.integer("the number of players", players or max(named, 2), max(named, 2), PLAYER_LIMIT)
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
    path = str(word_list.path.resolve()) if word_list.path and check else None
    game.extras.update(dataclasses.asdict(word_list), words=path, bots=seats)
    GameSession(game, seated, word_list.lexicon_name if check else None).run()


def _resumed_session(path: Path, words: Path | None, named_bots: list[str]) -> GameSession:
    """The game's extras say which list it was played with, and who is a bot."""
    stored = saved.read(path)
    seats = stored.extras.get("bots", {})
    if not isinstance(seats, dict) or not all(isinstance(text, str) for text in seats.values()):
        raise FormatError(f"{path} is a damaged saved game: its table cannot be read")
    for text in seats.values():
        if is_users_own(text) and text not in named_bots:  # a file must not choose code to run
            fail(f"this game has a bot of your own: to run it, add --bot {text}")
    word_list = list_played_with(stored)
    if words is not None:
        word_list = dataclasses.replace(
            word_list or _options.WordList(), words=words, vocabulary=None
        )
    game = Game.from_file(path, lexicon=word_list.load(stored.rules) if word_list else None)
    if word_list and word_list.path:
        game.extras["words"] = str(word_list.path.resolve())
    bots = {name: load_bot(text, stored.rules) for name, text in seats.items()}
    return GameSession(game, bots, word_list.lexicon_name if word_list else None, path)
