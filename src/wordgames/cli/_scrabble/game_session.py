"""The dialogue of ``wordgames scrabble play``."""

import random
import sys
from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from pathlib import Path

from wordgames import WordGamesError, scrabble
from wordgames._support.checks import printable
from wordgames._support.players import NAME_LIMIT
from wordgames.cli._saving import play_and_save, undo_last_human_turn
from wordgames.cli._scrabble import display
from wordgames.cli._scrabble.saving import ScrabbleSaver
from wordgames.cli._terminal import ask, say
from wordgames.errors import FileError, IllegalMoveError, NotationError
from wordgames.scrabble import (
    CHALLENGE,
    PASS,
    Board,
    Event,
    Exchange,
    Game,
    Move,
    Placement,
    Square,
    Turn,
    View,
)
from wordgames.scrabble._arena.python_bots import blaming_bot
from wordgames.scrabble._board.board import words_to_play

_QUIT_WORDS = ("quit", "exit", "q")
ENDINGS = {
    "out": "The bag is empty and a player has gone out.",
    "scoreless": "Too many turns in a row have scored nothing.",
    "blocked": "Nobody can form a word.",
    "resignation": "The game is resigned.",
}
# These terminal codes clear the screen, and the lines that have scrolled off it.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"

_TURNS_IN_A_HINT, _TURNS_SCANNED_FOR_A_HINT = 3, 100


