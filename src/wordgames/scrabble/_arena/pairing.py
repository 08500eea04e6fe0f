"""`Pairing`: two bots, and the numbered games between them."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial

from wordgames._core.arena.learning import LeaveLearner
from wordgames._core.arena.logs import turns_in
from wordgames._core.arena.selfplay import GameRunner
from wordgames._core.movegen.grid import Grid
from wordgames._core.play.player import Player
from wordgames._core.support.random_numbers import derived_seed
from wordgames._core.support.records import PlayedGame
from wordgames._support import checks
from wordgames._support.batches import WORKER_LIMIT
from wordgames._support.players import NAME_LIMIT
from wordgames.errors import IllegalMoveError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bots import Bot, BuiltInScrabbleBot, plays_in_core
from wordgames.scrabble._arena.python_bots import LazyGame, play_with_python_bots
from wordgames.scrabble._board.board import Board, grid_of
from wordgames.scrabble._board.bridge import moves_limited
from wordgames.scrabble._game.dealing import check_enough_tiles, drawn_home
from wordgames.scrabble._pieces.move import Square
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._records.record import Record, lazy_record
from wordgames.scrabble._turns.turns import Event

GAME_LIMIT = 10**12


def check_match_options(rules: Rules, games: int, workers: int, executor: Executor | None) -> None:
    check_enough_tiles(checks.instance("rules", rules, Rules), 2)
    checks.integer("games", games, 0, GAME_LIMIT)
    checks.integer("workers", workers, 1, WORKER_LIMIT)
    if executor is not None:
        checks.instance("executor", executor, Executor)


def name_of(player: Bot) -> str:
    if isinstance(player, BuiltInScrabbleBot):
        return player.name
    return str(getattr(player, "__name__", type(player).__name__))[: NAME_LIMIT - 4]


def batch_size(*players: Bot) -> int:
    """Aim at a twentieth of a second, so that Ctrl-C and progress are prompt."""
    built_in = [player.name for player in players if isinstance(player, BuiltInScrabbleBot)]
    if "expert" in built_in:
        return 1
    return 40 if len(built_in) == len(players) else 10


@dataclass(frozen=True)
class Pairing:
    """All that is needed to play any batch of the games, here or on another machine.

    The first bot starts the even games.
    """

    rules: Rules
    lexicon: Lexicon
    bots: tuple[Bot, Bot]
    seed: int
    wants_logs: bool = False
    plays_deals_twice: bool = False

    @cached_property
    def names(self) -> tuple[str, str]:
        first, second = map(name_of, self.bots)
        return (f"{first} 1", f"{second} 2") if first == second else (first, second)

    def __call__(self, numbers: range, learner: LeaveLearner | None = None) -> list[PlayedGame]:
        arena, played = self._arena(learner), []
        has_guests = not all(map(plays_in_core, self.bots))
        with moves_limited():
            for number in numbers:
                arena.begin(self._seed_of(number), bool(number % 2))
                if has_guests:
                    self._host(arena, number)
                else:
                    arena.advance()
                played.append(arena.result(self.wants_logs))
        return played

    def scores_by_bot(self, number: int, game: PlayedGame) -> tuple[int, int]:
        """Return the scores by bot, not by seat."""
        return (game.scores[1], game.scores[0]) if number % 2 else game.scores

    def first_bots_result(self, number: int, game: PlayedGame) -> float:
        """Return 1 if the first bot won, a half for a tie, and else 0."""
        lead = game.scores[0] - game.scores[1]
        if not lead and self.rules.breaks_ties:
            lead = game.lead_before_racks
        return 0.5 if not lead else float((lead > 0) != bool(number % 2))

    def record_of(self, number: int, game: PlayedGame) -> Record:
        replay = self._replay(number)
        home = Square(*drawn_home(self.rules, replay.seed))
        return lazy_record(
            self.rules, replay.names, home, game.scores, partial(_events, replay, game)
        )

    def empty_grid(self, lexicon: Lexicon | None = None) -> Grid:
        board = Board(self.rules, home=self.rules.home or (0, 0), lexicon=self.lexicon)
        return grid_of(board, lexicon)

    def _seed_of(self, number: int) -> int:
        return derived_seed(self.seed, number // 2 if self.plays_deals_twice else number)

    def _replay(self, number: int) -> LazyGame:
        names = self.names[::-1] if number % 2 else self.names
        return LazyGame(self.rules, self.lexicon, names, self._seed_of(number))

    def _host(self, arena: GameRunner, number: int) -> None:
        replay = self._replay(number)
        try:
            play_with_python_bots(arena, self.bots[::-1] if number % 2 else self.bots, replay)
        except IllegalMoveError as error:
            name = replay.names[len(replay.turns) % 2]
            error.add_note(f"The bot {name} did this in game {number} of seed {self.seed}.")
            raise

    def _arena(self, learner: LeaveLearner | None) -> GameRunner:
        grid = self.empty_grid()

        def seated(player: Bot) -> tuple[Player | None, Grid]:
            if not plays_in_core(player):
                return None, grid
            words = player.vocabulary(self.lexicon)
            own_grid = grid if words is self.lexicon else self.empty_grid(words)
            return player.core_player(self.rules), own_grid

        (first, first_grid), (second, second_grid) = map(seated, self.bots)
        return GameRunner(
            grid,
            draws_home=self.rules.home is None,
            first=first,
            first_grid=first_grid,
            second=second,
            second_grid=second_grid,
            learner=learner,
        )


def _events(replay: LazyGame, game: PlayedGame) -> tuple[Event, ...]:
    fresh = LazyGame(replay.rules, replay.lexicon, replay.names, replay.seed)
    fresh.turns = turns_in(game.log)
    return fresh.game().events
