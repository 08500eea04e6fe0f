"""The dialogue of ``wordgames ghost play``."""

from collections.abc import Mapping
from pathlib import Path

from wordgames import WordGamesError, ghost
from wordgames._support.checks import printable, quote
from wordgames.cli._ghost.saving import GhostSaver
from wordgames.cli._saving import play_and_save, undo_last_human_turn
from wordgames.cli._terminal import ask, say
from wordgames.errors import FileError
from wordgames.lexicon._letters import capitals

_SHARED_HELP = """\
  undo            take back the last turn, and the bots' turns after it
  score           show the letters that each player has
  save [FILE]     save the game and go on
  quit, exit      save the game and quit"""
HELP = f"""\
  a letter        add it at the end; you may bluff
  ?               challenge the last letter
  challenge NAME  let NAME challenge it out of turn
  hint            ask for advice
  give up         lose this round
{_SHARED_HELP}"""
CHALLENGE_HELP = f"""\
  a word          show that your last letter was no bluff
  hint            ask for such a word
  give up         lose this round, as Enter alone does
{_SHARED_HELP}"""
VARIANT_HELP = {
    "superghost": "  a new fragment  type it whole to add at the front",
    "superduperghost": "  a new fragment  type it whole to add at the front or to reverse it",
}
QUOTING_HELP = '                  put it in quotes if it is also a command: "undo"'
ROUND_END_MESSAGES = {
    "word": "{loser} finishes {word}",
    "gave-up": "{loser} gives up",
    "bluff": "The challenge is right. {loser} was bluffing",
    "wrong-challenge": "The challenge is wrong: there is {word}. {loser} loses the round",
}


