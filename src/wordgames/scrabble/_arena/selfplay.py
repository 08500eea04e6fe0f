"""`selfplay`: many games between two bots."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import islice

from wordgames._core.support.records import PlayedGame
from wordgames._support import checks
from wordgames._support.batches import batches, run_batches
from wordgames._support.checks import StrPath
from wordgames._support.players import checked_seed
from wordgames.errors import ArgumentError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._arena.bots import Bot, ScrabbleBotName, bot
from wordgames.scrabble._arena.pairing import Pairing, batch_size, check_match_options
from wordgames.scrabble._arena.report import Report, with_games
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._records.record import Record

NumberedGame = tuple[int, PlayedGame]


def selfplay(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[ScrabbleBotName | Bot] = ("equity", "equity"),
    *,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    on_game: Callable[[Record], object] | None = None,
    on_progress: Callable[[Report], object] | None = None,
) -> Report:
    """Play games between two bots, who take turns to start.

    The games run in the compiled core, which calls a bot of your own for its turns. A seed gives
    the same games however the work is shared out.

    Args:
        rules: The rules.
        lexicon: The words.
        bots: Two bots, or names for `bot`.
        games: How many to play.
        seed: Makes the games repeat.
        workers: How many threads to use; with an *executor*, how many workers it has.
        executor: Any `concurrent.futures.Executor` to play on, such as a Dask client's.
        on_game: Called with the record of each game, in order. Its events are worked out when
            they are first read.
        on_progress: Called now and then with the report so far, which outlasts a Ctrl-C.
    """
    check_match_options(rules, games, workers, executor)
    checks.callback("on_game", on_game)
    checks.callback("on_progress", on_progress)
    pairing = pairing_of(rules, lexicon, bots, seed, wants_logs=on_game is not None)
    report = Report(pairing.names, pairing.seed)
    for batch in played_batches(pairing, games, workers, executor):
        # Where games are handed over, the report keeps step with them.
        for part in [[game] for game in batch] if on_game else [batch]:
            if on_game:
                on_game(pairing.record_of(*part[0]))
            report = tallied(report, pairing, part)
            if on_progress:
                on_progress(report)
    return report


def pairing_of(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[ScrabbleBotName | Bot],
    seed: int | None,
    *,
    wants_logs: bool,
) -> Pairing:
    players = [x if callable(x) else bot(x) for x in islice(checks.several("bots", bots), 3)]
    if len(players) != 2:
        raise ArgumentError("selfplay takes two bots")
    first, second = players
    return Pairing(rules, as_lexicon(lexicon), (first, second), checked_seed(seed), wants_logs)


def played_batches(
    pairing: Pairing, games: int, workers: int, executor: Executor | None = None
) -> Iterator[list[NumberedGame]]:
    done = 0
    for played in run_batches(
        pairing, batches(games, batch_size(*pairing.bots)), workers, executor
    ):
        yield list(enumerate(played, done))
        done += len(played)


def tallied(report: Report, pairing: Pairing, games: list[NumberedGame]) -> Report:
    won = sum(pairing.first_bots_result(*game) for game in games)
    return with_games(report, [pairing.scores_by_bot(*game) for game in games], won)
