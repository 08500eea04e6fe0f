"""The dialogue of ``wordgames scrabble play``."""

import shlex
import sys
import tempfile
from collections import Counter, deque
from itertools import count
from pathlib import Path

from wordgames import Lexicon, WordGamesError, scrabble
from wordgames._checks import printable, quote
from wordgames._players import NAME_LIMIT
from wordgames.cli._scrabble.display import (
    announcement,
    legend,
    print_board,
    rack_text,
    totals_text,
)
from wordgames.cli._scrabble.typed_moves import typed_move, with_needed_blanks
from wordgames.cli._terminal import ask, say
from wordgames.errors import FileError, FormatError, NotationError
from wordgames.scrabble import (
    CHALLENGE,
    PASS,
    Exchange,
    Game,
    Move,
    Placement,
    Turn,
    View,
)
from wordgames.scrabble._game import saved
from wordgames.scrabble._pieces.move import BLANK, tiles_used
from wordgames.scrabble._pieces.rack import read_rack
from wordgames.scrabble._pieces.rules import square_on
from wordgames.scrabble._pieces.tiles import distribution_of

HELP = """\
  6E DOG        play across from row 6, column E (E6 DOG plays down)
                a blank is used where it must be; to choose it, type a small letter: 6E DoG
  put E6 D      put one tile down, to build a play step by step
  take [E6]     take back that tile, or the last one
  done          play the tiles that are down
  exchange QV   swap tiles with the bag
  pass          do nothing
  challenge     challenge the last play, under a challenge rule
  hint          show the plays that score most
  save [FILE]   save the game and go on
  quit          save the game and leave"""

