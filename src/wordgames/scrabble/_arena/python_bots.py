"""Seat a bot that is written in Python at the core's game, and show it the usual `View`."""

from collections.abc import Sequence
from functools import partial

from wordgames._core.arena.selfplay import GameRunner
from wordgames._core.support.cancellation import check_cancelled
from wordgames._core.support.records import ChosenTurn, PythonBotView
from wordgames.errors import IllegalMoveError, WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bots import Bot
from wordgames.scrabble._board.board import Board, lay, supply_grid
from wordgames.scrabble._board.bridge import laid_tiles, move_of, turn_of
from wordgames.scrabble._board.legal_moves import Candidate
from wordgames.scrabble._board.position import trusted_position
from wordgames.scrabble._game.dealing import drawn_home
from wordgames.scrabble._game.game import Game, view_seed
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.non_plays import PASS, Exchange
from wordgames.scrabble._pieces.rack import read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._turns.turns import Event, Turn
from wordgames.scrabble._turns.view import View


class LazyGame:
    """The `Game` that a game of the core amounts to. It is played only as far as is asked."""

    def __init__(self, rules: Rules, lexicon: Lexicon, names: tuple[str, ...], seed: int) -> None:
        self.rules, self.lexicon, self.names, self.seed = rules, lexicon, names, seed
        self.turns: list[ChosenTurn] = []
        self._game: Game | None = None
        self._played = 0

    def game(self) -> Game:
        if self._game is None:
            self._game = Game(self.rules, self.names, self.lexicon, seed=self.seed, keep_order=True)
        for turn in self.turns[self._played :]:
            self._game.play(turn_of(turn, self.rules))
            self._played += 1
        return self._game

    def history(self, turns: int) -> tuple[Event, ...]:
        return self.game().spectate().history[:turns]


def play_with_python_bots(arena: GameRunner, bots: Sequence[Bot], replay: LazyGame) -> None:
    """Play a game that has begun to its end. *bots* are by seat, and only guests are called."""
    rules, scoreless = replay.rules, Scoreless()
    board = Board(rules, home=drawn_home(rules, replay.seed), lexicon=replay.lexicon)
    words = rules.tiles._spelling.index(replay.lexicon)
    while standing := arena.advance():
        check_cancelled()
        board = board.copy()  # earlier views keep theirs
        for turn in standing.turns:
            if turn.tiles:
                lay(board, move_of(turn.tiles, rules.tiles))
            kind = "play" if turn.tiles else "exchange" if turn.exchanged else "pass"
            scoreless = scoreless.after(kind)
        if board._tiles:
            supply_grid(board, words, arena.board())
        replay.turns += standing.turns
        chosen = bots[standing.seat](_view(standing, board, scoreless, replay))
        if not _take(arena, board, chosen):
            replay.game().play(chosen)  # which says what is wrong with it
            raise IllegalMoveError(f"the core refuses the turn {chosen}")


def _view(standing: PythonBotView, board: Board, scoreless: Scoreless, replay: LazyGame) -> View:
    rules, turns = replay.rules, len(replay.turns)
    names = replay.names[::-1] if standing.seat else replay.names
    racks = rules.tiles._decode(standing.rack), ()
    return View(
        player=names[0],
        to_move=names[0],
        position=trusted_position(board, racks, standing.scores, scoreless),
        names=names,
        bag_size=standing.bag_size,
        can_exchange=standing.bag_size >= max(rules.exchange_minimum, 1),
        can_challenge=False,
        can_play=True,
        seed=view_seed(replay.seed, turns),
        history=partial(replay.history, turns),
        order=replay.names,
    )


def _take(arena: GameRunner, board: Board, turn: Turn) -> bool:
    tiles = board.rules.tiles
    try:
        if isinstance(turn, Exchange):
            given_up = tiles._encode(read_rack(turn.tiles, board.rules))
            return bool(given_up) and arena.take((), given_up)
        if isinstance(turn, str) and turn.strip().lower() == PASS:
            return arena.take((), b"")
        move = turn.move if isinstance(turn, Candidate) else turn
        move = board.parse_move(move) if isinstance(move, str) else move
        return isinstance(move, Move) and bool(move) and arena.take(laid_tiles(move, tiles), b"")
    except (WordGamesError, KeyError):  # the latter for a tile that the set lacks
        return False