def ask_names(wanted: int, taken: list[str]) -> list[str]:
    """Ask for the names of *wanted* people, until each is valid and differs from those *taken*."""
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
    """One game in the terminal: it asks the people for their turns, and calls the bots for theirs.

    Attributes:
        game: The game.
        bots: The bot for each player who is one, by name.
        saver: What saves the game.
        rack: The tiles of the person to move, in the order in which they are shown.
        pending: The tiles that the person has put down, and has not yet played.
        announcements: What was announced since a person's last turn. It is printed again after the
            screen is cleared.
        player_on_screen: The person whose tiles the screen shows, when several share it.
    """

    def __init__(
        self,
        game: Game,
        bots: dict[str, scrabble.Bot],
        lexicon_name: str | None,
        path: Path | None = None,
    ) -> None:
        self.game = game
        self.bots = bots
        self.saver = ScrabbleSaver(game, lexicon_name, path)
        self.rack: list[str] = []
        self.pending: list[Placement] = []
        self.announcements: deque[str] = deque(maxlen=len(self.bots) + 1)
        self.player_on_screen: str | None = None

    def run(self) -> None:
        """Play to the end, or until the game is stopped and saved."""
        play_and_save(self.game, self.saver, self.play_to_the_end, self.save_and_report)

    def save_and_report(self) -> None:
        """Record the finished game, and print the result."""
        try:
            message = self.saver.save_somewhere(".gcg")
            if self.saver.path is not None:
                self.saver.save_somewhere()
        except FileError as error:
            message = printable(f"The game is not saved: {error}")
        self.print_result(message)

    def play_to_the_end(self) -> None:
        """Take turns until the game is over."""
        game = self.game
        opening = [printable(f"Order of play: {', '.join(game.names)}.")]
        opening.append(display.legend(game.board))
        if game.events or any(game.scores.values()):
            opening.append(display.totals_text(game.scores))
        self.announce(opening)
        if game.to_move in self.bots or self.is_screen_shared():
            display.print_board(game.board)
        while not game.is_over:
            view = game.view()
            if view.player in self.bots:
                turn = self.bots[view.player](view)
                with blaming_bot(repr(view.player), turn, view):
                    self.play(turn)
            else:
                self.human_turn(view)

    def is_screen_shared(self) -> bool:
        """Return whether several people use one terminal, and so must not see each other's rack."""
        people = len(self.game.names) - len(self.bots)
        return people > 1 and sys.stdin.isatty() and sys.stdout.isatty()

    def announce(self, lines: list[str]) -> None:
        """Print lines that every player may see, and keep them to repeat."""
        self.announcements.append("\n".join(lines))
        say(self.announcements[-1])

    def play(self, turn: Turn, *remarks: str) -> None:
        """Take a turn in the game, and announce it after any *remarks*."""
        before, game = self.game.board, self.game
        player, events = game.to_move, game.play(turn)
        lines = [printable(f"{player} challenges.")] if turn == CHALLENGE else list(remarks)
        self.announce_events(events, before, lines)

    def announce_events(self, events: Iterable[Event], before: Board, lines: list[str]) -> None:
        """Announce *lines*, then the events, and then the totals. *before* is the earlier board."""
        for event in events:
            lines += display.announcement(event, self.game.names, before)
        self.announce([*lines, display.totals_text(self.game.scores)])

    def human_turn(self, view: View) -> None:
        """Run a person's commands until one of them changes the game."""
        if self.is_screen_shared() and self.player_on_screen != view.player:
            self.hand_over(view)
            if self.game.view() != view:
                return
        self.pending, self.rack = [], self.game.rules.tiles.split(view.rack)
        self.print_turn(view)
        while self.game.view() == view:
            self.try_command(ask(printable(f"{view.player}> ")), view)

    def try_command(self, typed: str, view: View) -> None:
        """Carry out a line that a person typed, or say what is wrong with it."""
        try:
            self.run_command(typed, view)
        except WordGamesError as error:
            say(printable(f"Try again: {error}."), style="red")

    def hand_over(self, view: View) -> None:
        """Hide the last person's tiles, and wait until the next person is at the keyboard.

        Meanwhile, they can use the commands that show no rack.
        """
        if self.player_on_screen is not None:
            self.clear_screen()
        self.player_on_screen = None
        while self.game.view() == view:
            typed = ask(printable(f"Hand over to {view.player}, and press Enter. "))
            if typed.lower().partition(" ")[0] not in ("undo", "save", *_QUIT_WORDS):
                self.clear_screen()
                self.player_on_screen = view.player
                return
            self.try_command(typed, view)

    def clear_screen(self) -> None:
        """Clear the screen, and repeat what every player may see."""
        print(_CLEAR, end="")
        say("\n".join(self.announcements))

    def print_turn(self, view: View) -> None:
        """Print the board and the rack, and say what the person can do."""
        say()
        display.print_board(view.board, self.pending)
        self.print_rack(view)
        if view.can_play:
            say(f"{view.bag_size} in the bag. {_invitation(view.board)}")
            if warning := _ending_warning(self.game):
                say(warning, style="yellow")
        else:
            say("That play ends the game. Type pass to accept it, or challenge.")

    def print_rack(self, view: View) -> None:
        tiles = display.rack_text(self.unplaced_tiles(), self.game.rules)
        say(printable(f"{view.player}'s tiles: {tiles}"), style="bold")

    def unplaced_tiles(self) -> list[str]:
        """Return the rack without the tiles that are down."""
        held = self.rack.copy()
        for tile in self.pending:
            held.remove("?" if tile.blank else tile.letter)
        return held

    def run_command(self, typed: str, view: View) -> None:
        """Carry out a line that a person typed: a command, or else a turn."""
        command, _, rest = typed.replace("\t", " ").partition(" ")
        rest = rest.strip()
        match command.lower():
            case "help" | "?" | "":
                say(_help_text(self.game))
            case "check":
                self.check(rest)
            case "undo":
                self.undo()
            case word if word in _QUIT_WORDS and not rest:
                self.saver.quit()
            case "save":
                say(self.saver.save_as_typed(rest))
            case "hint":
                say(_hint_text(view))
            case "board":
                self.print_turn(view)
            case "score" | "scores":
                say(display.totals_text(self.game.scores))
            case "unseen":
                say(_unseen_text(view))
            case "shuffle":
                random.shuffle(self.rack)
                self.print_rack(view)
            case "resign" if not rest:
                self.announce_events(self.game.resign(view.player), view.board, [])
            case "put":
                self.put(rest, view)
            case "take":
                self.take(rest, view)
            case "done" if not self.pending:
                raise NotationError("you have put no tile down")
            case "done":
                # The tiles are read as a typed play is, so any blank goes where it costs least.
                text = ", ".join(f"{tile.square} [{tile.letter}]" for tile in self.pending)
                self.play_typed(self.game.parse_turn(text))
            case _:
                self.play_typed(self.game.parse_turn(typed))

    def play_typed(self, turn: Turn) -> None:
        """Take a person's turn, and say where it uses a blank."""
        blanks = [tile for tile in turn if tile.blank] if isinstance(turn, Move) else []
        self.play(turn, *(f"A blank stands for {tile.letter} on {tile.square}." for tile in blanks))

    def check(self, text: str) -> None:
        """Say of each word in *text* whether the game's word list has it."""
        board = self.game.board
        if board.lexicon is None:
            say("This game has no word list, so any letters make a word.")
            return
        if not text:
            raise NotationError("give a word, as in check QI")
        for word in text.split():
            say(printable(f"{word} is {'in' if board.is_word(word) else 'not in'} the word list."))

    def undo(self) -> None:
        """Take back the last turn of any person, and say so."""
        undo_last_human_turn(self.game, self.bots)
        self.announcements.clear()
        taken_back = printable(f"{self.game.to_move}'s last turn is taken back.")
        self.announce([taken_back, display.totals_text(self.game.scores)])

    def put(self, text: str, view: View) -> None:
        """Put one tile down, given text such as ``E6 D``. A blank is used if it must be."""
        words = text.split()
        letters = self.game.rules.tiles.split(display.as_one_tile(words[1])) if words[1:] else []
        if len(words) != 2 or len(letters) != 1:
            raise NotationError("give a square and a tile, as in put E6 D")
        square, letter, _ = Move([(words[0], letters[0])]).placements[0]
        if view.board[square] or any(square == tile.square for tile in self.pending):
            raise NotationError(f"{square} already holds a tile")
        if needs_blank := letter not in self.unplaced_tiles():
            if "?" not in self.unplaced_tiles():
                raise NotationError(f"you have no {letter}")
            say(f"A blank stands for {letter}.")
        self.pending.append(Placement(square, letter, needs_blank))
        self.print_turn(view)

    def take(self, text: str, view: View) -> None:
        """Take back the tile on the square that *text* names, or else the last that was put."""
        square = Square.named(text) if text else None
        if not (matching := [tile for tile in self.pending if square in (None, tile.square)]):
            raise NotationError(f"you have put no tile {f'on {square}' if text else 'down'}")
        self.pending.remove(matching[-1])
        self.print_turn(view)

    def print_result(self, message: str) -> None:
        """Print the last board, the *message* about saving, the winners and the totals."""
        game = self.game
        say()
        display.print_board(game.board)
        say(message)
        winners = " and ".join(game.winners)
        is_tie = len(game.winners) > 1
        say(ENDINGS[str(game.ending)])
        verdict = f"It is a tie between {winners}." if is_tie else f"{winners} wins!"
        say(printable(verdict), style="bold")
        for name, total in sorted(game.scores.items(), key=lambda item: -item[1]):
            say(printable(f"{name} : {total}"))


