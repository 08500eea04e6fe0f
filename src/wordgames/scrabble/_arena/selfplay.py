"""`selfplay`: many games between two bots."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from wordgames import _checks
from wordgames._core.arena.selfplay import Arena
from wordgames._core.support.chance import branched
from wordgames._core.support.records import PlayedGame
from wordgames._files import StrPath
from wordgames._players import NAME_LIMIT, checked_seed
from wordgames.errors import ArgumentError, IllegalMoveError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._analysis.engine import turn_of
from wordgames.scrabble._arena.batches import WORKER_LIMIT, batches, run_batches
from wordgames.scrabble._arena.bots import Bot, BotName, BuiltIn, bot
from wordgames.scrabble._arena.report import Report, with_games
from wordgames.scrabble._board.board import Board, grid_of
from wordgames.scrabble._game.game import Game, check_enough_tiles
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._records.record import Record

GAME_LIMIT = 10**12


class Outcome(NamedTuple):
    scores: tuple[int, int]
    record: Record | None


def selfplay(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[BotName | Bot] = ("equity", "equity"),
    *,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    on_game: Callable[[Record], object] | None = None,
    on_progress: Callable[[Report], object] | None = None,
) -> Report:
    """Play games between two bots, who take turns to start.

    Two built-in bots play wholly in the compiled core. A seed gives the same games however the
    work is shared out.

    Args:
        rules: The rules.
        lexicon: The words.
        bots: Two bots, or names for `bot`.
        games: How many to play.
        seed: Makes the games repeat.
        workers: How many threads to use; with an *executor*, how many workers it has.
        executor: Any `concurrent.futures.Executor` to play on, such as a Dask client's.
        on_game: Called with the record of each game, in order.
        on_progress: Called now and then with the report so far, which outlasts a Ctrl-C.
    """
    check_enough_tiles(_checks.instance("rules", rules, Rules), 2)
    _checks.integer("games", games, 0, GAME_LIMIT)
    _checks.integer("workers", workers, 1, WORKER_LIMIT)
    _checks.callback("on_game", on_game)
    _checks.callback("on_progress", on_progress)
    if executor is not None:
        _checks.instance("executor", executor, Executor)
    players = [x if callable(x) else bot(x) for x in islice(_checks.several("bots", bots), 3)]
    if len(players) != 2:
        raise ArgumentError("selfplay takes two bots")
    pairing = Pairing(
        rules,
        as_lexicon(lexicon),
        (players[0], players[1]),
        checked_seed(seed),
        on_game is not None,
    )
    report = Report(pairing.names, pairing.seed)
    for outcomes in run_batches(pairing, batches(games, pairing.batch_size), workers, executor):
        # Where games are handed over, the report keeps step with them.
        for part in [[outcome] for outcome in outcomes] if on_game else [outcomes]:
            if on_game and (record := part[0].record):
                on_game(record)
            report = with_games(report, [outcome.scores for outcome in part])
            if on_progress:
                on_progress(report)
    return report


@dataclass(frozen=True)
class Pairing:
    """All that is needed to play any batch of the games, here or on another machine."""

    rules: Rules
    lexicon: Lexicon
    bots: tuple[Bot, Bot]
    seed: int
    wants_records: bool

    @property
    def names(self) -> tuple[str, str]:
        first, second = (
            x.name
            if isinstance(x, BuiltIn)
            else str(getattr(x, "__name__", type(x).__name__))[: NAME_LIMIT - 2]
            for x in self.bots
        )
        return (f"{first} 1", f"{second} 2") if first == second else (first, second)

    @property
    def batch_size(self) -> int:
        """Aim at a twentieth of a second, so that Ctrl-C and progress are prompt."""
        built_in = [x.name for x in self.bots if isinstance(x, BuiltIn)]
        if "expert" in built_in:
            return 1
        return 40 if len(built_in) == 2 and not self.wants_records else 5

    def __call__(self, numbers: range) -> list[Outcome]:
        first, second = self.bots
        if not (isinstance(first, BuiltIn) and isinstance(second, BuiltIn)):
            return [self._play_in_python(number) for number in numbers]
        played = arena(self.rules, self.lexicon, first, second).play(
            numbers, seed=self.seed, wants_turns=self.wants_records
        )
        return [
            Outcome(game.scores, self._record(number, game) if self.wants_records else None)
            for number, game in zip(numbers, played, strict=True)
        ]

    def _record(self, number: int, played: PlayedGame) -> Record:
        game = self._new_game(number)
        for choice in played.turns:
            game.play(turn_of(choice, self.rules))
        return game.record()

    def _new_game(self, number: int) -> Game:
        names = self.names[::-1] if number % 2 else self.names
        return Game(
            self.rules, names, self.lexicon, seed=branched(self.seed, number), keep_order=True
        )

    def _play_in_python(self, number: int) -> Outcome:
        game, seats = self._new_game(number), dict(zip(self.names, self.bots, strict=True))
        while not game.is_over:
            try:
                game.play(seats[game.to_move](game.view()))
            except IllegalMoveError as error:
                error.add_note(
                    f"The bot {game.to_move} did this in game {number} of seed {self.seed}."
                )
                raise
        first, second = (game.scores[name] for name in self.names)
        return Outcome((first, second), game.record() if self.wants_records else None)


def arena(rules: Rules, lexicon: Lexicon, first: BuiltIn, second: BuiltIn) -> Arena:
    board = Board(rules, home=rules.home or (0, 0), lexicon=lexicon)
    return Arena(
        grid_of(board),
        draws_home=rules.home is None,
        first=first.core_player(rules, 2),
        first_grid=grid_of(board, first.vocabulary(lexicon)),
        second=second.core_player(rules, 2),
        second_grid=grid_of(board, second.vocabulary(lexicon)),
    )