ENDINGS = {
    "out": "The bag is empty and a player has gone out.",
    "scoreless": "Too many turns running have scored nothing.",
    "blocked": "Nobody can form a word.",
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


class Table:
    """The people and bots around one game, whose extras say who is a bot."""

    def __init__(self, game: Game, path: Path | None = None) -> None:
        self.game = game
        self.path = path
        self.bots = {name: scrabble.bot(level) for name, level in game.extras["bots"].items()}
        self.pending: list[Placement] = []
        # All that was announced since a person's last turn, to repeat after a clearing.
        self.news: deque[str] = deque(maxlen=len(self.bots) + 1)
        self.holder: str | None = None  # whose tiles are on the screen

    def run(self) -> None:
        game = self.game
        self.announce([printable(f"Order of play: {', '.join(game.names)}."), legend(game.board)])
        try:
            if game.to_move in self.bots or self.is_shared():
                print_board(game.board)
            while not game.is_over:
                view = game.view()
                if view.player in self.bots:
                    self.play(self.bots[view.player](view))
                else:
                    self.human_turn(view)
        except (EOFError, KeyboardInterrupt):
            say()
            self.save_on_leaving()
        else:
            self.print_result()

    def is_shared(self) -> bool:
        return (
            len(self.game.names) - len(self.bots) > 1 and sys.stdin.isatty() and sys.stdout.isatty()
        )

    def announce(self, lines: list[str]) -> None:
        self.news.append("\n".join(lines))
        say(self.news[-1])

    def play(self, turn: Turn, *remarks: str) -> None:
        before, game = self.game.board, self.game
        lines = [printable(f"{game.to_move} challenges.")] if turn == CHALLENGE else list(remarks)
        for event in game.play(turn):
            lines += announcement(event, game.names, before)
        self.announce([*lines, totals_text(game.scores)])

    def human_turn(self, view: View) -> None:
        if self.is_shared() and self.holder != view.player:
            self.hand_over(view.player)
        self.pending = []
        self.print_turn(view)
        while self.game.view() == view:
            try:
                self.obey(ask(printable(f"{view.player}> ")), view)
            except WordGamesError as error:
                say(printable(f"Try again: {error}."), style="red")

    def hand_over(self, name: str) -> None:
        if self.holder is not None:
            print(_CLEAR, end="")
            say("\n".join(self.news))
        ask(printable(f"Hand over to {name}, and press Enter. "))
        print(_CLEAR, end="")
        say("\n".join(self.news))
        self.holder = name

    def print_turn(self, view: View) -> None:
        say()
        print_board(view.board, self.pending)
        tiles = rack_text(self.in_hand(view), self.game.rules)
        say(printable(f"{view.player}'s tiles: {tiles}"), style="bold")
        if view.can_play:
            say(f"{view.bag_size} in the bag. Type a play such as 6E DOG, or help.")
        else:
            say("That play ends the game. Type pass to accept it, or challenge.")

    def in_hand(self, view: View) -> list[str]:
        down = Counter(tiles_used(self.pending))
        return list((Counter(read_rack(view.rack, self.game.rules)) - down).elements())

    def obey(self, typed: str, view: View) -> None:
        command, _, rest = typed.replace("\t", " ").partition(" ")
        rest, rack = rest.strip(), read_rack(view.rack, self.game.rules)
        match command.lower():
            case "help" | "?" | "":
                say(f"{HELP}\n  {legend(view.board)}")
            case "quit":
                raise EOFError
            case "save":
                self.save(Path(rest) if rest else None)
            case "hint":
                self.print_hint(view)
            case "pass" | "challenge" if not rest:
                self.play(PASS if command.lower() == PASS else CHALLENGE)
            case "exchange":
                self.play(Exchange(rest))
            case "put":
                self.put(rest, view)
            case "take":
                self.take(rest, view)
            case "done":
                letters = Move((square, letter) for square, letter, _ in self.pending)
                self.play_move(with_needed_blanks(view.board, letters, rack))
            case _:
                self.play_move(typed_move(view.board, f"{command} {rest}", rack))

    def play_move(self, move: Move) -> None:
        self.play(move, *(f"A blank stands for {t.letter} on {t.square}." for t in move if t.blank))

    def put(self, text: str, view: View) -> None:
        if len(text.split()) != 2:
            raise NotationError("give a square and a tile, as in put E6 D")
        (tile,) = Move(
            [(text.split()[0], distribution_of(self.game.rules.tiles).read(text.split()[1]))]
        )
        if view.board[tile.square] or any(tile.square == down.square for down in self.pending):
            raise NotationError(f"{tile.square} already holds a tile")
        if tile.letter not in (hand := self.in_hand(view)):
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

    def print_hint(self, view: View) -> None:
        board = view.board
        words = Lexicon.default() if board.lexicon is None else None
        best = board.legal_moves(view.rack, lexicon=words).top(3)
        plays = ", ".join(f"{board.format_move(move)} ({points})" for move, points in best)
        say(f"Hint: {plays or 'no word can be played; exchange or pass'}.")

    def save(self, path: Path | None, folder: Path = Path()) -> None:
        """Save under the name given, or the last used, or a new one. Only a game is overwritten."""
        if path is not None and path.is_file():
            try:
                saved.read(path)
            except FormatError:
                raise FileError(
                    f"{quote(str(path))} is some other file: choose a new name"
                ) from None
        names = (folder / f"scrabble-{number}.json" for number in count(1))
        path = path or self.path or next(name for name in names if not name.exists())
        self.game.save(path)
        self.path = path
        say(
            printable(
                f"Saved. To resume: wordgames scrabble play --resume {shlex.quote(str(path))}"
            )
        )

    def save_on_leaving(self) -> None:
        try:
            self.save(None)
        except FileError as error:  # a folder that cannot be written must not cost the game
            say(printable(str(error)), style="red")
            self.path = None
            self.save(None, Path(tempfile.mkdtemp(prefix="wordgames-")))

    def print_result(self) -> None:
        game = self.game
        say()
        print_board(game.board)
        winners = " and ".join(game.winners)
        verdict = (
            f"{winners} wins!" if len(game.winners) == 1 else f"It is a tie between {winners}."
        )
        say(ENDINGS[str(game.ending)])
        say(printable(verdict), style="bold")
        for name, total in sorted(game.scores.items(), key=lambda item: -item[1]):
            say(printable(f"{name} : {total}"))
