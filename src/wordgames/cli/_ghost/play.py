"""The dialogue of ``wordgames ghost play``."""

import copy
from collections.abc import Mapping

from wordgames import WordGamesError, ghost
from wordgames._support.checks import printable, quote
from wordgames.cli._terminal import ask, say
from wordgames.lexicon._letters import capitals

HELP = """\
  a letter        add it at the end; you may bluff
  ?               challenge the last letter ("challenge NAME" lets NAME do so out of turn)
  hint            ask for advice
  give up         lose this round
  quit            leave the game"""
CHALLENGE_HELP = """\
  a word          show that your last letter was no bluff
  hint            ask for such a word
  give up         lose this round, as Enter alone does
  quit            leave the game"""
VARIANT_HELP = {
    "superghost": "  a new fragment  type it whole to add at the front",
    "superduperghost": "  a new fragment  type it whole to add at the front or to reverse it",
}
ROUND_END_MESSAGES = {
    "word": "{loser} finishes {word}",
    "gave-up": "{loser} gives up",
    "bluff": "The challenge is right. {loser} was bluffing",
    "wrong-challenge": "The challenge is wrong: there is {word}. {loser} loses the round",
}


class Dialogue:
    """Runs one game in the terminal: it asks people for their turns, and reports the bots'."""

    def __init__(self, game: ghost.Game, bots: Mapping[str, ghost.BuiltInBot]) -> None:
        self.game = game
        self.bots = bots

    def run(self) -> None:
        """Run the game to its end. Leaving early raises EOFError or KeyboardInterrupt."""
        game, view = self.game, self.game.view()
        say(printable(f"{view.variant.title()}, for {', '.join(game.names)}."), style="bold")
        say(f"Whoever finishes a word of {view.min_length} or more letters loses the round.")
        if len(self.bots) < len(game.names):
            self.print_help()
        while not game.is_over:
            say(f"\nRound {len(game.rounds) + 1}", style="bold")
            finished = None
            while finished is None:
                finished = self.bot_turn() if game.to_move in self.bots else self.human_turn()
            self.print_round(finished)
        winners = " and ".join(game.winners)
        say(printable(f"{winners} {'wins' if len(game.winners) == 1 else 'win'}."), style="bold")

    def print_help(self) -> None:
        say(HELP)
        if more := VARIANT_HELP.get(self.game.view().variant):
            say(more)

    def bot_turn(self) -> ghost.Round | None:
        """Play and report a bot's turn. Return the round if that ends it."""
        game, name = self.game, self.game.to_move
        if (turn := self.bots[name](game.view())) == ghost.CHALLENGE:
            say(f"{name} challenges.")
            return self.challenge(name)
        finished = game.play(turn)
        if turn != ghost.GIVE_UP:
            fragment = game.fragment if finished is None else finished.fragment
            say(f"{name} makes {capitals(fragment)}")
        return finished

    def human_turn(self) -> ghost.Round | None:
        """Act on one typed line, and return the round if that ends it.

        A mistake changes nothing in the game, so the caller asks the same player again.
        """
        game = self.game
        typed = ask(printable(f"{game.to_move} [{capitals(game.fragment)}]> "))
        command, _, name = typed.partition(" ")
        try:
            match typed.lower():
                case "quit":
                    raise EOFError
                case "help" | "":
                    self.print_help()
                case "hint":
                    say(ghost.hint(game))
                case "give up":
                    return game.play(ghost.GIVE_UP)
                case _ if command.lower() in ("challenge", ghost.CHALLENGE):
                    if name.strip() not in self.bots:
                        return self.challenge(name.strip() or game.to_move)
                    say("Bots make their own challenges.")
                case _:
                    return game.play(typed)
        except WordGamesError as error:
            say(printable(f"Try again: {error}."), style="red")
        return None

    def challenge(self, challenger: str) -> ghost.Round:
        """Get the challenged player's word, settle the challenge, and explain a failed answer."""
        game, view = self.game, self.game.view()
        # Trying it on a copy refuses an illegal challenge before anyone is asked to answer it.
        valid_word = copy.copy(game).challenge(challenger).word
        defender, fragment = str(game.last_mover), capitals(game.fragment)
        if defender in self.bots:
            answer = self.bots[defender].word_for(view)
        else:
            answer = self.ask_for_word(challenger, valid_word)
        finished = game.challenge(challenger, answer)
        if finished.word is None:
            fault = _why_answer_fails(answer, view) if answer else f"{defender} has no word"
            remark = f"{fragment} leads to no word"
            if valid_word:
                remark = f"{capitals(valid_word)} would have done"
            say(printable(f"{fault}; {remark}."))
        return finished

    def ask_for_word(self, challenger: str, valid_word: str | None) -> str:
        """Return a challenged person's word, or "" if they have none. Commands work here too.

        *valid_word* is a word that answers the challenge, if the lexicon has one.
        """
        game, fragment = self.game, capitals(self.game.fragment)
        prompt = printable(f"{game.last_mover}, what is your word for {fragment}? (Enter if none) ")
        while True:
            typed = ask(prompt)
            # A word that wins is never taken for a command. For example, HINT answers HIN.
            if copy.copy(game).challenge(challenger, typed).word:
                return typed
            match typed.lower().split():
                case ["quit"]:
                    raise EOFError
                case ["help"]:
                    say(CHALLENGE_HELP)
                case ["hint"] if valid_word:
                    say(f"Say {capitals(valid_word)}.")
                case ["hint"]:
                    say(f"{fragment} leads to no word, so the round is lost. Press Enter.")
                case ["give", "up"] | [ghost.GIVE_UP]:
                    return ""
                case ["challenge" | ghost.CHALLENGE, *_]:
                    say("You have been challenged, and must answer first.")
                case _:
                    return typed

    def print_round(self, finished: ghost.Round) -> None:
        """Print how a round ended, and the letters that each player has."""
        letters = self.game.letters
        word = capitals(finished.word or "")
        ending = ROUND_END_MESSAGES[finished.reason].format(loser=finished.loser, word=word)
        say(printable(f"{ending} and takes {letters[finished.loser][-1]}."), style="yellow")
        say(printable("   ".join(f"{name}: {held:-<5}" for name, held in letters.items())))


def _why_answer_fails(answer: str, view: ghost.View) -> str:
    """Say why a word does not answer a challenge."""
    shown = quote(capitals(answer))
    if answer not in view.lexicon:
        return f"{shown} is not a word"
    return f"{shown} is too short" if len(answer) < view.min_length else f"{shown} does not fit"
