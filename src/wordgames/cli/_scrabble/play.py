"""``wordgames scrabble play``: set up a game, or resume a saved one."""

import dataclasses
from pathlib import Path
from typing import Annotated, get_args

import typer

from wordgames._support import checks
from wordgames.cli import _options
from wordgames.cli._scrabble.game_session import GameSession, ask_names
from wordgames.cli._scrabble.players import BOT_HELP, is_users_own, load_bot, short_name
from wordgames.cli._scrabble.reading import resume_game
from wordgames.cli._terminal import fail, say
from wordgames.errors import FormatError
from wordgames.scrabble import PLAYER_LIMIT, ChallengeRule, Game

app = typer.Typer()

_RULE_HELP = f"One of {', '.join(get_args(ChallengeRule))}."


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
    challenge: Annotated[ChallengeRule, typer.Option(metavar="RULE", help=_RULE_HELP)] = "void",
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
    # Each bot has a player's name, and the text that was given for it after --bot.
    bot_texts = dict(zip(_options.seat_bots(list(map(short_name, bots))), bots, strict=True))
    loaded_bots = {name: load_bot(text, game_rules) for name, text in bot_texts.items()}
    named = len(people) + len(bot_texts)
    checks.integer("the number of players", players or max(named, 2), max(named, 2), PLAYER_LIMIT)
    if check is None:
        has_words = word_list.words is not None or word_list.vocabulary is not None
        check = rules.lower() != "twelve" or has_words or challenge != "void"
    if challenge != "void" and not check:
        fail("a challenge needs a word list, so --challenge cannot go with --no-check")
    lexicon = word_list.load(game_rules) if check else None
    try:
        people += ask_names((players or 2) - named, [*people, *bot_texts])
    except (EOFError, KeyboardInterrupt):
        say()
        return
    game = Game(game_rules, [*people, *bot_texts], lexicon, seed=seed, challenge=challenge)
    path = str(word_list.path.resolve()) if word_list.path and check else None
    game.extras.update(dataclasses.asdict(word_list), words=path, bots=bot_texts)
    GameSession(game, loaded_bots, word_list.lexicon_name if check else None).run()


def _resumed_session(path: Path, words: Path | None, named_bots: list[str]) -> GameSession:
    """Return the session of a saved game, with the bots that its extras name."""
    game, word_list = resume_game(path, words)
    texts = game.extras.get("bots", {})
    if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
        raise FormatError(f"{path} is a damaged saved game: its table cannot be read")
    for text in texts.values():
        # A file must not choose code to run, so the user has to name such a bot again.
        if is_users_own(text) and text not in named_bots:
            fail(f"this game has a bot of your own: to run it, add --bot {text}")
    bots = {name: load_bot(text, game.rules) for name, text in texts.items()}
    return GameSession(game, bots, word_list.lexicon_name if word_list else None, path)
