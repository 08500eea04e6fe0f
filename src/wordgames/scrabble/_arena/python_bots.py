"""Let a bot that is written in Python take its turns in a game that the compiled core runs.

The core stops whenever such a bot is to move. This module then builds the `View` that a `Game`
would have shown, calls the bot, and hands its turn back to the core. The expert counts as a Python
bot too.
"""

import threading
from collections.abc import Sequence
from functools import partial

from wordgames._core.arena.logs import turns_in
from wordgames._core.arena.selfplay import GameRunner
from wordgames._core.support.cancellation import check_cancelled
from wordgames._core.support.records import ChosenTurn, PythonBotView
from wordgames._support.checks import printable
from wordgames.errors import IllegalMoveError, WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bot_errors import blaming_bot, position_text
from wordgames.scrabble._arena.bots import Bot
from wordgames.scrabble._board.board import Board, lay, supply_grid, tiles_on
from wordgames.scrabble._board.bridge import laid_tiles, move_of, turn_of
from wordgames.scrabble._board.position import trusted_position, unseen_tiles
from wordgames.scrabble._game.dealing import drawn_home
from wordgames.scrabble._game.game import Game, view_seed
from wordgames.scrabble._game.turns import Event, Turn
from wordgames.scrabble._game.typed import typed_exchange
from wordgames.scrabble._game.view import View
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.move import PASS, Candidate, Exchange, Move
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of


class LazyGame:
    """A game of the core, which is replayed as a `Game` only if someone asks for that.

    A `Game` is much slower than the core. It is needed only for a record's events, for a view's
    history, and to explain why a turn is illegal.

    Attributes:
        names: The players' names, by seat.
        seed: The game's seed, from which a `Game` deals the same tiles as the core does.
        turns: The turns of the core's game so far. The caller adds them.
    """

    def __init__(self, rules: Rules, lexicon: Lexicon, names: tuple[str, ...], seed: int) -> None:
        self.rules, self.lexicon, self.names, self.seed = rules, lexicon, names, seed
        self.turns: list[ChosenTurn] = []
        self._game: Game | None = None
        self._turns_replayed = 0
        # A bot may hand a view to another thread, which reads its history while the game goes on.
        self._lock = threading.RLock()

    def game(self) -> Game:
        """Return the `Game`, after playing any of `turns` that it has not yet played."""
        with self._lock:
            if self._game is None:
                self._game = Game(
                    self.rules, self.names, self.lexicon, seed=self.seed, keep_order=True
                )
            for turn in self.turns[self._turns_replayed :]:
                self._game.play(turn_of(turn, self.rules))
                self._turns_replayed += 1
            return self._game

    def events_from_log(self, log: bytes) -> tuple[Event, ...]:
        """Return the events of the whole game, given the core's log of its turns."""
        # Two threads may read a record's events at once, so each replays a game of its own.
        replay = LazyGame(self.rules, self.lexicon, self.names, self.seed)
        replay.turns = turns_in(log)
        return replay.game().events

    def history(self, turn_count: int) -> tuple[Event, ...]:
        """Return the events of the first *turn_count* turns, without the hidden tiles."""
        with self._lock:
            return self.game().spectate().history[:turn_count]


def play_with_python_bots(runner: GameRunner, bots: Sequence[Bot], replay: LazyGame) -> None:
    """Play the game that *runner* has begun to its end, and add its turns to *replay*.

    *bots* are given by seat. A bot that the core plays by itself is never called.
    """
    rules, scoreless = replay.rules, Scoreless()
    board = Board(rules, home=drawn_home(rules, replay.seed), lexicon=replay.lexicon)
    word_index = codec_of(rules.tiles).spelling.index(replay.lexicon)
    # `advance` plays on until a Python bot is to move, and returns None when the game is over.
    while core_view := runner.advance():
        check_cancelled()
        # A bot may have kept an earlier view, whose board must not change.
        board = board.copy()
        # These are the turns that were taken since the core last stopped.
        for turn in core_view.turns:
            if turn.tiles:
                lay(board, move_of(turn.tiles, rules.tiles))
                scoreless = scoreless.after("play", rules)
            else:
                scoreless = scoreless.after("exchange" if turn.exchanged else "pass", rules)
        # Reusing the core's grid saves computing the cross-checks again. An empty grid is not
        # reused, because its home square may not be this game's.
        if tiles_on(board):
            supply_grid(board, word_index, runner.board())
        replay.turns += core_view.turns
        view = _view_of(core_view, board, scoreless, replay)
        try:
            chosen = bots[core_view.seat](view)
        except Exception as error:
            position = position_text(view.position)
            error.add_note(printable(f"The bot {view.player} raised this {position}"))
            raise
        if not _try_turn(runner, board, chosen):
            with blaming_bot(view.player, chosen, view):
                # The core gives no reason, so play the turn in a `Game`, whose error does. The next
                # line is reached only if the `Game` accepts a turn that the core refused.
                replay.game().play(chosen)
                raise IllegalMoveError("self-play does not allow it")


def _view_of(
    core_view: PythonBotView, board: Board, scoreless: Scoreless, replay: LazyGame
) -> View:
    """Return the `View` that a `Game` would show to the player to move."""
    rules, turn_count = replay.rules, len(replay.turns)
    # After an exchange a player knows some of the bag, which only a whole game keeps track of.
    # It also counts the exchanges, where the rules limit them.
    has_exchanged = any(turn.exchanged for turn in replay.turns[core_view.seat :: 2])
    if has_exchanged or rules.exchange_limit is not None:
        return replay.game().view()
    # A view lists its own player first. With the bag empty, all that is unseen is the other rack.
    names = replay.names[::-1] if core_view.seat else replay.names
    rack = codec_of(rules.tiles).decode(core_view.rack)
    racks = rack, () if core_view.bag_size else unseen_tiles(board, rack)
    return View(
        player=names[0],
        to_move=names[0],
        position=trusted_position(board, racks, core_view.scores, scoreless),
        names=names,
        bag_size=core_view.bag_size,
        can_exchange=core_view.bag_size >= max(rules.exchange_minimum, 1),
        can_challenge=False,  # The core refuses phonies, so there is never one to challenge.
        can_play=True,
        seed=view_seed(replay.seed, turn_count),
        history=partial(replay.history, turn_count),  # It is called only if the bot reads it.
        order=replay.names,
    )


def _try_turn(runner: GameRunner, board: Board, turn: Turn) -> bool:
    """Take a bot's turn in the core's game. Return False if it is illegal or cannot be read."""
    tile_set = board.rules.tiles
    # `runner.take` receives the tiles played and the tiles exchanged. With neither, it passes.
    try:
        if isinstance(turn, str):
            turn = typed_exchange(turn, board.rules) or turn
        if isinstance(turn, Exchange):
            exchanged = codec_of(tile_set).encode(read_rack(turn.tiles, board.rules))
            return len(exchanged) > 0 and runner.take((), exchanged)
        if isinstance(turn, str) and turn.strip().lower() == PASS:
            return runner.take((), b"")
        move = turn.move if isinstance(turn, Candidate) else turn
        if isinstance(move, str):
            move = board.parse_move(move)
        if not isinstance(move, Move) or len(move) == 0:
            return False
        return runner.take(laid_tiles(move, tile_set), b"")
    except (WordGamesError, KeyError):  # A KeyError means that the tile set lacks a tile.
        return False
