"""``wordgames scrabble play``: set up a game, or resume a saved one."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, get_args

import typer

from wordgames._support import checks
from wordgames.cli import _options
from wordgames.cli._saving import noted_bots, word_list_note
from wordgames.cli._scrabble.findings import has_scored_racks, turn_indices
from wordgames.cli._scrabble.game_session import GameSession, ask_names
from wordgames.cli._scrabble.players import (
    BOT_HELP,
    BotsWinModel,
    is_users_own,
    load_bots,
    short_name,
)
from wordgames.cli._scrabble.reading import Source, read_source, resume_game, with_changes
from wordgames.cli._terminal import fail, say, warn
from wordgames.errors import WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.scrabble import PLAYER_LIMIT, TWELVE, ChallengeRule, Game, Position

app = typer.Typer()

_RULE_HELP = (
    f"The challenge rule: {', '.join(get_args(ChallengeRule))}."
    " With void, an invalid word is refused at once."
)


@app.command(epilog="Example: wordgames scrabble play --rules standard --bot equity")
@_options.with_word_list
def play(
    word_list: _options.WordList,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="The rules: twelve, standard, super, wordfeud, words-with-friends,"
            " a language such as french, or a TOML file.",
            show_default="twelve",
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="The number of players, from 2 to 4.", show_default="2"),
    ] = None,
    people: _options.People = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="NAME", help=f"Add a bot. {BOT_HELP}"),
    ] = None,
    win_model: BotsWinModel = None,
    check: Annotated[
        bool | None,
        _options.flag(
            help="Whether to check words. By default, every game but the 12x12 one does."
        ),
    ] = None,
    challenge: Annotated[ChallengeRule, typer.Option(metavar="RULE", help=_RULE_HELP)] = "void",
    resume: _options.Resume = None,
    seed: _options.Seed = None,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="FILE", help="Start from a game record or a position."),
    ] = None,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="With --from, start just before this turn.")
    ] = None,
) -> None:
    """Play a game.

    By default, two people play the 12x12 game, and any letters count as a word.
    """
    if turn is not None and start is None:
        fail("--turn needs a record: give one with --from")
    if start is not None and resume is not None:
        fail("--from cannot go with --resume")
    if check is False and word_list.is_chosen:
        fail("--no-check uses no word list, so it cannot go with --words or --vocabulary")
    if resume is not None:
        settings = rules, players, people or None, check, seed
        if challenge != "void" or any(setting is not None for setting in settings):
            warn("a saved game keeps its own rules, players and seed, whatever the options say")
        _resumed_session(resume, word_list, bots or [], win_model).run()
        return
    given_rules = _options.optional_rules(rules)
    source = None if start is None else read_source(start, given_rules)
    game_rules = source.rules if source else given_rules or TWELVE
    people, bots = people or [], bots or []
    # Each bot has a player's name, and the text that was given for it after --bot.
    bot_texts = dict(zip(_options.seat_bots(list(map(short_name, bots))), bots, strict=True))
    loaded_bots = dict(zip(bot_texts, load_bots(bots, game_rules, win_model), strict=True))
    named = len(people) + len(bot_texts)
    checks.integer("the number of players", players or max(named, 2), max(named, 2), PLAYER_LIMIT)
    if check is None:
        is_twelve = (rules or game_rules.name).lower() == "twelve"
        check = not is_twelve or word_list.is_chosen or challenge != "void"
    if challenge != "void" and not check:
        fail("a challenge needs a word list, so --challenge cannot go with --no-check")
    if source is not None:
        lexicon = source.words(word_list) if check else None
        position, names = _starting_point(source, turn, lexicon)
        if named > len(names):
            fail(f"that game has only {len(names)} players")
        if players not in (None, len(names)):
            fail(f"that game has {len(names)} players, and --players cannot change that")
        # People take the first seats, from that of the player to move, and bots take the last.
        names = [*people, *names[len(people) : len(names) - len(bot_texts)], *bot_texts]
        game = Game.from_position(position, names=names, seed=seed, challenge=challenge)
    else:
        lexicon = word_list.load(game_rules) if check else None
        try:
            people += ask_names((players or 2) - named, [*people, *bot_texts])
        except (EOFError, KeyboardInterrupt):
            say()
            return
        game = Game(game_rules, [*people, *bot_texts], lexicon, seed=seed, challenge=challenge)
    if source is not None and check:
        word_list = source.chosen_list(word_list)
    game.extras.update(word_list_note(word_list, word_list.path if check else None), bots=bot_texts)
    _note_win_model(game, win_model)
    GameSession(game, loaded_bots, word_list.lexicon_name if check else None).run()


def _starting_point(
    source: Source, turn: int | None, lexicon: Lexicon | None
) -> tuple[Position, list[str]]:
    """Return the position before a turn, or else the last one, and the names from the mover on."""
    record = source.record()
    indices, seat = turn_indices(record), record.seat_to_move
    next_number = len(indices) + 1
    if turn is None or turn == next_number:
        if has_scored_racks(record):
            fail("that game is over: choose one of its turns with --turn")
        position = source.position(lexicon)
    elif 1 <= turn <= len(indices):
        position = record.position(indices[turn - 1], lexicon=lexicon)
        seat = record.events[indices[turn - 1]].seat
        # The other players keep the racks that their next turns show, if those are possible.
        later = [record.events[index].rack for index in indices[turn:]]
        racks = [position.racks[0], *later, *position.racks[1 + len(later) :]][: len(record.names)]
        with suppress(WordGamesError):
            position = with_changes(position, racks=racks)
    else:
        fail(f"the game has {checks.counted(len(indices), 'turn')}, so there is no turn {turn}")
    return position, [*record.names[seat:], *record.names[:seat]]


def _resumed_session(
    path: Path, typed: _options.WordList, named_bots: list[str], win_model: Path | None
) -> GameSession:
    """Return the session of a saved game, with the bots that its extras name."""
    game, word_list = resume_game(path, typed)
    texts = noted_bots(game.extras, path)
    for text in texts.values():
        # A file must not choose code to run, so the user has to name such a bot again.
        if is_users_own(text) and text not in named_bots:
            fail(f"this game has a bot of your own: to run it, add --bot {text}")
    if win_model is None and isinstance(noted := game.extras.get("win_model"), str):
        win_model = Path(noted)
    bots = dict(zip(texts, load_bots(texts.values(), game.rules, win_model), strict=True))
    _note_win_model(game, win_model)
    return GameSession(game, bots, word_list.lexicon_name if word_list else None, path)


def _note_win_model(game: Game, win_model: Path | None) -> None:
    """Keep the bots' win model in a game's extras, so that a resumed game has it too."""
    if win_model is not None:
        game.extras["win_model"] = str(win_model.resolve())