def _invitation(board: Board) -> str:
    """Say what to type. The first play must cover the home square."""
    if board.home is None or list(board):
        return "Type a play such as 6E DOG, or help."
    return f"The first play must cover {board.home}. Type one such as 6E DOG, or help."


def _help_text(game: Game) -> str:
    """List the commands that this game has a use for."""
    commands = [("6E DOG", "play across from row 6, column E (E6 DOG plays down)")]
    if game.rules.tiles.blanks:
        commands.append(("", "a blank is used only if needed, or for lower case: 6E DoG"))
    commands += [
        ("put E6 D", "put one tile down, to build a play step by step"),
        ("take [E6]", "take back that tile, or the last one"),
        ("done", "play the tiles that are down"),
        ("exchange QV", "swap tiles with the bag"),
        ("pass", "pass your turn"),
    ]
    if game.challenge != "void":
        commands.append(("challenge", "challenge the last play"))
    if game.board.lexicon is not None:
        commands.append(("check WORD", "say whether the word list has a word"))
    commands += [
        ("hint", "show the best turns, by their points and the tiles kept"),
        ("undo", "take back the last turn that a person took"),
        ("board, score", "show the board, or the scores, again"),
        ("unseen", "list the tiles in the bag and on the other racks"),
        ("shuffle", "put your tiles in another order"),
        ("resign", "give up the game"),
        ("save [FILE]", "save the game and go on; NAME.gcg saves a record"),
        (", ".join(_QUIT_WORDS), "save the game and quit"),
    ]
    lines = [f"  {command:<15}{meaning}" for command, meaning in commands]
    return "\n".join([*lines, f"  {display.legend(game.board)}"])