class Dialogue:
    """Runs one game in the terminal: it asks people for their turns, and reports the bots'.

    Attributes:
        game: The game. While a challenge waits for its answer, the game's extras name the
            challenger, so that a game that is saved then resumes at that question.
        bots: The bot for each player who is one, by name.
        saver: What saves the game. It is given the *path* from which the game was resumed.
    """

    def __init__(
        self, game: ghost.Game, bots: Mapping[str, ghost.BuiltInBot], path: Path | None = None
    ) -> None:
        self.game = game
        self.bots = bots
        self.saver = GhostSaver(game, path)

    def run(self) -> None:
        """Play to the end, or until the game is stopped and saved."""
        play_and_save(self.game, self.saver, self.play_to_the_end, self.save_and_report)

    def save_and_report(self) -> None:
        """Bring the finished game's file up to date, if it has one, and print the result."""
        try:
            if self.saver.path is not None:
                self.saver.save_somewhere()
        except FileError as error:
            say(printable(f"The game is not saved: {error}"))
        winners = self.game.winners
        verb = "wins" if len(winners) == 1 else "win"
        say(printable(f"{' and '.join(winners)} {verb}."), style="bold")

    def play_to_the_end(self) -> None:
        """Take turns until the game is over."""
        game, view = self.game, self.game.view()
        say(printable(f"{view.variant.title()}, for {', '.join(game.names)}."), style="bold")
        say(f"Whoever finishes a word of {view.min_length} or more letters loses the round.")
        if len(self.bots) < len(game.names):
            self.print_help()
        if game.rounds:
            self.print_letters()
        announced_round = 0
        while not game.is_over:
            if announced_round != len(game.rounds) + 1:
                announced_round = len(game.rounds) + 1
                say(f"\nRound {announced_round}", style="bold")
            if challenger := game.extras.get("challenger"):
                self.settle_challenge(challenger)
            elif game.to_move in self.bots:
                self.bot_turn()
            else:
                self.human_turn()

    def print_help(self) -> None:
        say(HELP)
        if more := VARIANT_HELP.get(self.game.view().variant):
            say(f"{more}\n{QUOTING_HELP}")

    def bot_turn(self) -> None:
        """Play and report a bot's turn."""
        game, name = self.game, self.game.to_move
        if (turn := self.bots[name](game.view())) == ghost.CHALLENGE:
            self.begin_challenge(name)
            return
        finished = game.play(turn)
        if turn != ghost.GIVE_UP:
            fragment = game.fragment if finished is None else finished.fragment
            say(printable(f"{name} makes {capitals(fragment)}"))
        self.print_if_round_ended(finished)

    def human_turn(self) -> None:
        """Act on one typed line. A mistake changes nothing, so the same player is asked again."""
        game = self.game
        typed = ask(printable(f"{game.to_move} [{capitals(game.fragment)}]> "))
        try:
            match typed.lower().split():
                case ["help"] | []:
                    self.print_help()
                case ["hint"]:
                    say(ghost.hint(game))
                case ["give", "up"]:
                    self.print_if_round_ended(game.play(ghost.GIVE_UP))
                case ["challenge" | ghost.CHALLENGE, *_]:
                    if (name := _argument_of(typed)) in self.bots:
                        say("Bots make their own challenges.")
                    else:
                        self.begin_challenge(name or game.to_move)
                case _:
                    if not self.run_shared_command(typed):
                        self.print_if_round_ended(game.play(typed.strip('"')))
        except WordGamesError as error:
            say(printable(f"Try again: {error}."), style="red")

    def run_shared_command(self, typed: str) -> bool:
        """Carry out a line if it is a command that every prompt takes. Return whether it is."""
        match typed.lower().split():
            case ["quit" | "exit"]:
                self.saver.quit()
            case ["save", *_]:
                say(self.saver.save_as_typed(_argument_of(typed)))
            case ["undo"]:
                self.undo()
            case ["score" | "scores"]:
                self.print_letters()
            case _:
                return False
        return True

    def undo(self) -> None:
        """Go back to just before the last turn or challenge that a person made."""
        game = self.game
        if (challenger := game.extras.get("challenger")) and challenger not in self.bots:
            del game.extras["challenger"]
            say("The challenge is taken back.")
            return
        rounds_before = game.rounds
        undo_last_human_turn(game, self.bots)
        game.extras.pop("challenger", None)
        say("The last turn is taken back.")
        if game.rounds != rounds_before:
            self.print_letters()

    def begin_challenge(self, challenger: str) -> None:
        """Note a challenge, unless it is illegal."""
        self.game.copy().challenge(challenger, "")
        self.game.extras["challenger"] = challenger
        if challenger in self.bots:
            say(printable(f"{challenger} challenges."))

    def settle_challenge(self, challenger: str) -> None:
        """Ask the challenged player for a word. If they answer, end the round and explain."""
        game, view = self.game, self.game.view()
        valid_word = game.copy().challenge(challenger).word
        defender, fragment = str(game.last_mover), capitals(game.fragment)
        if defender in self.bots:
            answer: str | None = self.bots[defender].word_for(view)
        else:
            answer = self.ask_for_word(challenger, valid_word)
        if answer is None:
            return
        del game.extras["challenger"]
        finished = game.challenge(challenger, answer)
        if finished.word is None:
            fault = _why_answer_fails(answer, view) if answer else f"{defender} has no word"
            remark = f"{fragment} leads to no word"
            if valid_word:
                remark = f"{capitals(valid_word)} would have done"
            say(printable(f"{fault}; {remark}."))
        self.print_if_round_ended(finished)

    def ask_for_word(self, challenger: str, valid_word: str | None) -> str | None:
        """Return a challenged person's word, "" if they have none, or None after a command.

        *valid_word* is a word that answers the challenge, if the lexicon has one.
        """
        game, fragment = self.game, capitals(self.game.fragment)
        prompt = printable(f"{game.last_mover}, what is your word for {fragment}? (Enter if none) ")
        typed = ask(prompt)
        word = typed.strip('"')
        # A word that wins is never taken for a command. For example, HINT answers HIN.
        if game.copy().challenge(challenger, word).word:
            return word
        try:
            match typed.lower().split():
                case ["help"]:
                    say(CHALLENGE_HELP)
                case ["hint"] if valid_word:
                    say(f"Say {capitals(valid_word)}.")
                case ["hint"]:
                    say(f"{fragment} leads to no word, so the round is lost. Press Enter.")
                case ["q"]:  # At the other prompt, this is a letter to add.
                    self.saver.quit()
                case ["give", "up"] | [ghost.GIVE_UP]:
                    return ""
                case ["challenge" | ghost.CHALLENGE, *_]:
                    say("You have been challenged, and must answer first.")
                case _:
                    if not self.run_shared_command(typed):
                        return word
        except WordGamesError as error:
            say(printable(f"Try again: {error}."), style="red")
        return None

    def print_if_round_ended(self, finished: ghost.Round | None) -> None:
        """Given what a turn returned, print how its round ended and each player's letters."""
        if finished is None:
            return
        word, letter = capitals(finished.word or ""), self.game.letters[finished.loser][-1]
        ending = ROUND_END_MESSAGES[finished.reason].format(loser=finished.loser, word=word)
        say(printable(f"{ending} and takes {letter}."), style="yellow")
        self.print_letters()

    def print_letters(self) -> None:
        letters = self.game.letters
        say(printable("   ".join(f"{name}: {held:-<5}" for name, held in letters.items())))


def _argument_of(typed: str) -> str:
    """Return what follows the first word of a command, in the case in which it was typed."""
    return "".join(typed.split(maxsplit=1)[1:])


def _why_answer_fails(answer: str, view: ghost.View) -> str:
    """Say why a word does not answer a challenge."""
    shown = quote(capitals(answer))
    if answer not in view.lexicon:
        return f"{shown} is not a word"
    return f"{shown} is too short" if len(answer) < view.min_length else f"{shown} does not fit"
