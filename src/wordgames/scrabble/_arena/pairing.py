"""`Pairing` plays numbered games between two bots, in the compiled core.

A game depends only on the pairing and the game's number. Batches of games can therefore be played
on any worker and in any order, and still give the same results.
"""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import TypeVar

from wordgames._core.scrabble import GameRunner, Grid, LeaveLearner, Player
from wordgames._core.support.random_numbers import derived_seed
from wordgames._core.support.scrabble_records import PlayedGame
from wordgames._support import checks
from wordgames._support.batches import WORKER_LIMIT, batches, run_batches
from wordgames._support.checks import StrPath
from wordgames._support.players import NAME_LIMIT, checked_names, checked_seed
from wordgames.errors import ArgumentError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._arena.bots import Bot, BotOrName, BuiltInScrabbleBot, as_bot, plays_in_core
from wordgames.scrabble._arena.python_bots import play_with_python_bots
from wordgames.scrabble._arena.score_sheet import events_of
from wordgames.scrabble._board.board import Board, grid_of
from wordgames.scrabble._board.bridge import moves_limited
from wordgames.scrabble._formats.stored import kind_of_words
from wordgames.scrabble._game.dealing import check_enough_tiles, drawn_home
from wordgames.scrabble._game.record import Record, with_known_scores
from wordgames.scrabble._pieces.ending import win_share
from wordgames.scrabble._pieces.move import Square
from wordgames.scrabble._pieces.rules import Rules

GAME_LIMIT = 10**12

T = TypeVar("T")

# A game's number in its pairing, and the core's result of that game.
NumberedGame = tuple[int, PlayedGame]

# This leaves room in a player's name for a number.
LONGEST_BOT_NAME = NAME_LIMIT - 4


def check_match_options(
    rules: Rules, games: int, workers: int, executor: Executor | None = None
) -> tuple[int, int]:
    """Check the arguments that every public call which plays many games has in common.

    Return *games* and *workers* as plain integers.
    """
    check_enough_tiles(checks.instance("rules", rules, Rules), 2)
    games = checks.integer("games", games, 0, GAME_LIMIT)
    workers = checks.integer("workers", workers, 1, WORKER_LIMIT)
    if executor is not None:
        checks.instance("executor", executor, Executor)
    return games, workers


def named_bots(bots: Iterable[BotOrName] | Mapping[str, BotOrName], most: int) -> dict[str, Bot]:
    """Return 2 to *most* bots, each under the name that a mapping gives it, or else its own."""
    given = bots.values() if isinstance(bots, Mapping) else checks.several("bots", bots)
    # Reading one bot past the limit lets `checked_names` refuse even an endless iterable.
    players = list(map(as_bot, islice(given, most + 1)))
    names = bots if isinstance(bots, Mapping) else numbered(list(map(name_of, players)))
    if most == 2 and len(players) != 2:
        raise ArgumentError("selfplay takes two bots")
    return dict(zip(checked_names(names, most), players, strict=True))


