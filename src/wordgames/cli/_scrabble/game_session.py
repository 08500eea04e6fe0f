"""The dialogue of ``wordgames scrabble play``."""

import random
import shlex
import signal
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

from wordgames import WordGamesError, scrabble
from wordgames._support import files
from wordgames._support.checks import printable
from wordgames._support.players import NAME_LIMIT
from wordgames.cli._scrabble.display import (
    announcement,
    legend,
    print_board,
    rack_text,
    totals_text,
)
from wordgames.cli._scrabble.hints import ending_warning, hint_text, unseen_text
from wordgames.cli._scrabble.players import is_users_own
from wordgames.cli._scrabble.saving import is_gcg_name, save_game, unused_name
from wordgames.cli._terminal import ask, say
from wordgames.errors import FileError, NotationError
from wordgames.scrabble import (
    CHALLENGE,
    Board,
    Event,
    Game,
    Move,
    Placement,
    Turn,
    View,
)
from wordgames.scrabble._pieces.move import BLANK, tiles_used
from wordgames.scrabble._pieces.rack import read_rack
from wordgames.scrabble._pieces.rules import square_on
from wordgames.scrabble._turns.typed import with_needed_blanks

HELP = """\
  6E DOG        play across from row 6, column E (E6 DOG plays down)
                a blank is used where it must be; to choose it, type a small letter: 6E DoG
  put E6 D      put one tile down, to build a play step by step
  take [E6]     take back that tile, or the last one
  done          play the tiles that are down
  exchange QV   swap tiles with the bag
  pass          do nothing
  challenge     challenge the last play, under a challenge rule
  hint          show the best turns, by their points and the tiles that they keep
  board, score  show the board, or the scores, again
  unseen        list the tiles in the bag and on the other racks
  shuffle       put your tiles in another order
  resign        give up the game
  save [FILE]   save the game and go on; a name that ends in .gcg gets a record
  quit          save the game and leave"""

ENDINGS = {
    "out": "The bag is empty and a player has gone out.",
    "scoreless": "Too many turns running have scored nothing.",
    "blocked": "Nobody can form a word.",
    "resignation": "The game is resigned.",
}
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and the lines that scrolled off it


def ask_names(wanted: int, taken: list[str]) -> list[str]:
    names: list[str] = []
    while len(names) < wanted:
        name = ask(f"Name of player {len(names) + 1}: ")
        if not name or len(name) > NAME_LIMIT:
            say(f"Try again: a name has 1 to {NAME_LIMIT} characters.", style="red")
        elif name in names + taken:
            say("Try again: that name is taken.", style="red")
        else:
            names.append(name)
    return names