def _hint_text(view: View) -> str:
    """Name the turns of most equity, with their points."""
    if not view.can_play:
        return "Hint: pass, or challenge."
    board = view.board
    position = view.position.with_lexicon(words_to_play(board))
    # The same tiles often score the same in several places, and a hint names only one of them.
    different: dict[tuple[str, int], Move | Exchange | str] = {}
    for each in scrabble.evaluate(position, candidates=_TURNS_SCANNED_FOR_A_HINT):
        different.setdefault((each.leave, each.points), each.turn)
    best = [(turn, points) for (_, points), turn in different.items()][:_TURNS_IN_A_HINT]
    if not any(isinstance(turn, Move) for turn, _ in best):
        if board.lexicon is not None:
            return "Hint: no word can be played; exchange or pass."
        if move := _shortest_play(board, board.rules.tiles.split(view.rack)):
            best = [(move, board.score(move).total)]
    listed = ", ".join(f"{display.written_turn(turn, board)} ({points})" for turn, points in best)
    return f"Hint: {listed}."


def _shortest_play(board: Board, rack: list[str]) -> Move | None:
    """Return a play for a board that has no lexicon, or None if there is no room for one.

    It places the rack's most valuable tile, or two on an empty board, where that scores most.
    """
    rules, points = board.rules, {}
    tiles = sorted(rack, key=rules.tiles.points, reverse=True)[: 1 if list(board) else 2]
    faces = [(rules.tiles.letters[0], True) if tile == "?" else (tile, False) for tile in tiles]
    for row, column in product(range(rules.rows), range(rules.columns)):
        for second_square in (row, column + 1), (row + 1, column):
            squares = [(row, column), second_square]
            move = Move((square, *face) for square, face in zip(squares, faces, strict=False))
            with suppress(IllegalMoveError):
                points[move] = board.score(move).total
    return max(points, key=points.__getitem__, default=None)


def _unseen_text(view: View) -> str:
    """Return the line that counts the tiles in the bag and on the other racks."""
    unseen = view.position.unseen
    listed = " ".join(f"{tile}{count}" for tile, count in Counter(unseen).items())
    return f"{len(unseen)} unseen, of which {view.bag_size} in the bag: {listed}"


def _ending_warning(game: Game) -> str | None:
    """Return a warning if a pass or an exchange would end the game now, or else None."""
    view, endings = game.view(), []
    trials: dict[str, Turn] = {"a pass": PASS}
    if view.can_exchange:
        trials["an exchange"] = Exchange(display.as_one_tile(game.rules.tiles.split(view.rack)[0]))
    for name, turn in trials.items():
        trial = game.copy()
        trial.play(turn)
        if trial.ending == "scoreless":
            endings.append(name)
    return f"Careful: {' or '.join(endings)} now would end the game." if endings else None