def numbered(names: list[str]) -> list[str]:
    """Return the names, with a number added to each that is repeated: "easy 1", "easy 2"."""
    return [
        f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def name_of(player: Bot) -> str:
    """Return a bot's own name, safe to print, and short enough that a number can be added to it."""
    if isinstance(player, BuiltInScrabbleBot):
        return player.name
    name = str(getattr(player, "__name__", "")).strip() or type(player).__name__
    return checks.printable(name)[:LONGEST_BOT_NAME]


def batch_size(*players: Bot) -> int:
    """Return how many games between these bots to hand to a worker at a time.

    The sizes are rough guesses at a twentieth of a second of work, so that Ctrl-C and reports of
    progress are prompt. The expert is far slower than the other built-in bots.
    """
    built_in = [player.name for player in players if isinstance(player, BuiltInScrabbleBot)]
    if "expert" in built_in:
        return 1
    is_quick = len(built_in) == len(players) and "positional" not in built_in
    return 40 if is_quick else 10


@dataclass(frozen=True)
class Pairing:
    """Two bots, and all that is needed to play any of their games, here or on another machine.

    The first bot starts the games with even numbers, and the second bot those with odd numbers.

    Attributes:
        rules: The rules of the games.
        lexicon: The words that the games allow.
        bots: The first bot and the second.
        seed: The seed from which each game's own seed is derived.
        keeps_logs: Whether each result includes the core's log of the turns. Records, JSON and
            arrays are all made from that log.
        plays_deals_twice: Whether games 0 and 1 share a seed, and so games 2 and 3, and so on. Each
            bot then plays each deal (an order of the bag) from both seats, which cancels some luck.
        given_names: What the two bots are called. By default they have their own names.
    """

    rules: Rules
    lexicon: Lexicon
    bots: tuple[Bot, Bot]
    seed: int
    keeps_logs: bool = False
    plays_deals_twice: bool = False
    given_names: tuple[str, str] | None = None

    @cached_property
    def names(self) -> tuple[str, str]:
        """The names of the first bot and the second, which always differ."""
        first, second = self.given_names or numbered(list(map(name_of, self.bots)))
        return first, second

    def play(self, numbers: range, learner: LeaveLearner | None = None) -> list[NumberedGame]:
        """Play the games with these numbers, on this thread. A *learner* samples their boards."""
        runner, played = self._new_runner(learner), []
        needs_python = not all(map(plays_in_core, self.bots))
        with moves_limited():
            for number in numbers:
                runner.begin(self._seed_of(number), _second_bot_starts(number))
                if needs_python:
                    self._play_with_python_bots(runner, number)
                else:
                    runner.advance()  # With no Python bot to stop for, it plays to the end.
                played.append((number, runner.result(self.keeps_logs)))
        return played

    def play_batches(
        self, games: int, workers: int, executor: Executor | None = None
    ) -> Iterator[list[NumberedGame]]:
        """Play the first *games* games on the workers, and yield them in order, in batches."""
        return run_batches(self.play, batches(games, batch_size(*self.bots)), workers, executor)

    def scores_by_bot(self, number: int, game: PlayedGame) -> tuple[int, int]:
        """Return the first bot's score and the second's. `game.scores` has them by seat."""
        return _by_seat(game.scores, number)

    def first_bots_result(self, number: int, game: PlayedGame) -> float:
        """Return 1 if the first bot won, 0.5 for a tie, and 0 if it lost."""
        starters_lead = game.scores[0] - game.scores[1]
        if starters_lead == 0 and self.rules.breaks_ties:
            # The tie is broken by the scores before the tiles left on the racks were counted.
            starters_lead = game.lead_before_racks
        return win_share(-starters_lead if _second_bot_starts(number) else starters_lead)

    def record_of(self, number: int, game: PlayedGame) -> Record:
        """Return a game's record. Its events are worked out from the log when first read."""
        home = Square(*drawn_home(self.rules, self._seed_of(number)))
        events = partial(events_of, game, self.rules, home)
        names, has_own_words = _by_seat(self.names, number), self._kind_of_words == "own"
        record = Record(self.rules, names, events, home=home, has_own_words=has_own_words)
        return with_known_scores(record, game.scores)

    def empty_board(self) -> Board:
        """Return a board with the pairing's rules and words."""
        # Where the rules fix no home square, any will do here: the runner draws one for each game.
        return Board(self.rules, home=self.rules.home or (0, 0), lexicon=self.lexicon)

    def empty_grid(self, lexicon: Lexicon | None = None) -> Grid:
        """Return the core's empty board, for the pairing's words or for those of *lexicon*."""
        return grid_of(self.empty_board(), lexicon)

    @cached_property
    def _kind_of_words(self) -> str:
        return kind_of_words(self.lexicon)

    def _seed_of(self, number: int) -> int:
        return derived_seed(self.seed, number // 2 if self.plays_deals_twice else number)

    def _play_with_python_bots(self, runner: GameRunner, number: int) -> None:
        """Play a game that has begun to its end."""
        seed = self._seed_of(number)
        board = Board(self.rules, home=drawn_home(self.rules, seed), lexicon=self.lexicon)
        bots, names = _by_seat(self.bots, number), _by_seat(self.names, number)
        try:
            play_with_python_bots(runner, board, self.lexicon, bots, names, seed)
        except Exception as error:
            # A tournament derives a seed for each pair, which would mean nothing to its caller.
            if not self.plays_deals_twice:
                error.add_note(f"This happened in game {number} of seed {self.seed}.")
            raise

    def _new_runner(self, learner: LeaveLearner | None) -> GameRunner:
        """Return a runner for these bots. Each batch needs its own, as it holds a game's state."""
        grid = self.empty_grid()

        def player_and_grid(player: Bot) -> tuple[Player | None, Grid]:
            """Return the core's player, or None for a Python bot, and a grid for its words."""
            if not plays_in_core(player):
                return None, grid
            words = player.vocabulary(self.lexicon)
            own_grid = grid if words is self.lexicon else self.empty_grid(words)
            return player.core_player(self.empty_board()), own_grid

        (first, first_grid), (second, second_grid) = map(player_and_grid, self.bots)
        return GameRunner(
            grid,
            has_random_home=self.rules.home is None,
            first=first,
            first_grid=first_grid,
            second=second,
            second_grid=second_grid,
            learner=learner,
        )


def checked_pairing(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[BotOrName] | Mapping[str, BotOrName],
    seed: int | None,
    *,
    keeps_logs: bool,
) -> Pairing:
    """Check the lexicon, the bots and the seed that a public call was given, and pair the bots."""
    (first_name, first), (second_name, second) = named_bots(bots, 2).items()
    words, seed, names = as_lexicon(lexicon), checked_seed(seed), (first_name, second_name)
    return Pairing(rules, words, (first, second), seed, keeps_logs, given_names=names)


def _second_bot_starts(number: int) -> bool:
    return number % 2 == 1


def _by_seat(pair: tuple[T, T], number: int) -> tuple[T, T]:
    """Reorder the two bots' values by their seats in a game. The same swap also undoes that."""
    return pair[::-1] if _second_bot_starts(number) else pair