class GameSession:
    """The people and bots around one game."""

    def __init__(
        self,
        game: Game,
        bots: dict[str, scrabble.Bot],
        lexicon_name: str | None,
        path: Path | None = None,
    ) -> None:
        self.game = game
        self.bots = bots
        self.lexicon_name = lexicon_name
        self.path = path  # of the saved game
        self.rack: list[str] = []  # in the order shown
        self.pending: list[Placement] = []
        # All that was announced since a person's last turn, to repeat after a clearing.
        self.announcements: deque[str] = deque(maxlen=len(self.bots) + 1)
        self.player_on_screen: str | None = None  # whose tiles are on the screen

    def run(self) -> None:
        """Play to the end. However it stops, the game is saved before anything more is printed."""
        with _stop_signals_handled(signal.SIG_IGN):
            try:
                with _stop_signals_handled(signal.default_int_handler):
                    self.play_to_the_end()
            except BaseException as error:  # such as Ctrl-C, a closed terminal or a bot's fault
                message = self.save_somewhere(".json")
                with suppress(OSError):
                    say(f"\n{message}")
                if not isinstance(error, EOFError | KeyboardInterrupt):
                    raise
            else:
                message = self.save_somewhere(".gcg")
                if self.path is not None:
                    self.save_somewhere(".json")
                self.print_result(message)

    def play_to_the_end(self) -> None:
        game = self.game
        self.announce([printable(f"Order of play: {', '.join(game.names)}."), legend(game.board)])
        if game.to_move in self.bots or self.is_screen_shared():
            print_board(game.board)
        while not game.is_over:
            view = game.view()
            if view.player in self.bots:
                self.play(self.bots[view.player](view))
            else:
                self.human_turn(view)

    def is_screen_shared(self) -> bool:
        return (
            len(self.game.names) - len(self.bots) > 1 and sys.stdin.isatty() and sys.stdout.isatty()
        )

    def announce(self, lines: list[str]) -> None:
        self.announcements.append("\n".join(lines))
        say(self.announcements[-1])

    def play(self, turn: Turn, *remarks: str) -> None:
        before, game = self.game.board, self.game
        lines = [printable(f"{game.to_move} challenges.")] if turn == CHALLENGE else list(remarks)
        self.announce_events(game.play(turn), before, lines)

    def announce_events(self, events: Iterable[Event], before: Board, lines: list[str]) -> None:
        for event in events:
            lines += announcement(event, self.game.names, before)
        self.announce([*lines, totals_text(self.game.scores)])

    def human_turn(self, view: View) -> None:
        if self.is_screen_shared() and self.player_on_screen != view.player:
            self.hand_over(view.player)
        self.pending, self.rack = [], read_rack(view.rack, self.game.rules)
        self.print_turn(view)
        while self.game.view() == view:
            typed = ask(printable(f"{view.player}> "))
            try:
                self.run_command(typed, view)
            except WordGamesError as error:
                say(printable(f"Try again: {error}."), style="red")

    def hand_over(self, name: str) -> None:
        if self.player_on_screen is not None:
            print(_CLEAR, end="")
            say("\n".join(self.announcements))
        ask(printable(f"Hand over to {name}, and press Enter. "))
        print(_CLEAR, end="")
        say("\n".join(self.announcements))
        self.player_on_screen = name

    def print_turn(self, view: View) -> None:
        say()
        print_board(view.board, self.pending)
        self.print_rack(view)
        if view.can_play:
            say(f"{view.bag_size} in the bag. Type a play such as 6E DOG, or help.")
            if warning := ending_warning(self.game):
                say(warning, style="yellow")
        else:
            say("That play ends the game. Type pass to accept it, or challenge.")

    def print_rack(self, view: View) -> None:
        tiles = rack_text(self.unplaced_tiles(), self.game.rules)
        say(printable(f"{view.player}'s tiles: {tiles}"), style="bold")

    def unplaced_tiles(self) -> list[str]:
        held = self.rack.copy()
        for tile in tiles_used(self.pending):
            held.remove(tile)
        return held

    def run_command(self, typed: str, view: View) -> None:
        command, _, rest = typed.replace("\t", " ").partition(" ")
        rest = rest.strip()
        match command.lower():
            case "help" | "?" | "":
                say(f"{HELP}\n  {legend(view.board)}")
            case "quit":
                raise EOFError
            case "save":
                say(self.save(files.as_path(rest) if rest else None))
            case "hint":
                say(hint_text(view))
            case "board":
                self.print_turn(view)
            case "score" | "scores":
                say(totals_text(self.game.scores))
            case "unseen":
                say(unseen_text(view))
            case "shuffle":
                random.shuffle(self.rack)
                self.print_rack(view)
            case "resign" if not rest:
                self.announce_events(self.game.resign(view.player), view.board, [])
            case "put":
                self.put(rest, view)
            case "take":
                self.take(rest, view)
            case "done":
                letters = Move((square, letter) for square, letter, _ in self.pending)
                self.play_typed(with_needed_blanks(view.board, letters, self.rack))
            case _:
                self.play_typed(self.game.parse_turn(typed))

    def play_typed(self, turn: Turn) -> None:
        blanks = [tile for tile in turn if tile.blank] if isinstance(turn, Move) else []
        self.play(turn, *(f"A blank stands for {tile.letter} on {tile.square}." for tile in blanks))

    def put(self, text: str, view: View) -> None:
        if len(text.split()) != 2:
            raise NotationError("give a square and a tile, as in put E6 D")
        (tile,) = Move([(text.split()[0], self.game.rules.tiles._read_tile(text.split()[1]))])
        if view.board[tile.square] or any(tile.square == down.square for down in self.pending):
            raise NotationError(f"{tile.square} already holds a tile")
        if tile.letter not in (hand := self.unplaced_tiles()):
            if BLANK not in hand:
                raise NotationError(f"you have no {tile.letter}")
            say(f"A blank stands for {tile.letter}.")
        self.pending.append(tile._replace(blank=tile.letter not in hand))
        self.print_turn(view)

    def take(self, text: str, view: View) -> None:
        square = square_on(self.game.rules, text) if text else None
        if not (matching := [tile for tile in self.pending if square in (None, tile.square)]):
            raise NotationError(f"you have put no tile {f'on {square}' if text else 'down'}")
        self.pending.remove(matching[-1])
        self.print_turn(view)

    def save(self, path: Path | None) -> str:
        """Save under the name given, or the last used, or a new one. Return what to say of it."""
        path = path or self.path or unused_name(Path(), ".json")
        save_game(self.game, path, self.lexicon_name)
        name = printable(shlex.quote(str(path)))
        if is_gcg_name(path):
            return f"Recorded. To go through it: wordgames scrabble analyze {name}"
        self.path = path
        own = filter(is_users_own, self.game.extras.get("bots", {}).values())
        flags = "".join(f" --bot {printable(shlex.quote(text))}" for text in own)
        return f"Saved. To resume: wordgames scrabble play --resume {name}{flags}"

    def save_somewhere(self, suffix: str) -> str:
        try:
            return self.save(unused_name(Path(), suffix) if suffix == ".gcg" else None)
        except FileError as error:  # a folder that cannot be written must not cost the game
            folder = Path(tempfile.mkdtemp(prefix="wordgames-"))
            return f"{printable(str(error))}\n{self.save(unused_name(folder, suffix))}"

    def print_result(self, message: str) -> None:
        game = self.game
        say()
        print_board(game.board)
        say(message)
        winners = " and ".join(game.winners)
        verdict = (
            f"{winners} wins!" if len(game.winners) == 1 else f"It is a tie between {winners}."
        )
        say(ENDINGS[str(game.ending)])
        say(printable(verdict), style="bold")
        for name, total in sorted(game.scores.items(), key=lambda item: -item[1]):
            say(printable(f"{name} : {total}"))


@contextmanager
def _stop_signals_handled(
    handler: Callable[[int, FrameType | None], object] | int,
) -> Iterator[None]:
    """Choose what a closed terminal, and a request to stop, do."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = [signal.signal(number, handler) for number in numbers]
    try:
        yield
    finally:
        for number, earlier in zip(numbers, before, strict=True):
            signal.signal(number, earlier)
