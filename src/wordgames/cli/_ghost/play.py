"""The dialogue of ``wordgames ghost play``."""

from collections.abc import Mapping

from wordgames import WordGamesError, ghost
from wordgames._checks import printable
from wordgames.cli._terminal import ask, say
from wordgames.lexicon._letters import capitals

HELP = """\
  a letter        add it at the end; you may bluff
  ?               challenge the last letter ("challenge NAME" lets NAME do so out of turn)
  hint            ask for advice
  give up         lose this round
  quit            leave the game"""
VARIANT_HELP = {
    "superghost": "  a new fragment  type it whole to add at the front",
    "superduperghost": "  a new fragment  type it whole to add at the front or to reverse it",
}
ENDINGS = {
    "word": "{loser} finishes {word}",
    "gave-up": "{loser} gives up",
    "bluff": "The challenge is right: {fragment} leads to no word. {loser} was bluffing",
    "wrong-challenge": "The challenge is wrong: there is {word}. {loser} loses the round",
}


def play_game(game: ghost.Game, bots: Mapping[str, ghost.Bot]) -> None:
    """Run a game to its end. Leaving early raises EOFError or KeyboardInterrupt."""
    view = game.view()
    say(printable(f"{view.variant.title()}, for {', '.join(game.names)}."), style="bold")
    say(f"Whoever finishes a word of {view.min_length} or more letters loses the round.")
    if len(bots) < len(game.names):
        _print_help(game)
    while not game.is_over:
        say(f"\nRound {len(game.rounds) + 1}", style="bold")
        finished = None
        while finished is None:
            mover = bots.get(game.to_move)
            finished = _bot_turn(game, mover) if mover else _human_turn(game, bots)
        _print_round(game, finished)
    winners = " and ".join(game.winners)
    say(printable(f"{winners} {'wins' if len(game.winners) == 1 else 'win'}."), style="bold")


def _print_help(game: ghost.Game) -> None:
    say(HELP)
    if more := VARIANT_HELP.get(game.view().variant):
        say(more)


def _bot_turn(game: ghost.Game, bot: ghost.Bot) -> ghost.Round | None:
    name, turn = game.to_move, bot(game.view())
    finished = game.play(turn)
    if turn == ghost.CHALLENGE:
        say(f"{name} challenges.")
    elif turn != ghost.GIVE_UP:
        say(f"{name} makes {capitals((finished or game).fragment)}")
    return finished


def _human_turn(game: ghost.Game, bots: Mapping[str, ghost.Bot]) -> ghost.Round | None:
    """Answer one typed line. A slip changes nothing, so the same player is asked again."""
    typed = ask(printable(f"{game.to_move} [{capitals(game.fragment)}]> "))
    command, _, name = typed.partition(" ")
    try:
        match typed.lower():
            case "quit":
                raise EOFError
            case "help" | "":
                _print_help(game)
            case "hint":
                say(_hint(game.view()))
            case "give up":
                return game.play(ghost.GIVE_UP)
            case _ if command.lower() == "challenge":
                if name.strip() not in bots:
                    return game.challenge(name.strip() or game.to_move)
                say("Bots make their own challenges.")
            case _:
                return game.play(typed)
    except WordGamesError as error:
        say(printable(f"Try again: {error}."), style="red")
    return None


def _hint(view: ghost.View) -> str:
    if view.variant == "ghost":
        tree = ghost.WordTree(view.lexicon, min_length=view.min_length)
        analysis = tree.analyze(view.fragment, players=view.players)
        is_bluff = view.fragment and not analysis.options
        return f"{analysis.reason} Challenge it." if is_bluff else analysis.reason
    solution = ghost.solve(
        view.lexicon, view.fragment, variant=view.variant, min_length=view.min_length
    )
    if solution.winning_fragments:
        return f"With two players, these win: {capitals(', '.join(solution.winning_fragments))}."
    turn = ghost.bot()(view)
    if turn == ghost.CHALLENGE:
        return "No word holds this fragment. Challenge it."
    return f"Every turn loses to best play. Try {capitals(turn)}."


def _print_round(game: ghost.Game, finished: ghost.Round) -> None:
    ending = ENDINGS[finished.reason].format(
        loser=finished.loser,
        word=capitals(finished.word or ""),
        fragment=capitals(finished.fragment),
    )
    say(printable(f"{ending} and takes {game.letters[finished.loser][-1]}."), style="yellow")
    say(printable("   ".join(f"{name}: {held:-<5}" for name, held in game.letters.items())))
